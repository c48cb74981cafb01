#include "search_options.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/base/names.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/report/without.hpp"
#include "skulk/report/words.hpp"

namespace skulk::cli {
namespace {

void apply_without(Level& level, const std::vector<std::string>& names) {
  const Names ids = ids_to_take_away(level);
  Names choices = ids;
  const char* nor_move = "";
  for (std::size_t i = 0; i < kAbilityWords.size(); ++i) {
    if (!level.has(static_cast<Ability>(i))) continue;
    choices.add(std::string(kAbilityWords[i]));
    nor_move = ", and the player has no such move";
  }
  for (const std::string& name : names) {
    if (name == "all" || (!ids.find(name) && equal_ignoring_case(name, "all"))) {
      // An alarm is a hazard that the player does not choose, so it stays unless it is named.
      for (Distraction& distraction : level.distractions) {
        if (!distraction.is_alarm && distraction.kind == Distraction::Kind::kPlain) distraction.uses = 0;
      }
    } else if (!take_away(level, name)) {
      refuse("--without", nothing_called(level, name) + nor_move,
             choices.empty() ? "the level has none, so leave the option out" : choices.advice(name));
    }
  }
}

}  // namespace

void check_margin(double metres) {
  if (metres >= 0 && metres <= limits::kMargin) return;
  refuse("--margin", fmt::format("{} is out of range", metres),
         fmt::format("give metres from 0 to {:g}, such as 0.2", limits::kMargin));
}

void check_limits(const SearchArguments& arguments) {
  check_margin(arguments.margin);
  const double timeout = arguments.timeout.value_or(0);
  if (std::isnan(timeout) || timeout < 0) {
    refuse("--timeout", fmt::format("{} is not a length of time", timeout), "give seconds, such as 10 or 0.5");
  }
  if (arguments.threads < 0) {
    refuse("--threads", "the count cannot be negative", "give 1 or more, or 0 for one for each core");
  }
}

LevelFile file_to_search(const SearchArguments& arguments) {
  check_limits(arguments);
  LevelFile file = level_argument(arguments.level, arguments.map);
  file.level = seeded(std::move(file.level), arguments.planner.seed);
  apply_without(file.level, arguments.without);
  return file;
}

Caveats caveats_of(const World& world, const Route& route, const SearchArguments& arguments) {
  Caveats caveats = caveats_of(world, route);
  const Names ids = ids_to_take_away(world.level());
  // What can no longer be thrown is named by its id.
  for (const Ability ability : {Ability::kCrouch, Ability::kRun, Ability::kTakedown}) {
    const auto names_it = [&](const std::string& name) {
      return !ids.find(name) && equal_ignoring_case(name, kAbilityWords[index(ability)]);
    };
    if (std::ranges::any_of(arguments.without, names_it)) caveats.without.push_back(ability);
  }
  return caveats;
}

void print_caveats(const Level& level, const Caveats& caveats) {
  if (const std::string holds = proviso(level, caveats); !holds.empty()) fmt::print("{}\n", holds);
  for (const std::string& warning : warnings_of(level, caveats)) fmt::print("warning: {}\n", warning);
}

std::string show_search_time(Seconds time) {
  return time < Seconds{1} ? fmt::format("{:.3g} ms", time.count() * 1e3) : fmt::format("{:.1f} s", time.count());
}

}  // namespace skulk::cli
