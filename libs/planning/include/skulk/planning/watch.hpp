#pragma once

#include <memory_resource>

#include "skulk/planning/exposure.hpp"
#include "skulk/world/playback.hpp"

namespace skulk::planning {

/// One guard's glides over a span, among those of its crew.
struct MemberGlides {
  std::span<const Glide> glides;
  std::size_t member = 0;

  [[nodiscard]] Box bounds() const;
};

/// Makes watches. Their edges are kept in `memory`, which must free them by itself.
struct WatchMaker {
  const Terrain& terrain;
  std::pmr::memory_resource& memory;

  /// The watch also takes in whatever is seen when the guard and the player move by `leeway` metres between them.
  void make(Watch& watch, const Eyes& eyes, const MemberGlides& glides, double leeway = 0) const;
  void add_edges(Watch& watch) const;
};

/// Those of `ticks`, at all of which the player is in view and in the open, at which cover and shadows do not surely
/// hide the player.
TickBits despite_shade(const Terrain& terrain, const Watch& watch, Vec2 at, Vec2 velocity, TickBits ticks);

/// What a crew does on the way to each tick of a span.
using SpanSweeps = std::array<std::vector<Sweep>, kSpan>;

/// One guard between the ticks of one span. A wider watch rules out most ticks, and the rest are checked exactly.
class SweptWatch {
 public:
  SweptWatch(const World& world, GuardId guard, const SpanSweeps& sweeps, const MemberGlides& glides,
             const WatchMaker& maker);

  /// Those of `ticks` on the way to which, from the tick before, the guard may see the player.
  [[nodiscard]] TickBits glimpses(Vec2 at, Vec2 velocity, TickBits ticks) const;
  [[nodiscard]] std::size_t bytes() const;

 private:
  Watch wide_;
  const Terrain* terrain_;
  const Eyes* eyes_;
  std::vector<Sweep> sweeps_;
  std::array<std::uint32_t, kSpan + 1> first_sweep_{};  // By tick.
};

}  // namespace skulk::planning
