#include "skulk/world/errands.hpp"

#include "walker.hpp"

namespace skulk {

std::vector<std::optional<DistractionId>> errands_of(const World& world, GuardId guard, std::span<const Firing> firings,
                                                     Tick last) {
  const Level& level = world.level();
  std::vector<bool> is_patrol(level.steps.size());
  for (auto step = level.guards[index(guard)].patrol; step && !is_patrol[index(*step)];
       step = level.steps[index(*step)].next)
    is_patrol[index(*step)] = true;

  Walker walker(level, world.terrain(), static_cast<CrewId>(index(guard)));
  std::vector<std::optional<DistractionId>> errands;
  std::optional<DistractionId> answered;
  for (Tick tick = 0; tick <= last; ++tick) {
    const std::optional<StepId> step = walker.step_under_way();
    if (!step || is_patrol[index(*step)]) answered.reset();
    errands.push_back(walker.noise_followed() ? walker.noise_followed() : answered);
    for (; !firings.empty() && firings.front().tick <= tick; firings = firings.subspan(1)) {
      const Firing& firing = firings.front();
      if (firing.victim == guard) walker.fall();
      if (firing.victim) continue;
      const std::optional<StepId> before = walker.step_under_way();
      walker.hear(firing.distraction, firing.at);
      if (walker.step_under_way() != before && !walker.noise_followed()) answered = firing.distraction;
    }
    walker.glide(1);
  }
  return errands;
}

}  // namespace skulk
