#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/level/names.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/words.hpp"
#include "supervisor.hpp"

namespace skulk::cli {
namespace {

void check(const SolveArguments& arguments) {
  const Names solvers({"complete"});
  if (!solvers.find(arguments.solver)) {
    refuse("--solver", "there is no solver called " + in_quotes(arguments.solver), solvers.advice(arguments.solver));
  }
  if (std::isnan(arguments.timeout) || arguments.timeout < 0) {
    refuse("--timeout", fmt::format("{} is not a length of time", arguments.timeout),
           "give seconds, such as 10 or 0.5");
  }
  if (arguments.threads < 0)
    refuse("--threads", "the count cannot be negative", "give 1 or more, or 0 for one for each core");
}

void take_away(Level& level, const std::vector<std::string>& names) {
  const Names ids = ids_of(level.distractions);
  for (const std::string& name : names) {
    const std::optional<std::size_t> number = ids.find(name);
    if (name == "all" || (!number && equal_ignoring_case(name, "all"))) {
      for (Distraction& distraction : level.distractions) distraction.uses = 0;
    } else if (number) {
      level.distractions[*number].uses = 0;
    } else {
      refuse("--without", "there is no distraction called " + in_quotes(name),
             ids.empty() ? "the level has none, so leave the option out" : ids.advice(name));
    }
  }
}

std::string show_progress(const Level& level, const Progress& progress) {
  const std::string bound = show_time(level, progress.lower_bound);
  if (!progress.arrival) return fmt::format("no route yet; none arrives before {}. Ctrl-C stops.", bound);
  return fmt::format("best {}; none arrives before {}. Ctrl-C keeps the best.", show_time(level, *progress.arrival),
                     bound);
}

std::string show_search_time(Seconds time) {
  return time < Seconds{1} ? fmt::format("{:.3g} ms", time.count() * 1e3) : fmt::format("{:.1f} s", time.count());
}

void print_verdict(const Level& level, const Solution& solution, const Supervisor& supervisor, Seconds search_time) {
  const std::string took = show_search_time(search_time);
  if (solution.verdict == Verdict::kImpossible) {
    fmt::print("impossible: no route reaches the goal unseen within {:g} s (proved in {})\n", level.time_limit.count(),
               took);
  } else if (solution.verdict == Verdict::kSolved) {
    const Tick arrival = solution.route.back().tick;
    fmt::print("solved: the player reaches the goal unseen at {} (found in {})\n", show_time(level, arrival), took);
    if (solution.lower_bound) {
      fmt::print("lower bound: no route arrives before {}{}\n", show_time(level, *solution.lower_bound),
                 *solution.lower_bound == arrival ? ", so this is the fastest" : "");
    }
    fmt::print("{}", narrate(level, solution.route));
  } else {
    const char* why = Supervisor::interrupted() ? "The search was interrupted."
                      : supervisor.timed_out()
                          ? "A longer --timeout may settle it."
                          : "The level is too close a call, or too large, for the finest grids that fit in memory.";
    fmt::print("undecided: found neither a route nor a proof in {}\n  {}\n", took, why);
  }
}

}  // namespace

Exit run(const SolveArguments& arguments) {
  check(arguments);
  Level parsed = read_level(arguments.level);
  take_away(parsed, arguments.without);

  Supervisor supervisor(Seconds{arguments.timeout});
  const World world(std::move(parsed), looking_of(arguments.continuous));
  const Level& level = world.level();
  const Solution solution =
      solve(world, {arguments.fastest, arguments.threads, [&](const Progress& progress) {
                      return supervisor.keep_going([&] { return show_progress(level, progress); });
                    }});
  const Seconds search_time = supervisor.elapsed();
  supervisor.clear_progress();
  if (!arguments.json) print_verdict(level, solution, supervisor, search_time);

  std::optional<Explanation> explanation;
  if (solution.verdict == Verdict::kImpossible && (arguments.explain || !arguments.json)) {
    static_cast<void>(std::fflush(stdout));  // The verdict should not wait for its reasons.
    explanation =
        explain(world, [&] { return supervisor.keep_going([] { return "finding the cause. Ctrl-C stops."; }); });
    supervisor.clear_progress();
    if (!arguments.json) fmt::print("{}", describe(level, *explanation));
  }
  if (arguments.json)
    fmt::print("{}", solution_json(level, solution, search_time, explanation ? &*explanation : nullptr));
  if (solution.verdict == Verdict::kUndecided) return Exit::kUndecided;
  return solution.verdict == Verdict::kSolved ? Exit::kYes : Exit::kNo;
}

}  // namespace skulk::cli
