#include "skulk/level/level.hpp"

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace {

/// Anything longer than the longest level is as good as for ever.
Tick to_tick(double whole) { return static_cast<Tick>(std::min(whole, 2.0 * limits::kTicks)); }

}  // namespace

Tick Level::last_tick() const { return to_tick(std::floor(time_limit / tick + tolerance::kWholeTicks)); }

Tick Level::nearest_ticks(Seconds time) const {
  return to_tick(std::floor(time / tick + 0.5 + tolerance::kWholeTicks));
}

Tick Level::ticks_to_last(Seconds time) const { return to_tick(std::ceil(time / tick - tolerance::kWholeTicks)); }

Tick Level::delay_ticks(DistractionId distraction) const {
  return index(distraction) < distractions.size() ? nearest_ticks(distractions[index(distraction)].delay) : 0;
}

Tick Level::hold_ticks(ObjectiveId objective) const { return ticks_to_last(objectives[index(objective)].hold); }

Tick Level::link_ticks(LinkId link) const { return std::max(ticks_to_last(links[index(link)].time), 1); }

const std::string& Level::id_of(DistractionId stimulus) const {
  const std::size_t number = index(stimulus);
  return number < distractions.size() ? distractions[number].id : objectives[number - distractions.size()].id;
}

bool Level::can_fire(DistractionId stimulus) const {
  return index(stimulus) >= distractions.size() || distractions[index(stimulus)].uses > 0;
}

const Noise* Level::noise_of(DistractionId stimulus) const {
  if (index(stimulus) >= distractions.size()) return nullptr;
  const std::optional<Noise>& noise = distractions[index(stimulus)].noise;
  return noise ? &*noise : nullptr;
}

bool Level::has(Ability ability) const {
  const auto can_be_thrown = [](const Distraction& one) { return one.throw_range && one.uses > 0; };
  if (ability == Ability::kThrow) return most_throws > 0 && std::ranges::any_of(distractions, can_be_thrown);
  if (ability == Ability::kTakedown) return player.takedown && player.takedown->uses > 0;
  return ability == Ability::kCrouch ? player.crouch_speed.has_value() : player.run.has_value();
}

void Level::take_away(Ability ability) {
  if (ability == Ability::kCrouch) player.crouch_speed.reset();
  if (ability == Ability::kRun) player.run.reset();
  if (ability == Ability::kTakedown) player.takedown.reset();
  for (Distraction& one : distractions) {
    if (ability == Ability::kThrow && one.throw_range) one.uses = 0;
  }
}

std::vector<std::string> Level::ids_of_facts(FactSet facts) const {
  std::vector<std::string> ids;
  for (std::size_t i = 0; i < objectives.size(); ++i) {
    if ((facts >> i & 1) != 0) ids.push_back(objectives[i].id);
  }
  for (const Distraction& distraction : distractions) {
    if ((facts & distraction.fact) != 0) ids.push_back(distraction.id);
  }
  for (const Timer& timer : timers) {
    if ((facts & timer.fact) != 0) ids.push_back(timer.id);
  }
  return ids;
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
      if (can_fire(reaction.to)) reach(reaction.step);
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
