#pragma once

#include "inquirer.hpp"

// What a level would be like without one of its distractions or guards.
namespace skulk::analysis {

/// Settles whether a distraction is needed or unheard, and finds a route without it. `known` is any route.
void test_need(const Inquirer& inquirer, DistractionId id, const Route& known, DistractionFinding& finding);
/// Routes that first use a distraction at times all through the level.
std::vector<Route> time_uses(const Inquirer& inquirer, DistractionId id, DistractionFinding& finding);
/// Tells an optional distraction from a useless one, by all the routes that are known.
void test_use(const Inquirer& inquirer, DistractionId id, const std::vector<const Route*>& routes,
              DistractionFinding& finding);

GuardFinding test_guard(const Inquirer& inquirer, GuardId id);

/// The route with as few of its uses as it can do without.
Route without_needless_uses(const World& world, Route route);

}  // namespace skulk::analysis
