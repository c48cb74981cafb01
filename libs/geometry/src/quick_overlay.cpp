#include "quick_overlay.hpp"

#include <bit>
#include <cstdint>

#include "skulk/geometry/tolerances.hpp"

namespace skulk {
namespace {

constexpr std::size_t kMostShapes = 64;
constexpr std::size_t kMostSides = 400;
/// Nearer than this is too close a call, and so is a crossing at an angle whose sine is less than `kLeastSine`.
constexpr double kNear = tolerance::kShapesApart;
constexpr double kLeastSine = 0.02;
/// So points this far to either side of the middle of a piece have only that piece's line between them.
constexpr double kAside = 1e-9;

bool is_upright(const Segment& side) { return side.from.x == side.to.x || side.from.y == side.to.y; }

/// Exact along an upright side, and the same for all upright sides on one line.
Vec2 crossing(const Segment& side, const Segment& other) {
  const Vec2 way = side.span();
  if (other.from.x == other.to.x) return {other.from.x, side.from.y + (other.from.x - side.from.x) * way.y / way.x};
  if (other.from.y == other.to.y) return {side.from.x + (other.from.y - side.from.y) * way.x / way.y, other.from.y};
  if (is_upright(side)) return crossing(other, side);
  return side.from + way * (cross(other.from - side.from, other.span()) / cross(way, other.span()));
}

/// Cuts every side where others meet it, and keeps the pieces that have the result on one hand only.
class Overlay {
 public:
  Overlay(std::span<const Polygon> added, std::span<const Polygon> removed, std::size_t side_count) {
    shapes_.reserve(added.size() + removed.size());
    sides_.reserve(side_count);
    cuts_.reserve(2 * side_count);
    outline_.reserve(2 * side_count);
    for (const Polygon& polygon : added) added_ |= add(polygon);
    for (const Shape& shape : shapes_) extent_.add(shape.bounds);
    for (const Polygon& polygon : removed) add(polygon);
  }

  std::optional<std::vector<Segment>> run() {
    for (std::size_t a = 0; a < shapes_.size(); ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        if (shapes_[a].bounds.overlaps(shapes_[b].bounds)) meet(a, b);
      }
    }
    std::sort(cuts_.begin(), cuts_.end(),
              [](const Cut& a, const Cut& b) { return std::pair(a.side, a.along) < std::pair(b.side, b.along); });
    auto cut = cuts_.begin();
    for (std::size_t number = 0; number < sides_.size() && !is_unsure_; ++number) {
      const Side& side = sides_[number];
      Vec2 from = side.line.from;
      for (; cut != cuts_.end() && cut->side == number; from = (cut++)->at) judge(side, {from, cut->at});
      judge(side, {from, side.line.to});
    }
    if (is_unsure_ || !is_closed()) return std::nullopt;
    return std::move(outline_);
  }

 private:
  using ShapeSet = std::uint64_t;
  struct Shape {
    Box bounds;
    std::size_t first_side = 0;
    std::size_t end_side = 0;
    ShapeSet neighbours = 0;
    Box core{};  // Of an upright rectangle: all of it that is not near its sides.
  };
  struct Side {
    Segment line;  // With its shape on the left.
    Box bounds;
    Vec2 way;  // Of unit length.
    std::size_t shape = 0;
  };
  struct Cut {
    std::size_t side = 0;
    double along = 0;
    Vec2 at;
  };

  ShapeSet add(const Polygon& polygon) {
    double twice_area = 0;
    for (std::size_t i = 2; i < polygon.size(); ++i) twice_area += Segment{polygon[i - 1], polygon[i]}.side(polygon[0]);
    Shape shape{{}, sides_.size()};
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
      const Segment line = twice_area < 0 ? Segment{polygon[i], polygon[before]} : Segment{polygon[before], polygon[i]};
      if (line.from == line.to) continue;
      shape.bounds.add(
          sides_.emplace_back(Side{line, line.bounds().padded(kNear), unit(line.span()), shapes_.size()}).bounds);
    }
    shape.end_side = sides_.size();
    const auto first = sides_.begin() + static_cast<std::ptrdiff_t>(shape.first_side);
    if (sides_.end() - first == 4 &&
        std::all_of(first, sides_.end(), [](const Side& side) { return is_upright(side.line); })) {
      shape.core = shape.bounds.padded(-2 * kNear);
    }
    shapes_.push_back(shape);
    return ShapeSet{1} << (shapes_.size() - 1);
  }

  void meet(std::size_t first, std::size_t second) {
    Shape& a = shapes_[first];
    Shape& b = shapes_[second];
    a.neighbours |= ShapeSet{1} << second;
    b.neighbours |= ShapeSet{1} << first;
    for (std::size_t i = b.first_side; i < b.end_side; ++i) {
      if (!sides_[i].bounds.overlaps(a.bounds) || !sides_[i].bounds.overlaps(extent_)) continue;
      for (std::size_t j = a.first_side; j < a.end_side; ++j) {
        if (sides_[i].bounds.overlaps(sides_[j].bounds)) meet_sides(i, j);
      }
    }
  }

