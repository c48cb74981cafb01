#pragma once

#include "skulk/planning/exposure.hpp"
#include "skulk/world/playback.hpp"

namespace skulk::planning {

/// `poses` holds `crew_size` poses for each tick of a span, and this guard's are at `member`.
/// The watch also takes in whatever is seen when the guard and the player move by `leeway` metres between them.
Watch make_watch(const Terrain& terrain, const Eyes& eyes, std::span<const Pose> poses, std::size_t member,
                 std::size_t crew_size, double leeway = 0);

/// What a crew does on the way to each tick of a span.
using SpanSweeps = std::array<std::vector<Sweep>, kSpan>;

/// One guard between the ticks of one span. A wider watch rules out most ticks, and the rest are checked exactly.
class SweptWatch {
 public:
  SweptWatch(const World& world, GuardId guard, const SpanSweeps& sweeps, std::span<const Pose> poses,
             std::size_t member);

  /// As `exposure`, for the way to each of `ticks` from the tick before.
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
