#pragma once

#include <string>
#include <vector>

#include "skulk/level/level.hpp"

namespace skulk {

/// A sentence for each edit to keys, switches, timers, links, storeys, conditions, shaped areas, doors that lock or
/// shut, and the player's moves with all that bears on them. Places are compared within their storeys.
std::vector<std::string> edits_between(const Level& before, const Level& after);

}  // namespace skulk
