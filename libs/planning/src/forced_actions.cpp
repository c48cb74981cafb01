#include "skulk/planning/forced_actions.hpp"

#include "skulk/geometry/tolerances.hpp"

namespace skulk::planning {

ForcedActions::ForcedActions(const World& world) : rules_(&world.rules()) {
  std::vector<ActionId> heard;
  for (const ActionId id : rules_->ids()) {
    if ((*rules_)[id].is_forced() && is_heard(world.guards(), (*rules_)[id])) heard.push_back(id);
  }
  if (!heard.empty()) heard_ = std::make_shared<std::vector<ActionId>>(std::move(heard));
}

std::optional<Occurrence> ForcedActions::first_surprise(const Keyframe& from, const Keyframe& to) const {
  using tolerance::kRouteMargin;
  std::optional<Occurrence> first;
  if (empty() || to.tick <= from.tick) return first;
  for (const ActionId id : *heard_) {
    const Action& action = (*rules_)[id];
    if (distance_squared(Segment{from.at, to.at}, action.area.centre) > square(action.area.radius + kRouteMargin))
      continue;
    const bool grazes = grazes_rim(action.area, from, to, kRouteMargin);
    const std::optional<Tick> entry = entry_into(action.area, from, to);
    if (!grazes && !entry) continue;
    const Occurrence forced{entry.value_or(from.tick + 1), id};
    const auto is_earlier = [&](Occurrence other) { return other.action == id && other.tick < forced.tick; };
    const bool is_spent = std::count_if(allowed_.begin(), allowed_.end(), is_earlier) >= action.uses;
    const bool is_allowed = std::find(allowed_.begin(), allowed_.end(), forced) != allowed_.end();
    if ((grazes || !(is_spent || is_allowed)) && (!first || forced < *first)) first = forced;
  }
  return first;
}

}  // namespace skulk::planning
