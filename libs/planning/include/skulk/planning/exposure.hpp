#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>

#include "skulk/level/level.hpp"
#include "skulk/world/guard_model.hpp"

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
  std::size_t solid_edges = 0;                 ///< These come first.

  /// What is needed only where the world has a margin.
  struct Near {
    float metres = 0;  ///< That margin, and the one for rounding.
    Eyes eyes;
    std::span<const Glide> glides;  ///< This guard's alone.
  };
  const Near* near = nullptr;
};

/// Those of `ticks` at which, walls apart, the guard may see a player who is at `at + velocity * n` on tick `n` of the
/// span.
TickBits in_view(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks);
/// The same for being within some metres of the guard, in any direction.
TickBits within(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks, double metres);
/// Those of `ticks` at which no edge is surely in the way. There must be some ticks, and the sight span must have its
/// edges.
TickBits in_the_open(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks);

/// As `in_view`, for any point within the world's margin of the player. The sight span must have its `near`.
TickBits near_view(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks);

/// How the edges' shadows fall on the points within the world's margin of the player.
struct Shadowing {
  TickBits whole = 0;  ///< One edge surely hides all that the player could reach.
  TickBits some = 0;   ///< Some edge may hide some of them.
};
/// It needs what `in_the_open` and `near_view` do.
Shadowing shadowing(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks);

}  // namespace skulk::planning
