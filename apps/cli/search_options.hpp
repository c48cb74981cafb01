#pragma once

#include "level_options.hpp"
#include "planner_options.hpp"
#include "skulk/report/caveats.hpp"

namespace skulk::cli {

/// What every command that searches a level is told.
struct SearchArguments {
  std::string level;
  PlannerArguments planner;
  std::vector<std::string> without{};
  std::optional<double> timeout{};
  int threads = 0;
  bool continuous = false;
  double margin = 0;
  bool certify = false;
  bool json = false;
  MapArguments map{};
};

inline constexpr Seconds kDefaultTimeout{10};

void check_margin(double metres);
/// Refuses a timeout, a count of threads or a margin that makes no sense.
void check_limits(const SearchArguments& arguments);
/// Checks the options, reads the level, and takes away what `without` names.
LevelFile file_to_search(const SearchArguments& arguments);
inline Level level_to_search(const SearchArguments& arguments) { return file_to_search(arguments).level; }

/// With the abilities that `without` names.
Caveats caveats_of(const World& world, const Route& route, const SearchArguments& arguments);
/// Says what a verdict holds for, and the reasons to doubt it. They belong right under it.
void print_caveats(const Level& level, const Caveats& caveats);

/// A time on the clock, such as "1.25 ms".
std::string show_search_time(Seconds time);

}  // namespace skulk::cli
