#pragma once

#include "maps/lattice.hpp"

namespace skulk::analysis {

/// Where a player who makes the same uses and takedowns as a legal route, at the same ticks, and does its objectives in
/// the same order, can be and can still win from. Throws Abandoned.
Spread spread_of(const World& world, Lattice lattice, const Route& route, Allowance& allowance);

/// Where a player can be who uses nothing, and who uses each of the first few distractions at the first chance.
/// `stopped_by` is as in `Maps`. Throws Abandoned, and then leaves it alone.
std::vector<Spread> spreads_without_route(const World& world, Lattice lattice, Allowance& allowance,
                                          std::vector<std::optional<GuardId>>& stopped_by);

}  // namespace skulk::analysis
