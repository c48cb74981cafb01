#include "skulk/level/level.hpp"

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace {

/// Anything longer than the longest level is as good as for ever.
Tick to_tick(double whole) { return static_cast<Tick>(std::min(whole, 2.0 * limits::kTicks)); }

}  // namespace

Tick Level::last_tick() const { return to_tick(std::floor(time_limit / tick + tolerance::kWholeTicks)); }

Tick Level::delay_ticks(DistractionId distraction) const {
  return to_tick(std::floor(distractions[index(distraction)].delay / tick + 0.5 + tolerance::kWholeTicks));
}

Tick Level::hold_ticks(ObjectiveId objective) const {
  return to_tick(std::ceil(objectives[index(objective)].hold / tick - tolerance::kWholeTicks));
}

bool Level::has_tree_guards() const {
  return std::any_of(guards.begin(), guards.end(), [](const Guard& guard) { return !guard.tree.empty(); });
}

std::vector<StepId> Level::steps_of(const Guard& guard) const {
  std::vector<StepId> found;
  found.reserve(16);
  std::vector<bool> known(steps.size());
  const auto reach = [&](std::optional<StepId> step) {
    if (!step || known[index(*step)]) return;
    known[index(*step)] = true;
    found.push_back(*step);
  };
  const auto react = [&](const std::vector<Reaction>& reactions) {
    for (const Reaction& reaction : reactions) {
      if (distractions[index(reaction.to)].uses > 0) reach(reaction.step);
    }
  };
  reach(guard.patrol);
  react(guard.on);
  for (std::size_t done = 0; done < found.size();) {
    const Step& step = steps[index(found[done++])];
    reach(step.next);
    react(step.on);
  }
  return found;
}

}  // namespace skulk
