#include "variants.hpp"

#include <bit>
#include <utility>

#include "skulk/base/names.hpp"
#include "skulk/level/limits.hpp"

namespace skulk::analysis {
namespace {

/// Whether the player can make a condition fail by having one of `facts.all` true, or one of `facts.none` false.
bool is_foiled(const Condition& condition, Condition facts) {
  return (condition.none & facts.all) != 0 || (condition.all & facts.none) != 0;
}

void let_through(Condition facts, Level& level) {
  std::erase_if(level.walls,
                [&](const Wall& wall) { return !wall.blocks_sight() && is_foiled(wall.condition, facts); });
  for (Wall& wall : level.walls) {
    if (is_foiled(wall.condition, facts)) wall.blocks = Blocks::kSight;
  }
}

Disc disc_round(const Polygon& shape) {
  const Box box = bounds_of(shape);
  return {lerp(box.low, box.high, 0.5), length(box.size()) / 2 + tolerance::kBoundsPadding};
}

void make_senseless(Guard& guard, const Level& level) {
  guard.eyes.range = guard.eyes.touch = 0;
  guard.crouch_range.reset();
  if (!has_loud_steps(level)) return;
  // Only a condition that fails stops its ears.
  guard.condition = never_holds(level);
}

}  // namespace

bool has_loud_steps(const Level& level) {
  return !level.loud.empty() || (level.player.run && level.player.run->heard > 0);
}

FactSet spare_facts(const Level& level) {
  FactSet taken = 0;
  for (std::size_t i = 0; i < level.objectives.size(); ++i) taken |= FactSet{1} << i;
  for (const Distraction& distraction : level.distractions) taken |= distraction.fact;
  for (const Timer& timer : level.timers) taken |= timer.fact;
  return ~taken;
}

Condition never_holds(const Level& level) {
  const FactSet spare = spare_facts(level);
  return spare != 0 ? Condition{.all = std::bit_floor(spare)} : Condition{.all = 1, .none = 1};
}

void keep_only(std::span<const GuardId> guards, Level& level) {
  std::vector<std::optional<GuardId>*> references{&level.quarry};
  for (Distraction& distraction : level.distractions) references.push_back(&distraction.carried_by);
  std::vector<Guard> kept;
  for (std::size_t i = 0; i < level.guards.size(); ++i) {
    const auto id = static_cast<GuardId>(i);
    bool is_named = false;
    for (std::optional<GuardId>* reference : references) {
      if (*reference != id) continue;
      *reference = static_cast<GuardId>(kept.size());
      is_named = true;
    }
    const bool stays = std::ranges::binary_search(guards, id);
    if (stays || is_named) kept.push_back(std::move(level.guards[i]));
    if (!stays && is_named) make_senseless(kept.back(), level);
  }
  level.guards = std::move(kept);
  level.expect.never_taken_down.clear();
}

bool has_mechanisms(const World& world) { return world.rules().named_facts() != 0 || !world.level().links.empty(); }

void aim_at(const Polygon& shape, Level& level, Condition condition) {
  aim_at(disc_round(shape), shape, level, condition);
}

void aim_at(const Disc& disc, const Polygon& shape, Level& level, Condition condition) {
  level.goal = disc;
  level.goal_shape = shape.empty() ? std::nullopt : std::optional(shape);
  level.goal_condition = condition;
  for (Objective& objective : level.objectives) objective.is_required = false;
  const Rules rules(level);
  if (std::ranges::none_of(rules.objectives(), [&](ActionId id) { return rules.has_consequences(id); }))
    level.objectives.clear();
}

void aim_at(const World& world, ActionId id, Level& level, Condition condition) {
  if (world.rules()[id].area.is_everywhere()) return aim_anywhere(world, level, condition);
  const auto aim = [&](const auto& thing) { aim_at(thing.area, thing.shape, level, condition); };
  if (index(id) < level.distractions.size()) return aim(level.distractions[index(id)]);
  aim(level.objectives[index(id) - level.distractions.size()]);
}

void aim_anywhere(const World& world, Level& level, Condition condition) {
  aim_at(world.terrain().crawlable().bounds().corners(), level, condition);
}

Condition& condition_of(ActionId id, Level& level) {
  const std::size_t count = level.distractions.size();
  return index(id) < count ? level.distractions[index(id)].condition : level.objectives[index(id) - count].condition;
}

void withhold(ActionId id, Level& level) {
  if (index(id) < level.distractions.size()) {
    level.distractions[index(id)].uses = 0;
  } else {
    // An objective that waits for itself is never done.
    condition_of(id, level) = {.all = FactSet{1} << (index(id) - level.distractions.size())};
  }
}

void lift_locks(Condition facts, Level& level) {
  const auto grant = [&](Condition& condition) {
    condition.all &= ~facts.all;
    condition.none &= ~facts.none;
  };
  let_through(facts, level);
  for (Door& door : level.doors) grant(door.condition);
  for (Link& link : level.links) grant(link.condition);
  for (Objective& objective : level.objectives) grant(objective.condition);
  for (Distraction& distraction : level.distractions) {
    if (!distraction.is_alarm) grant(distraction.condition);
    if (distraction.is_alarm && is_foiled(distraction.condition, facts)) distraction.uses = 0;
  }
  for (Guard& guard : level.guards) {
    if (is_foiled(guard.condition, facts)) make_senseless(guard, level);
  }
  grant(level.goal_condition);
}

void open_gates(Level& level) {
  let_through({~FactSet{0}, ~FactSet{0}}, level);
  for (Door& door : level.doors) door.condition = {};
}

void scale_paces(double factor, Level& level) {
  Player& player = level.player;
  player.speed *= factor;
  if (player.crouch_speed) *player.crouch_speed *= factor;
  if (player.run) player.run->speed *= factor;
}

void ration(Ability ability, int most, Level& level) {
  std::optional<Player::Takedown>& takedown = level.player.takedown;
  if (most == 0) return level.take_away(ability);
  if (ability == Ability::kThrow) level.most_throws = std::min(level.most_throws, most);
  if (ability == Ability::kTakedown && takedown) takedown->uses = std::min(takedown->uses, most);
}

std::string confine_throw(DistractionId id, const Polygon& shape, int others, Level& level) {
  Distraction confined = level.distractions[index(id)];
  level.distractions[index(id)].uses = std::min(confined.uses - 1, others);
  if (std::exchange(confined.is_carried, false)) confined.area = disc_round(shape);
  confined.shape = shape;
  confined.uses = 1;
  while (find_id(level.distractions, confined.id)) confined.id += '\'';
  // It comes next after the other, so that firings of one tick act in the same order.
  const auto twin = static_cast<DistractionId>(index(id) + 1);
  const auto renumber = [&](std::vector<Reaction>& on) {
    for (Reaction& reaction : on)
      reaction.to = static_cast<DistractionId>(index(reaction.to) + (reaction.to > id ? 1 : 0));
    const auto own = std::ranges::find(on, id, &Reaction::to);
    if (own != on.end()) on.insert(own + 1, Reaction{twin, own->step});
  };
  for (Guard& guard : level.guards) renumber(guard.on);
  for (Step& step : level.steps) renumber(step.on);
  level.expect.needs.clear();
  return level.distractions.insert(level.distractions.begin() + static_cast<std::ptrdiff_t>(twin), confined)->id;
}

Seconds longest_clock(const Level& level) {
  return std::min(std::max(3 * level.time_limit, Seconds{60}), level.time_of(limits::kTicks));
}

void extend_time(Tick ticks, Level& level) {
  level.time_limit = level.time_of(std::min(level.last_tick() + ticks, limits::kTicks));
}

}  // namespace skulk::analysis
