#include "shorthand.hpp"

namespace skulk {

Loop patrol_loop(const JsonNode& patrol, ShapeReader& shapes, Vec2 offset) {
  const JsonNode list = patrol.is_list() ? patrol : patrol["points"];
  const FieldSpec& spec = fields::table().patrol["points"];
  const std::vector<JsonNode> points = list.items(spec.most_items);
  if (points.size() < spec.least_items || !(points.front().is_list() || points.front().is_object()))
    list.fail("a patrol needs two points or more", "write it like [[2, 3], [8, 3]]");
  std::optional<FieldReader> object;
  if (!patrol.is_list()) object.emplace(patrol, fields::table().patrol);

  std::vector<Loop> stops;
  for (const JsonNode& point : points) {
    std::optional<FieldReader> own;
    if (point.is_object()) offset = shapes.offset(own.emplace(point, *spec.object), offset);
    const JsonNode at = own ? (*own)["at"] : point;
    Loop& stop = stops.emplace_back(Loop{{Step{Step::Move{shapes.place(at.point(), offset)}}, at}});
    if (own && own->find("face")) stop.emplace_back(Step{Step::Face{own->degrees("face")}}, at);
    Seconds wait = object ? object->seconds("wait") : Seconds{0};
    if (own && own->find("wait")) wait = own->seconds("wait");
    if (wait > Seconds{0}) stop.emplace_back(Step{Step::Wait{wait}}, at);
  }
  Loop loop;
  for (const Loop& stop : stops) loop.insert(loop.end(), stop.begin(), stop.end());
  if (object && object->choice("mode") == index(fields::PatrolMode::kBackAndForth)) {
    for (std::size_t i = stops.size() - 2; i > 0; --i) loop.insert(loop.end(), stops[i].begin(), stops[i].end());
  }
  return loop;
}

Loop sweep_loop(const FieldReader& camera, Degrees middle) {
  const Degrees sweep = camera.degrees("sweep");
  const Seconds pause = camera.seconds("pause");
  Loop loop;
  const auto face = [&](double share) { loop.emplace_back(Step{Step::Face{middle + sweep * share}}, camera.node()); };
  if (sweep == Degrees{360}) {
    for (const double share : {0.25, 0.5, 0.75, 1.0}) face(share);
  } else if (sweep > Degrees{0}) {
    // A turn goes the shorter way, so each is half of the sweep.
    for (const double side : {0.5, -0.5}) {
      face(side);
      loop.emplace_back(Step{Step::Wait{pause}}, camera.node());
      face(0);
    }
  }
  return loop;
}

}  // namespace skulk
