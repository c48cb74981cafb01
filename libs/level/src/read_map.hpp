#pragma once

#include "field_reader.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// Reads a map that is written into a level as a list of rows, in the letters of a Moving AI map.
TileMap read_rows(const FieldReader& map, double tile);

/// Adds a map's rows as rects, for a storey that does not begin at the origin. Water is floor too.
void add_as_shapes(const TileMap& map, Vec2 offset, std::vector<Polygon>& floor, std::vector<Polygon>& water);

}  // namespace skulk