  void meet_sides(std::size_t i, std::size_t j) {
    const Side& a = sides_[i];
    const Side& b = sides_[j];
    if (a.way.x == 0 && b.way.y == 0 && cross_squarely(i, j)) return;
    if (b.way.x == 0 && a.way.y == 0 && cross_squarely(j, i)) return;
    const int across_a = hand(i, b.line.from) * hand(i, b.line.to);
    const int across_b = hand(j, a.line.from) * hand(j, a.line.to);
    const double sine = std::abs(cross(a.way, b.way));
    const bool may_touch = across_a <= 0 && across_b <= 0;
    const bool is_twin =
        a.line.from == b.line.to || a.line.to == b.line.from || a.line.from == b.line.from || a.line.to == b.line.to;
    // Sides in line with one another are known to be so exactly only if they are upright, or have the same ends.
    if (may_touch && sine < kLeastSine && !(sine == 0 && (is_upright(a.line) || is_twin))) is_unsure_ = true;
    if (across_a >= 0 || across_b >= 0) return;
    const Vec2 at = crossing(a.line, b.line);
    cut(i, at);
    cut(j, at);
  }

  /// Cuts a vertical side and a horizontal one if they cross well away from their ends, as most that meet do.
  bool cross_squarely(std::size_t vertical, std::size_t horizontal) {
    const Vec2 at{sides_[vertical].line.from.x, sides_[horizontal].line.from.y};
    const Box& tall = sides_[vertical].bounds;
    const Box& wide = sides_[horizontal].bounds;
    if (std::min(std::min(at.y - tall.low.y, tall.high.y - at.y), std::min(at.x - wide.low.x, wide.high.x - at.x)) <=
        2 * kNear)
      return false;
    cut(vertical, at);
    cut(horizontal, at);
    return true;
  }

  /// 1 for a point to the left of a side's line, -1 for one to the right, and 0 for one on it, which cuts the side.
  int hand(std::size_t number, Vec2 point) {
    const Side& side = sides_[number];
    const double off = cross(side.way, point - side.line.from);
    if (point == side.line.from || point == side.line.to) return 0;
    if (std::abs(off) > kNear || !side.bounds.overlaps({point, point})) return off > 0 ? 1 : off < 0 ? -1 : 0;
    if (off == 0 && is_upright(side.line) && side.line.bounds().overlaps({point, point})) {
      cut(number, point);
    } else {
      is_unsure_ = true;
    }
    return 0;
  }

  void cut(std::size_t side, Vec2 at) {
    cuts_.push_back({side, dot(at - sides_[side].line.from, sides_[side].way), at});
  }

  [[nodiscard]] bool encloses(const Shape& shape, Vec2 point) const {
    bool inside = false;
    for (std::size_t i = shape.first_side; i < shape.end_side; ++i) {
      const Segment& line = sides_[i].line;
      if ((line.from.y > point.y) != (line.to.y > point.y) && (line.side(point) > 0) == (line.to.y > point.y))
        inside = !inside;
    }
    return inside;
  }

  void judge(const Side& side, const Segment& piece) {
    if (piece.from == piece.to || !piece.bounds().overlaps(extent_)) return;
    if (distance_squared(piece.from, piece.to) < square(kNear)) is_unsure_ = true;
    const Vec2 middle = lerp(piece.from, piece.to, 0.5);
    const Vec2 aside = left_of(side.way) * kAside;
    const ShapeSet own = ShapeSet{1} << side.shape;
    ShapeSet left = own;
    ShapeSet right = 0;
    for (ShapeSet rest = shapes_[side.shape].neighbours; rest != 0; rest &= rest - 1) {
      const Shape& shape = shapes_[std::countr_zero(rest)];
      if (!shape.bounds.overlaps({middle, middle})) continue;
      const bool is_deep_inside = shape.core.contains({middle, middle});
      if (is_deep_inside && (rest & -rest & added_) == 0) return;
      if (is_deep_inside || encloses(shape, middle + aside)) left |= rest & -rest;
      if (is_deep_inside || encloses(shape, middle - aside)) right |= rest & -rest;
    }
    const auto is_result = [&](ShapeSet shapes) { return (shapes & added_) != 0 && (shapes & ~added_) == 0; };
    // A piece that several shapes share is left to the first of them.
    if (is_result(left) == is_result(right) || ((left ^ right) & (own - 1)) != 0) return;
    outline_.push_back(is_result(left) ? piece : Segment{piece.to, piece.from});
  }

  /// Whether the pieces begin at the same points as they end at, judged by a sum of hashes.
  [[nodiscard]] bool is_closed() const {
    const auto hash = [](Vec2 point) {
      const auto mix = [](std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15; };
      // Adding zero makes the two zeros equal.
      return mix(mix(mix(std::bit_cast<std::uint64_t>(point.x + 0.0)) ^ std::bit_cast<std::uint64_t>(point.y + 0.0)));
    };
    std::uint64_t sum = 0;
    for (const Segment& piece : outline_) sum += hash(piece.from) - hash(piece.to);
    return sum == 0;
  }

  std::vector<Shape> shapes_;
  std::vector<Side> sides_;
  ShapeSet added_ = 0;
  Box extent_;  // Of what is added. Nothing that happens outside it matters.
  std::vector<Cut> cuts_;
  std::vector<Segment> outline_;
  bool is_unsure_ = false;
};

}  // namespace

std::optional<std::vector<Segment>> quick_overlay(std::span<const Polygon> added, std::span<const Polygon> removed) {
  std::size_t sides = 0;
  for (const auto polygons : {added, removed}) {
    for (const Polygon& polygon : polygons) sides += polygon.size();
  }
  if (added.size() + removed.size() > kMostShapes || sides > kMostSides) return std::nullopt;
  return Overlay(added, removed, sides).run();
}

}  // namespace skulk
