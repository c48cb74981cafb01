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
  /// Settings that suit many levels, for when there is no time to tune.
  std::vector<Settings> shortlist{};
  std::string settings_heading{};
  std::function<std::string(const Course&, const Settings&)> describe{};
  /// What it cannot model, and what is done about that.
  std::string caveat{};
};

/// The default solver, `rrt`, the thesis's planners and, if OMPL is there, ST-RRT*.
std::vector<Contestant> contestants();
Contestant st_rrt_star();
/// All but the first contestant are samplers, and the lead is over the best of them.
inline constexpr std::size_t kFirstSampler = 1;

/// The headings of a table with a row for each level.
std::vector<std::string> race_columns(const std::vector<Contestant>& field);
/// Says what each contestant cannot model, and who is missing.
void print_caveats(const std::vector<Contestant>& field);

/// Seconds from the parsed level to the verified route, or infinity if there is none within the limit.
double time_heat(const Contestant& contestant, const Course& course, const Settings& settings, std::uint64_t seed,
                 Seconds limit);
/// The median over some seeds. It stops as soon as most of them have failed.
double median_of_heats(const Contestant& contestant, const Course& course, const Settings& settings,
                       std::uint64_t first_seed, int seeds, Seconds limit);

}  // namespace skulk::bench
