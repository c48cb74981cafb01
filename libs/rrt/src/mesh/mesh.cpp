#include "mesh/mesh.hpp"

#include "mesh/triangulate.hpp"
#include "skulk/planning/random.hpp"

namespace skulk::rrt {

Mesh::Mesh(const Region& region) : triangles_(triangulate(region)) { find_only_ways(); }

/// Each side that a spanning tree leaves out closes a loop, and gets a random label. A side of the tree is on no loop
/// if the labels beneath it cancel out.
void Mesh::find_only_ways() {
  std::vector<TriangleId> parents(size(), kNoTriangle);
  std::vector<TriangleId> order;
  for (std::size_t root = 0, done = 0; root < size(); ++root) {
    if (parents[root] == kNoTriangle) parents[root] = order.emplace_back(static_cast<TriangleId>(root));
    for (; done < order.size(); ++done) {
      for (const TriangleId next : (*this)[order[done]].neighbours) {
        if (next == kNoTriangle || parents[index(next)] != kNoTriangle) continue;
        parents[index(next)] = order[done];
        order.push_back(next);
      }
    }
  }
  std::vector<std::uint64_t> labels(size());
  for (auto id = order.rbegin(); id != order.rend(); ++id) {
    const TriangleId parent = parents[index(*id)];
    for (const TriangleId next : (*this)[*id].neighbours) {
      if (next == kNoTriangle || next == parent) continue;
      const bool is_child = parents[index(next)] == *id;
      labels[index(*id)] ^= is_child ? labels[index(next)]
                                     : planning::Random(index(std::min(*id, next)), index(std::max(*id, next))).bits();
    }
    for (int side = 0; side < 3 && labels[index(*id)] == 0; ++side) {
      triangles_[index(*id)].is_only_way[side] |= (*this)[*id].neighbours[side] == parent;
      triangles_[index(parent)].is_only_way[side] |= (*this)[parent].neighbours[side] == *id;
    }
  }
}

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
