#pragma once

#include <functional>
#include <vector>

#include "skulk/solve/solve.hpp"

namespace skulk {

enum class Cause {
  kWalls,         ///< There is no way, even with no guards and no hurry.
  kClock,         ///< There is a way, but with no guards it still takes too long.
  kWallsOrClock,  ///< The guards are not to blame; the search ended before it could tell more.
  kGuards,
};

/// Why a level cannot be beaten.
struct Explanation {
  Cause cause = Cause::kGuards;
  /// For `kGuards`. Proved: the level is impossible with these guards alone.
  std::vector<GuardId> guards;
  /// For `kGuards`. A route was found for each of them taken away in turn.
  bool none_to_spare = false;
  /// For `kClock`: the arrival of a route with no guards about, if one was found. The fastest may be a little sooner.
  std::optional<Tick> unguarded_arrival;
  std::optional<Foothold> furthest;  ///< With none, the player is seen at the start.
};

/// Explains a level that `solve` has proved impossible, by solving it again with fewer guards.
/// If `keep_going` ends that early, what is returned is still true, but may name more guards than it need.
Explanation explain(const World& world, const std::function<bool()>& keep_going = {});

}  // namespace skulk
