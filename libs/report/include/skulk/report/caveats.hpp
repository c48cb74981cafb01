#pragma once

#include <string>

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk {

/// What a reader of an answer must know besides what its `Level` says.
struct Caveats {
  Looking looking = Looking::kAtTicks;
  /// Reasons to doubt the route, a sentence or two each.
  std::vector<std::string> warnings{};
  /// Something about the route that is too slight to warn of. It may be empty.
  std::string note{};
  /// The margin that routes had to keep, in metres.
  double margin = 0;
  /// Those that were taken from the player, of which the level keeps no trace.
  std::vector<Ability> without{};
  /// For the first so many of `warnings`, where and when on the route.
  std::vector<Keyframe> moments{};
};

/// `route` is the answer's, and is legal or empty.
Caveats caveats_of(const World& world, const Route& route = {});

/// The level's own warnings, and then those about the route.
std::vector<std::string> warnings_of(const Level& level, const Caveats& caveats);

}  // namespace skulk
