#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "commands.hpp"
#include "skulk/level/names.hpp"

namespace skulk::cli {
namespace {

constexpr const char* kLevelHelp = "The level, a JSON file";
constexpr const char* kRouteHelp =
    "A route file, or what solve --json or sample --json printed; - reads standard input";
constexpr const char* kContinuousHelp = "Guards also look between ticks, so a fast one cannot look past the player";

void add_planner(CLI::App& command, PlannerArguments& arguments, const std::string& solvers) {
  std::string names;
  for (const std::string& name : planner_names()) names.append(names.empty() ? "" : ", ").append(name);
  command.add_option("--solver", arguments.solver, fmt::format("{}{} (default {})", solvers, names, arguments.solver))
      ->type_name("NAME");
  const auto add = [&](const char* name, auto& value, const char* help) {
    command.add_option(name, value, help)->type_name("N")->group("Sampling planners");
  };
  add("--seed", arguments.seed, "Chooses the random numbers (default 0)");
  add("--nodes", arguments.nodes, "Samples in one attempt (default 4000)");
  add("--attempts", arguments.attempts, "Trees to grow before giving up (default 5)");
  for (std::size_t i = 0; i < kSwitches.size(); ++i) {
    std::optional<bool>& value = arguments.switches[i];
    const auto add_switch = [&](const char* prefix, bool is_on, const char* help, const char* group) {
      command
          .add_flag_callback(
              fmt::format("--{}{}", prefix, kSwitches[i].name),
              [&value, is_on, i] {
                if (value)
                  refuse(fmt::format("--{}", kSwitches[i].name), "it is turned both on and off",
                         "leave one of the two out");
                value = is_on;
              },
              help)
          ->group(group);
    };
    add_switch("", true, kSwitches[i].help, "The thesis's improvements; --no-NAME turns one off");
    add_switch("no-", false, "", "");
  }
}

void add_search(CLI::App& command, SearchArguments& arguments, const char* timeout_help) {
  command.add_option("LEVEL", arguments.level, kLevelHelp)->required();
  command.add_option("--without", arguments.without, "Take a distraction away, or all of them; may be repeated")
      ->type_name("ID|all")
      ->allow_extra_args(false);
  command.add_option("--timeout", arguments.timeout, timeout_help)->type_name("SECONDS");
  command.add_option("--threads", arguments.threads, "Use at most this many (default: one for each core)")
      ->type_name("N");
  command.add_flag("--continuous", arguments.continuous, kContinuousHelp);
  command.add_flag("--json", arguments.json, "Print one JSON object, which is also a route file");
}

CLI::App* add_solve(CLI::App& app, SolveArguments& arguments) {
  CLI::App* solve = app.add_subcommand("solve", "Find an unseen route, or prove that there is none");
  add_search(*solve, arguments.search, "Say undecided after this long (default 10)");
  solve->add_flag("--fastest", arguments.fastest, "Search on for the earliest arrival, and prove a lower bound");
  solve->add_flag("--explain", arguments.explain, "With --json: say why a level is impossible, as the text does");
  add_planner(*solve, arguments.search.planner, "complete, ");
  solve->footer(
      "With no --attempts, rrt starts again until the timeout. So do the others if --timeout is given.\n"
      "Exit: 0 solved, 1 impossible, 2 bad input, 3 undecided.");
  return solve;
}

CLI::App* add_sample(CLI::App& app, SampleArguments& arguments) {
  CLI::App* sample = app.add_subcommand("sample", "Find many different routes, as players might");
  sample->add_option("-n,--count", arguments.count, "How many routes (default 100)")->type_name("N");
  add_search(*sample, arguments.search, "Stop with fewer routes after this long (default 60)");
  add_planner(*sample, arguments.search.planner, "");
  sample->footer("Exit: 0 all were found, 1 impossible, 2 bad input, 3 fewer were found.");
  return sample;
}

CLI::App* add_verify(CLI::App& app, VerifyArguments& arguments) {
  CLI::App* verify = app.add_subcommand("verify", "Check a route against the rules");
  verify->add_option("LEVEL", arguments.level, kLevelHelp)->required();
  verify->add_option("ROUTE", arguments.route, kRouteHelp)->required();
  verify->add_flag("--continuous", arguments.continuous, kContinuousHelp);
  verify->add_flag("--json", arguments.json, "Print one JSON object");
  verify->footer("Exit: 0 legal, 1 not legal, 2 bad input.");
  return verify;
}

CLI::App* add_draw(CLI::App& app, DrawArguments& arguments) {
  CLI::App* draw = app.add_subcommand("draw", "Draw a level, and a route through it, as SVG");
  draw->add_option("LEVEL", arguments.level, kLevelHelp)->required();
  draw->add_option("ROUTE", arguments.route, kRouteHelp);
  draw->add_option("-o,--output", arguments.output, "The picture to write")->type_name("FILE.svg")->required();
  draw->add_option("--at", arguments.at, "Show the guards and the player at this time (default 0)")
      ->type_name("SECONDS");
  draw->add_option("--show", arguments.show, "A planner's workings: tree, triangles, dag, simplified-dag, midpoints")
      ->type_name("PART,...")
      ->delimiter(',')
      ->allow_extra_args(false);
  add_planner(*draw, arguments.planner, "For --show: ");
  return draw;
}

/// Says what is wrong with a command line, and names the nearest right word if one is misspelt.
Problem usage_problem(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App* command = app.get_subcommands().empty() ? &app : app.get_subcommands().front();
  const std::string help = fmt::format("run skulk {}--help", command == &app ? "" : command->get_name() + " ");
  const std::vector<std::string> extras = command->remaining();
  if (extras.empty())
    return {"", 0, "", command == &app ? "give a command: solve, sample, verify or draw" : error.what(), help};

  const std::string word = extras.front().substr(0, extras.front().find('='));
  Names names;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command->get_options()) {
      for (const std::string& name : option->get_lnames()) names.add("--" + name);
    }
    return {"", 0, "", "unknown option " + in_quotes(word), names.advice(word)};
  }
  if (command != &app) return {"", 0, "", "unexpected argument " + in_quotes(extras.front()), help};
  for (const CLI::App* known : app.get_subcommands({})) names.add(known->get_name());
  return {"", 0, "", "unknown command " + in_quotes(word), names.advice(word)};
}

