#include "shorthand.hpp"

namespace skulk {

Loop patrol_loop(const JsonNode& patrol) {
  const JsonNode list = patrol.is_list() ? patrol : patrol["points"];
  const FieldSpec& spec = fields::table().patrol["points"];
  std::vector<JsonNode> points = list.items(spec.most_items);
  if (points.size() < spec.least_items || !points.front().is_list())
    list.fail("a patrol needs two points or more", "write it like [[2, 3], [8, 3]]");
  Seconds wait{0};
  if (!patrol.is_list()) {
    const FieldReader object(patrol, fields::table().patrol);
    wait = object.seconds("wait");
    if (object.choice("mode") == index(fields::PatrolMode::kBackAndForth)) {
      for (std::size_t i = points.size() - 2; i > 0; --i) points.push_back(JsonNode(points[i]));
    }
  }
  Loop loop;
  for (const JsonNode& point : points) {
    loop.emplace_back(Step{Step::Move{point.point()}}, point);
    if (wait > Seconds{0}) loop.emplace_back(Step{Step::Wait{wait}}, point);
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
