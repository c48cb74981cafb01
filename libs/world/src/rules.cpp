#include "skulk/world/rules.hpp"

#include <cassert>

#include "skulk/base/names.hpp"
#include "skulk/base/scramble.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace {

static_assert(limits::kObjectives <= std::numeric_limits<FactSet>::digits);

Action action_for(const Level& level, DistractionId id) {
  const Distraction& distraction = level.distractions[index(id)];
  return {.id = distraction.id,
          .noun = distraction.is_alarm ? "alarm" : "distraction",
          .area = distraction.area,
          .trigger = distraction.is_alarm ? Trigger::kEntry : Trigger::kUse,
          .delay = level.delay_ticks(id),
          .uses = distraction.uses,
          .effects = {{id, Relaxation::kBlindHearers}}};
}

Action action_for(const Level& level, ObjectiveId id) {
  const Objective& objective = level.objectives[index(id)];
  // Only the goal asks for this fact, and only that it be true.
  return {.id = objective.id,
          .noun = "objective",
          .area = objective.area,
          .trigger = Trigger::kHold,
          .hold = level.hold_ticks(id),
          .effects = {{FactSet{1} << index(id), Relaxation::kGrantToAll}}};
}

/// The waves know how to grant facts for a hold, and how to blind hearers for anything else. They know no other
/// pairing.
bool can_be_relaxed(const Action& action) {
  const Relaxation known = action.trigger == Trigger::kHold ? Relaxation::kGrantToAll : Relaxation::kBlindHearers;
  return std::all_of(action.effects.begin(), action.effects.end(),
                     [&](const Effect& effect) { return effect.relaxation == known; });
}

template <class Item>
void insert_sorted(std::vector<Item>& items, const Item& item) {
  items.insert(std::upper_bound(items.begin(), items.end(), item), item);
}

}  // namespace

std::size_t RuleState::hash() const {
  std::uint64_t sum = facts;
  // Small numbers must not cancel: equal states merge only if no other with their hash comes between them.
  const auto mix = [&](std::uint64_t value) { sum = scrambled(sum + 0x9e3779b97f4a7c15) + value; };
  for (const int uses : uses_left) mix(uses);
  for (const ActionId action : inside) mix(index(action));
  for (const Occurrence& firing : pending) mix(firing.tick + ((index(firing.action) + 1) << 32));
  return sum;
}

std::optional<DistractionId> Action::stimulus() const {
  for (const Effect& effect : effects) {
    if (const auto* heard = std::get_if<DistractionId>(&effect.change)) return *heard;
  }
  return std::nullopt;
}

FactSet Action::facts() const {
  FactSet all = 0;
  for (const Effect& effect : effects) {
    if (const auto* some = std::get_if<FactSet>(&effect.change)) all |= *some;
  }
  return all;
}

Rules::Rules(const Level& level) : level_(&level), first_required_(level.distractions.size()) {
  actions_.reserve(level.distractions.size() + level.objectives.size());
  for (std::size_t i = 0; i < level.distractions.size(); ++i)
    actions_.push_back(action_for(level, static_cast<DistractionId>(i)));
  for (std::size_t i = 0; i < level.objectives.size(); ++i)
    goal_needs_ |= actions_.emplace_back(action_for(level, static_cast<ObjectiveId>(i))).facts();
  ids_.resize(actions_.size());
  for (std::size_t i = 0; i < ids_.size(); ++i) ids_[i] = static_cast<ActionId>(i);
}

ActionId Rules::action_of(ObjectiveId id) const { return required()[index(id)]; }

std::optional<ObjectiveId> Rules::objective_of(ActionId id) const {
  if (index(id) < first_required_) return std::nullopt;
  return static_cast<ObjectiveId>(index(id) - first_required_);
}

std::optional<ActionId> Rules::find(std::string_view name) const {
  const std::optional<std::size_t> number = find_id(level_->distractions, name);
  if (!number) return std::nullopt;
  return action_of(static_cast<DistractionId>(*number));
}

bool Rules::allows_proofs() const { return std::all_of(actions_.begin(), actions_.end(), can_be_relaxed); }

Rules Rules::with_nothing_forced() const {
  Rules easier = *this;
  for (Action& action : easier.actions_) {
    if (action.is_forced()) action.trigger = Trigger::kUse;
  }
  return easier;
}

