#pragma once

#include "skulk/world/world.hpp"

// What can be proved with no grid at all.
namespace skulk::solver {

bool is_seen_at_start(const World& world);

/// No route arrives before this tick, because it could not even if there were no walls.
Tick straight_line_bound(const World& world);

}  // namespace skulk::solver
