#include "read_shapes.hpp"

#include <fmt/core.h>

#include "skulk/geometry/overlay.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace {

constexpr double kThinnest = 1e-6;

}  // namespace

Polygon ShapeReader::read(const Field& field) {
  const std::optional<Field> rect = field.find("rect");
  const std::optional<Field> polygon = field.find("polygon");
  if (rect.has_value() == polygon.has_value()) {
    field.fail(R"(a shape needs exactly one of "rect" and "polygon")", R"(write it like {"rect": [x0, y0, x1, y1]})");
  }
  return rect ? read_rect(*rect) : read_polygon(*polygon);
}

Polygon ShapeReader::read_rect(const Field& field) {
  const std::vector<Field> items = field.items(limits::kVertices);
  if (items.size() != 4) field.fail("a rect has four numbers", "give two opposite corners: [x0, y0, x1, y1]");
  const auto at = [&](std::size_t i) { return items[i].number({-limits::kCoordinate, limits::kCoordinate}); };
  const Box box = Segment{{at(0), at(1)}, {at(2), at(3)}}.bounds();
  if (std::min(box.size().x, box.size().y) < kThinnest) {
    field.fail("this rect has no area", "give two opposite corners, [x0, y0, x1, y1], not a corner and a size");
  }
  count_vertices(field, 4);
  return box.corners();
}

Polygon ShapeReader::read_polygon(const Field& field) {
  Polygon polygon;
  for (const Field& corner : field.items(limits::kVertices)) polygon.push_back(corner.point());
  count_vertices(field, polygon.size());
  polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
  if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
  if (polygon.size() < 3) field.fail("a polygon needs three different corners", "add corners");
  if (const std::optional<Vec2> at = find_self_crossing(polygon)) {
    field.fail("this polygon crosses or touches itself at " + show_point(*at),
               "list the corners in order round the shape, or split it in two");
  }
  return polygon;
}

void ShapeReader::count_vertices(const Field& field, std::size_t count) {
  vertices_ += count;
  if (vertices_ <= limits::kVertices) return;
  field.fail(fmt::format("the level has more than the limit of {} vertices", limits::kVertices),
             "simplify its shapes, or split it");
}

}  // namespace skulk
