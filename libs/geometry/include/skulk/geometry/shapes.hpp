#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "skulk/geometry/vec2.hpp"

namespace skulk {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Corners in either winding; the last joins the first.
using Polygon = std::vector<Vec2>;

/// An upright rectangle, empty until something is added.
struct Box {
  Vec2 low{kInfinity, kInfinity};
  Vec2 high{-kInfinity, -kInfinity};

  void add(Vec2 point) { add(Box{point, point}); }
  void add(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
  }
  [[nodiscard]] bool empty() const { return low.x > high.x || low.y > high.y; }
  [[nodiscard]] Vec2 size() const { return high - low; }
  [[nodiscard]] Box padded(double by) const { return {low - Vec2{by, by}, high + Vec2{by, by}}; }
  [[nodiscard]] Box clipped(const Box& to) const {
    return {{std::max(low.x, to.low.x), std::max(low.y, to.low.y)},
            {std::min(high.x, to.high.x), std::min(high.y, to.high.y)}};
  }
  [[nodiscard]] bool overlaps(const Box& other) const {
    return low.x <= other.high.x && other.low.x <= high.x && low.y <= other.high.y && other.low.y <= high.y;
  }
  [[nodiscard]] bool contains(const Box& other) const {
    return low.x <= other.low.x && other.high.x <= high.x && low.y <= other.low.y && other.high.y <= high.y;
  }
  [[nodiscard]] Polygon corners() const { return {low, {high.x, low.y}, high, {low.x, high.y}}; }
};

inline Box bounds_of(const Polygon& corners) {
  Box box;
  for (const Vec2 corner : corners) box.add(corner);
  return box;
}

struct Disc {
  Vec2 centre;
  double radius = 0;

  [[nodiscard]] bool contains(Vec2 point, double slack = 0) const { return distance(point, centre) <= radius + slack; }
  [[nodiscard]] Box bounds() const { return Box{centre, centre}.padded(radius); }
};

struct Segment {
  Vec2 from;
  Vec2 to;

  [[nodiscard]] Vec2 span() const { return to - from; }
  [[nodiscard]] Box bounds() const {
    return {{std::min(from.x, to.x), std::min(from.y, to.y)}, {std::max(from.x, to.x), std::max(from.y, to.y)}};
  }
  /// The distance of `point` to the left of this line, times the segment's length.
  [[nodiscard]] double side(Vec2 point) const { return cross(span(), point - from); }
  [[nodiscard]] Vec2 nearest(Vec2 point) const {
    const double along = dot(point - from, span());
    const double whole = dot(span(), span());
    return along <= 0 ? from : along >= whole ? to : lerp(from, to, along / whole);
  }
};

inline double distance_squared(const Segment& segment, Vec2 point) {
  return distance_squared(segment.nearest(point), point);
}

/// Whether the ends of `other` lie on either side of `line`, each more than `depth` from it.
inline bool straddles(const Segment& line, const Segment& other, double depth) {
  const double a = line.side(other.from);
  const double b = line.side(other.to);
  return a * b < 0 && std::min(a * a, b * b) > depth * depth * dot(line.span(), line.span());
}

inline bool crosses(const Segment& a, const Segment& b, double depth = 0) {
  return straddles(a, b, depth) && straddles(b, a, depth);
}

inline double distance_squared(const Segment& a, const Segment& b) {
  if (crosses(a, b)) return 0;
  return std::min(
      {distance_squared(a, b.from), distance_squared(a, b.to), distance_squared(b, a.from), distance_squared(b, a.to)});
}

}  // namespace skulk
