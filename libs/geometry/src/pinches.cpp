#include "skulk/geometry/pinches.hpp"

namespace skulk {
namespace {

template <class Visit>
void each_edge_at(const Region& region, Vec2 vertex, Visit visit) {
  region.any_edge_near({vertex, vertex}, 0, [&](const Segment& edge) {
    if (distance_squared(edge, vertex) <= square(kOnOutline)) visit(edge);
    return false;
  });
}

bool has_solid_on_both_sides(const Region& region, Solid solid, const Segment& line, Vec2 vertex, double gap) {
  const double clear = gap * length(line.span());
  bool left = false;
  bool right = false;
  each_edge_at(region, vertex, [&](const Segment& edge) {
    const double a = line.side(edge.from);
    const double b = line.side(edge.to);
    left = left || std::max(a, b) > clear;
    right = right || std::min(a, b) < -clear;
    // An edge that runs along the line has the region's inside on its left. A very short one has no sure direction.
    const double along = dot(edge.span(), line.span());
    if (std::max(std::abs(a), std::abs(b)) > clear || std::abs(along) <= 4 * clear) return;
    const bool is_on_left = (along > 0) == (solid == Solid::kInside);
    left = left || is_on_left;
    right = right || !is_on_left;
  });
  return left && right;
}

/// In radians, and positive to the left. Turning right back counts as left, so that a hairline crack is shut.
double turn_onto(Vec2 arriving, Vec2 leaving) {
  const double sine = cross(arriving, leaving);
  const double cosine = dot(arriving, leaving);
  return std::atan2(cosine < 0 && std::abs(sine) < kOnOutline ? 0 : sine, cosine);
}

}  // namespace

std::optional<Vec2> find_pinch(const Region& region, Solid solid, const Segment& segment, double gap) {
  std::optional<Vec2> pinch;
  region.any_edge_near(segment, gap, [&](const Segment& edge) {
    const Vec2 vertex = edge.from;
    if (distance_squared(segment, vertex) > square(gap) ||
        std::min(distance_squared(segment.from, vertex), distance_squared(segment.to, vertex)) <= square(2 * gap))
      return false;
    if (has_solid_on_both_sides(region, solid, segment, vertex, gap)) pinch = vertex;
    return pinch.has_value();
  });
  return pinch;
}

bool is_pinch(const Region& region, Vec2 place) {
  int edges = 0;
  region.edges_in(Box{place, place}.padded(kOnOutline), [&](const Segment& edge) {
    if (distance_squared(edge, place) <= square(kOnOutline) && length(edge.span()) > 2 * kOnOutline) ++edges;
  });
  return edges > 2;
}

std::optional<Vec2> find_hairline(const Region& region, double width) {
  for (const Segment& edge : region.outline()) {
    if (length(edge.span()) < 100 * width) continue;
    const Vec2 middle = lerp(edge.from, edge.to, 0.5);
    const auto runs_back = [&](const Segment& other) {
      return dot(edge.span(), other.span()) < 0 && distance_squared(other, middle) < square(width);
    };
    if (region.any_edge_near({middle, middle}, width, runs_back)) return middle;
  }
  return std::nullopt;
}

std::vector<Corner> corners_past_pinches(const Region& region) {
  std::vector<Corner> corners = region.corners();
  // The open floor at a vertex lies between the edge that arrives and the one that turns furthest to the left.
  std::erase_if(corners, [&](const Corner& corner) {
    const double turn = turn_onto(corner.arriving, corner.leaving);
    bool is_shut = false;
    each_edge_at(region, corner.at, [&](const Segment& edge) {
      const bool leaves = distance_squared(edge.to, corner.at) > square(2 * kOnOutline);
      is_shut = is_shut || (leaves && turn_onto(corner.arriving, unit(edge.span())) > turn + kOnOutline);
    });
    return is_shut;
  });
  return corners;
}

}  // namespace skulk
