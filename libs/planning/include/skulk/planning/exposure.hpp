#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "skulk/geometry/shapes.hpp"

namespace skulk::planning {

/// Time is cut into spans, so that one word holds a bit for each tick of one.
inline constexpr int kSpan = 64;
using TickBits = std::uint64_t;

/// Bits `first` to `last` of a span, ends included.
constexpr TickBits tick_bits(int first, int last) { return ~TickBits{0} << first & ~TickBits{0} >> (kSpan - 1 - last); }

/// One guard over one span, in single precision round an origin of its own, laid out for many ticks to a vector.
struct SightSpan {
  struct Edge {
    float ax, ay, bx, by;
    float normal_x, normal_y;  ///< Toward the eye.
  };

  SightSpan() {}  // The lists are filled at once, so they are not cleared.

  alignas(64) std::array<float, kSpan> x;
  std::array<float, kSpan> y;
  std::array<float, kSpan> facing_x;
  std::array<float, kSpan> facing_y;
  Vec2 origin;
  TickBits blind = 0;
  float wander_x = 0;  ///< The guard stays this near to the origin.
  float wander_y = 0;
  float margin = 0;  ///< Covers the rounding: anything this near to being seen counts as seen.
  float range_squared = 0;
  float touch_squared = 0;
  float half_fov_cos = 0;
  float half_fov_sin = 0;
  Box places;
  double reach = 0;
  std::optional<std::span<const Edge>> edges;  ///< Most sight spans never have a player in view, and so need none.
};

/// Those of `ticks` at which, walls apart, the guard may see a player who is at `at + velocity * n` on tick `n` of the
/// span.
TickBits in_view(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks);
/// Those of `ticks` at which no edge is surely in the way. There must be some ticks, and the sight span must have its
/// edges.
TickBits in_the_open(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks);

}  // namespace skulk::planning
