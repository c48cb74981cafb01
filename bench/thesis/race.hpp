#pragma once

#include <string>
#include <vector>

namespace skulk::bench {

/// The race on one level.
struct Standings {
  std::string course;
  /// By contestant and then by seed, in seconds. A run that found no route in time took for ever.
  std::vector<std::vector<double>> times;
};

struct Race {
  std::vector<std::string> contestants;
  std::vector<Standings> standings;
};

/// Tunes the samplers for each level whose name contains `filter`, races everyone, and prints the table.
Race run_race(int seeds, const std::string& filter);

/// The share of seeds that each contestant has solved, against time: one panel for each level, as SVG.
std::string plot_svg(const Race& race);

}  // namespace skulk::bench
