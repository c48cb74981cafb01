#pragma once

#include "skulk/import/import.hpp"

namespace skulk::cli {

/// What is what in a map from another editor, as typed.
struct MapArguments {
  std::vector<std::string> solid{};
  std::optional<std::string> start{};
  std::optional<std::string> goal{};
  std::optional<std::string> level{};
  std::optional<double> tile{};
  std::optional<double> time_limit{};
  std::vector<std::string> as{};
};

ImportOptions import_options(const MapArguments& arguments);
/// Opens a level of any kind, and says on standard error what was ignored or assumed.
OpenedLevel open_with_notes(const std::string& path, const ImportOptions& options);
/// A level, with the text that it can be edited in.
struct LevelFile {
  Level level;
  std::string text;
  std::filesystem::path path;  ///< What the text names is looked for beside it.
  bool is_converted = false;   ///< From another editor's map.
};
/// As `open_with_notes`, but it refuses options that have nothing to apply to.
LevelFile level_argument(const std::string& path, const MapArguments& arguments);
/// The text of the level that a map makes, or "" for a level of Skulk's own. The text does not keep the warnings, so
/// they are said on standard error too.
std::string converted_argument(const std::string& path, const MapArguments& arguments);
/// `--seed` is that of guards who run trees, too.
Level seeded(Level level, std::optional<std::uint64_t> seed);

}  // namespace skulk::cli
