#pragma once

#include "skulk/world/reach.hpp"

// What the player does on a route besides walking, for words, pictures and the page to tell alike. A route must be
// laid out, with ticks that rise from 0. All is as the guards really see and hear, whatever the world's margin.
namespace skulk {

/// Legs in a row at one gait, with the waits between them. None goes through a link.
struct PacedStretch {
  TickRange ticks;
  Gait gait = Gait::kWalking;
};

/// Ticks of one leg at which the player's steps carry equally far.
struct LoudStretch {
  TickRange ticks;
  double earshot = 0;
};

/// Ticks in a row at which a cone sees the player.
struct SeenStretch {
  TickRange ticks;
  Tick meter = 0;  ///< At the last of them.
};

/// A use of something that is thrown, or that has no place on the map.
struct LooseUse {
  Tick tick = 0;
  DistractionId id{};
  Vec2 at;
  std::optional<Vec2> aim{};
};

/// Whether the player has any pace besides walking, so that the gaits are worth naming.
inline bool has_paces(const Level& level) { return level.has(Ability::kCrouch) || level.has(Ability::kRun); }

/// For which the player stands still after a takedown.
inline Tick takedown_ticks(const Level& level) {
  return level.player.takedown ? level.nearest_ticks(level.player.takedown->time) : 0;
}

/// The gait of a leg, with the longest stride of that gait.
Pace pace_of_leg(const World& world, const Keyframe& from, const Keyframe& to);
std::vector<PacedStretch> paced_stretches(const World& world, const Route& route);
/// Up to a tick.
std::vector<LoudStretch> loud_stretches(const World& world, const Route& route, Tick last);
/// By tick. It is empty in a level with no grace.
std::vector<Tick> shown_meter(const World& world, const Route& route);
std::vector<SeenStretch> seen_stretches(const Route& route, std::span<const Tick> meter);
std::vector<LooseUse> loose_uses(const World& world, const Route& route);
/// The earshot of a firing whose noise is made where its use says.
std::optional<Disc> aimed_earshot(const Level& level, const Firing& firing);

/// Where the player goes in some ticks.
Polygon line_of(const Route& route, TickRange ticks);

}  // namespace skulk
