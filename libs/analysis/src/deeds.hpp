#pragma once

#include "skulk/world/rules.hpp"

// The keys, switches and objectives of a route.
namespace skulk::analysis {

/// Whether an action is a key, a switch or an objective that the level still has.
inline bool is_deed(const Action& action) { return action.facts() != 0 && action.uses > 0; }

/// Each time that a route does one, sorted.
std::vector<Occurrence> deeds_of(const Rules& rules, const Route& route);
std::optional<Tick> first_time_of(ActionId id, const std::vector<Occurrence>& deeds);
/// A route that ends in an action's area, followed by its hold and its use. That may not be legal.
Route ending_with(const Rules& rules, ActionId id, Route route);

}  // namespace skulk::analysis
