#pragma once

#include <filesystem>

#include "skulk/level/json_document.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// Reads a level from JSON that is parsed already, or was made from another format, and checks that it makes sense.
/// Messages give `file`, and the lines that the values carry.
Level level_from(const JsonValue& document, const std::filesystem::path& file);

}  // namespace skulk
