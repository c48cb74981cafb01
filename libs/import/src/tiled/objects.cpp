#include "tiled/objects.hpp"

#include "skulk/level/limits.hpp"

namespace skulk::import::tiled {
namespace {

constexpr std::size_t kMostProperties = 1'000;
constexpr int kEllipseSides = 32;

/// With `radii` of half its size it is an ellipse, and with less it has straight sides too.
Polygon rounded_box(Vec2 size, Vec2 radii) {
  Polygon outline;
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Vec2 centre{quarter % 3 == 0 ? size.x - radii.x : radii.x, quarter < 2 ? size.y - radii.y : radii.y};
    for (int step = 0; step <= kEllipseSides / 4; ++step) {
      const Vec2 way = direction({90.0 * quarter + 360.0 * step / kEllipseSides});
      const Vec2 at = centre + Vec2{way.x * radii.x, way.y * radii.y};
      if (outline.empty() || std::min(distance(at, outline.back()), distance(at, outline.front())) > 1e-6)
        outline.push_back(at);
    }
  }
  return outline;
}

std::optional<std::pair<Thing::Form, Polygon>> stated_shape(const Field& object, Vec2 size) {
  const auto is = [&](const char* key) { return object.find(key) && object[key].boolean(); };
  for (const char* key : {"polygon", "polyline"}) {
    const std::optional<Field> list = object.find(key);
    if (!list) continue;
    Polygon points;
    for (const Field& point : list->items(limits::kVertices))
      points.push_back({point["x"].number(kPixels), point["y"].number(kPixels)});
    if (points.empty()) list->fail("this shape has no points", "delete the object");
    return std::pair(key == std::string_view("polygon") ? Thing::Form::kPolygon : Thing::Form::kPolyline, points);
  }
  if (is("point") || object.find("text")) return std::pair(Thing::Form::kPoint, Polygon{{}});
  if (is("ellipse")) return std::pair(Thing::Form::kEllipse, rounded_box(size, size / 2));
  if (is("capsule"))
    return std::pair(Thing::Form::kPolygon, rounded_box(size, Vec2{1, 1} * (std::min(size.x, size.y) / 2)));
  return std::nullopt;
}

decltype(Property::value) value_of(const Field& property) {
  const std::optional<Field> field = property.find_unless_null("value");
  if (!field) return Property::Other{};
  const JsonValue& value = field->value();
  const std::string type = text_or_empty(property, "type");
  const bool is_text = value.kind == JsonValue::Kind::kText;
  const std::optional<double> number = is_text ? to_number(value.text) : value.number;
  if (type == "object" && number > 0 && number < 1e15)
    return Property::Links{{std::to_string(static_cast<std::int64_t>(*number))}};
  if (type == "object") return Property::Links{};
  if (type == "bool" || value.kind == JsonValue::Kind::kBoolean)
    return is_text ? value.text == "true" : value.number != 0;
  if (value.kind == JsonValue::Kind::kNumber || (is_text && number && (type == "int" || type == "float")))
    return number.value_or(0);
  if (is_text) return value.text;
  return Property::Other{};
}

}  // namespace

std::optional<Field> Object::find(std::string_view key) const {
  std::optional<Field> found = own.find_unless_null(key);
  return found || !base ? found : base->find_unless_null(key);
}

double Object::number(std::string_view key, double fallback) const {
  const std::optional<Field> found = find(key);
  return found ? found->number(kPixels) : fallback;
}

Vec2 Object::place(const Projection& projection, Vec2 offset) const {
  const Vec2 origin = projection.to_screen({own.number_or("x", 0, kPixels), own.number_or("y", 0, kPixels)});
  // With y down, this turns clockwise.
  return origin + rotate(offset, direction({number("rotation")}));
}

std::pair<Thing::Form, Polygon> Object::outline(const Projection& projection) const {
  std::optional<std::pair<Thing::Form, Polygon>> stated = stated_shape(own, size());
  if (!stated && base) stated = stated_shape(*base, size());
  auto [form, points] = stated.value_or(std::pair(Thing::Form::kBox, Box{{}, size()}.corners()));
  if ((form == Thing::Form::kBox || form == Thing::Form::kEllipse) && (size().x == 0 || size().y == 0)) {
    const bool is_line = size() != Vec2{};
    form = is_line ? Thing::Form::kPolyline : Thing::Form::kPoint;
    points = is_line ? Polygon{{}, size()} : Polygon{{}};
  }
  const Vec2 origin = place(projection, {});
  const Vec2 turn = direction({number("rotation")});
  for (Vec2& point : points) point = origin + rotate(projection.to_screen(point), turn);
  return {form, points};
}

std::string class_of(const Field& object) {
  const std::string name = text_or_empty(object, "class");
  return name.empty() ? text_or_empty(object, "type") : name;
}

void add_properties(const Field& owner, std::vector<Property>& properties) {
  const std::optional<Field> all = owner.find_unless_null("properties");
  if (all && all->is_object())
    all->fail("these properties are stored as before Tiled 1.2", "open the map in a newer Tiled, and save it");
  for (const Field& field : owner.items_of("properties", kMostProperties)) {
    Property property{field["name"].text(), field.value().line, value_of(field)};
    std::erase_if(properties, [&](const Property& other) { return other.name == property.name; });
    properties.push_back(std::move(property));
  }
}

}  // namespace skulk::import::tiled
