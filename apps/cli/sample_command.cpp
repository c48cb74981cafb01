#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/words.hpp"
#include "skulk/rrt/sample.hpp"
#include "supervisor.hpp"

namespace skulk::cli {
namespace {

constexpr Seconds kSampleTimeout{60};

/// A sampler would spend all its time on a level with no route, so the complete solver has a short look first.
bool is_impossible(const World& world, int threads, Supervisor& supervisor, Seconds time) {
  const auto keep_going = [&](const Progress&) {
    return supervisor.elapsed() < time && supervisor.keep_going([] { return "no routes yet. Ctrl-C stops."; });
  };
  return solve(world, {.threads = threads, .keep_going = keep_going}).verdict == Verdict::kImpossible;
}

void print_routes(const Level& level, const std::vector<Route>& routes, const Caveats& caveats, int wanted,
                  const Supervisor& supervisor) {
  const std::string took = show_search_time(supervisor.elapsed());
  if (std::ssize(routes) == wanted) {
    fmt::print("sampled {} distinct route{} in {}\n", wanted, wanted == 1 ? "" : "s", took);
  } else {
    fmt::print("found only {} of {} routes in {}\n  {}\n", routes.size(), wanted, took,
               Supervisor::interrupted() ? "The search was interrupted."
               : supervisor.timed_out()  ? "A longer --timeout may find more."
                                         : "The planner has stopped finding new ones. More --attempts may help.");
  }
  print_caveats(level, caveats);
  if (!routes.empty()) fmt::print("{}  Add --json to get the routes themselves.\n", summarise(level, routes));
}

}  // namespace

Exit run(const SampleArguments& arguments) {
  const RrtOptions rrt = rrt_options(arguments.search.planner, false).value_or(RrtOptions{});
  if (arguments.count < 1 || arguments.count > kMostRoutes) {
    refuse("--count", fmt::format("{} is out of range", arguments.count),
           fmt::format("give from 1 to {}", kMostRoutes));
  }
  Level parsed = level_to_search(arguments.search);
  const Seconds timeout{arguments.search.timeout.value_or(kSampleTimeout.count())};
  Supervisor supervisor(timeout);
  const World world(std::move(parsed), looking_of(arguments.search.continuous), arguments.search.margin);
  const int threads = arguments.search.threads;

  Verdict verdict = Verdict::kImpossible;
  std::vector<Route> routes;
  if (!is_impossible(world, threads, supervisor, std::min(timeout / 4, Seconds{2}))) {
    const auto keep_going = [&](std::size_t found) {
      return supervisor.keep_going(
          [&] { return fmt::format("{} of {} routes. Ctrl-C keeps them.", found, arguments.count); });
    };
    routes = sample_routes(world, {static_cast<std::size_t>(arguments.count), rrt.planner, rrt.nodes,
                                   rrt.attempts.value_or(1), rrt.seed, threads, keep_going});
    verdict = routes.empty() ? Verdict::kUndecided : Verdict::kSolved;
  }
  supervisor.clear_progress();
  // A beam that cannot be walked round is crossed by the first route as by any.
  const Caveats caveats = caveats_of(world, routes.empty() ? Route{} : routes.front(), arguments.search);
  if (arguments.search.json) {
    fmt::print("{}", samples_json(world.level(), verdict, routes, supervisor.elapsed(), caveats));
  } else if (verdict == Verdict::kImpossible) {
    fmt::print("impossible: there is no route to sample\n  skulk solve says why.\n");
    print_caveats(world.level(), caveats);
  } else {
    print_routes(world.level(), routes, caveats, arguments.count, supervisor);
  }
  if (verdict == Verdict::kImpossible) return Exit::kNo;
  return std::ssize(routes) == arguments.count ? Exit::kYes : Exit::kUndecided;
}

}  // namespace skulk::cli
