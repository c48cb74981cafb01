#pragma once

#include "certify/lattice.hpp"
#include "skulk/world/gait.hpp"

namespace skulk::solver::certify {

/// Cells in all of which a guard at a place hears a player's steps. It may leave some out.
Cells surely_heard(const World& world, const Lattice& lattice, GuardId guard, Vec2 at, Gait gait);

}  // namespace skulk::solver::certify
