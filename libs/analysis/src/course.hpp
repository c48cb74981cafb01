#pragma once

#include "skulk/world/rules.hpp"
#include "skulk/world/world.hpp"

namespace skulk::analysis {

/// A stretch of a route that can only be done sooner or later, as a whole: a use, a hold, a takedown or a link.
struct Errand {
  Route frames;
  std::vector<ActionId> objectives{};
  bool changes_future = false;
  bool is_timed = false;  ///< What follows depends on when it was done.
};

/// A place on a route, and those to either side of it.
struct Station {
  Tick tick = 0;
  /// From right to left, with the route's own in the middle. There is none where a wall is in the way.
  std::vector<std::optional<Vec2>> lanes{};
  std::optional<Errand> errand{};  ///< It leads to the next station, in place of a walk.
  Tick least_to_go = 0;            ///< Along the route, with no waiting.

  [[nodiscard]] std::size_t middle() const { return lanes.size() / 2; }
  [[nodiscard]] Vec2 at() const { return lanes[middle()].value(); }
};

/// A winning route as a row of stations, from its start to its end.
std::vector<Station> course_of(const World& world, const Route& route);

}  // namespace skulk::analysis
