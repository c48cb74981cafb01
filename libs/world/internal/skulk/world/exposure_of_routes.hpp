#pragma once

#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"

// What the guards notice of a whole route. It must be laid out, with ticks that rise from 0.
namespace skulk {

/// The earliest break of the rule that the player is not noticed, up to a tick. `slack` is as in `Mobility`.
std::optional<Violation> first_detection(const World& world, const Route& route, const FactHistory& facts,
                                         std::span<const Firing> firings, Tick last, double slack);

/// The meter at each tick of a route, from 0. It goes on counting when it is over the level's grace.
std::vector<Tick> meter_along(const World& world, const Route& route);

}  // namespace skulk
