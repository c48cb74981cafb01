#pragma once

#include "certify/lattice.hpp"

namespace skulk::solver::certify {

/// Cells in which a guard notices the player at every place where the player fits. It may leave some out.
Cells surely_noticed(const World& world, const Lattice& lattice, const Eyes& eyes, const Pose& pose);
/// Every cell in a disc with a place from which no wall or fence is in the way to its centre, and perhaps some others.
Cells maybe_in_reach(const World& world, const Lattice& lattice, const Disc& reach);

}  // namespace skulk::solver::certify
