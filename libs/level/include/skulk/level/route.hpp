#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "skulk/geometry/vec2.hpp"
#include "skulk/level/units.hpp"

namespace skulk {

struct Keyframe {
  Tick tick = 0;
  Vec2 at;
  std::vector<std::string> use{};  ///< Ids of what is used, by name because a route outlives edits to its level.
  std::string take{};              ///< The id of a link. The next keyframe is at its other end.
  /// The storey that `at` is on, as a file gives it. With none, `at` is in the same plan as the keyframe before, and
  /// the first is in the `Level`'s own plane. See `storeys.hpp`.
  std::string storey{};
  std::optional<Vec2> aim{};  ///< Where what is thrown lands, in the same plan as `at`.
  std::string takedown{};     ///< The id of a guard.

  friend bool operator==(const Keyframe&, const Keyframe&) = default;
};

/// The player moves between keyframes in a straight line at constant speed.
using Route = std::vector<Keyframe>;

/// Where a player is at `tick`, on the leg between two keyframes. In a link, it is where that was taken.
inline Vec2 position_between(const Keyframe& from, const Keyframe& to, Tick tick) {
  if (tick >= to.tick) return to.at;
  if (!from.take.empty()) return from.at;
  return lerp(from.at, to.at, static_cast<double>(tick - from.tick) / (to.tick - from.tick));
}

/// Where a player is at `tick`, from 0, on a route whose ticks rise from 0.
inline Vec2 position_at(const Route& route, Tick tick) {
  const auto next = std::partition_point(route.begin(), route.end(), [&](const Keyframe& k) { return k.tick <= tick; });
  return next == route.end() ? route.back().at : position_between(*(next - 1), *next, tick);
}

/// Whether a player is between the two ends of a link at `tick`, and so is nowhere.
inline bool is_in_link(const Route& route, Tick tick) {
  const auto next = std::partition_point(route.begin(), route.end(), [&](const Keyframe& k) { return k.tick < tick; });
  return next != route.begin() && next != route.end() && next->tick > tick && !(next - 1)->take.empty();
}

}  // namespace skulk
