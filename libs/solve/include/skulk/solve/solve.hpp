#pragma once

#include <functional>
#include <optional>

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk {

enum class Verdict {
  kSolved,      ///< The route has passed `verify`.
  kImpossible,  ///< No legal route exists, on or off any grid.
  kUndecided,
};

/// What is known so far.
struct Progress {
  std::optional<Tick> arrival;  ///< Of the best route.
  Tick lower_bound = 0;         ///< Proved: no legal route arrives earlier.
};

struct SolveOptions {
  /// Search on for the earliest arrival, until it meets the lower bound or `keep_going` ends the search.
  bool fastest = false;
  /// At most this many threads; 0 means one for each core. The answer does not depend on it.
  int threads = 0;
  /// Asked on the calling thread every few milliseconds. Time limits and cancelling go here.
  /// With none, the search ends when it has an answer or has reached its finest resolution.
  std::function<bool(const Progress&)> keep_going{};
  /// Have a second, independent prover confirm a proof that there is no route.
  bool certify = false;
};

/// The nearest that a legal walk came to winning. It is the best that was found, not a proved limit.
struct Foothold {
  Tick tick = 0;
  Vec2 at;
  std::optional<ObjectiveId> making_for;  ///< With none, the goal.
};

/// What was proved of a level that stayed undecided.
struct CloseCall {
  double margin = 0;  ///< No route keeps this many metres clear of the guards' sight.
  Vec2 at;            ///< The tight place.
};

/// What may have kept a level undecided. A proof covers every aim by taking a guard whom a noise can reach to be out of
/// the way. That holds of this one, near where the search for a route is stuck.
struct OpenLure {
  GuardId guard{};
  DistractionId distraction{};
};

/// The first and last ticks at which a proof played a use of a distraction.
struct UseWindow {
  DistractionId distraction{};
  Tick first = 0;
  Tick last = 0;
};

/// What a confirmed proof used.
struct ProofSummary {
  std::vector<GuardId> guards{};  ///< In order. It holds even if all the others are blind.
  double cell = 0;                ///< In metres, or 0 if it needed no cells.
  std::vector<UseWindow> uses{};  ///< For the distractions that the player could use, and that could matter.
};

struct Solution {
  Verdict verdict = Verdict::kUndecided;
  Route route;                      ///< Empty unless solved.
  std::optional<Tick> lower_bound;  ///< With `fastest` and a route. Proved: no legal route arrives earlier.
  /// Only if undecided.
  std::optional<CloseCall> close_call{};
  /// Only if impossible: the second prover, which `certify` asks for, has confirmed it.
  bool certified = false;
  /// Only if certified.
  std::optional<ProofSummary> proof{};
  /// Only if undecided.
  std::optional<OpenLure> open_lure{};
};

/// Finds an unseen route, or proves that there is none. `docs/solver.md` says how, and why a proof holds.
/// Throws std::logic_error if the second prover disagrees with the first, which is a fault in Skulk.
Solution solve(const World& world, const SolveOptions& options = {});

/// Searches for a fixed amount of effort, and says how far a player got. It is of use when there is no route.
/// A player who is seen at the start has no foothold. `keep_going` may end the search sooner.
std::optional<Foothold> furthest_foothold(const World& world);
std::optional<Foothold> furthest_foothold(const World& world, const std::function<bool()>& keep_going);

}  // namespace skulk
