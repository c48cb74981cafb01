#pragma once

#include <cstddef>

#include "skulk/geometry/angle.hpp"

namespace skulk {

struct Pose {
  Vec2 at;
  Degrees facing;

  friend bool operator==(const Pose&, const Pose&) = default;
};

/// Part of the time between two ticks, in which one guard walks and turns evenly.
struct Sweep {
  std::size_t member = 0;  ///< The guard's place in its crew.
  double begin = 0;        ///< As shares of the tick.
  double end = 1;
  Pose from;
  Pose to;  ///< Its facing is not wrapped, so the difference is the whole turn.
};

}  // namespace skulk
