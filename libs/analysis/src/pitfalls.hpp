#pragma once

#include "inquirer.hpp"

// What is usually a mistake, in a level whose designer has not said what is meant.
namespace skulk::analysis {

/// Whether a level's intents ask for no more than a route.
bool expects_only_a_route(const Intent& intent);

/// The shortest way that was found for a player who only walks, and takes no notice of the guards. It need not win. It
/// is empty if there is no such way, or no guard.
Route straight_walk(const Inquirer& inquirer);
/// The first time that a guard notices a player who stays at the start. If that is at once, the verdict says so.
std::optional<Encounter> watch_on_start(const World& world);
/// Whether a route is lost by being no later than a person is.
bool needs_fine_timing(const Level& level, const Lateness& lateness);

}  // namespace skulk::analysis
