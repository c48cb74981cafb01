#include "deeds.hpp"

namespace skulk::analysis {

std::vector<Occurrence> deeds_of(const Rules& rules, const Route& route) {
  std::vector<Occurrence> deeds = rules.taken_by(route);
  std::erase_if(deeds, [&](Occurrence one) { return !is_deed(rules[one.action]) || rules.objective_of(one.action); });
  for (const ActionId id : rules.objectives()) {
    if (const std::optional<Tick> begun = rules.first_hold(route, id, 0))
      deeds.push_back({*begun + rules[id].hold, id});
  }
  std::sort(deeds.begin(), deeds.end());
  return deeds;
}

std::optional<Tick> first_time_of(ActionId id, const std::vector<Occurrence>& deeds) {
  const auto found = std::ranges::find(deeds, id, &Occurrence::action);
  return found == deeds.end() ? std::nullopt : std::optional(found->tick);
}

Route ending_with(const Rules& rules, ActionId id, Route route) {
  if (rules[id].hold > 0) route.push_back({route.back().tick + rules[id].hold, route.back().at});
  rules.record(id, route.back());
  return route;
}

}  // namespace skulk::analysis
