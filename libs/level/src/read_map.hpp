#pragma once

#include "field_reader.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// Reads a map that is written into a level as a list of rows, in the letters of a Moving AI map.
TileMap read_rows(const FieldReader& map, double tile);

}  // namespace skulk
