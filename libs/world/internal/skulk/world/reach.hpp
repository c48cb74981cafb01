#pragma once

#include "skulk/world/gait.hpp"
#include "skulk/world/rules.hpp"

// What the player can throw at, take down or take from a guard. `slack` is as in `Mobility`.
namespace skulk {

/// A guard that is down.
struct Body {
  GuardId guard{};
  Tick fell = 0;  ///< The tick of the takedown, at which it was still up.
  Vec2 at;
};

/// The guards that some firings take down, in order.
std::vector<Body> bodies_of(const World& world, std::span<const Firing> firings);
/// Where a guard is at each of some ticks, up or down. In a link it is nowhere.
std::vector<std::optional<Vec2>> places_of(const World& world, std::span<const Firing> firings, GuardId guard,
                                           TickRange ticks);

/// The point at which an eye looks for a body. Guards brush along walls, and a look that ends on one counts as stopped,
/// so for a body that lies there it is a hair nearer.
Vec2 near_side_of(const World& world, Vec2 body, Vec2 eye);

/// Whether an aim is on the floor, with nothing that blocks sight on the way to it. The distance is not tested.
bool is_clear_throw(const World& world, FactSet facts, const Segment& flight, double slack);
/// Whether nothing that blocks the player's movement is between the player and a guard. The distance is not tested.
bool is_clear_grab(const World& world, FactSet facts, const Segment& arm, Stance stance, double slack);
/// Whether the player is near enough to a key's carrier, or its body.
bool is_at_pocket(const Level& level, const Action::Pocket& pocket, Vec2 player, Vec2 carrier, double slack);

}  // namespace skulk
