#pragma once

#include "places.hpp"

namespace skulk::import {

/// The `patrol` of a guard that walks to some places, or none if they lead nowhere. A waypoint's `wait` or `face` that
/// makes no sense may be the game's own, so it is left out, with a warning.
std::optional<JsonValue> patrol_of(const Thing& guard, Places path, Properties& properties, const Plans& plans,
                                   const Frame& frame, PropertyLog& log, std::set<std::string>& warnings);

}  // namespace skulk::import
