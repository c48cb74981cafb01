#include "skulk/geometry/region.hpp"

#include <cassert>
#include <numeric>
#include <tuple>

namespace skulk {
namespace {

std::optional<double> crossing(const Segment& edge, double y) {
  if ((edge.from.y > y) == (edge.to.y > y)) return std::nullopt;
  return edge.from.x + (y - edge.from.y) * edge.span().x / edge.span().y;
}

/// The points that are nearer than some gap to a segment. Its tests need no division.
class Band {
 public:
  Band(const Segment& segment, double gap)
      : from_(segment.from),
        to_(segment.to),
        way_(segment.span()),
        gap_squared_(square(gap)),
        limit_(gap_squared_ * dot(way_, way_)) {}

  /// As `Segment::side`. The other tests take its results.
  [[nodiscard]] double side(Vec2 point) const { return cross(way_, point - from_); }
  /// Whether a segment lies wholly to one side, given the sides of its ends.
  [[nodiscard]] bool misses(double a, double b) const { return std::min(a * b, std::min(a * a, b * b)) > limit_; }
  [[nodiscard]] bool holds(Vec2 point, double side) const {
    if (square(side) > limit_) return false;
    const double along = dot(point - from_, way_);
    if (along > 0 && along < dot(way_, way_)) return square(side) < limit_;
    return distance_squared(point, along <= 0 ? from_ : to_) < gap_squared_;
  }

