#pragma once

#include "certify/cells.hpp"

namespace skulk::solver::certify {

/// What holds back the players of a wave while they keep to one slow pace, or a slower one.
struct Leash {
  /// Each player was in these cells when it last went faster, or when the leash was tied if that was later.
  Cells anchor;
  /// The anchor, grown once for each whole cell's width that the pace has been good for since.
  Cells reach;

  void add(const Cells& players) { *this = {anchor.with(players), reach.with(players)}; }
};

/// Where some players can be. It holds the cell of each at the next tick that is a whole number of periods.
struct Wave {
  Cells cells;
  /// They were all in these cells `growths` growths ago. With no growths it is unused, and any place in a cell counts.
  Cells anchor{};
  int growths = 0;
  /// For each pace but the fastest, slowest first. With none, they are to be tied where the players are.
  std::vector<Leash> leashes{};

  void absorb(Wave other);
  /// Some of its players.
  [[nodiscard]] Wave part(Cells some) const { return {std::move(some), anchor, growths, leashes}; }
  [[nodiscard]] Wave within(const Cells& area) const { return part(cells.within(area)); }
  [[nodiscard]] std::size_t bytes() const;
};

}  // namespace skulk::solver::certify
