#pragma once

#include <map>
#include <utility>

#include "certify/lattice.hpp"

namespace skulk::solver::certify {

/// Where some players can be. It holds the cell of each at the next tick that is a whole number of periods.
struct Wave {
  Cells cells;
  /// They were all in these cells `growths` growths ago. With no growths it is unused, and any place in a cell counts.
  Cells anchor{};
  int growths = 0;

  void absorb(Wave other);
  [[nodiscard]] std::size_t bytes() const { return cells.bytes() + anchor.bytes(); }
};

/// A level cut into cells, and how waves spread over them. The world must outlive it.
class Board {
 public:
  /// A wave is pulled back to a circle after about `tether` growths.
  Board(const World& world, double cells_per_tick, int tether);

  [[nodiscard]] double cell() const { return lattice_.cell(); }
  /// A wave grows once in this many ticks, and guards look at the last of them.
  [[nodiscard]] Tick period() const { return period_; }
  [[nodiscard]] Tick ticks_between_pulls() const { return ticks_between_pulls_; }

  /// A wave meets these whenever one of its players is in the disc, or in the goal.
  [[nodiscard]] Cells touching(const Disc& disc) const { return lattice_.touching({disc.centre, disc.radius + lead_}); }
  [[nodiscard]] Cells goal() const;
  [[nodiscard]] Cells wholly_in(const Disc& disc) const { return lattice_.wholly_in(disc); }

  /// From a tick to the next.
  void move(Wave& wave, Tick tick) const;
  /// Takes out the cells where a guard surely notices the player, and says whether there were any.
  bool erase_noticed(Wave& wave, GuardId guard, const Pose& pose);

  /// A count of the runs that were drawn since it was last asked.
  std::size_t take_drawn() { return std::exchange(drawn_, 0); }

 private:
  const World& world_;
  int growths_;  // In a period.
  Tick period_;
  Tick ticks_between_pulls_;
  double lead_;  // How far a player can be from its place at the end of the period.
  Lattice lattice_;
  Cells floor_;
  // What a guard sees depends on its pose alone.
  std::map<std::tuple<GuardId, double, double, double>, Cells> noticed_;
  std::size_t noticed_bytes_ = 0;
  std::size_t drawn_ = 0;
};

}  // namespace skulk::solver::certify
