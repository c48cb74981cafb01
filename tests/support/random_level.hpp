#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "skulk/level/level.hpp"
#include "skulk/level/route.hpp"
#include "skulk/planning/random.hpp"
#include "skulk/world/world.hpp"

namespace skulk::test {

using planning::Random;

/// A level that was built round a legal route.
struct Planted {
  Level level;
  Route route;
};

struct Planting {
  /// By how much walls, cones, discs and the clock miss the route, in metres.
  double miss = 1e-4;
  int guards = 10;
  /// The most of the player's speed that the route uses.
  double pace = 1;
  /// No guard ever needs to walk round a wall.
  bool straight_walks = false;
  /// It has alarms on and beside the route, noises, cover and shadows. `to_json` and `transformed` know none of these.
  bool gadgets = false;
  /// A corridor or a closet, with a short route that goes right into its dead ends. Ticks may be coarse, the player may
  /// be very slow, and lures and alarms go off many times. It implies `gadgets`.
  bool cramped = false;
  /// The guards miss the route between ticks too.
  Looking looking = Looking::kAtTicks;
  /// The guards miss the route by this margin too.
  double margin = 0;
};

/// Lays down a random route, and then adds walls and guards that only just miss it.
Planted plant(std::uint64_t seed, const Planting& planting = {});

/// Whether the player can stand at a point.
bool fits(const World& world, Vec2 point);
/// Anywhere, or on a wall, or on a corner, as guards are when they walk round one.
Pose random_pose(const World& world, Random& random);
Eyes random_eyes(Random& random);

/// The level with every place moved, and every direction turned to match.
Level transformed(Level level, const std::function<Vec2(Vec2)>& move);

std::string to_json(const Level& level);
std::string to_json(const Route& route);

}  // namespace skulk::test
