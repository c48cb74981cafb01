#pragma once

#include <vector>

#include "skulk/level/terrain.hpp"

namespace skulk::solver {

/// An edge that blocks sight, turned so that the eye is on its left.
struct Blocker {
  Segment edge;
  bool solid = false;  ///< It blocks movement too, so no player is within a radius of it.
};

/// The edges in `view` that could hide something from an eye anywhere in `eyes`.
void find_blockers(const Terrain& terrain, const Box& eyes, const Box& view, std::vector<Blocker>& blockers);

}  // namespace skulk::solver
