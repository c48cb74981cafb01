#pragma once

#include <memory>

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/level.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/level/route.hpp"

namespace skulk {

/// Where something can be done: a disc, or a shape.
struct Area {
  Area() = default;
  /// If there is a shape, the area is the part of it that is in the disc.
  explicit Area(const Disc& disc, const Polygon& polygon = {});
  /// One that holds every storey of any level.
  [[nodiscard]] static Area everywhere() { return Area({{}, kEverywhere}); }
  [[nodiscard]] bool is_everywhere() const { return radius == kEverywhere; }

  /// It holds the whole area.
  [[nodiscard]] Disc disc() const { return {centre, radius}; }
  [[nodiscard]] Box bounds() const { return shape ? disc().bounds().clipped(shape->bounds()) : disc().bounds(); }
  /// Whether a point is within `slack` of it or, below 0, that deep in it.
  [[nodiscard]] bool contains(Vec2 point, double slack = 0) const {
    return disc().contains(point, slack) && (!shape || shape_contains(point, slack));
  }
  /// Whether some point of a walk is within `gap` of it.
  [[nodiscard]] bool is_near(const Segment& walk, double gap) const;
  [[nodiscard]] bool is_convex() const;

  Vec2 centre;
  double radius = 0;
  std::shared_ptr<const Region> shape;  ///< Null for a disc.

 private:
  static constexpr double kEverywhere = 10 * limits::kCoordinate;

  [[nodiscard]] bool shape_contains(Vec2 point, double slack) const;
};

/// Whether a point is in an area, given `slack` metres. A disc with no room for a margin counts at its very centre.
inline bool is_within(const Area& area, Vec2 point, double slack) {
  return (point == area.centre && !area.shape) || area.contains(point, slack);
}
/// The same, with a search's margin to spare.
inline bool well_inside(const Area& area, Vec2 point) { return is_within(area, point, -tolerance::kRouteMargin); }

/// Whether the player goes from a tick to the next by a link.
inline bool is_leaving_by_link(const Route& route, Tick tick) {
  const auto next = std::partition_point(route.begin(), route.end(), [&](const Keyframe& k) { return k.tick <= tick; });
  return next != route.begin() && !(next - 1)->take.empty();
}

/// The first tick of a leg, later than `after`, at which the player is in an area and was not at the tick before.
/// To take a link is to leave every area.
std::optional<Tick> entry_into(const Area& area, const Keyframe& from, const Keyframe& to, Tick after = -1);
/// Whether at some tick of a leg after its first the player is within `margin` of an area's rim.
bool grazes_rim(const Area& area, const Keyframe& from, const Keyframe& to, double margin);

}  // namespace skulk
