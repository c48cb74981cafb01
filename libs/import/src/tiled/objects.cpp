#include "tiled/objects.hpp"

#include <fmt/core.h>

#include "skulk/level/limits.hpp"
#include "tuning.hpp"

namespace skulk::import::tiled {
namespace {

/// With `radii` of half its size it is an ellipse, and with less it has straight sides too.
Polygon rounded_box(Vec2 size, Vec2 radii) {
  Polygon outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 centre{quarter % 3 == 0 ? size.x - radii.x : radii.x, quarter < 2 ? size.y - radii.y : radii.y};
    for (int step = 0; step <= kEllipseSides / 4; ++step) {
      const Vec2 way = direction({90.0 * quarter + 360.0 * step / kEllipseSides});
      const Vec2 at = centre + Vec2{way.x * radii.x, way.y * radii.y};
      if (outline.empty() || std::min(distance(at, outline.back()), distance(at, outline.front())) > kSamePlace)
        outline.push_back(at);
    }
  }
  return outline;
}

std::optional<std::pair<Thing::Form, Polygon>> stated_shape(const JsonNode& object, Vec2 size) {
  const auto is = [&](const char* key) { return object.find(key) && object[key].boolean(); };
  for (const char* key : {"polygon", "polyline"}) {
    const std::optional<JsonNode> list = object.find(key);
    if (!list) continue;
    Polygon points;
    for (const JsonNode& point : list->items(limits::kVertices))
      points.push_back({point["x"].number(kPixels), point["y"].number(kPixels)});
    if (points.size() < 2) return std::pair(Thing::Form::kPoint, Polygon{points.empty() ? Vec2{} : points.front()});
    return std::pair(key == std::string_view("polygon") ? Thing::Form::kPolygon : Thing::Form::kPolyline, points);
  }
  if (is("point")) return std::pair(Thing::Form::kPoint, Polygon{{}});
  if (is("ellipse")) return std::pair(Thing::Form::kEllipse, rounded_box(size, size / 2));
  if (is("capsule")) {
    const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
    return std::pair(Thing::Form::kCapsule,
                     rounded_box(size, {std::copysign(radius, size.x), std::copysign(radius, size.y)}));
  }
  return std::nullopt;
}

}  // namespace

std::optional<JsonNode> Object::find(std::string_view key) const {
  std::optional<JsonNode> found = own.find_unless_null(key);
  return found || !base ? found : base->find_unless_null(key);
}

double Object::number(std::string_view key, double fallback) const {
  const std::optional<JsonNode> found = find(key);
  return found ? found->number(kPixels) : fallback;
}

Vec2 Object::size() const {
  // An instance has a size of its own only if that has an area.
  const Vec2 stated{own.number_or("width", 0, kPixels), own.number_or("height", 0, kPixels)};
  return base && (stated.x <= 0 || stated.y <= 0) ? Object{*base}.size() : stated;
}

Vec2 Object::place(const Projection& projection, Vec2 offset) const {
  const Vec2 origin = projection.to_screen({own.number_or("x", 0, kPixels), own.number_or("y", 0, kPixels)});
  // With y down, this turns clockwise.
  return origin + rotate(offset, direction({number("rotation")}));
}

Thing Object::thing(const Projection& projection) const {
  Thing thing{fmt::format("{:.0f}", own.number_or("id", 0, kPixels)), text_or_empty(own, "name"), class_of(own),
              own.value().line};
  if (base && thing.name.empty()) thing.name = text_or_empty(*base, "name");
  if (base && thing.kind.empty()) thing.kind = class_of(*base);
  if (base) thing.aliases.push_back(std::filesystem::path(own["template"].text()).stem().string());
  thing.is_label = find("text").has_value();
  std::optional<std::pair<Thing::Form, Polygon>> stated = stated_shape(own, size());
  if (!stated && base) stated = stated_shape(*base, size());
  std::tie(thing.form, thing.outline) = stated.value_or(std::pair(Thing::Form::kBox, Box{{}, size()}.corners()));
  if (!thing.is_path() && thing.form != Thing::Form::kPoint && (size().x == 0 || size().y == 0)) {
    const bool is_line = size() != Vec2{};
    thing.form = is_line ? Thing::Form::kPolyline : Thing::Form::kPoint;
    thing.outline = is_line ? Polygon{{}, size()} : Polygon{{}};
  }
  thing.anchor = thing.is_path() ? thing.outline.front() : middle_of(thing.outline);
  const Vec2 origin = place(projection, {});
  const Vec2 turn = direction({number("rotation")});
  thing.move([&](Vec2 point) { return origin + rotate(projection.to_screen(point), turn); });
  return thing;
}

std::string class_of(const JsonNode& object) {
  const std::string name = text_or_empty(object, "class");
  return name.empty() ? text_or_empty(object, "type") : name;
}

}  // namespace skulk::import::tiled
