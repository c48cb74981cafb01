#include "level_options.hpp"

#include <fmt/core.h>

#include <sstream>

#include "commands.hpp"
#include "skulk/base/names.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::cli {
namespace {

std::optional<TilePlace> place_of(const char* option, const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  std::istringstream parts(*text);
  TilePlace place;
  char comma = 0;
  if (!(parts >> place.column >> comma >> place.row) || comma != ',' || parts >> comma)
    refuse(option, in_quotes(*text) + " is not a column and a row", "give two whole numbers, such as 12,7");
  return place;
}

}  // namespace

ImportOptions import_options(const MapArguments& arguments) {
  if (const double tile = arguments.tile.value_or(1); !(tile >= 1e-4 && tile <= 1e3))
    refuse("--tile", fmt::format("{} is out of range", tile), "give metres, from 0.0001 to 1000");
  ImportOptions options{arguments.solid, place_of("--start", arguments.start), place_of("--goal", arguments.goal),
                        arguments.level, arguments.tile};
  if (const std::optional<double> limit = arguments.time_limit) {
    if (!(*limit >= 0 && *limit <= 1e9))
      refuse("--time-limit", fmt::format("{} is not a length of time", *limit), "give seconds, such as 90");
    options.time_limit = Seconds{*limit};
  }
  return options;
}

OpenedLevel open_with_notes(const std::string& path, const ImportOptions& options) {
  OpenedLevel opened = open_level(path, options);
  std::string notes;
  for (const std::string& note : opened.notes)
    notes += fmt::format("skulk: {}: note: {}\n", printable(path), printable(note));
  fmt::print(stderr, "{}", notes);
  return opened;
}

OpenedLevel level_argument(const std::string& path, const MapArguments& arguments) {
  const ImportOptions options = import_options(arguments);
  OpenedLevel opened = open_with_notes(path, options);
  if (opened.converted.empty() && options != ImportOptions{}) {
    throw InputError(Problem{
        path, 0, "", "--solid, --start, --goal, --level, --tile and --time-limit are for maps from other editors",
        "leave them out, and edit the level itself"});
  }
  return opened;
}

Level seeded(Level level, std::optional<std::uint64_t> seed) {
  if (level.has_tree_guards() && seed > limits::kSeed)
    refuse("--seed", fmt::format("the guards' seed is over the limit of {}", limits::kSeed), "give a smaller one");
  level.ai.seed = seed.value_or(level.ai.seed);
  return level;
}

void check_output(const std::string& output, std::initializer_list<std::string_view> extensions,
                  const std::vector<std::string>& inputs, const char* option) {
  // This also keeps a slip of the hand from writing over a level.
  const std::string extension = std::filesystem::path(output).extension().string();
  const auto is_its_own = [&](std::string_view own) { return equal_ignoring_case(own, extension); };
  if (!extension.empty() && std::none_of(extensions.begin(), extensions.end(), is_its_own))
    refuse(option, in_quotes(output) + " is named as another kind of file",
           fmt::format("end the name with {}", *extensions.begin()));
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (std::filesystem::equivalent(input, output, ignored))
      refuse(option, "it would replace one of the files that it is made from", "give it a name of its own");
  }
}

}  // namespace skulk::cli
