#pragma once

#include "finding_list.hpp"

// What an analysis says of the level without one of its distractions, keys, switches, links or guards.
namespace skulk {

inline constexpr const char* kIsNeeded = "is needed: there is no route without it";
inline constexpr const char* kMayBeNeeded = "may be needed: no route without it was found, and no proof";
inline constexpr const char* kDefiesIntent = " The level expects it to be needed.";

/// Sets the best route without something against the best of all. `lower_bound` is of the routes without it.
std::string cost_of_doing_without(const Level& level, const Analysis& analysis, const Route& without, Tick lower_bound);

/// When a route first uses a distraction, key or switch.
std::optional<Tick> tick_of_use(const Level& level, DistractionId id, const Route& route);

/// The distractions, then the keys and switches, and then the links.
void write_needs(const Level& level, const Analysis& analysis, FindingList& list);
void write_guards(const Level& level, const Analysis& analysis, FindingList& list);

}  // namespace skulk
