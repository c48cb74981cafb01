#include "skulk/planning/forced_actions.hpp"

#include "skulk/geometry/tolerances.hpp"

namespace skulk::planning {

bool is_sprung(const World& world, ActionId id) {
  const Action& action = world.rules()[id];
  if (action.trigger == Trigger::kUse) return false;
  return (action.facts() & world.rules().harmful_facts()) != 0 || is_heard(world.guards(), action);
}

ForcedActions::ForcedActions(const World& world) : rules_(&world.rules()) {
  std::vector<ActionId> sprung;
  for (const ActionId id : rules_->ids()) {
    if ((*rules_)[id].hold == 0 && is_sprung(world, id)) sprung.push_back(id);
  }
  if (!sprung.empty()) sprung_ = std::make_shared<std::vector<ActionId>>(std::move(sprung));
}

bool ForcedActions::is_surprise(Occurrence entry) const {
  const auto is_earlier = [&](Occurrence other) { return other.action == entry.action && other.tick < entry.tick; };
  return std::count_if(allowed_.begin(), allowed_.end(), is_earlier) < (*rules_)[entry.action].uses &&
         std::find(allowed_.begin(), allowed_.end(), entry) == allowed_.end();
}

std::optional<Occurrence> ForcedActions::first_surprise(const Keyframe& from, const Keyframe& to,
                                                        const FactHistory& facts) const {
  using tolerance::kRouteMargin;
  std::optional<Occurrence> first;
  if (empty() || to.tick <= from.tick) return first;
  for (const ActionId id : *sprung_) {
    const Action& action = (*rules_)[id];
    if (!action.area.is_near({from.take.empty() ? from.at : to.at, to.at}, kRouteMargin)) continue;
    std::optional<Tick> entry = entry_into(action.area, from, to);
    const auto is_harmless = [&](Tick tick) {
      return !action.condition.holds(facts.at(tick)) || !is_surprise({tick, id});
    };
    if (grazes_rim(action.area, from, to, kRouteMargin)) {
      entry = entry.value_or(from.tick + 1);
    } else {
      while (entry && is_harmless(*entry)) entry = entry_into(action.area, from, to, *entry);
    }
    if (entry && (!first || Occurrence{*entry, id} < *first)) first = {*entry, id};
  }
  return first;
}

}  // namespace skulk::planning
