#pragma once

#include "skulk/level/pose.hpp"
#include "skulk/level/terrain.hpp"

namespace skulk {

/// Whether a guard sees a point of the floor: the one definition of being seen.
///
/// `benefit`, in metres, settles close calls. Above 0, a point that near to being hidden is hidden; below 0, a point
/// that near to being seen is seen. A guard with its back against a wall is not blinded by it.
bool sees(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 point, double benefit = 0);

/// Whether no wall or curtain stops a look. `benefit` is as for `sees`.
bool has_line_of_sight(const Terrain& terrain, const Segment& look, double benefit = 0);

/// Whether a guard sees a player who walks along `walk` in the tick that `sweep` is part of. If so, gives one such
/// moment, as a share of the tick. It is exact to a fifth of a micrometre, however brief the glimpse.
std::optional<double> glimpse(const Terrain& terrain, const Eyes& eyes, const Sweep& sweep, const Segment& walk,
                              double benefit = 0);

/// The outline of what a guard sees, for drawing. It takes no account of cover or shadows.
/// Arcs are followed in steps of a few degrees.
Polygon visible_area(const Terrain& terrain, const Eyes& eyes, const Pose& pose);

}  // namespace skulk
