#pragma once

#include "search_options.hpp"
#include "skulk/analysis/fix.hpp"
#include "supervisor.hpp"

namespace skulk::cli {

/// For a level that was proved impossible: the first edit that `skulk fix` would list, if that is quick to find.
std::optional<Fix> quick_fix(const LevelFile& file, const Level& level, const SearchArguments& search,
                             Supervisor& supervisor);

}  // namespace skulk::cli