 private:
  Vec2 from_;
  Vec2 to_;
  Vec2 way_;
  double gap_squared_;
  double limit_;
};

bool starts_before(const Segment& a, const Segment& b) {
  return std::tie(a.from.x, a.from.y) < std::tie(b.from.x, b.from.y);
}

std::vector<Segment> sorted_by_start(std::vector<Segment> edges) {
  std::stable_sort(edges.begin(), edges.end(), starts_before);
  return edges;
}

std::span<const Segment> edges_from(const std::vector<Segment>& sorted, Vec2 at) {
  const auto [first, last] = std::equal_range(sorted.begin(), sorted.end(), Segment{at, at}, starts_before);
  return {first, last};
}

}  // namespace

Region::Region(std::vector<Segment> outline) : edges_(std::move(outline)) {
  std::erase_if(edges_, [](const Segment& edge) { return edge.from == edge.to; });
  if (edges_.empty()) return;
  for (const Segment& edge : edges_) bounds_.add(edge.bounds());
  if (is_small()) {
    sieve_ = BoxSieve(edges_, bounds_);
    return;
  }
  // Left to right, so that a scan of a row can stop early. The rest of the key makes the order total.
  std::sort(edges_.begin(), edges_.end(), [](const Segment& a, const Segment& b) {
    const auto key = [](const Segment& e) { return std::tuple(e.bounds().low.x, e.from.x, e.from.y, e.to.x, e.to.y); };
    return key(a) < key(b);
  });

  const Vec2 size = bounds_.size();
  const double cells = 4.0 * static_cast<double>(edges_.size());
  per_metre_ = 1 / std::max(std::sqrt(size.x * size.y / cells), std::max(size.x, size.y) / cells);
  columns_ = static_cast<int>(size.x * per_metre_) + 1;
  rows_ = static_cast<int>(size.y * per_metre_) + 1;

  by_cell_ = sort_edges(columns_ * rows_, [&](const Segment& edge, auto add) {
    any_cell_near(edge, 0, [&](int cell) {
      add(cell);
      return false;
    });
  });
  by_row_ = sort_edges(rows_, [&](const Segment& edge, auto add) {
    for (int row = row_of(edge.bounds().low.y); row <= row_of(edge.bounds().high.y); ++row) add(row);
  });
}

template <class Place>
Region::Buckets Region::sort_edges(int count, Place place) const {
  Buckets buckets;
  buckets.starts.assign(count + 2, 0);
  for (const Segment& edge : edges_) place(edge, [&](int bucket) { ++buckets.starts[bucket + 2]; });
  std::partial_sum(buckets.starts.begin(), buckets.starts.end(), buckets.starts.begin());
  buckets.edges.resize(buckets.starts.back());
  for (std::uint32_t number = 0; number < edges_.size(); ++number) {
    place(edges_[number], [&](int bucket) { buckets.edges[buckets.starts[bucket + 1]++] = number; });
  }
  return buckets;
}

double Region::area() const {
  double twice = 0;
  for (const Segment& edge : edges_) twice += edge.side(bounds_.low);
  return twice / 2;
}

double Region::perimeter() const {
  double total = 0;
  for (const Segment& edge : edges_) total += length(edge.span());
  return total;
}

bool Region::encloses(Vec2 point) const {
  if (!bounds_.overlaps({point, point})) return false;
  bool inside = false;
  edges_in({{bounds_.low.x, point.y}, point}, [&](const Segment& edge) {
    const std::optional<double> x = crossing(edge, point.y);
    if (x && *x < point.x) inside = !inside;
  });
  return inside;
}

void Region::crossings(double y, std::vector<double>& xs) const {
  xs.clear();
  edges_in({{bounds_.low.x, y}, {bounds_.high.x, y}}, [&](const Segment& edge) {
    if (const std::optional<double> x = crossing(edge, y)) xs.push_back(*x);
  });
  assert(xs.size() % 2 == 0 && "an outline is made of closed rings");
  std::sort(xs.begin(), xs.end());
}

bool Region::covers(const Segment& segment) const {
  const double whole = dot(segment.span(), segment.span());
  if (whole <= square(kOnOutline)) return true;
  // Short of a clean crossing, the segment can leave only at its start or at a vertex that it touches.
  std::vector<double> touches;
  const Band band(segment, 2 * kOnOutline);
  const bool crossed = any_edge_near(segment, kOnOutline, [&](const Segment& edge) {
    if (band.misses(band.side(edge.from), band.side(edge.to))) return false;
    if (crosses(segment, edge, kOnOutline / 2)) return true;
    if (distance_squared(segment, edge.from) <= square(kOnOutline)) {
      touches.push_back(std::clamp(dot(edge.from - segment.from, segment.span()) / whole, 0.0, 1.0));
    }
    return false;
  });
  if (crossed) return false;
  if (touches.empty()) return covers(lerp(segment.from, segment.to, 0.5));
  touches.push_back(1);
  std::sort(touches.begin(), touches.end());
  double previous = 0;
  for (const double touch : touches) {
    if (touch > previous && !covers(lerp(segment.from, segment.to, (previous + touch) / 2))) return false;
    previous = touch;
  }
  return true;
}

bool Region::keeps_clear(const Segment& segment, double gap) const {
  const Band band(segment, gap);
  return !any_edge_near(segment, gap, [&](const Segment& edge) {
    const double a = band.side(edge.from);
    const double b = band.side(edge.to);
    if (band.misses(a, b)) return false;
    const Band edge_band(edge, gap);
    const double c = edge_band.side(segment.from);
    const double d = edge_band.side(segment.to);
    if (edge_band.misses(c, d)) return false;
    return (a * b < 0 && c * d < 0 && gap > 0) || band.holds(edge.from, a) || band.holds(edge.to, b) ||
           edge_band.holds(segment.from, c) || edge_band.holds(segment.to, d);
  });
}

std::optional<Vec2> Region::nearest_on_outline(Vec2 point, double within) const {
  std::optional<Vec2> nearest;
  double least = square(within);
  any_edge_near({point, point}, within, [&](const Segment& edge) {
    const Vec2 candidate = edge.nearest(point);
    if (distance_squared(candidate, point) < least) {
      least = distance_squared(candidate, point);
      nearest = candidate;
    }
    return false;
  });
  return nearest;
}

std::vector<Corner> Region::corners() const {
  std::vector<Corner> corners;
  corners.reserve(edges_.size());
  for (const Segment& edge : edges_) {
    // Where rings touch, several edges leave one vertex, and each right turn is a way round.
    const std::size_t first = corners.size();
    any_edge_near({edge.to, edge.to}, 0, [&](const Segment& next) {
      if (next.from == edge.to && cross(edge.span(), next.span()) < 0) {
        const Corner corner{edge.to, unit(edge.span()), unit(next.span())};
        const auto is_same = [&](const Corner& other) { return other.leaving == corner.leaving; };
        if (std::none_of(corners.begin() + static_cast<std::ptrdiff_t>(first), corners.end(), is_same))
          corners.push_back(corner);
      }
      return false;
    });
  }
  return corners;
}

std::vector<Polygon> Region::rings() const {
  const std::vector<Segment> sorted = sorted_by_start(edges_);
  std::vector<bool> taken(sorted.size());
  const auto take_from = [&](Vec2 at) -> const Segment* {
    for (const Segment& edge : edges_from(sorted, at)) {
      if (taken[&edge - sorted.data()]) continue;
      taken[&edge - sorted.data()] = true;
      return &edge;
    }
    return nullptr;
  };
  std::vector<Polygon> rings;
  for (const Segment& first : sorted) {
    Polygon ring;
    for (const Segment* edge = take_from(first.from); edge != nullptr; edge = take_from(edge->to))
      ring.push_back(edge->from);
    if (!ring.empty()) rings.push_back(std::move(ring));
  }
  return rings;
}

}  // namespace skulk
