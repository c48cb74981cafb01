#pragma once

#include "skulk/planning/timeline.hpp"

namespace skulk::solver {

/// Makes a legal route look like a person's: no needless uses, long straight legs, and waits in place of dawdling.
/// It never arrives later. `undisturbed` is the future in which nothing fires.
Route polish(const World& world, planning::Timeline& undisturbed, const Route& route);

}  // namespace skulk::solver
