#include "read_shapes.hpp"

#include <fmt/core.h>

#include "skulk/geometry/drawn_shapes.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/geometry/region.hpp"
#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace {

/// In metres. A thinner rect is taken for a mistake.
constexpr double kThinnest = 1e-6;

/// A disc that holds a shape with room to spare, and is centred inside it.
Disc disc_round(const Polygon& shape) {
  const Box bounds = bounds_of(shape);
  Disc disc{lerp(bounds.low, bounds.high, 0.5)};
  const Region inside(outline_of(shape));
  if (!inside.encloses(disc.centre) || !inside.keeps_clear(disc.centre, tolerance::kHairline))
    disc.centre = largest_disc_in(shape).centre;
  for (const Vec2 corner : shape) disc.radius = std::max(disc.radius, distance(corner, disc.centre));
  disc.radius += tolerance::kBoundsPadding;
  return disc;
}

}  // namespace

ShapeReader::ShapeReader(const FieldReader& root, double pitch) {
  for (const JsonNode& name : root.items("storeys")) {
    if (name.text().empty()) name.fail("the name is empty", "give the storey a name");
    if (!names_.add(name.text())) name.fail("duplicate storey " + in_quotes(name.text()), "rename one of the two");
    storeys_.push_back({name.text(), {pitch * static_cast<double>(storeys_.size()), 0}});
  }
}

Vec2 ShapeReader::offset(const FieldReader& object, Vec2 usual) const {
  const std::optional<JsonNode> name = object.find("storey");
  if (!name) return usual;
  if (storeys_.empty())
    name->fail("the level has no storeys", R"(name them at the top, as in "storeys": ["ground", "upstairs"])");
  return storeys_[name->pick(name->text(), names_, "storey")].offset;
}

Vec2 ShapeReader::place(Vec2 point, Vec2 offset, double radius) {
  extent_.add(Disc{point, radius}.bounds());
  return point + offset;
}

ShapeReader::Area ShapeReader::read_area(const FieldReader& object) {
  if (!object.find("rect") && !object.find("polygon")) {
    const double radius = object.number("radius");
    return {{place(object.point("at"), offset(object), radius), radius}};
  }
  for (const char* key : {"at", "radius"}) {
    if (const std::optional<JsonNode> spare = object.find(key))
      spare->fail("an area is a disc or a shape, not both", R"(remove this, or the "rect" or "polygon")");
  }
  Polygon shape = read(object);
  return {disc_round(shape), std::move(shape)};
}

Polygon ShapeReader::read(const FieldReader& object) {
  const std::optional<JsonNode> rect = object.find("rect");
  const std::optional<JsonNode> polygon = object.find("polygon");
  if (rect.has_value() == polygon.has_value()) {
    object.fail(R"(a shape needs exactly one of "rect" and "polygon")", R"(write it like {"rect": [x0, y0, x1, y1]})");
  }
  Polygon shape = rect ? read_rect(*rect) : read_polygon(*polygon);
  const Vec2 by = offset(object);
  for (Vec2& corner : shape) corner = place(corner, by);
  return shape;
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
