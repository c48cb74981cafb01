#pragma once

#include "skulk/analysis/analyze.hpp"

namespace skulk {

/// What became of one thing that a level expects.
struct Outcome {
  enum class Status { kHolds, kBroken, kUndecided };

  std::string key;     ///< In the level's `expect`, such as `needs` or `slack.speed`.
  std::string intent;  ///< In words, such as "needs alarm".
  Status status = Status::kUndecided;
  std::string finding{};  ///< In words.
  /// For a broken intent, the route that breaks it; or, if a proof does or it is undecided, the best that was found.
  Route route{};
  /// For `solvable`, `never_reaches` and the intents about moves, the route that settles it either way, if a route
  /// does.
  Route witness{};
  /// A proof settles it, and the second prover has confirmed that proof.
  bool certified = false;
  std::vector<DeadEnd> dead_ends{};  ///< For `dead_ends`: all that were found. `route` leads into the first.
};

/// Tests each part of a level's `expect`, on the calling thread. It holds or is broken only by a route or a proof.
/// Searches go on until they are settled or can get no finer, or until `keep_going` ends them.
/// Routes keep the world's margin or the one that the level expects, whichever is wider.
std::vector<Outcome> check_intent(const World& world, const AnalysisOptions& options = {});

}  // namespace skulk
