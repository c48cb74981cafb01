#pragma once

#include "skulk/level/pose.hpp"
#include "skulk/level/terrain.hpp"
#include "skulk/planning/work.hpp"

namespace skulk::planning {

/// Which way curves and close calls are rounded, and how far.
struct Rounding {
  /// Above 0, only what is seen with this much to spare is taken in. Below 0, all that is this near to being seen.
  double inset = 0;
  /// A polygon may stray this far from the arc that it stands for.
  double sagitta = 0;
};

/// What one guard sees, as convex pieces. The eye may be anywhere within `blur` of its place, if `inset` is above 0.
/// It must not be in a curtain.
std::vector<Polygon> seen_area(const Terrain& terrain, const Eyes& eyes, Vec2 eye, Vec2 facing, double blur,
                               const Rounding& rounding, Work& meter);

}  // namespace skulk::planning
