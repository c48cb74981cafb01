#include "contestants.hpp"

#include <fmt/core.h>

#include "skulk/solve/solve.hpp"
#include "trial.hpp"

namespace skulk::bench {
namespace {

Route run_default(const World& world, const Heat& heat) {
  return solve(world, {.threads = 1, .keep_going = [&](const Progress&) { return heat.has_time(); }}).route;
}

RrtOptions options_for(const Heat& heat) {
  return {.attempts = std::nullopt, .seed = heat.seed, .keep_going = [&] { return heat.has_time(); }};
}

Contestant thesis() {
  enum Knob { kPlanner, kNodes, kTimeWeight, kTimeMargin, kFrontier, kLineCasts };
  const auto name_of = [](const Settings& settings) {
    return planner_names()[static_cast<std::size_t>(settings[kPlanner])];
  };
  const rrt::Tuning usual;
  const auto entry = [&](double planner, double nodes) {
    return Settings{planner, nodes, usual.time_weight, usual.time_margin.count(), usual.frontier_reach.count(), 0};
  };
  return {"thesis",
          {{7, 6, 5, 4, 3, 2, 1},
           {1000, 120, 250, 500, 2000, 4000, 16000},
           {usual.time_weight, 0.15, 0.25, 0.4, 1},
           {usual.time_margin.count(), 2.5, 10, 20},
           {usual.frontier_reach.count(), 3, 7.5, 30},
           {0, 1}},
          [name_of](const World& world, const Heat& heat) {
            const Settings& settings = heat.settings;
            RrtOptions options = options_for(heat);
            options.planner = planner_named(name_of(settings)).value();
            options.planner.improvements.line_casts = settings[kLineCasts] != 0;
            options.nodes = static_cast<int>(settings[kNodes]);
            const rrt::Tuning tuning{.time_weight = settings[kTimeWeight],
                                     .time_margin = Seconds{settings[kTimeMargin]},
                                     .frontier_reach = Seconds{settings[kFrontier]}};
            const rrt::Site site(world, rrt::needs_mesh(options.planner));
            return rrt::Trial(site, options, {heat.seed, 0}, tuning).run();
          },
          {entry(7, 1000), entry(6, 250), entry(5, 4000), entry(2, 1000)},
          "planner, nodes",
          [name_of](const Course&, const Settings& settings) {
            return fmt::format("{}, {:g}", name_of(settings).substr(4), settings[kNodes]);
          }};
}

}  // namespace

std::vector<Contestant> contestants() {
  std::vector<Contestant> all{
      {"default", {}, run_default},
      {"rrt", {}, [](const World& world, const Heat& heat) { return run_rrt(world, options_for(heat)).route; }},
      thesis()};
#ifdef SKULK_HAS_OMPL
  all.push_back(st_rrt_star());
#endif
  return all;
}

std::vector<std::string> race_columns(const std::vector<Contestant>& field) {
  std::vector<std::string> columns{"level"};
  for (const Contestant& contestant : field) {
    columns.push_back(contestant.name);
    if (contestant.describe) columns.push_back(contestant.settings_heading);
  }
  columns.emplace_back("lead");
  return columns;
}

void print_caveats(const std::vector<Contestant>& field) {
  for (const Contestant& contestant : field) {
    if (!contestant.caveat.empty()) fmt::print("{} {}\n", contestant.name, contestant.caveat);
  }
#ifndef SKULK_HAS_OMPL
  fmt::print("ST-RRT* did not race: this was built without OMPL.\n");
#endif
}

double time_heat(const Contestant& contestant, const Course& course, const Settings& settings, std::uint64_t seed,
                 Seconds limit) {
  Level level = course.level;
  const Heat heat{course, settings, seed, limit};
  const World world(std::move(level));
  const Route route = contestant.run(world, heat);
  return route.empty() || !heat.has_time() ? kInfinity : heat.clock.elapsed().count();
}

double median_of_heats(const Contestant& contestant, const Course& course, const Settings& settings,
                       std::uint64_t first_seed, int seeds, Seconds limit) {
  std::vector<double> times;
  while (std::ssize(times) < seeds) {
    times.push_back(time_heat(contestant, course, settings, first_seed + times.size(), limit));
    if (2 * std::count(times.begin(), times.end(), kInfinity) > seeds) return kInfinity;
  }
  return percentile(times, 0.5);
}

}  // namespace skulk::bench
