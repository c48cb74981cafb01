#pragma once

#include <algorithm>
#include <optional>

#include "skulk/level/limits.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk {

/// A route in the level's plane, if it says where the player is at each tick. It need not be legal.
inline std::optional<Route> playable(const Level& level, const Route& route) {
  Route plain = laid_out(level, route);
  const auto is_no_later = [](const Keyframe& one, const Keyframe& next) { return next.tick <= one.tick; };
  const auto is_lost = [](const Keyframe& one) { return !one.storey.empty(); };
  if (plain.empty() || plain.front().tick != 0 || plain.back().tick > limits::kTicks ||
      std::ranges::adjacent_find(plain, is_no_later) != plain.end() || std::ranges::any_of(plain, is_lost))
    return std::nullopt;
  return plain;
}

}  // namespace skulk
