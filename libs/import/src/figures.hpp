#pragma once

#include "drawing.hpp"

// The areas that things cover.
namespace skulk::import {

/// Whether a level may hold these coordinates.
bool is_in_range(const Polygon& metres);
/// A box round each piece of a line.
std::vector<Polygon> strokes(const Polygon& line, double width);
/// What Tiled fills of an outline in metres, as polygons that a level accepts. One with no area becomes a line of
/// `width`. Throws InputError, as `place` with a cause, if it is too tangled.
std::vector<Polygon> filled_parts(const Polygon& outline, double width, const Problem& place);
bool is_rectangle(const Thing& thing);
/// The lines through a rectangle's middle, from side to side. The longer comes first.
std::pair<Segment, Segment> axes_of(const Polygon& rectangle);
/// Whether a tile's shape is all of its cell.
bool fills_cell(const Thing& shape);

}  // namespace skulk::import
