#pragma once

#include "skulk/world/rules.hpp"

// Cutting and joining routes. What comes of it may not be legal.
namespace skulk::analysis {

/// The part of a route up to a tick. If the player is in a link then, it ends where that was taken.
Route up_to(const Route& route, Tick tick);
/// The part from a tick at which the player is in no link.
Route from_tick(const Route& route, Tick tick);
/// The same route after a wait at the start.
Route postponed(Route route, Tick ticks);

/// Any route arrives sooner than an empty one.
inline bool arrives_sooner(const Route& route, const Route& other) {
  return other.empty() || route.back().tick < other.back().tick;
}

/// Adds a keyframe. If it is no later than the last, what it does is done there.
void append(Keyframe frame, Route& route);

/// Takes the aim from a keyframe that throws nothing.
void drop_idle_aim(const Rules& rules, Keyframe& frame);
/// A keyframe without one of its uses.
Keyframe without_use(const Rules& rules, Keyframe frame, std::size_t use);

}  // namespace skulk::analysis
