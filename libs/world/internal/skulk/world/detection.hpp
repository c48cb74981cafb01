#pragma once

#include "skulk/world/gait.hpp"
#include "skulk/world/world.hpp"

// The ways in which a guard can notice the player. `benefit`, in metres, settles close calls as it does for `sees`.
namespace skulk {

enum class Sense : std::uint8_t {
  kCone,  ///< It is forgiven while the meter is not over the level's grace.
  kTouch,
  kHearing,
};

/// How near a guard must be to hear a player at a place, with the world's margin. It is 0 if none can.
double earshot(const World& world, Gait gait, Vec2 player, double benefit = 0);
/// The same on some loud ground, or with null on none.
double earshot_on(const World& world, Gait gait, const LoudGround* ground);
/// The most that this can be, at any place.
double longest_earshot(const World& world, Gait gait);
/// Whether a guard at a place could hear steps at another, if they carried so far and its condition held.
bool can_listen(const World& world, GuardId guard, Vec2 at, Vec2 player);

/// The paces that are worth telling apart, slowest first: each is noticed or stopped somewhere that the one before is
/// not. Of those that are alike it has the fastest.
std::vector<Pace> distinct_paces(const World& world);

/// A guard's eyes with no cone.
inline Eyes touch_of(const Eyes& eyes) { return {eyes.fov, 0, eyes.touch}; }

/// The whole rule at one tick, for one guard. Of two senses it gives the one that is not forgiven. With no grace,
/// touch counts as the cone.
std::optional<Sense> detects(const World& world, FactSet facts, GuardId guard, const Pose& pose, Vec2 player, Gait gait,
                             double benefit = 0);

/// The meter after a tick.
inline Tick meter_after(Tick meter, bool is_seen) { return is_seen ? meter + 1 : std::max(meter - 1, 0); }

}  // namespace skulk
