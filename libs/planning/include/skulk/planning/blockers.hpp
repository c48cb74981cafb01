#pragma once

#include <vector>

#include "skulk/level/terrain.hpp"

namespace skulk::planning {

/// An edge that hides what is behind it, turned so that the eye is on its left.
struct Blocker {
  Segment edge;
  bool solid = false;  ///< It blocks movement too, so no player is within a radius of it.
};

/// The edges in `view` that could hide part of the floor from an eye anywhere in `eyes`, if it is not in a curtain.
void find_blockers(const Terrain& terrain, const Box& eyes, const Box& view, std::vector<Blocker>& blockers);

/// Whether an eye is in a curtain, where it sees nothing, by at least `depth`. Below 0, being that near is enough.
bool is_curtained(const Terrain& terrain, Vec2 eye, double depth);

}  // namespace skulk::planning
