#include "json_builder.hpp"

#include <fmt/core.h>

#include "skulk/base/text.hpp"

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

void write_value(const JsonValue& value, int depth, std::string& out) {
  if (value.kind == Kind::kNull) out += "null";
  if (value.kind == Kind::kBoolean) out += value.number != 0 ? "true" : "false";
  if (value.kind == Kind::kNumber) out += fmt::format("{}", value.number);
  if (value.kind == Kind::kText) out += json_quoted(value.text);
  if (value.kind != Kind::kList && value.kind != Kind::kObject) return;
  const bool is_list = value.kind == Kind::kList;
  const bool is_tall = depth == 0 || (depth == 1 && is_list) || (depth == 2 && value.key == "rows");
  const std::string indent = depth == 0 ? "\n" : "\n  ";
  out += is_list ? '[' : '{';
  for (const JsonValue& child : value.children) {
    if (&child != value.children.data()) out += is_tall ? "," : ", ";
    if (is_tall) out.append(indent).append("  ");
    if (!is_list) out.append(json_quoted(child.key)).append(": ");
    write_value(child, depth + 1, out);
  }
  if (is_tall) out += indent;
  out += is_list ? ']' : '}';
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

std::string write(const JsonValue& root) {
  std::string out;
  write_value(root, 0, out);
  return out + '\n';
}

}  // namespace skulk::import::json
