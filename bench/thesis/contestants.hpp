#pragma once

#include <functional>
#include <string>
#include <vector>

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"
#include "statistics.hpp"

namespace skulk::bench {

/// A level to race on.
struct Course {
  std::string name;
  Level level;
  Route known;  ///< A legal route.
};

/// A value for each of a contestant's knobs.
using Settings = std::vector<double>;

/// One run of one contestant.
struct Heat {
  const Course& course;
  const Settings& settings;
  std::uint64_t seed = 0;
  Seconds limit;
  Stopwatch clock{};

  [[nodiscard]] bool has_time() const { return clock.elapsed() < limit; }
};

struct Contestant {
  std::string name;
  /// The values to try for each of its settings. Tuning starts from the first of each.
  std::vector<std::vector<double>> knobs;
  /// Returns a route that has passed `verify`, or an empty one.
  std::function<Route(const World&, const Heat&)> run;
  std::function<std::string(const Settings&)> describe{};
};

/// The default solver, `rrt`, the thesis's planners and, if OMPL is there, ST-RRT*.
std::vector<Contestant> contestants();
Contestant st_rrt_star();

}  // namespace skulk::bench
