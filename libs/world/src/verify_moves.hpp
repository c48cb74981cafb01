#pragma once

#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"

namespace skulk {

/// The earliest throw, takedown or theft from a guard that a route cannot make. It must be laid out, with ticks that
/// rise from 0.
std::optional<Violation> first_bad_move(const World& world, const Route& route, const FactHistory& facts,
                                        std::span<const Firing> firings, double slack);

}  // namespace skulk
