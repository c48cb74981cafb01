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

/// How far a guard sees in one direction, by bisection, so that a drawing cannot disagree with `sees`.
double sight_distance(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 way) {
  const auto is_seen = [&](double gap) {
    const Vec2 point = pose.at + way * gap;
    return sees(terrain, eyes, pose, point) && terrain.open_to_sight().covers(point);
  };
  double seen = 0;
  double hidden = std::min(eyes.reach(), length(terrain.open_to_sight().bounds().size()));
  for (int halving = 0; halving < 16; ++halving) {
    const double middle = (seen + hidden) / 2;
    (is_seen(middle) ? seen : hidden) = middle;
  }
  return seen;
}

}  // namespace

bool sees(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 point, double benefit) {
  const Segment look{pose.at, point};
  return in_view(eyes, pose, point, benefit) && !cuts(terrain.open_to_sight(), look, benefit) &&
         !cuts(terrain.curtains(), look, benefit) && !in_curtain(terrain.curtains(), point, benefit);
}

Polygon visible_area(const Terrain& terrain, const Eyes& eyes, const Pose& pose) {
  constexpr int kArcStep = 4;
  constexpr Degrees kHair{1e-3};
  std::vector<Degrees> angles;
  for (int angle = 0; angle < 360; angle += kArcStep) angles.push_back({1.0 * angle});
  // The outline jumps at the sides of the cone and at corners, so look just to either side of each.
  const auto straddle = [&](Degrees angle) {
    angles.insert(angles.end(), {normalized(angle - kHair), normalized(angle + kHair)});
  };
  straddle(pose.facing - eyes.fov * 0.5);
  straddle(pose.facing + eyes.fov * 0.5);
  for (const Region* region : {&terrain.open_to_sight(), &terrain.curtains()}) {
    region->edges_in(Disc{pose.at, eyes.reach()}.bounds(), [&](const Segment& edge) {
      if (sees(terrain, eyes, pose, lerp(edge.from, pose.at, 1e-4))) straddle(heading(edge.from - pose.at));
    });
  }
  std::sort(angles.begin(), angles.end());
  Polygon outline;
  for (const Degrees angle : angles) {
    outline.push_back(pose.at + direction(angle) * sight_distance(terrain, eyes, pose, direction(angle)));
  }
  return outline;
}

}  // namespace skulk
