#pragma once

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk {

/// A moment between two ticks at which a guard would see the player, if guards looked then.
struct Glimpse {
  GuardId guard{};
  Tick tick = 0;  ///< The later of the two.
  Vec2 at;
  /// A step aside would avoid it, as when a route cuts the corner of a cone. If not, the player steps over a beam.
  bool is_graze = false;
};

/// For each guard that would glimpse a legal route, the first glimpse that is no graze, or else the first graze.
/// They are in order of time. Only sight of the player counts, and not of a margin.
std::vector<Glimpse> glimpses_of(const World& world, const Route& route);

}  // namespace skulk
