#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdio>

#include "commands.hpp"
#include "skulk/level/names.hpp"

namespace skulk::cli {
namespace {

constexpr const char* kLevelHelp = "The level, a JSON file";
constexpr const char* kRouteHelp = "A route file, or what solve --json printed; - reads standard input";
constexpr const char* kContinuousHelp = "Guards also look between ticks, so a fast one cannot look past the player";

CLI::App* add_solve(CLI::App& app, SolveArguments& arguments) {
  CLI::App* solve = app.add_subcommand("solve", "Find an unseen route, or prove that there is none");
  solve->add_option("LEVEL", arguments.level, kLevelHelp)->required();
  solve->add_option("--without", arguments.without, "Take a distraction away, or all of them; may be repeated")
      ->type_name("ID|all")
      ->allow_extra_args(false);
  solve->add_flag("--fastest", arguments.fastest, "Search on for the earliest arrival, and prove a lower bound");
  solve->add_option("--timeout", arguments.timeout, "Say undecided after this long (default 10)")->type_name("SECONDS");
  solve->add_option("--threads", arguments.threads, "Use at most this many (default: one for each core)")
      ->type_name("N");
  solve->add_option("--solver", arguments.solver, "Which solver to run (default: complete)")->type_name("NAME");
  solve->add_option("--seed", arguments.seed, "For solvers that draw random numbers; complete draws none")
      ->type_name("N");
  solve->add_flag("--continuous", arguments.continuous, kContinuousHelp);
  solve->add_flag("--json", arguments.json, "Print one JSON object, which is also a route file");
  solve->add_flag("--explain", arguments.explain, "With --json: say why a level is impossible, as the text does");
  solve->footer("Exit: 0 solved, 1 impossible, 2 bad input, 3 undecided.");
  return solve;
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
  return draw;
}

/// Says what is wrong with a command line, and names the nearest right word if one is misspelt.
Problem usage_problem(const CLI::App& app, const CLI::ParseError& error) {
  const CLI::App* command = app.get_subcommands().empty() ? &app : app.get_subcommands().front();
  const std::string help = fmt::format("run skulk {}--help", command == &app ? "" : command->get_name() + " ");
  const std::vector<std::string> extras = command->remaining();
  if (extras.empty())
    return {"", 0, "", command == &app ? "give a command: solve, verify or draw" : error.what(), help};

  const std::string word = extras.front().substr(0, extras.front().find('='));
  Names names;
  if (word.starts_with('-')) {
    for (const CLI::Option* option : command->get_options()) {
      if (option->nonpositional()) names.add(option->get_name());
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
  VerifyArguments verify;
  DrawArguments draw;
  const CLI::App* solving = add_solve(app, solve);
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
