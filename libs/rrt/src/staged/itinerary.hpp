#pragma once

#include "staged/rehearsal.hpp"
#include "trial.hpp"

namespace skulk::rrt {

/// The keys, switches, objectives and links for one attempt, in turn, and then the goal. It would win with no guards
/// about, and is empty if none such is found. `number` counts attempts from 1; later ones do more that is not needed,
/// which may be what gets the player past a guard.
std::vector<Leg> choose_itinerary(Trial& trial, int number, std::span<const Setback> setbacks);

}  // namespace skulk::rrt
