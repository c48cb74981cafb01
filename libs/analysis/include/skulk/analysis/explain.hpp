#pragma once

#include <functional>
#include <vector>

#include "skulk/solve/solve.hpp"

namespace skulk {

enum class Cause {
  kWalls,         ///< There is no way, even with no guards and no hurry.
  kClock,         ///< There is a way, but it takes too long: with no guards, or else with all of them.
  kWallsOrClock,  ///< The guards are not to blame; the search ended before it could tell more.
  kGuards,
  kLocks,  ///< Neither the guards nor the time limit, but conditions or one-way links.
};

/// One thing that is wrong with a level's keys, switches, timers or links.
struct Snag {
  enum class Kind {
    kBehindOwnLock,  ///< No player gets any of these. Each is behind what the next opens, and the last, the first.
    kOutOfReach,     ///< No player gets it.
    kWrongWay,       ///< A one-way link is needed the other way.
    kTooShort,       ///< A switch would do if it lasted for `ticks`.
    kTooSoon,        ///< A switch would do with a delay of `ticks`.
    kTimer,          ///< A timer would do if it were on from `from` to `ticks`.
    kShutsTheWay,    ///< What closes when it becomes true is in the way.
    kInTheWay,       ///< What depends on it is in the way.
  };

  Kind kind = Kind::kInTheWay;
  std::vector<std::string> ids;  ///< Only a ring has more than one.
  Tick from = 0;
  Tick ticks = 0;
  /// A route was found with only those times changed. Otherwise it was with no other snag and, unless the cause is the
  /// guards, with none of them and more time.
  bool is_enough = false;
};

/// Something about the player's moves. With only that changed, a route was found.
struct Hindrance {
  enum class Kind {
    kNoCrouch,
    kSlowCrouch,
    kRunIsHeard,
    kLoudFloor,
    kShortGrace,
    kBodyIsFound,
    kFewTakedowns,
    kShortReach,
    kImmune,
    kFewUses,
    kShortThrow,
    kFaintNoise,
    kGuardedPocket,
  };

  Kind kind = Kind::kNoCrouch;
  std::string id{};  ///< Of the guard, distraction or key, for the last five kinds.
  /// For a kind that is about a number: what that is, and what would do. A smaller change may do too.
  double value = 0;
  double would_do = 0;
};

/// Why a level cannot be beaten.
struct Explanation {
  Cause cause = Cause::kGuards;
  /// For `kGuards`, or with a `late_arrival`. Proved: the level is impossible with these guards alone.
  std::vector<GuardId> guards;
  /// For those guards. A route was found for each of them taken away in turn.
  bool none_to_spare = false;
  /// For `kClock`: the arrival of a route with no guards about, if one was found. The fastest may be a little sooner.
  std::optional<Tick> unguarded_arrival;
  std::optional<Foothold> furthest;  ///< With none, the player is seen at the start.
  std::vector<Snag> snags{};
  std::vector<Hindrance> hindrances{};
  /// For `kClock`, if there is time enough with no guards: the arrival of a route past them all, with a longer clock.
  std::optional<Tick> late_arrival{};
};

/// Explains a level that `solve` has proved impossible, by solving it again with fewer guards and locks.
/// If `keep_going` ends that early, what is returned is still true, but may name more guards than it need.
Explanation explain(const World& world, const std::function<bool()>& keep_going = {});

}  // namespace skulk
