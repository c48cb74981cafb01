#pragma once

#include <array>
#include <optional>

#include "skulk/geometry/angle.hpp"
#include "skulk/geometry/shapes.hpp"

// Cutting up convex polygons. A *piece* is one that winds counter-clockwise. No cut leaves a sliver: a corner within
// `tolerance::kSliver` of the line is on it.
namespace skulk {

struct HalfPlane {
  Vec2 point;
  Vec2 normal;  ///< A unit vector that points inward.

  [[nodiscard]] double depth(Vec2 of) const { return dot(normal, of - point); }
  [[nodiscard]] HalfPlane flipped() const { return {point, -normal}; }
  [[nodiscard]] HalfPlane grown(double by) const { return {point - normal * by, normal}; }
};

/// All that is to the left of the line through `point` in the unit direction `way`.
inline HalfPlane left_of_line(Vec2 point, Vec2 way) { return {point, left_of(way)}; }

/// What a few half-planes have in common.
struct ConvexArea {
  std::array<HalfPlane, 6> sides;
  std::size_t count = 0;

  void add(const HalfPlane& side) { sides.at(count++) = side; }
  [[nodiscard]] ConvexArea grown(double by) const;
};

/// What an edge hides from every point of `eyes`, all of which must be to its left.
ConvexArea umbra(const Segment& edge, const Segment& eyes);
/// The same for two edges together, of which the second goes on from the first, as far as it is behind both.
ConvexArea umbra(const Segment& first, const Segment& second, const Segment& eyes);

/// The unit directions in which the sides of a shadow leave the two ends of its edge.
struct ShadowSides {
  Vec2 right;
  Vec2 left;
};
/// For all that an edge hides from any eye that is to its left and within `blur` of `eye`.
ShadowSides penumbra_sides(const Segment& edge, Vec2 eye, double blur);

/// Keeps what is in a half-plane, and says whether anything is left. If not, the piece is of no further use.
bool clip(Polygon& piece, const HalfPlane& side);
/// The one or two parts of a piece that are within `fov / 2` of the unit direction `facing`, as seen from `apex`, and
/// at least `inset` from the sides of that wedge. Below 0, being that near to it is enough.
std::vector<Polygon> parts_in_wedge(Polygon piece, Vec2 apex, Vec2 facing, Degrees fov, double inset);
/// Takes an area out of some pieces, and says whether that changed them.
bool subtract(std::vector<Polygon>& pieces, const ConvexArea& area);
/// Splits some pieces so that an edge runs through none of them. Each part keeps `gap` from it.
void cut_along(std::vector<Polygon>& pieces, const Segment& edge, double gap);

/// A point that is well inside a piece.
Vec2 middle_of(const Polygon& piece);

/// Part of a line through a segment, in shares of the way along the segment.
struct Shares {
  double first = 0;
  double last = 1;
};
std::optional<Shares> chord(const Polygon& piece, const Segment& line);
std::optional<Shares> chord(const Disc& disc, const Segment& line);

/// Whether a piece and two discs have a point in common.
bool have_common_point(const Polygon& piece, const Disc& a, const Disc& b);

}  // namespace skulk
