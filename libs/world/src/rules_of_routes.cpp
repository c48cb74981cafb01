// What the rules make of a whole route.

#include "skulk/base/names.hpp"
#include "skulk/world/rules.hpp"

namespace skulk {

RouteHistory Rules::play(const Route& route, double slack) const {
  RouteHistory history{{}, FactHistory(*this)};
  for (const Keyframe& keyframe : route) {
    for (const std::string& name : keyframe.use) {
      const std::optional<ActionId> id = find(name);
      if (!id) continue;
      history.taken.push_back({keyframe.tick, *id});
      history.facts.add({keyframe.tick + (*this)[*id].delay, *id});
    }
  }
  add_objectives(route, slack, history);
  add_entries(route, history);
  std::sort(history.taken.begin(), history.taken.end());
  return history;
}

/// One objective can open another, but only from the next tick. So the one that is done first is done when it seems.
void Rules::add_objectives(const Route& route, double slack, RouteHistory& history) const {
  std::vector<ActionId> open;
  std::ranges::copy_if(objectives(), std::back_inserter(open), [&](ActionId id) { return has_consequences(id); });
  if (!open.empty()) history.done.resize(objectives().size());
  while (!open.empty()) {
    std::optional<Occurrence> soonest;
    for (const ActionId id : open) {
      const std::optional<Tick> first = first_hold(route, id, slack, history.facts);
      if (first && (!soonest || *first + (*this)[id].hold < soonest->tick)) soonest = {*first + (*this)[id].hold, id};
    }
    if (!soonest) return;
    history.done[index(objective_of(soonest->action).value())] = soonest->tick;
    history.facts.add(*soonest);
    if ((*this)[soonest->action].stimulus()) history.taken.push_back(*soonest);
    std::erase(open, soonest->action);
  }
}

void Rules::add_entries(const Route& route, RouteHistory& history) const {
  for (const ActionId id : ids_) {
    const Action& action = (*this)[id];
    int left = action.is_forced() ? action.uses : 0;
    for (std::size_t leg = 1; leg < route.size() && left > 0; ++leg) {
      const auto entry_after = [&](Tick tick) { return entry_into(action.area, route[leg - 1], route[leg], tick); };
      for (std::optional<Tick> tick = entry_after(-1); tick && left > 0; tick = entry_after(*tick)) {
        if (!action.condition.holds(history.facts.at(*tick))) continue;
        history.taken.push_back({*tick, id});
        --left;
      }
    }
  }
}

RuleState Rules::state_after(const Route& route) const {
  const Keyframe& end = route.back();
  std::vector<Occurrence> taken = taken_by(route);
  std::erase_if(taken, [&](Occurrence one) { return objective_of(one.action).has_value(); });
  for (const ActionId id : objectives()) {
    if (const std::optional<Tick> first = first_hold(route, id, 0)) taken.push_back({*first + (*this)[id].hold, id});
  }
  std::sort(taken.begin(), taken.end());
  RuleState state = start();
  auto next = taken.begin();
  for (Tick tick = 0; tick <= end.tick; ++tick) {
    begin_tick(state, tick);
    for (; next != taken.end() && next->tick == tick; ++next) {
      state.inside.clear();
      take(state, next->action, tick);
    }
    while (const std::optional<ActionId> id = tick < end.tick ? next_to_fire(state, tick) : std::nullopt)
      fire(state, *id, tick);
  }
  state.inside.clear();
  for (const ActionId id : ids_) {
    if ((*this)[id].is_forced() && can_take(state, id) && (*this)[id].area.contains(end.at)) enter(state, id);
  }
  return state;
}

std::vector<Occurrence> Rules::forced_by(const Route& route) const {
  std::vector<Occurrence> forced = taken_by(route);
  std::erase_if(forced, [&](Occurrence taken) { return !(*this)[taken.action].is_forced(); });
  return forced;
}

Firing Rules::firing_of(Occurrence taken) const {
  const Action& action = (*this)[taken.action];
  return {taken.tick + action.delay, action.stimulus().value()};
}

std::vector<Firing> Rules::firings_of(const Route& route, const std::vector<Occurrence>& taken) const {
  std::vector<Firing> firings;
  firings.reserve(taken.size());
  for (const Occurrence one : taken) {
    Firing& firing = firings.emplace_back(firing_of(one));
    if (!(*this)[one.action].is_aimed) continue;
    const Keyframe& use = *std::ranges::find(route, one.tick, &Keyframe::tick);
    firing.at = (*this)[one.action].throw_range ? use.aim.value_or(use.at) : use.at;
  }
  for (const Keyframe& keyframe : route) {
    const std::optional<std::size_t> victim =
        keyframe.takedown.empty() ? std::nullopt : find_id(level_->guards, keyframe.takedown);
    if (victim) firings.push_back(Firing::takedown(keyframe.tick, static_cast<GuardId>(*victim)));
  }
  std::sort(firings.begin(), firings.end());
  return firings;
}

int Rules::throws_in(std::span<const Keyframe> keyframes) const {
  int throws = 0;
  for (const Keyframe& keyframe : keyframes) {
    for (const std::string& name : keyframe.use) {
      const std::optional<ActionId> id = find(name);
      throws += id && (*this)[*id].throw_range ? 1 : 0;
    }
  }
  return throws;
}

std::optional<Tick> Rules::first_hold(const Route& route, ActionId id, double slack) const {
  return first_hold(route, id, slack,
                    (*this)[id].condition.is_always() ? FactHistory(*this) : play(route, slack).facts);
}

std::optional<Tick> Rules::first_hold(const Route& route, ActionId id, double slack, const FactHistory& facts) const {
  const Action& action = (*this)[id];
  Tick entered = 0;
  Tick tick = 0;
  for (std::size_t leg = 0; leg < route.size(); ++leg) {
    if (leg > 0 && !route[leg - 1].take.empty()) entered = tick = std::max(tick, route[leg].tick);
    for (const Tick last = leg == 0 ? 0 : std::min(route[leg].tick, level_->last_tick()); tick <= last; ++tick) {
      const Vec2 at = leg == 0 ? route[0].at : position_between(route[leg - 1], route[leg], tick);
      if (!is_within(action.area, at, slack) || !action.condition.holds(facts.at(tick))) entered = tick + 1;
      if (tick - entered >= action.hold) return entered;
    }
  }
  return std::nullopt;
}

bool Rules::has_held(const Route& route, ActionId id, Tick tick, double slack) const {
  const Action& action = (*this)[id];
  const Tick first = tick - action.hold;
  const auto breaks_it = [&](const Keyframe& one) { return !one.take.empty() && first <= one.tick && one.tick < tick; };
  if (first < 0 || (action.hold > 0 && (is_in_link(route, first) || std::ranges::any_of(route, breaks_it))))
    return false;
  for (Tick then = first; then <= tick; ++then) {
    if (!is_within(action.area, position_at(route, then), slack)) return false;
  }
  return true;
}

}  // namespace skulk
