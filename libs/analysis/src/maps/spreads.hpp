#pragma once

#include "maps/lattice.hpp"

namespace skulk::analysis {

/// Where a player who makes the same uses as a legal route, at the same ticks, and does its objectives in the same
/// order, can be and can still win from.
Spread spread_of(const World& world, Lattice lattice, const Route& route);

/// Where a player can be who uses nothing, and who uses each of the first few distractions at the first chance.
/// `stopped_by` is as in `Maps`.
std::vector<Spread> spreads_without_route(const World& world, Lattice lattice,
                                          std::vector<std::optional<GuardId>>& stopped_by);

/// Sorts each cell's times, and joins those that touch.
void tidy(Timetable& timetable);

}  // namespace skulk::analysis
