#include <CLI/CLI.hpp>
#include <cstdio>

#include "experiments.hpp"
#include "race.hpp"
#include "skulk/base/files.hpp"

namespace skulk::bench {
namespace {

int run(int argc, char** argv) {
  CLI::App app("Reruns the thesis's experiments, and races the solver against its planners and ST-RRT*.",
               "skulk-thesis");
  int trials = 500;
  int seeds = 100;
  std::string level;
  std::string plot;
  app.add_option("--trials", trials, "For each experiment (default 500); 0 skips them")->check(CLI::NonNegativeNumber);
  app.add_option("--seeds", seeds, "For each level of the race (default 100); 0 skips it")
      ->check(CLI::NonNegativeNumber);
  app.add_option("--level", level, "Race only on levels whose names contain this");
  app.add_option("--plot", plot, "Write the race's plot to this SVG file");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }
  if (trials > 0) {
    print_experiments(trials);
    print_variations(trials);
  }
  if (seeds > 0) {
    const Race race = run_race(seeds, level);
    if (!plot.empty()) write_file(plot, plot_svg(race));
  }
  return 0;
}

}  // namespace
}  // namespace skulk::bench

int main(int argc, char** argv) {
  try {
    return skulk::bench::run(argc, argv);
  } catch (const std::exception& error) {
    static_cast<void>(std::fprintf(stderr, "skulk-thesis: %s\n", error.what()));
    return 2;
  }
}
