#include "skulk/world/sight.hpp"

namespace skulk {
namespace {

bool in_view(const Eyes& eyes, const Pose& pose, Vec2 point, double benefit) {
  const Vec2 way = point - pose.at;
  const double gap = length(way);
  if (gap <= eyes.touch - benefit || gap == 0) return true;
  if (gap > eyes.range - benefit) return false;
  if (eyes.fov >= Degrees{360}) return true;
  const Degrees off{std::abs(turn_between(pose.facing, heading(way)).value)};
  return radians(off) <= radians(eyes.fov) / 2 - benefit / gap;
}

/// An edge that the eye lies on does not count: a look into its solid is stopped by the edge where it would come out.
bool cuts(const Region& region, const Segment& look, double benefit) {
  const double depth = std::max(-benefit, 0.0);
  const double graze = std::max(benefit, kOnOutline);
  return region.any_edge_near(look, graze, [&](const Segment& edge) {
    if (benefit < 0) return crosses(look, edge, depth);
    return distance_squared(edge, look.from) > square(graze) && distance_squared(look, edge) <= square(graze);
  });
}

bool in_curtain(const Region& curtains, Vec2 point, double benefit) {
  return curtains.encloses(point) && (benefit >= 0 || curtains.keeps_clear(point, -benefit));
}

}  // namespace

bool sees(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 point, double benefit) {
  const Segment look{pose.at, point};
  return in_view(eyes, pose, point, benefit) && !cuts(terrain.open_to_sight(), look, benefit) &&
         !cuts(terrain.curtains(), look, benefit) && !in_curtain(terrain.curtains(), point, benefit);
}

}  // namespace skulk
