#include "gaze.hpp"

namespace skulk {
namespace {

/// In metres. It is more than any benefit of the doubt.
constexpr double kWell = 1e-4;
/// The cone is taken as this much wider on each side, so that it need not be aimed again at every tick of a turn.
constexpr Degrees kPlay{8};

}  // namespace

Gaze::Gaze(const Terrain& terrain, const Eyes& eyes, double benefit)
    : terrain_(terrain),
      eyes_(eyes),
      benefit_(benefit),
      half_fov_(direction(eyes.fov * 0.5)),
      wide_half_fov_(direction(std::min(eyes.fov * 0.5 + kPlay, Degrees{180}))) {}

bool Gaze::is_behind_wall(const Segment& look) {
  return terrain_.open_to_sight().any_edge_near(look, 0, [&](const Segment& edge) {
    if (!crosses(look, edge, kWell)) return false;
    wall_ = edge;
    return true;
  });
}

std::optional<std::size_t> Gaze::first_seen(const Pose* poses, std::size_t stride, std::span<const Vec2> points) {
  const double reach_squared = square(eyes_.reach() + kWell);
  const double touch_squared = square(eyes_.touch + kWell);
  for (std::size_t i = 0; i < points.size(); ++i) {
    const Pose& pose = poses[i * stride];
    const Segment look{pose.at, points[i]};
    const Vec2 way = look.span();
    if (dot(way, way) > reach_squared) continue;
    if (std::abs((pose.facing - aimed_at_).value) > kPlay.value) aim_ = direction(aimed_at_ = pose.facing);
    const double outside_cone = cross(wide_half_fov_, {dot(aim_, way), std::abs(cross(aim_, way))});
    if ((outside_cone > kWell && dot(way, way) > touch_squared) || crosses(look, wall_, kWell)) continue;
    // Near the rim of the cone, it is worth aiming exactly.
    if (pose.facing != aimed_at_) aim_ = direction(aimed_at_ = pose.facing);
    const double outside_rim = cross(half_fov_, {dot(aim_, way), std::abs(cross(aim_, way))});
    if ((outside_rim > kWell && dot(way, way) > touch_squared) || is_behind_wall(look)) continue;
    if (sees(terrain_, eyes_, pose, points[i], benefit_)) return i;
  }
  return std::nullopt;
}

}  // namespace skulk
