#include "json_builder.hpp"

#include "skulk/base/json_writer.hpp"

namespace skulk::import::json {
namespace {

using Kind = JsonValue::Kind;

JsonValue of_kind(Kind kind, double value = 0, std::string words = {}) {
  return {kind, 0, value, std::move(words), {}, {}};
}

void stamp(JsonValue& value, int line) {
  value.line = line;
  for (JsonValue& child : value.children) stamp(child, line);
}

OrderedJson without_lines(const JsonValue& value) {
  switch (value.kind) {
    case Kind::kNull:
      return nullptr;
    case Kind::kBoolean:
      return value.number != 0;
    case Kind::kNumber:
      return value.number;
    case Kind::kText:
      return value.text;
    case Kind::kList:
      return json_list(value.children, without_lines);
    case Kind::kObject:
      break;
  }
  // Adding by key would search all the keys each time, and hide from the reader that one was given twice.
  OrderedJson::object_t members;
  members.reserve(value.children.size());
  for (const JsonValue& child : value.children) members.emplace_back(child.key, without_lines(child));
  return members;
}

}  // namespace

double rounded(double metres) { return std::round(metres * 1e6) / 1e6 + 0.0; }

JsonValue boolean(bool value) { return of_kind(Kind::kBoolean, value ? 1 : 0); }
JsonValue number(double value) { return of_kind(Kind::kNumber, value); }
JsonValue text(std::string value) { return of_kind(Kind::kText, 0, std::move(value)); }
JsonValue list() { return of_kind(Kind::kList); }
JsonValue object() { return of_kind(Kind::kObject); }

JsonValue point(Vec2 at) {
  JsonValue pair = list();
  pair.children = {number(rounded(at.x)), number(rounded(at.y))};
  return pair;
}

JsonValue points(const Polygon& polygon) {
  JsonValue corners = list();
  for (const Vec2 corner : polygon) corners.children.push_back(point(corner));
  return corners;
}

JsonValue shape(const Polygon& polygon) {
  Box box;
  bool is_upright = polygon.size() == 4;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    box.add(polygon[i]);
    const Vec2 side = polygon[(i + 1) % polygon.size()] - polygon[i];
    is_upright = is_upright && (rounded(side.x) == 0) != (rounded(side.y) == 0);
  }
  JsonValue result = object();
  JsonValue& corners = add(result, is_upright ? "rect" : "polygon", is_upright ? point(box.low) : points(polygon));
  if (is_upright)
    corners.children.insert(corners.children.end(), {number(rounded(box.high.x)), number(rounded(box.high.y))});
  return result;
}

JsonValue& add(JsonValue& parent, std::string_view key, JsonValue value) {
  value.key = key;
  return parent.children.emplace_back(std::move(value));
}

JsonValue& member(JsonValue& object, std::string_view key, JsonValue empty) {
  for (JsonValue& child : object.children) {
    if (child.key == key) return child;
  }
  return add(object, key, std::move(empty));
}

JsonValue on_line(int line, JsonValue value) {
  stamp(value, line);
  return value;
}

std::string write(const JsonValue& root) { return json_file(without_lines(root), {"rows"}); }

}  // namespace skulk::import::json
