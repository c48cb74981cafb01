#pragma once

#include <string>
#include <vector>

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk::bench {

/// One stop of a known route, for a planner that can only get from one place to another. The goal is the last.
struct Errand {
  Disc area;  ///< Any point of it will do.
  Vec2 known_place;
  Tick deadline = 0;
  Tick hold = 0;
  std::vector<std::string> use{};
  /// If there is one, the player waits for the deadline and then follows this piece of the known route.
  Route script{};

  [[nodiscard]] bool is_timed() const { return !script.empty(); }
  [[nodiscard]] Tick stays_until(Tick arrival) const { return is_timed() ? deadline : arrival + hold; }
  /// Adds what the player does there to a route that has just arrived.
  void carry_out(Route& route) const;
};

/// Uses, alarms and objectives, just where and when the known route takes them. Each leg between them is sure to have a
/// way, but may have little slack.
std::vector<Errand> timed_errands(const World& world, const Route& known);
/// The discs of the uses and objectives, in the known route's order. Each deadline leaves as long as it took for the
/// rest.
std::vector<Errand> ordered_errands(const World& world, const Route& known);

/// Appends a keyframe, or only its uses if the route has come to its tick already.
void extend(Route& route, const Keyframe& keyframe);

}  // namespace skulk::bench
