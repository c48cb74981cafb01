#pragma once

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>

#include "skulk/geometry/tile_mask.hpp"
#include "skulk/geometry/tolerances.hpp"

namespace skulk {

/// A GEOS context, which must stay on one thread, and the few operations that the overlay needs.
class Geos {
 public:
  struct Destroy {
    GEOSContextHandle_t context;
    void operator()(GEOSGeometry* geometry) const { GEOSGeom_destroy_r(context, geometry); }
  };
  using Geometry = std::unique_ptr<GEOSGeometry, Destroy>;

  Geos() : context_(GEOS_init_r()) {
    const auto keep = [](const char* message, void* error) { *static_cast<std::string*>(error) = message; };
    GEOSContext_setErrorMessageHandler_r(context_, keep, &error_);
  }
  Geos(const Geos&) = delete;
  Geos& operator=(const Geos&) = delete;
  ~Geos() { GEOS_finish_r(context_); }

  Geometry polygon(Polygon corners) {
    corners.push_back(corners.front());
    Geometry ring = own(GEOSGeom_createLinearRing_r(context_, sequence(corners)));
    return own(GEOSGeom_createPolygon_r(context_, ring.release(), nullptr, 0));
  }

  /// The outline cuts the plane into faces; the tiles say which of them are inside.
  std::vector<Geometry> faces(const TileMask& tiles) {
    std::vector<Geometry> lines;
    for (const Segment& edge : tiles.outline()) {
      lines.push_back(own(GEOSGeom_createLineString_r(context_, sequence({edge.from, edge.to}))));
    }
    const Geometry outline = collect(std::move(lines));
    const GEOSGeometry* input = outline.get();
    const Geometry all = own(GEOSPolygonize_r(context_, &input, 1));
    std::vector<Geometry> inside;
    for (int i = 0; i < GEOSGetNumGeometries_r(context_, all.get()); ++i) {
      const GEOSGeometry* face = GEOSGetGeometryN_r(context_, all.get(), i);
      const Vec2 at = place(own(GEOSPointOnSurface_r(context_, face)).get()) / tiles.tile;
      if (tiles.has(static_cast<int>(at.x), static_cast<int>(at.y))) {
        inside.push_back(own(GEOSGeom_clone_r(context_, face)));
      }
    }
    return inside;
  }

  Geometry unite(std::vector<Geometry> parts, bool weld) {
    if (parts.size() == 1) return own(parts.front().release());
    const Geometry all = collect(std::move(parts));
    return robustly(weld, [&](double grid) {
      return grid > 0 ? GEOSUnaryUnionPrec_r(context_, all.get(), grid) : GEOSUnaryUnion_r(context_, all.get());
    });
  }

  Geometry subtract(const Geometry& from, const Geometry& part) {
    return robustly(false, [&](double grid) {
      return grid > 0 ? GEOSDifferencePrec_r(context_, from.get(), part.get(), grid)
                      : GEOSDifference_r(context_, from.get(), part.get());
    });
  }

  std::vector<Segment> outline(const Geometry& area) {
    std::vector<Segment> edges;
    for (int i = 0; i < GEOSGetNumGeometries_r(context_, area.get()); ++i) {
      const GEOSGeometry* part = GEOSGetGeometryN_r(context_, area.get(), i);
      if (GEOSGeomTypeId_r(context_, part) != GEOS_POLYGON || GEOSisEmpty_r(context_, part) != 0) continue;
      add_ring(GEOSGetExteriorRing_r(context_, part), true, edges);
      for (int hole = 0; hole < GEOSGetNumInteriorRings_r(context_, part); ++hole) {
        add_ring(GEOSGetInteriorRingN_r(context_, part, hole), false, edges);
      }
    }
    return edges;
  }

  std::optional<Vec2> fault(const Geometry& area) {
    char* reason = nullptr;
    GEOSGeometry* where = nullptr;
    if (GEOSisValidDetail_r(context_, area.get(), 0, &reason, &where) == 1) return std::nullopt;
    GEOSFree_r(context_, reason);
    return place(own(where).get());
  }

 private:
  Geometry own(GEOSGeometry* geometry) {
    if (geometry == nullptr) throw std::runtime_error("the shapes could not be combined: " + error_);
    return Geometry(geometry, Destroy{context_});
  }

  /// GEOS can fail on a sliver that is about as thin as the grid that it rounds to, so other grids are tried in turn.
  /// A grid of 0 is full precision. None moves a corner by as much as the format's tolerance.
  template <class Operation>
  Geometry robustly(bool weld, Operation operation) {
    using tolerance::kWeld;
    for (const double grid : {weld ? kWeld : 0, 4 * kWeld, weld ? 0 : kWeld, 20 * kWeld, 50 * kWeld}) {
      if (GEOSGeometry* result = operation(grid)) return polygons_in(own(result));
    }
    return own(nullptr);
  }

  /// A sliver may collapse to a line, and GEOS takes no mixture of lines and polygons as input.
  Geometry polygons_in(Geometry result) {
    const int type = GEOSGeomTypeId_r(context_, result.get());
    if (type == GEOS_POLYGON || type == GEOS_MULTIPOLYGON) return result;
    std::vector<Geometry> polygons;
    for (int i = 0; i < GEOSGetNumGeometries_r(context_, result.get()); ++i) {
      const GEOSGeometry* part = GEOSGetGeometryN_r(context_, result.get(), i);
      if (GEOSGeomTypeId_r(context_, part) == GEOS_POLYGON) polygons.push_back(own(GEOSGeom_clone_r(context_, part)));
    }
    return collect(std::move(polygons), GEOS_MULTIPOLYGON);
  }

  GEOSCoordSequence* sequence(const std::vector<Vec2>& points) {
    GEOSCoordSequence* sequence = GEOSCoordSeq_create_r(context_, static_cast<unsigned>(points.size()), 2);
    for (unsigned i = 0; i < points.size(); ++i) GEOSCoordSeq_setXY_r(context_, sequence, i, points[i].x, points[i].y);
    return sequence;
  }

  Geometry collect(std::vector<Geometry> parts, GEOSGeomTypes type = GEOS_GEOMETRYCOLLECTION) {
    std::vector<GEOSGeometry*> raw;
    raw.reserve(parts.size());
    for (Geometry& part : parts) raw.push_back(part.release());
    const auto count = static_cast<unsigned>(raw.size());
    return own(GEOSGeom_createCollection_r(context_, type, raw.data(), count));
  }

  Vec2 place(const GEOSGeometry* point) {
    Vec2 at;
    GEOSGeomGetX_r(context_, point, &at.x);
    GEOSGeomGetY_r(context_, point, &at.y);
    return at;
  }

  void add_ring(const GEOSGeometry* ring, bool counter_clockwise, std::vector<Segment>& edges) {
    const GEOSCoordSequence* points = GEOSGeom_getCoordSeq_r(context_, ring);
    unsigned count = 0;
    char winding = 0;
    GEOSCoordSeq_getSize_r(context_, points, &count);
    GEOSCoordSeq_isCCW_r(context_, points, &winding);
    for (unsigned i = 1; i < count; ++i) {
      Segment edge;
      GEOSCoordSeq_getXY_r(context_, points, i - 1, &edge.from.x, &edge.from.y);
      GEOSCoordSeq_getXY_r(context_, points, i, &edge.to.x, &edge.to.y);
      edges.push_back((winding != 0) == counter_clockwise ? edge : Segment{edge.to, edge.from});
    }
  }

  GEOSContextHandle_t context_;
  std::string error_;
};

}  // namespace skulk
