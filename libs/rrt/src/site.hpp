#pragma once

#include <optional>

#include "mesh/frontier.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"

namespace skulk::rrt {

/// A disc that the player makes for.
struct Landmark {
  Disc area;
  Tick hold = 0;
  std::vector<Spot> spots;  ///< Where the player fits in it, the centre first. It may have none.
};

/// What every search of one level needs, and none changes. Any number of threads may share it.
struct Site {
  Site(const World& for_world, bool with_mesh);

  /// Whether it is worth searching: the start is unseen, and the player fits wherever a route must go.
  [[nodiscard]] bool is_open() const;
  /// What the goal needs, and then the goal. Each is the nearest to the one before, after `whim` has blurred the
  /// distances.
  [[nodiscard]] std::vector<const Landmark*> itinerary(planning::Random& random, double whim) const;
  [[nodiscard]] Spot spot_at(Vec2 at) const { return {at, mesh.size() > 0 ? mesh.find(at) : kNoTriangle}; }

  const World& world;
  const Level& level;
  const Rules& rules;
  const Mobility& mobility;
  Tick last_tick;
  Mesh mesh;  ///< Empty for a planner that needs none.
  Spot start;
  Landmark goal;
  std::vector<Landmark> landmarks;  ///< By action.
  /// The actions for guards to hear that have a use and a spot.
  std::vector<ActionId> usable;
};

}  // namespace skulk::rrt
