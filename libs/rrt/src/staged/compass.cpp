#include "staged/compass.hpp"

#include <queue>

namespace skulk::rrt {
namespace {

/// A gap is less of a choke point if there is a way round it.
constexpr double kOneOfSeveral = 3;

/// The width of the way in by one side of a triangle and out to `next`. A wall on the third side can narrow it.
double width_through(const Triangle& triangle, int entry, TriangleId next) {
  double width = length(triangle.side(entry).span());
  for (const int wall : {(entry + 1) % 3, (entry + 2) % 3}) {
    if (next == kNoTriangle || triangle.neighbours[wall] != kNoTriangle) continue;
    width = std::min(width, std::sqrt(distance_squared(triangle.side(wall), triangle.corners[(wall + 2) % 3])));
  }
  return width;
}

/// A point of a side where the player fits, as near to `toward` as leaves room to turn round its ends.
Vec2 crossing_point(const Site& site, const Segment& side, Vec2 toward) {
  const double margin = std::min(0.5, 2.5 * site.footing.radius() / length(side.span()));
  const Vec2 middle = lerp(side.from, side.to, 0.5);
  const Vec2 nearest = Segment{lerp(side.from, side.to, margin), lerp(side.to, side.from, margin)}.nearest(toward);
  for (const double share : {0.0, 0.1, 0.4}) {
    const Vec2 at = lerp(nearest, middle, share);
    if (site.footing.fits(at, at)) return at;
  }
  return middle;
}

}  // namespace

Compass::Compass(const Site& site, const Spot& target, const std::vector<double>& tolls)
    : target_(target), tolls_(tolls), bearings_(site.mesh.size()) {
  using Entry = std::pair<double, TriangleId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  std::vector<bool> is_final(site.mesh.size());
  bearings_[index(target.triangle)] = {target.at, kNoTriangle, kInfinity, 0, 0};
  for (queue.emplace(0, target.triangle); !queue.empty();) {
    const TriangleId id = queue.top().second;
    queue.pop();
    if (is_final[index(id)]) continue;
    is_final[index(id)] = true;
    const Triangle& triangle = site.mesh[id];
    const Bearing onward = (*this)[id];
    for (int side = 0; side < 3; ++side) {
      const TriangleId before = triangle.neighbours[side];
      if (before == kNoTriangle || is_final[index(before)]) continue;
      const double width = width_through(triangle, side, onward.next);
      if (width <= 2 * site.footing.radius()) continue;
      const Vec2 exit = crossing_point(site, triangle.side(side), onward.exit);
      const Bearing bearing{exit, id, triangle.is_only_way[side] ? width : kOneOfSeveral * width, metres(exit, id),
                            cost(exit, id)};
      if (bearing.cost >= (*this)[before].cost) continue;
      bearings_[index(before)] = bearing;
      queue.emplace(bearing.cost, before);
    }
  }
}

double Compass::metres(Vec2 at, TriangleId triangle) const {
  return (*this)[triangle].metres + distance(at, (*this)[triangle].exit);
}

double Compass::cost(Vec2 at, TriangleId triangle) const {
  return (*this)[triangle].cost + tolls_[index(triangle)] * distance(at, (*this)[triangle].exit);
}

std::optional<Compass::Cut> Compass::next_choke_point(Vec2 at, TriangleId triangle, double near, double far) const {
  const double whole = metres(at, triangle);
  const Bearing* narrowest = nullptr;
  for (const Bearing* bearing = &(*this)[triangle]; whole > far && bearing->next != kNoTriangle;
       bearing = &(*this)[bearing->next]) {
    const double ahead = whole - bearing->metres;
    if (ahead > far && narrowest != nullptr) break;
    if (ahead >= near && (narrowest == nullptr || bearing->width <= narrowest->width)) narrowest = bearing;
  }
  if (narrowest == nullptr) return std::nullopt;
  return Cut{narrowest->exit, narrowest->cost};
}

}  // namespace skulk::rrt
