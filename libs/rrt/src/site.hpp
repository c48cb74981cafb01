#pragma once

#include "staged/atlas.hpp"

namespace skulk::rrt {

/// What every search of one level needs, and none changes. Any number of threads may share it.
struct Site {
  Site(const World& for_world, bool with_mesh);

  /// Whether it is worth searching: the start is unseen, and the player fits wherever a route must go.
  [[nodiscard]] bool is_open() const;
  /// Whether the order in which things are done can matter, or the way may be by a link.
  [[nodiscard]] bool needs_rehearsal() const {
    return rules.named_facts() != 0 || !entrances.empty() || !mobility.gates().empty();
  }
  /// What the goal needs, and then the goal. Each is the nearest to the one before, after `whim` has blurred the
  /// distances.
  [[nodiscard]] std::vector<const Landmark*> itinerary(planning::Random& random, double whim) const;
  [[nodiscard]] Spot spot_at(Vec2 at) const { return ground.spot_at(at); }

  const World& world;
  const Level& level;
  const Rules& rules;
  const Mobility& mobility;
  Tick last_tick;
  Ground ground;     ///< With no gate closed.
  const Mesh& mesh;  ///< Empty for a planner that needs none.
  Spot start;
  Landmark goal;
  std::vector<Landmark> landmarks;  ///< By action.
  /// The actions for guards to hear that have a use and a spot.
  std::vector<ActionId> usable;
  /// Those that can be used anywhere.
  std::vector<ActionId> carried;
  /// The paces that move and are worth telling apart, fastest first.
  std::vector<Pace> paces;
  /// The actions that the goal needs, or a condition names.
  std::vector<ActionId> deeds;
  FactSet own_facts = 0;            ///< Theirs, which are all that matter but the timers.
  std::vector<Landmark> entrances;  ///< By passage.
  mutable Atlas atlas;
};

}  // namespace skulk::rrt
