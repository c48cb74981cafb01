#pragma once

#include "skulk/level/sight.hpp"

// Sight of all the points that are within a margin of the player, and that the player could reach in a straight line.
// `benefit` settles close calls as it does for `sees`.
namespace skulk {

/// Whether a guard sees one of those points.
bool sees_near(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 player, double margin, double benefit);

/// The same for `glimpse`. A moment that is still in doubt within `tolerance::kFinestMarginGlimpse` counts only if
/// `benefit` is below 0.
std::optional<double> glimpse_near(const Terrain& terrain, const Eyes& eyes, const Sweep& sweep, const Segment& walk,
                                   double margin, double benefit);

}  // namespace skulk
