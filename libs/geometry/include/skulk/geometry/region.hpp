#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "skulk/geometry/box_sieve.hpp"
#include "skulk/geometry/shapes.hpp"

namespace skulk {

/// Points this near to an outline are on it. Far above rounding error, and far below what a level can tell apart.
inline constexpr double kOnOutline = 1e-8;

/// A corner where the outside juts into a region: the only kind that a shortest path bends round.
struct Corner {
  Vec2 at;
  Vec2 arriving;  ///< Unit direction of the edge that ends here.
  Vec2 leaving;   ///< Unit direction of the edge that starts here.
};

/// A closed part of the plane, held as its outline in a sieve or a grid of buckets. Safe to read from any thread.
class Region {
 public:
  Region() = default;
  /// The edges form closed rings and have the inside on their left.
  explicit Region(std::vector<Segment> outline);

  [[nodiscard]] const std::vector<Segment>& outline() const { return edges_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] bool empty() const { return edges_.empty(); }
  [[nodiscard]] double area() const;
  [[nodiscard]] double perimeter() const;

  /// Whether a point is inside. On the outline the answer is either.
  [[nodiscard]] bool encloses(Vec2 point) const;
  /// Whether a point is inside or on the outline.
  [[nodiscard]] bool covers(Vec2 point) const { return encloses(point) || !keeps_clear(point, kOnOutline); }
  /// Whether a segment that starts in the region never leaves it. It may touch the outline and run along it.
  [[nodiscard]] bool covers(const Segment& segment) const;

  [[nodiscard]] bool keeps_clear(Vec2 point, double gap) const { return !nearest_on_outline(point, gap); }
  [[nodiscard]] bool keeps_clear(const Segment& segment, double gap) const;
  /// The nearest point of the outline, if one is nearer than `within`.
  [[nodiscard]] std::optional<Vec2> nearest_on_outline(Vec2 point, double within) const;

  /// Where the outline crosses a horizontal line, left to right: the inside lies between each pair.
  void crossings(double y, std::vector<double>& xs) const;
  [[nodiscard]] std::vector<Corner> corners() const;
  /// The outline as closed rings: counter-clockwise round the inside, clockwise round holes.
  [[nodiscard]] std::vector<Polygon> rings() const;

  /// Calls `visit` once for each edge whose bounds overlap `box`.
  template <class Visit>
  void edges_in(const Box& box, Visit&& visit) const;
  /// Whether `test` holds for an edge near `segment`. All within `gap` are offered, some twice, roughly in order.
  template <class Test>
  bool any_edge_near(const Segment& segment, double gap, Test&& test) const;

 private:
  /// Lists of edge numbers, packed end to end.
  struct Buckets {
    std::vector<std::uint32_t> starts;
    std::vector<std::uint32_t> edges;

    std::span<const std::uint32_t> operator[](int bucket) const {
      return {edges.data() + starts[bucket], edges.data() + starts[bucket + 1]};
    }
  };

  [[nodiscard]] int column_of(double x) const { return slot((x - bounds_.low.x) * per_metre_, columns_); }
  [[nodiscard]] int row_of(double y) const { return slot((y - bounds_.low.y) * per_metre_, rows_); }
  static int slot(double place, int count) { return static_cast<int>(std::clamp(place, 0.0, count - 1.0)); }

  [[nodiscard]] bool is_small() const { return edges_.size() <= BoxSieve::kMostSegments; }
  template <class Test>
  bool any_sieved(const Box& box, Test&& test) const;
  template <class Test>
  bool any_cell_near(const Segment& segment, double gap, Test&& test) const;
  template <class Place>
  Buckets sort_edges(int count, Place place) const;

  std::vector<Segment> edges_;
  Box bounds_;
  BoxSieve sieve_;  // A small region has this in place of the rest.
  double per_metre_ = 1;
  int columns_ = 0;
  int rows_ = 0;
  Buckets by_cell_;
  Buckets by_row_;
};

template <class Test>
bool Region::any_sieved(const Box& box, Test&& test) const {
  for (std::uint64_t near = sieve_.near(box); near != 0; near &= near - 1) {
    if (test(edges_[std::countr_zero(near)])) return true;
  }
  return false;
}

template <class Visit>
void Region::edges_in(const Box& box, Visit&& visit) const {
  if (!bounds_.overlaps(box)) return;
  if (is_small()) {
    any_sieved(box, [&](const Segment& edge) {
      if (edge.bounds().overlaps(box)) visit(edge);
      return false;
    });
    return;
  }
  const int first = row_of(box.low.y);
  for (int row = first, last = row_of(box.high.y); row <= last; ++row) {
    for (const std::uint32_t number : by_row_[row]) {
      const Box bounds = edges_[number].bounds();
      if (bounds.low.x > box.high.x) break;
      if (bounds.overlaps(box) && (row == first || row_of(bounds.low.y) == row)) visit(edges_[number]);
    }
  }
}

template <class Test>
bool Region::any_cell_near(const Segment& segment, double gap, Test&& test) const {
  const double pad = gap + kOnOutline;
  const Vec2 way = segment.span();
  const Box box = segment.bounds().padded(pad);
  const int bottom = row_of(box.low.y);
  const int top = row_of(box.high.y);
  const bool trim_rows = top - bottom > 1 && std::abs(way.y) > kOnOutline;
  for (int n = 0; n <= top - bottom; ++n) {
    const int row = way.y < 0 ? top - n : bottom + n;
    Box part = box;
    if (trim_rows) {
      const auto point_at = [&](double y) {
        return lerp(segment.from, segment.to, std::clamp((y - segment.from.y) / way.y, 0.0, 1.0));
      };
      const double y = bounds_.low.y + row / per_metre_;
      part = Segment{point_at(y - pad), point_at(y + 1 / per_metre_ + pad)}.bounds().padded(pad);
    }
    const int left = column_of(part.low.x);
    const int right = column_of(part.high.x);
    for (int m = 0; m <= right - left; ++m) {
      if (test(row * columns_ + (way.x < 0 ? right - m : left + m))) return true;
    }
  }
  return false;
}

template <class Test>
bool Region::any_edge_near(const Segment& segment, double gap, Test&& test) const {
  const Box box = segment.bounds().padded(gap + kOnOutline);
  if (is_small()) return any_sieved(box, test);
  return bounds_.overlaps(box) && any_cell_near(segment, gap, [&](int cell) {
           for (const std::uint32_t number : by_cell_[cell]) {
             if (edges_[number].bounds().overlaps(box) && test(edges_[number])) return true;
           }
           return false;
         });
}

}  // namespace skulk
