#include "mesh/mesh.hpp"

#include "mesh/triangulate.hpp"

namespace skulk::rrt {

Mesh::Mesh(const Region& region) : triangles_(triangulate(region)) {}

TriangleId Mesh::find(Vec2 point) const {
  std::size_t nearest = 0;
  double least = kInfinity;
  for (std::size_t i = 0; i < size() && least > 0; ++i) {
    double gap = kInfinity;
    for (int number = 0; number < 3; ++number) {
      const Segment side = triangles_[i].side(number);
      if (side.side(point) < 0) gap = std::min(gap, distance_squared(side, point));
    }
    if (gap == kInfinity) gap = 0;
    if (gap < least) {
      least = gap;
      nearest = i;
    }
  }
  return static_cast<TriangleId>(nearest);
}

TriangleId Mesh::follow(TriangleId from, const Segment& walk) const {
  for (std::size_t steps = 0; steps < size(); ++steps) {
    const Triangle& here = (*this)[from];
    TriangleId next = kNoTriangle;
    for (int number = 0; number < 3; ++number) {
      const Segment side = here.side(number);
      if (side.side(walk.to) < 0 && walk.side(side.from) <= 0 && walk.side(side.to) >= 0)
        next = here.neighbours[number];
    }
    if (next == kNoTriangle) break;
    from = next;
  }
  return from;
}

double Mesh::distance_across(TriangleId from, int side) const {
  const Triangle& here = (*this)[from];
  const Vec2 middle = lerp(here.side(side).from, here.side(side).to, 0.5);
  return distance(here.centre(), middle) + distance(middle, (*this)[here.neighbours[side]].centre());
}

}  // namespace skulk::rrt
