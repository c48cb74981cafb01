#pragma once

#include "corner_spots.hpp"
#include "skulk/world/world.hpp"

namespace skulk::solver {

/// Places at the very edge of what guards see from their posts, which no lattice is likely to hit: in the unseen sliver
/// of a disc that is partly watched, along a wall that a guard can only just reach, and under a camera. Some may be off
/// the floor.
std::vector<Vec2> tight_spots(const World& world, const Rounding& rounded);

}  // namespace skulk::solver
