#pragma once

#include <map>
#include <utility>

#include "certify/lattice.hpp"
#include "certify/wave.hpp"
#include "skulk/world/area.hpp"
#include "skulk/world/gait.hpp"

namespace skulk::solver::certify {

/// A level cut into cells, and how waves spread over them. Time is cut into *steps*, of which a tick has one or more.
class Board {
 public:
  /// A wave is pulled back to a circle after about `tether` growths. Guards look at every step.
  Board(const World& world, double cells_per_step, int tether, Tick steps_in_tick = 1);
  Board(const Board&) = delete;
  Board& operator=(const Board&) = delete;
  ~Board() = default;

  [[nodiscard]] double cell() const { return lattice_.cell(); }
  [[nodiscard]] Tick steps_in_tick() const { return steps_in_tick_; }
  /// Their time is counted in steps.
  [[nodiscard]] const GuardModel& guards() const { return world_.guards(); }
  /// A wave grows once in this many steps, and guards look at the last of them. It is 1 if ticks are cut.
  [[nodiscard]] Tick period() const { return period_; }
  [[nodiscard]] int tether() const { return tether_; }
  /// Every so many ticks, each wave has just been pulled back, and little is lost by keeping only its cells.
  [[nodiscard]] Tick epoch() const { return epoch_; }

  /// A wave meets these whenever one of its players is in the area.
  [[nodiscard]] Cells touching(const Area& area) const;
  [[nodiscard]] Cells wholly_in(const Area& area) const;
  /// The cells that touch a disc which goes about with a guard. They last until anything more is drawn.
  const Cells& touching_briefly(const Disc& disc);
  /// If not, none of the cells touches the disc.
  [[nodiscard]] bool is_near(const Cells& cells, const Disc& disc) const;
  /// Those of some cells from which a player may reach a guard at the disc's centre.
  Cells in_arms_reach(const Cells& cells, const Disc& reach);

  /// Where players may be on the way from one tick to the next, given the facts at each. It lasts until the next call.
  const Cells& floor_between(const Outlook& before, const Outlook& after);
  /// From a step to the next.
  void move(Wave& wave, Tick step, const Cells& floor) const;
  /// Grows cells some times, as if every gate were open.
  [[nodiscard]] Cells spread(Cells cells, int growths) const;

  /// These two take out the cells where a guard whose condition holds surely notices the player, and say whether there
  /// were any. With no cone, it has only its touch.
  bool erase_noticed(Cells& cells, const Outlook& facts, GuardId guard, const Pose& pose, Stance stance,
                     bool with_cone);
  bool erase_heard(Cells& cells, GuardId guard, Vec2 at, Gait gait);
  /// Takes out the cells where only a player who crouches fits.
  void erase_crawlways(Cells& cells, const Outlook& facts) const;

  /// A count of the runs that were drawn since it was last asked.
  std::size_t take_drawn() { return std::exchange(drawn_, 0); }

 private:
  enum class Subject : std::uint8_t { kSight, kHearing, kDisc, kReach };
  /// All that a drawing depends on.
  struct Sketch {
    Subject subject{};
    std::array<double, 4> place_facing_and_range{};
    GuardId guard{};
    const World* scene = nullptr;
    Gait gait{};

    friend auto operator<=>(const Sketch&, const Sketch&) = default;
  };

  /// It calls `draw` unless it has kept that drawing.
  template <class Draw>
  const Cells& drawing(const Sketch& sketch, Draw draw);

  World world_;  // Its ticks are the steps.
  Tick steps_in_tick_;
  int growths_;  // In a period.
  Tick period_;
  int tether_;
  Tick steps_between_pulls_;
  Tick epoch_ = 0;
  double lead_;  // How far a player can be from its place at the end of the period.
  Lattice lattice_;
  Cells floor_;
  std::vector<Cells> barred_;                       // By gate.
  std::map<std::vector<bool>, Cells> open_floors_;  // By the gates that are closed.
  std::vector<Cells> crawlways_;
  std::map<Sketch, Cells> drawings_;
  std::size_t drawing_bytes_ = 0;
  std::size_t drawn_ = 0;
};

}  // namespace skulk::solver::certify
