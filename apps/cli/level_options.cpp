#include "level_options.hpp"

#include <fmt/core.h>

#include "commands.hpp"
#include "skulk/base/names.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::cli {

ImportOptions import_options(const MapArguments& arguments) {
  ImportOptions options{.solid = arguments.solid, .level = arguments.level, .tile = arguments.tile, .as = arguments.as};
  if (arguments.start) options.start = parse_tile_place(*arguments.start, "--start");
  if (arguments.goal) options.goal = parse_tile_place(*arguments.goal, "--goal");
  if (arguments.time_limit) options.time_limit = Seconds{*arguments.time_limit};
  return options;
}

namespace {

OpenedLevel with_notes_said(OpenedLevel opened, const std::string& path) {
  std::string notes;
  for (const std::string& note : opened.notes)
    notes += fmt::format("skulk: {}: note: {}\n", printable(path), printable(note));
  fmt::print(stderr, "{}", notes);
  return opened;
}

}  // namespace

OpenedLevel open_with_notes(const std::string& path, const ImportOptions& options) {
  return with_notes_said(open_level(path, options), path);
}

LevelFile level_argument(const std::string& path, const MapArguments& arguments) {
  const ImportOptions options = import_options(arguments);
  std::string bytes = read_file(path);
  OpenedLevel opened = with_notes_said(open_level(bytes, path, options), path);
  if (opened.converted.empty() && options != ImportOptions{}) {
    throw InputError(Problem{
        path, 0, "", "--solid, --as, --start, --goal, --level, --tile and --time-limit are for maps from other editors",
        "leave them out, and edit the level itself"});
  }
  if (opened.converted.empty()) return {std::move(opened.level), std::move(bytes), path};
  return {std::move(opened.level), std::move(opened.converted), std::filesystem::path(path).replace_extension(".json"),
          true};
}

std::string converted_argument(const std::string& path, const MapArguments& arguments) {
  LevelFile opened = level_argument(path, arguments);
  if (!opened.is_converted) return {};
  for (const std::string& warning : opened.level.warnings)
    fmt::print(stderr, "skulk: {}: warning: {}\n", printable(path), printable(warning));
  return std::move(opened.text);
}

Level seeded(Level level, std::optional<std::uint64_t> seed) {
  if (level.has_tree_guards() && seed > limits::kSeed)
    refuse("--seed", fmt::format("the guards' seed is over the limit of {}", limits::kSeed), "give a smaller one");
  level.ai.seed = seed.value_or(level.ai.seed);
  return level;
}

}  // namespace skulk::cli
