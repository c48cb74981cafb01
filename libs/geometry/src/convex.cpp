#include "skulk/geometry/convex.hpp"

#include "skulk/geometry/tolerances.hpp"

namespace skulk {
namespace {

using tolerance::kSliver;

enum class Overlap { kWhole, kNone, kPart };

Overlap overlap_of(const Polygon& piece, const HalfPlane& side) {
  double least = kInfinity;
  double most = -kInfinity;
  for (const Vec2 corner : piece) {
    least = std::min(least, side.depth(corner));
    most = std::max(most, side.depth(corner));
  }
  return least >= -kSliver ? Overlap::kWhole : most <= kSliver ? Overlap::kNone : Overlap::kPart;
}

Polygon part_in(const Polygon& piece, const HalfPlane& side) {
  Polygon part;
  part.reserve(piece.size() + 1);
  Vec2 from = piece.back();
  for (const Vec2 to : piece) {
    const double a = side.depth(from);
    const double b = side.depth(to);
    if (std::min(a, b) < -kSliver && std::max(a, b) > kSliver) part.push_back(lerp(from, to, a / (a - b)));
    if (b >= -kSliver) part.push_back(to);
    from = to;
  }
  return part;
}

/// Adds the parts of a piece that are outside an area to `rest`, unless that would be all of it.
bool carve(const Polygon& piece, const ConvexArea& area, std::vector<Polygon>& rest) {
  for (std::size_t i = 0; i < area.count; ++i) {
    if (overlap_of(piece, area.sides[i]) == Overlap::kNone) return false;
  }
  const std::size_t before = rest.size();
  Polygon inside = piece;
  for (std::size_t i = 0; i < area.count; ++i) {
    const Overlap overlap = overlap_of(inside, area.sides[i]);
    if (overlap == Overlap::kWhole) continue;
    if (overlap == Overlap::kNone) {
      rest.resize(before);
      return false;
    }
    rest.push_back(part_in(inside, area.sides[i].flipped()));
    inside = part_in(inside, area.sides[i]);
  }
  return true;
}

ConvexArea wedge_between(Vec2 right, Vec2 left, const Segment& eyes) {
  ConvexArea area;
  for (const Vec2 eye : {eyes.from, eyes.to}) {
    area.add(left_of_line(right, unit(right - eye)));
    area.add(left_of_line(left, unit(eye - left)));
    if (eyes.from == eyes.to) break;
  }
  return area;
}

HalfPlane right_of_edge(const Segment& edge) { return left_of_line(edge.to, -unit(edge.span())); }

}  // namespace

ConvexArea ConvexArea::grown(double by) const {
  ConvexArea area;
  for (std::size_t i = 0; i < count; ++i) area.add(sides[i].grown(by));
  return area;
}

ConvexArea umbra(const Segment& edge, const Segment& eyes) {
  ConvexArea area = wedge_between(edge.from, edge.to, eyes);
  area.add(right_of_edge(edge));
  return area;
}

ConvexArea umbra(const Segment& first, const Segment& second, const Segment& eyes) {
  ConvexArea area = wedge_between(first.from, second.to, eyes);
  area.add(right_of_edge(first));
  area.add(right_of_edge(second));
  return area;
}

ShadowSides penumbra_sides(const Segment& edge, Vec2 eye, double blur) {
  const Vec2 along = unit(edge.span());
  // Each side of the shadow swings outward as far as the eye allows, but never round to the edge's lit side.
  const bool is_on_edge = distance_squared(edge, eye) <= square(1.001 * blur);
  const auto side_through = [&](Vec2 end, double outward) {
    if (is_on_edge) return along * outward;
    const double sine = blur / distance(end, eye);
    const Vec2 way = rotate(unit(end - eye), {std::sqrt(1 - square(sine)), outward * sine});
    return cross(along, way) < 0 ? way : along * outward;
  };
  return {side_through(edge.from, -1), side_through(edge.to, 1)};
}

bool clip(Polygon& piece, const HalfPlane& side) {
  const Overlap overlap = overlap_of(piece, side);
  if (overlap == Overlap::kPart) piece = part_in(piece, side);
  return overlap != Overlap::kNone;
}

std::vector<Polygon> parts_in_wedge(Polygon piece, Vec2 apex, Vec2 facing, Degrees fov, double inset) {
  std::vector<Polygon> parts;
  if (fov >= Degrees{360}) {
    parts.push_back(std::move(piece));
    return parts;
  }
  const Vec2 half = direction(fov * 0.5);
  const HalfPlane right = left_of_line(apex, rotate(facing, {half.x, -half.y})).grown(-inset);
  const HalfPlane left = left_of_line(apex, -rotate(facing, half)).grown(-inset);
  if (fov <= Degrees{180}) {
    // Sides that are moved out meet far behind a narrow wedge.
    if (clip(piece, right) && clip(piece, left) && clip(piece, HalfPlane{apex, facing}.grown(-inset)))
      parts.push_back(std::move(piece));
    return parts;
  }
  const HalfPlane left_half = left_of_line(apex, facing);
  if (Polygon copy = piece; clip(copy, left_half) && clip(copy, left)) parts.push_back(std::move(copy));
  if (clip(piece, left_half.flipped()) && clip(piece, right)) parts.push_back(std::move(piece));
  return parts;
}

bool subtract(std::vector<Polygon>& pieces, const ConvexArea& area) {
  std::vector<Polygon> rest;
  if (std::erase_if(pieces, [&](const Polygon& piece) { return carve(piece, area, rest); }) == 0) return false;
  std::move(rest.begin(), rest.end(), std::back_inserter(pieces));
  return true;
}

void cut_along(std::vector<Polygon>& pieces, const Segment& edge, double gap) {
  const HalfPlane left = left_of_line(edge.from, unit(edge.span()));
  const Box bounds = edge.bounds().padded(gap + kSliver);
  std::vector<Polygon> parts;
  for (Polygon& piece : pieces) {
    if (!bounds_of(piece).overlaps(bounds) || overlap_of(piece, left.grown(-gap)) == Overlap::kWhole) {
      parts.push_back(std::move(piece));
      continue;
    }
    if (Polygon copy = piece; clip(copy, left.grown(-gap))) parts.push_back(std::move(copy));
    if (clip(piece, left.flipped().grown(-gap))) parts.push_back(std::move(piece));
  }
  pieces = std::move(parts);
}

Vec2 middle_of(const Polygon& piece) {
  Vec2 sum;
  for (const Vec2 corner : piece) sum = sum + (corner - piece.front());
  return piece.front() + sum / static_cast<double>(piece.size());
}

std::optional<Shares> chord(const Polygon& piece, const Segment& line) {
  Shares shares{kInfinity, -kInfinity};
  Vec2 from = piece.back();
  for (const Vec2 to : piece) {
    const double a = line.side(from);
    const double b = line.side(to);
    if ((a > 0) != (b > 0)) {
      const double share = dot(lerp(from, to, a / (a - b)) - line.from, line.span()) / dot(line.span(), line.span());
      shares = {std::min(shares.first, share), std::max(shares.last, share)};
    }
    from = to;
  }
  return shares.first <= shares.last ? std::optional(shares) : std::nullopt;
}

std::optional<Shares> chord(const Disc& disc, const Segment& line) {
  const double whole = dot(line.span(), line.span());
  const double room = square(disc.radius) * whole - square(line.side(disc.centre));
  if (room < 0 || whole == 0) return std::nullopt;
  const double along = dot(disc.centre - line.from, line.span());
  return Shares{(along - std::sqrt(room)) / whole, (along + std::sqrt(room)) / whole};
}

bool have_common_point(const Polygon& piece, const Disc& a, const Disc& b) {
  const double gap = distance(a.centre, b.centre);
  if (std::min(a.radius, b.radius) < 0 || gap > a.radius + b.radius) return false;
  // Either the outline runs through the lens that the discs make, or the lens is wholly inside or outside.
  Vec2 from = piece.back();
  for (const Vec2 to : piece) {
    const std::optional<Shares> in_a = chord(a, {from, to});
    const std::optional<Shares> in_b = in_a ? chord(b, {from, to}) : std::nullopt;
    if (in_b && std::max({in_a->first, in_b->first, 0.0}) <= std::min({in_a->last, in_b->last, 1.0})) return true;
    from = to;
  }
  const Vec2 in_lens = gap <= b.radius ? a.centre : lerp(a.centre, b.centre, (gap - b.radius) / gap);
  const std::optional<Shares> across = chord(piece, {in_lens, in_lens + Vec2{1, 0}});
  return across && across->first <= 0 && across->last >= 0;
}

}  // namespace skulk
