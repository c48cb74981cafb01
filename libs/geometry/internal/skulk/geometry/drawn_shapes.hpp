#pragma once

#include "skulk/geometry/shapes.hpp"

// Polygons as people draw them in editors. Each function throws std::runtime_error if the shape defeats it.
namespace skulk {

/// What the even-odd rule fills of an outline that may cross itself, as simple polygons whose corners are multiples of
/// `grid`. There are none if it has no area.
std::vector<Polygon> simple_parts(const Polygon& outline, double grid);

/// The largest disc in a simple polygon, to a thousandth of the polygon's size.
Disc largest_disc_in(const Polygon& polygon);

}  // namespace skulk
