#pragma once

#include "skulk/world/world.hpp"

namespace skulk::solver {

/// A place to stand, before it is connected.
struct Spot {
  int row = 0;
  int column = 0;
  Vec2 at;
  double leeway = 0;  ///< A walk between two spots is clear of walls if it is shorter than their leeways together.
};

struct Layout {
  std::vector<Spot> spots;  ///< Row by row of the lattice.
  double spacing = 0;
  double reach = 0;  ///< Spots this near to each other are worth connecting.
};

/// Where a roadmap's nodes go. The lattice is spaced at about `spacing`.
Layout lay_out_spots(const World& world, double spacing);

}  // namespace skulk::solver
