#include "skulk/world/area.hpp"

#include "skulk/geometry/overlay.hpp"
#include "skulk/world/alarms.hpp"

namespace skulk {

Area::Area(const Disc& disc, const Polygon& polygon)
    : centre(disc.centre),
      radius(disc.radius),
      shape(polygon.empty() ? nullptr : std::make_shared<Region>(outline_of(polygon))) {}

bool Area::shape_contains(Vec2 point, double slack) const {
  if (slack < 0) return shape->encloses(point) && shape->keeps_clear(point, -slack);
  return shape->encloses(point) || !shape->keeps_clear(point, std::max(slack, kOnOutline));
}

bool Area::is_near(const Segment& walk, double gap) const {
  if (distance_squared(walk, centre) > square(radius + gap)) return false;
  return !shape || shape->encloses(walk.from) || !shape->keeps_clear(walk, std::max(gap, kOnOutline));
}

bool Area::is_convex() const {
  // The inside is on the left of every edge, and so is all of a convex shape.
  return !shape || std::ranges::all_of(shape->outline(), [&](const Segment& edge) {
    return std::ranges::all_of(shape->outline(), [&](const Segment& other) { return edge.side(other.to) >= 0; });
  });
}

std::optional<Tick> entry_into(const Area& area, const Keyframe& from, const Keyframe& to, Tick after) {
  if (to.tick <= std::max(from.tick, after)) return std::nullopt;
  if (!from.take.empty()) return area.contains(to.at) ? std::optional(to.tick) : std::nullopt;
  const std::optional<Stay> stay = stay_in(area.disc(), from, to);
  if (!stay || from.at == to.at) return std::nullopt;
  const Tick first = std::max({stay->first, from.tick + 1, after + 1});
  if (!area.shape) return first == stay->first ? std::optional(first) : std::nullopt;
  const auto is_inside = [&](Tick tick) { return area.contains(position_between(from, to, tick)); };
  for (Tick tick = first; tick <= stay->last; ++tick) {
    if (is_inside(tick) && !is_inside(tick - 1)) return tick;
  }
  return std::nullopt;
}

bool grazes_rim(const Area& area, const Keyframe& from, const Keyframe& to, double margin) {
  const auto is_on_rim = [&](Vec2 at) { return area.contains(at, margin) && !area.contains(at, -margin); };
  if (!from.take.empty()) return is_on_rim(to.at);
  if (!area.shape) return grazes_rim(area.disc(), from, to, margin);
  const std::optional<Stay> stay = stay_in({area.centre, area.radius + margin}, from, to);
  if (!stay || from.at == to.at) return false;
  for (Tick tick = std::max(stay->first, from.tick + 1); tick <= stay->last; ++tick) {
    if (is_on_rim(position_between(from, to, tick))) return true;
  }
  return false;
}

}  // namespace skulk
