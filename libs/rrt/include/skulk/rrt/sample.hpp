#pragma once

#include "skulk/rrt/rrt.hpp"

namespace skulk {

struct SampleOptions {
  std::size_t count = 100;
  Planner planner{};
  int nodes = 4000;  ///< For each try at a route, as in `RrtOptions`.
  int attempts = 5;
  std::uint64_t seed = 0;
  /// At most this many threads; 0 means one for each core. The routes do not depend on it.
  int threads = 0;
  /// Told how many routes there are so far. It is asked often, on the calling thread only, until it says no.
  std::function<bool(std::size_t)> keep_going{};
  /// It ends once this many tries in all have brought no new route. Unlike a time limit, that is the same everywhere.
  std::optional<std::size_t> most_failures{};
};

/// Up to `count` routes that have passed `verify`, no two alike. There are fewer if `keep_going` ends the search, or if
/// a thousand tries in a row bring no new one. A shorter list is always the beginning of a longer one.
std::vector<Route> sample_routes(const World& world, const SampleOptions& options = {});

}  // namespace skulk
