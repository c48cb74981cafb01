#include "exact_bounds.hpp"

#include "skulk/world/playback.hpp"
#include "skulk/world/sight.hpp"
#include "wave/rasteriser.hpp"

namespace skulk::solver {

bool is_seen_at_start(const World& world) {
  const Level& level = world.level();
  const std::vector<Pose> poses = poses_at(world, {}, 0);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (sees(world.terrain(), level.guards[i].eyes, poses[i], level.player.start, kProofMargin)) return true;
  }
  return false;
}

Tick straight_line_bound(const Level& level) {
  const auto ticks_between = [&](const Disc& a, const Disc& b) {
    const double gap = distance(a.centre, b.centre) - a.radius - b.radius - 2 * kProofMargin;
    return static_cast<Tick>(
        std::clamp(std::ceil(gap / (level.stride() + kProofMargin)), 0.0, level.last_tick() + 1.0));
  };
  const Disc start{level.player.start, 0};
  Tick bound = ticks_between(start, level.goal);
  for (std::size_t i = 0; i < level.objectives.size(); ++i) {
    const Disc& area = level.objectives[i].area;
    const Tick hold = level.hold_ticks(static_cast<ObjectiveId>(i));
    bound = std::max(bound, ticks_between(start, area) + hold + ticks_between(area, level.goal));
  }
  return bound;
}

}  // namespace skulk::solver
