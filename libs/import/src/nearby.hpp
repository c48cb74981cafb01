#pragma once

#include <filesystem>
#include <vector>

namespace skulk::import {

/// Where to look for what belongs to a map's project: its folder, and then each above it, up to the root of its
/// repository. There is nowhere for a text that has only a name.
std::vector<std::filesystem::path> folders_over(const std::filesystem::path& map);

}  // namespace skulk::import
