#pragma once

#include "skulk/geometry/region.hpp"

namespace skulk::analysis {

struct RayHit {
  double metres = 0;
  Segment edge;
};

/// Where a ray from a point of a region first leaves it, if that is within `most` metres. `way` is of unit length.
inline std::optional<RayHit> cast_ray(const Region& region, Vec2 from, Vec2 way, double most) {
  const Segment look{from, from + way * most};
  std::optional<RayHit> first;
  region.any_edge_near(look, 0, [&](const Segment& edge) {
    if (look.side(edge.from) * look.side(edge.to) > 0 || edge.side(from) <= 0 || edge.side(look.to) > 0) return false;
    const double metres = edge.side(from) / cross(way, edge.span());
    if (!first || metres < first->metres) first = {metres, edge};
    return false;
  });
  return first;
}

}  // namespace skulk::analysis
