#pragma once

#include <span>

#include "skulk/world/sight.hpp"

namespace skulk {

/// One guard's sight over many ticks. It gives the same answers as `sees`, and asks that only when it must: most looks
/// are well out of range, well outside the cone, or well behind the same wall as the last.
class Gaze {
 public:
  Gaze(const Terrain& terrain, const Eyes& eyes, double benefit);

  /// The first of `points` that is seen. The guard's pose for each is `stride` further on in `poses`.
  std::optional<std::size_t> first_seen(const Pose* poses, std::size_t stride, std::span<const Vec2> points);

 private:
  bool is_behind_wall(const Segment& look);

  const Terrain& terrain_;
  const Eyes& eyes_;
  double benefit_;
  Vec2 half_fov_;
  Vec2 wide_half_fov_;
  Degrees aimed_at_{kInfinity};
  Vec2 aim_;
  Segment wall_;
};

}  // namespace skulk
