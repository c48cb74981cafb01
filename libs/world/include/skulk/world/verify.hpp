#pragma once

#include <optional>
#include <string>

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk {

/// The rules of a legal route. From 1 they are numbered as in `docs/level-format.md`.
enum class Rule { kKeyframes, kSpeed, kWall, kUse, kSeen, kObjective, kGoal };

struct Violation {
  Rule rule = Rule::kKeyframes;
  Tick tick = 0;
  std::optional<GuardId> guard;  ///< Who saw the player.
  std::string message;
};

/// Who wins a call that is within a micrometre of a boundary.
enum class CloseCalls {
  kForRoute,
  kAgainstRoute,  ///< A route that passes is legal to any program that keeps to the format.
};

/// The earliest break of a rule, or nothing if the route is legal. It uses exact geometry and no grid.
std::optional<Violation> verify(const World& world, const Route& route, CloseCalls calls = CloseCalls::kForRoute);

/// The first stay that is long enough for an objective, as the tick at which it begins.
std::optional<Tick> find_hold(const Level& level, const Route& route, ObjectiveId objective, double slack);

}  // namespace skulk
