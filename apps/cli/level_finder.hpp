#pragma once

#include "skulk/import/import.hpp"
#include "skulk/report/checks.hpp"

namespace skulk::cli {

/// The levels in some files and folders, each once and not yet read. A folder that cannot be searched is among them,
/// with its error. Standard error says what was passed over. Throws InputError for a folder with no level.
std::vector<CheckedLevel> find_levels(const std::vector<std::string>& paths, const ImportOptions& options);

}  // namespace skulk::cli
