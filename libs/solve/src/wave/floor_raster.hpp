#pragma once

#include "skulk/geometry/region.hpp"
#include "wave/plane.hpp"

namespace skulk::solver {

/// Cells so placed that a straight move of up to `length` between the centres of any two keeps `gap` from the outline.
Plane centres_clear_of_walls(const Grid& grid, const Region& floor, double gap, double length);

/// Every cell that holds a point within `gap` of `area`, and perhaps some that do not.
Plane cells_near(const Grid& grid, const Region& area, double gap);

/// Every cell that holds a point of `floor` at least `gap` from its outline, and perhaps some that do not.
Plane cells_maybe_clear_of_walls(const Grid& grid, const Region& floor, double gap);

/// Adds to a stamp the cells that are within `gap` of a convex polygon: wholly, or else by their centres.
Work add_cells_near(Stamp& stamp, const Grid& grid, const Polygon& convex, double gap, bool wholly);

}  // namespace skulk::solver
