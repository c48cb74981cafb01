#include "shorthand.hpp"

#include "ranges.hpp"

namespace skulk {

Loop patrol_loop(const Field& patrol) {
  const Field list = patrol.is_list() ? patrol : patrol["points"];
  std::vector<Field> points = list.items(limits::kSteps);
  if (points.size() < 2 || !points.front().is_list())
    list.fail("a patrol needs two points or more", "write it like [[2, 3], [8, 3]]");
  Seconds wait{0};
  if (!patrol.is_list()) {
    patrol.allow({"points", "mode", "wait"});
    wait = Seconds{patrol.number_or("wait", 0, ranges::kDuration)};
    const std::optional<Field> mode = patrol.find("mode");
    if (mode && mode->pick(mode->text(), Names({"loop", "back-and-forth"}), "mode") == 1) {
      for (std::size_t i = points.size() - 2; i > 0; --i) points.push_back(Field(points[i]));
    }
  }
  Loop loop;
  for (const Field& point : points) {
    loop.emplace_back(Step{Step::Move{point.point()}}, point);
    if (wait > Seconds{0}) loop.emplace_back(Step{Step::Wait{wait}}, point);
  }
  return loop;
}

Loop sweep_loop(const Field& camera, Degrees middle) {
  const Degrees sweep{camera.number_or("sweep", 90, ranges::kFov)};
  const Seconds pause{camera.number_or("pause", 1, ranges::kDuration)};
  Loop loop;
  const auto face = [&](double share) { loop.emplace_back(Step{Step::Face{middle + sweep * share}}, camera); };
  if (sweep == Degrees{360}) {
    for (const double share : {0.25, 0.5, 0.75, 1.0}) face(share);
  } else if (sweep > Degrees{0}) {
    // A turn goes the shorter way, so each is half of the sweep.
    for (const double side : {0.5, -0.5}) {
      face(side);
      loop.emplace_back(Step{Step::Wait{pause}}, camera);
      face(0);
    }
  }
  return loop;
}

}  // namespace skulk
