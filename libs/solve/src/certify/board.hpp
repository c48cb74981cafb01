#pragma once

#include <map>
#include <utility>

#include "certify/lattice.hpp"
#include "skulk/world/area.hpp"

namespace skulk::solver::certify {

/// Where some players can be. It holds the cell of each at the next tick that is a whole number of periods.
struct Wave {
  Cells cells;
  /// They were all in these cells `growths` growths ago. With no growths it is unused, and any place in a cell counts.
  Cells anchor{};
  int growths = 0;

  void absorb(Wave other);
  [[nodiscard]] Wave within(const Cells& area) const { return {cells.within(area), anchor, growths}; }
  [[nodiscard]] std::size_t bytes() const { return cells.bytes() + anchor.bytes(); }
};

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
  [[nodiscard]] Tick steps_between_pulls() const { return steps_between_pulls_; }

  /// A wave meets these whenever one of its players is in the area.
  [[nodiscard]] Cells touching(const Area& area) const;
  [[nodiscard]] Cells wholly_in(const Area& area) const;

  /// Where players may be on the way from one tick to the next, given the facts at each. It lasts until the next call.
  const Cells& floor_between(const Outlook& before, const Outlook& after);
  /// From a step to the next.
  void move(Wave& wave, Tick step, const Cells& floor) const;
  /// Takes out the cells where a guard surely notices the player, and says whether there were any.
  bool erase_noticed(Wave& wave, const Outlook& facts, GuardId guard, const Pose& pose);

  /// A count of the runs that were drawn since it was last asked.
  std::size_t take_drawn() { return std::exchange(drawn_, 0); }

 private:
  World world_;  // Its ticks are the steps.
  Tick steps_in_tick_;
  int growths_;  // In a period.
  Tick period_;
  Tick steps_between_pulls_;
  double lead_;  // How far a player can be from its place at the end of the period.
  Lattice lattice_;
  Cells floor_;
  std::vector<Cells> barred_;                       // By gate.
  std::map<std::vector<bool>, Cells> open_floors_;  // By the gates that are closed.
  // What a guard sees depends on the scene and its pose alone.
  std::map<std::tuple<const World*, GuardId, double, double, double>, Cells> noticed_;
  std::size_t noticed_bytes_ = 0;
  std::size_t drawn_ = 0;
};

}  // namespace skulk::solver::certify
