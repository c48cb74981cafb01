#include <fmt/core.h>

#include "experiments.hpp"
#include "markdown.hpp"

namespace skulk::bench {
namespace {

using Change = decltype(Experiment::vary);

Change of_level(const std::function<void(Level&)>& change) {
  return [change](Level& level, Planner&, rrt::Tuning&) { change(level); };
}

Change distraction_at(Vec2 at) {
  return of_level([at](Level& level) { level.distractions.front().area.centre = at; });
}

void print_level_variations(int trials) {
  print_heading("What in our levels holds `rrt-full` back, 4000 × 5", {"level", "change", "success"}, 2);
  const auto row = [&](const char* level, const char* words, const Change& change) {
    print_row({level, words, run_trials({.level = level, .planner = "rrt-full", .vary = change}, trials).rate()});
  };
  row("state-of-decay", "none", {});
  row("state-of-decay", "firecracker in the gap", distraction_at({-10.5, 16.5}));
  row("state-of-decay", "firecracker at start", distraction_at({-20, 0}));
  row("state-of-decay", "no guards", of_level([](Level& level) { level.guards.clear(); }));
  row("state-of-decay", "no fence",
      of_level([](Level& level) { level.walls.erase(level.walls.begin(), level.walls.begin() + 2); }));
  row("state-of-decay", "100 s", of_level([](Level& level) { level.time_limit *= 2; }));
  row("thief", "none", {});
  row("thief", "arrow at start", distraction_at({-19, -19}));
  row("thief", "no walker", of_level([](Level& level) { level.guards.erase(level.guards.begin()); }));
  row("thief", "for good", of_level([](Level& level) {
        for (Step& s : level.steps)
          if (auto* w = std::get_if<Step::Wait>(&s.action)) w->time = Seconds{100};
      }));
}

void print_tuning_variations(int trials) {
  const std::vector<std::string> planners{"rrt-basic", "rrt-basic-d", "rrt-dd", "rrt-simptri", "rrt-full"};
  std::vector<std::string> columns{"a tick counts as"};
  columns.insert(columns.end(), planners.begin(), planners.end());
  print_heading("Table 4.2 again, with time weighted as in the thesis's scenes", columns);
  for (const double weight : {rrt::Tuning().time_weight, 5.0}) {
    std::vector<std::string> cells{fmt::format("{:g} strides", weight)};
    const Change change = [weight](Level&, Planner&, rrt::Tuning& tuning) { tuning.time_weight = weight; };
    for (const std::string& planner : planners) {
      cells.push_back(run_trials({.level = "multi-alarm", .planner = planner, .vary = change}, trials).rate());
    }
    print_row(cells);
  }
}

}  // namespace

void print_variations(int trials) {
  print_level_variations(trials);
  print_tuning_variations(trials);
}

}  // namespace skulk::bench
