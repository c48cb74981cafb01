#pragma once

#include "certify/lattice.hpp"

namespace skulk::solver::certify {

/// Cells in which a guard notices the player at every place where the player fits. It may leave some out.
Cells surely_noticed(const World& world, const Lattice& lattice, GuardId guard, const Pose& pose);

}  // namespace skulk::solver::certify
