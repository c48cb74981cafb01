#include "read_shapes.hpp"

#include <fmt/core.h>

#include "skulk/geometry/overlay.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace {

/// In metres. A thinner rect is taken for a mistake.
constexpr double kThinnest = 1e-6;

}  // namespace

Polygon ShapeReader::read(const FieldReader& object) {
  const std::optional<JsonNode> rect = object.find("rect");
  const std::optional<JsonNode> polygon = object.find("polygon");
  if (rect.has_value() == polygon.has_value()) {
    object.fail(R"(a shape needs exactly one of "rect" and "polygon")", R"(write it like {"rect": [x0, y0, x1, y1]})");
  }
  return rect ? read_rect(*rect) : read_polygon(*polygon);
}

Polygon ShapeReader::read_rect(const JsonNode& node) {
  const std::vector<JsonNode> items = node.items(limits::kVertices);
  if (items.size() != 4) node.fail("a rect has four numbers", "give two opposite corners: [x0, y0, x1, y1]");
  const auto at = [&](std::size_t i) { return items[i].number({-limits::kCoordinate, limits::kCoordinate}); };
  const Box box = Segment{{at(0), at(1)}, {at(2), at(3)}}.bounds();
  if (std::min(box.size().x, box.size().y) < kThinnest) {
    node.fail("this rect has no area", "give two opposite corners, [x0, y0, x1, y1], not a corner and a size");
  }
  count_vertices(node, 4);
  return box.corners();
}

Polygon ShapeReader::read_polygon(const JsonNode& node) {
  Polygon polygon;
  for (const JsonNode& corner : node.items(limits::kVertices)) polygon.push_back(corner.point());
  count_vertices(node, polygon.size());
  polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
  if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
  if (polygon.size() < 3) node.fail("a polygon needs three different corners", "add corners");
  if (const std::optional<Vec2> at = find_self_crossing(polygon)) {
    node.fail("this polygon crosses or touches itself at " + show_point(*at),
              "list the corners in order round the shape, or split it in two");
  }
  return polygon;
}

void ShapeReader::count_vertices(const JsonNode& node, std::size_t count) {
  vertices_ += count;
  if (vertices_ <= limits::kVertices) return;
  node.fail(fmt::format("the level has more than the limit of {} vertices", limits::kVertices),
            "simplify its shapes, or split it");
}

}  // namespace skulk
