#pragma once

#include "skulk/level/level.hpp"

namespace skulk {

/// As many full squads as can be, and none of one: 16 guards, at most 5 strong, give 5, 5, 3 and 3.
/// Where both cannot hold, a squad is too strong rather than alone.
std::vector<int> squad_sizes(int guards, int most);

/// Replaces the guards that `level.squads` made with those of `squads`, which take the spawn points in turn.
void muster(Level& level, Squads squads);

}  // namespace skulk
