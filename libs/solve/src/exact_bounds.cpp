#include "exact_bounds.hpp"

#include "job.hpp"

namespace skulk::solver {

bool is_seen_at_start(const World& world) {
  const std::vector<Pose> poses = poses_at(world, {}, 0);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const std::optional<Sense> sense =
        detects(world, world.rules().timer_facts(0), static_cast<GuardId>(i), poses[i], world.level().player.start,
                world.mobility().paces().front().gait, tolerance::kProofMargin);
    if (sense && (sense != Sense::kCone || world.level().grace_ticks() == 0)) return true;
  }
  return false;
}

Tick straight_line_bound(const World& world) {
  const Level& level = world.level();
  const Mobility& mobility = world.mobility();
  const Disc start{level.player.start, 0};
  const Disc goal = world.rules().goal().disc();
  Tick bound = mobility.fewest_ticks_between(start, goal);
  for (const ActionId id : world.rules().required()) {
    const Action& action = world.rules()[id];
    bound = std::max(bound, mobility.fewest_ticks_between(start, action.area.disc()) + action.hold +
                                mobility.fewest_ticks_between(action.area.disc(), goal));
  }
  return std::min(bound, level.last_tick() + 1);
}

}  // namespace skulk::solver
