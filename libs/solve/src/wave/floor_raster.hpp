#pragma once

#include "skulk/geometry/region.hpp"
#include "wave/plane.hpp"

namespace skulk::solver {

/// The cells whose centre is in `floor` and at least `gap` from its outline.
Plane centres_clear_of_walls(const Grid& grid, const Region& floor, double gap);

/// Every cell that holds a point of `floor` at least `gap` from its outline, and perhaps some that do not.
Plane cells_maybe_clear_of_walls(const Grid& grid, const Region& floor, double gap);

}  // namespace skulk::solver
