#include "skulk/geometry/drawn_shapes.hpp"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <stdexcept>

namespace skulk {
namespace {

/// Lines in a GEOS context of their own, which frees all that was made of them.
class Linework {
 public:
  const GEOSGeometry* line(const Polygon& points) {
    return keep(GEOSGeom_createLineString_r(geos(), sequence_of(points)));
  }

  const GEOSGeometry* area(const Polygon& ring) {
    return keep(GEOSGeom_createPolygon_r(geos(), GEOSGeom_createLinearRing_r(geos(), sequence_of(ring)), nullptr, 0));
  }

  /// The faces that lines cut the plane into.
  std::vector<const GEOSGeometry*> faces(const std::vector<Polygon>& lines, double grid) {
    std::vector<GEOSGeometry*> parts;
    parts.reserve(lines.size());
    for (const Polygon& points : lines) parts.push_back(GEOSGeom_clone_r(geos(), line(points)));
    const GEOSGeometry* all = keep(
        GEOSGeom_createCollection_r(geos(), GEOS_MULTILINESTRING, parts.data(), static_cast<unsigned>(parts.size())));
    const GEOSGeometry* noded = keep(GEOSUnaryUnionPrec_r(geos(), all, grid));
    const GEOSGeometry* cut = keep(GEOSPolygonize_r(geos(), &noded, 1));
    std::vector<const GEOSGeometry*> faces(GEOSGetNumGeometries_r(geos(), cut));
    for (int i = 0; i < std::ssize(faces); ++i) faces[i] = GEOSGetGeometryN_r(geos(), cut, i);
    return faces;
  }

  /// The outer ring first, and then the holes. Each ends where it began.
  std::vector<Polygon> rings(const GEOSGeometry* face) {
    std::vector<Polygon> rings{points_of(GEOSGetExteriorRing_r(geos(), face))};
    for (int i = 0; i < GEOSGetNumInteriorRings_r(geos(), face); ++i)
      rings.push_back(points_of(GEOSGetInteriorRingN_r(geos(), face, i)));
    return rings;
  }

  Vec2 point_in(const GEOSGeometry* face) { return points_of(keep(GEOSPointOnSurface_r(geos(), face))).at(0); }

  Disc disc_in(const GEOSGeometry* face, double tolerance) {
    const Polygon radius = points_of(keep(GEOSMaximumInscribedCircle_r(geos(), face, tolerance)));
    return {radius.at(0), distance(radius.at(0), radius.at(1))};
  }

 private:
  GEOSContextHandle_t geos() { return context_.get(); }

  const GEOSGeometry* keep(GEOSGeometry* made) {
    if (made == nullptr) throw std::runtime_error("the shape is too intricate");
    return made_.emplace_back(made, [context = geos()](GEOSGeometry* done) { GEOSGeom_destroy_r(context, done); })
        .get();
  }

  GEOSCoordSequence* sequence_of(const Polygon& points) {
    std::vector<double> numbers;
    for (const Vec2 point : points) numbers.insert(numbers.end(), {point.x, point.y});
    return GEOSCoordSeq_copyFromBuffer_r(geos(), numbers.data(), static_cast<unsigned>(points.size()), 0, 0);
  }

  Polygon points_of(const GEOSGeometry* line) {
    Polygon points(GEOSGetNumCoordinates_r(geos(), line));
    const GEOSCoordSequence* sequence = GEOSGeom_getCoordSeq_r(geos(), line);
    for (unsigned i = 0; i < points.size(); ++i) GEOSCoordSeq_getXY_r(geos(), sequence, i, &points[i].x, &points[i].y);
    return points;
  }

  std::shared_ptr<GEOSContextHandle_HS> context_{GEOS_init_r(), GEOS_finish_r};
  std::vector<std::shared_ptr<GEOSGeometry>> made_;
};

Polygon closed_ring(Polygon corners) {
  corners.push_back(corners.front());
  return corners;
}

bool is_within_odd_times(const Polygon& ring, Vec2 point) {
  bool is_odd = false;
  for (std::size_t i = 1; i < ring.size(); ++i) {
    const Segment side{ring[i - 1], ring[i]};
    if ((side.from.y > point.y) != (side.to.y > point.y) && (side.side(point) > 0) == (side.to.y > side.from.y))
      is_odd = !is_odd;
  }
  return is_odd;
}

}  // namespace

std::vector<Polygon> simple_parts(const Polygon& outline, double grid) {
  Linework work;
  const Polygon ring = closed_ring(outline);
  std::vector<Polygon> parts;
  const auto add_part = [&](Polygon part) {
    part.pop_back();
    parts.push_back(std::move(part));
  };
  for (const GEOSGeometry* face : work.faces({ring}, grid)) {
    if (!is_within_odd_times(ring, work.point_in(face))) continue;
    std::vector<Polygon> lines = work.rings(face);
    if (lines.size() == 1) {
      add_part(lines.front());
      continue;
    }
    // A line through each hole leaves pieces that have none.
    const Box box = bounds_of(lines.front()).padded(1);
    for (std::size_t hole = 1, count = lines.size(); hole < count; ++hole) {
      const double y = work.point_in(work.area(lines[hole])).y;
      lines.push_back({{box.low.x, y}, {box.high.x, y}});
    }
    const std::vector<Polygon> rings = work.rings(face);
    for (const GEOSGeometry* piece : work.faces(lines, grid)) {
      const Vec2 at = work.point_in(piece);
      const auto holds_it = [&](const Polygon& one) { return is_within_odd_times(one, at); };
      if (std::count_if(rings.begin(), rings.end(), holds_it) == 1) add_part(work.rings(piece).front());
    }
  }
  return parts;
}

Disc largest_disc_in(const Polygon& polygon) {
  Linework work;
  const GEOSGeometry* area = work.area(closed_ring(polygon));
  const Vec2 size = bounds_of(polygon).size();
  const double tolerance = length(size) / 2000;
  // GEOS begins with cells as small as the shorter side, so its time has no bound on a sliver.
  return std::min(size.x, size.y) < tolerance ? Disc{work.point_in(area), 0} : work.disc_in(area, tolerance);
}

}  // namespace skulk