Exit dispatch(int argc, char** argv) {
  CLI::App app("Skulk says whether a stealth level can be beaten unseen, with a route or a proof.", "skulk");
  app.set_version_flag("--version", "skulk " SKULK_VERSION);
  app.require_subcommand(1);
  SolveArguments solve;
  SampleArguments sample;
  VerifyArguments verify;
  DrawArguments draw;
  const CLI::App* solving = add_solve(app, solve);
  const CLI::App* sampling = add_sample(app, sample);
  const CLI::App* verifying = add_verify(app, verify);
  add_draw(app, draw);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return Exit::kYes;
  } catch (const CLI::ParseError& error) {
    throw InputError(usage_problem(app, error));
  }
  if (sampling->parsed()) return run(sample);
  return solving->parsed() ? run(solve) : verifying->parsed() ? run(verify) : run(draw);
}

int fail(const char* message) {
  static_cast<void>(std::fprintf(stderr, "skulk: %s\n", message));
  return static_cast<int>(Exit::kBadInput);
}

}  // namespace
}  // namespace skulk::cli

int main(int argc, char** argv) {
  using skulk::cli::fail;
  try {
    const skulk::cli::Exit exit = skulk::cli::dispatch(argc, argv);
    // An answer that was lost on a full disk must not pass for one that was given.
    return std::fflush(stdout) == 0 ? static_cast<int>(exit) : fail("the output could not be written");
  } catch (const std::bad_alloc&) {
    return fail("out of memory\n  fix: shorten the time limit or split the level");
  } catch (const std::exception& error) {
    return fail(error.what());
  }
}
