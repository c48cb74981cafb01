#pragma once

#include <memory_resource>

#include "skulk/planning/exposure.hpp"
#include "skulk/planning/work.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::planning {

/// One guard's glides over a span, among those of its crew.
struct MemberGlides {
  std::span<const Glide> glides;
  std::size_t member = 0;

  [[nodiscard]] Box bounds() const;
};

/// Makes sight spans. Their edges are kept in `memory`, which must free them by itself.
struct SightSpanMaker {
  const Visibility& visibility;
  std::pmr::memory_resource& memory;

  /// The sight span also takes in whatever is seen when the guard and the player move by `leeway` metres between them.
  /// With no leeway, it is given its `near` if the world has a margin.
  void make(SightSpan& sight_span, const Eyes& eyes, const MemberGlides& glides, double leeway = 0) const;
  void add_edges(SightSpan& sight_span) const;
};

/// The memory that a sight span takes, but for its edges.
inline std::size_t bytes_of(const SightSpan& sight_span) {
  const SightSpan::Near* near = sight_span.near;
  return sizeof(SightSpan) + (near != nullptr ? sizeof(*near) + near->glides.size_bytes() : 0);
}

/// Those of `ticks`, at all of which the player is in view and in the open, at which cover and shadows do not surely
/// hide the player.
TickBits despite_shade(const Visibility& visibility, const SightSpan& sight_span, Vec2 at, Vec2 velocity,
                       TickBits ticks);

/// Those of `ticks`, at all of which the player is in `near_view`, at which the guard may see a point within the
/// world's margin. The sight span must have its edges.
TickBits noticed_near(const Visibility& visibility, const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks,
                      Work& meter);

/// What a crew does on the way to each tick of a span.
using SpanSweeps = std::array<std::vector<Sweep>, kSpan>;

/// One guard between the ticks of one span. A wider sight span rules out most ticks, and the rest are checked exactly.
class SweptSightSpan {
 public:
  SweptSightSpan(const World& world, GuardId guard, const SpanSweeps& sweeps, const MemberGlides& glides,
                 const SightSpanMaker& maker);

  /// Those of `ticks` on the way to which, from the tick before, the guard may see the player.
  [[nodiscard]] TickBits glimpses(Vec2 at, Vec2 velocity, TickBits ticks) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  SightSpan wide_;
  const Visibility* visibility_;
  GuardId guard_;
  std::vector<Sweep> sweeps_;
  std::array<std::uint32_t, kSpan + 1> first_sweep_{};  // By tick.
};

}  // namespace skulk::planning
