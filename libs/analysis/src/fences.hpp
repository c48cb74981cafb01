#pragma once

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk::analysis {

/// Lines that join obstacles to the outer walls, and that a route does not cross. A player who may not cross them
/// either can pass each only on the route's side. An obstacle that the route goes right round has none.
std::vector<Segment> fences_beside(const World& world, const std::vector<Polygon>& obstacles, const Route& route);

}  // namespace skulk::analysis