Rules Rules::with(ActionId id, Action action) const {
  Rules changed = *this;
  changed.actions_[index(id)] = std::move(action);
  return changed;
}

RuleState Rules::start() const {
  RuleState state;
  state.uses_left.reserve(actions_.size());
  for (const ActionId id : ids_) {
    const Action& action = (*this)[id];
    state.uses_left.push_back(action.uses);
    // Starting in an area is not entering it.
    if (action.is_forced() && action.uses > 0 && action.area.contains(level_->player.start)) state.inside.push_back(id);
  }
  return state;
}

void Rules::take(RuleState& state, ActionId id, Tick tick) const {
  assert(can_take(state, id) && !is_inside(state, id));
  const Action& action = (*this)[id];
  spend_use(state, id);
  state.facts |= action.facts();
  if (action.stimulus()) insert_sorted(state.pending, {tick + action.delay, id});
  if (action.is_forced() && can_take(state, id)) insert_sorted(state.inside, id);
}

void Rules::spend_use(RuleState& state, ActionId id) {
  if (int& left = state.uses_left[index(id)]; left != kEndlessUses) --left;
}

std::optional<ActionId> Rules::next_to_fire(RuleState& state, Tick tick) {
  assert(state.pending.empty() || state.pending.front().tick >= tick);
  if (state.pending.empty() || state.pending.front().tick != tick) return std::nullopt;
  const ActionId id = state.pending.front().action;
  state.pending.erase(state.pending.begin());
  return id;
}

bool Rules::is_inside(const RuleState& state, ActionId id) {
  return std::binary_search(state.inside.begin(), state.inside.end(), id);
}

void Rules::leave(RuleState& state, ActionId id) { std::erase(state.inside, id); }

bool Rules::forces(RuleState& state, ActionId id, Vec2 player) const {
  const Action& action = (*this)[id];
  if (!action.is_forced()) return false;
  if (action.area.contains(player)) return can_take(state, id) && !is_inside(state, id);
  leave(state, id);
  return false;
}

void Rules::record(ActionId id, Keyframe& keyframe) const {
  if ((*this)[id].trigger == Trigger::kUse) keyframe.use.emplace_back((*this)[id].id);
}

std::vector<Occurrence> Rules::forced_by(const Route& route) const {
  std::vector<Occurrence> forced;
  for (const ActionId id : ids_) {
    const Action& action = (*this)[id];
    int left = action.is_forced() ? action.uses : 0;
    for (std::size_t leg = 1; leg < route.size() && left > 0; ++leg) {
      const std::optional<Tick> tick = entry_into(action.area, route[leg - 1], route[leg]);
      if (!tick) continue;
      forced.push_back({*tick, id});
      --left;
    }
  }
  std::sort(forced.begin(), forced.end());
  return forced;
}

std::vector<Occurrence> Rules::taken_by(const Route& route) const {
  std::vector<Occurrence> taken = forced_by(route);
  for (const Keyframe& keyframe : route) {
    for (const std::string& name : keyframe.use) {
      if (const std::optional<ActionId> id = find(name)) taken.push_back({keyframe.tick, *id});
    }
  }
  std::sort(taken.begin(), taken.end());
  return taken;
}

Firing Rules::firing_of(Occurrence taken) const {
  const Action& action = (*this)[taken.action];
  return {taken.tick + action.delay, action.stimulus().value()};
}

std::vector<Firing> Rules::firings_of(const Route& route) const {
  std::vector<Firing> firings;
  for (const Occurrence taken : taken_by(route)) firings.push_back(firing_of(taken));
  std::sort(firings.begin(), firings.end());
  return firings;
}

std::optional<Tick> Rules::first_hold(const Route& route, ActionId id, double slack) const {
  const Action& action = (*this)[id];
  Tick entered = 0;
  Tick tick = 0;
  for (std::size_t leg = 0; leg < route.size(); ++leg) {
    for (const Tick last = leg == 0 ? 0 : std::min(route[leg].tick, level_->last_tick()); tick <= last; ++tick) {
      const Vec2 at = leg == 0 ? route[0].at : position_between(route[leg - 1], route[leg], tick);
      if (!is_within(action.area, at, slack)) entered = tick + 1;
      if (tick - entered >= action.hold) return entered;
    }
  }
  return std::nullopt;
}

}  // namespace skulk
