#pragma once

#include "skulk/level/json_field.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// Reads a map that is written into a level as a list of rows, in the letters of a Moving AI map.
TileMap read_rows(const Field& rows, double tile);

}  // namespace skulk
