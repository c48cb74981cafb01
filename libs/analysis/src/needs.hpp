#pragma once

#include "inquirer.hpp"

// What a level would be like without one of its distractions, keys, switches, links or guards.
namespace skulk::analysis {

/// Whether a guard hears it, or a condition names it.
bool has_effect(const World& world, DistractionId id);
/// What is known of each distraction without a search: whether it is unheard.
std::vector<DistractionFinding> first_findings(const World& world);
/// Settles whether a distraction is needed, and finds a route without it. `known` is any route.
void test_need(const Inquirer& inquirer, DistractionId id, const Route& known, DistractionFinding& finding);
/// The same for a link.
DistractionFinding test_need(const Inquirer& inquirer, LinkId id, const Route& known);
/// Tells an optional distraction from a useless one, by all the routes that are known. Throws Abandoned.
void test_use(const Inquirer& inquirer, DistractionId id, const std::vector<const Route*>& routes, Allowance& allowance,
              DistractionFinding& finding);

/// `quickest` is given the best route that it comes upon which wins with the guard there. Throws Abandoned.
GuardFinding test_guard(const Inquirer& inquirer, GuardId id, Route& quickest);
/// If one guard alone stops a route, that guard matters. The route may be empty.
void learn_who_stops(const Inquirer& inquirer, const Route& route, std::vector<GuardFinding>& findings);
/// A guard who would see a winning route by looking between ticks is not one that never matters.
void learn_who_glimpses(const World& world, const Route& route, std::vector<GuardFinding>& findings);

/// A route with no use or takedown that it wins without. Throws Abandoned.
Route without_needless_uses(const World& world, Route route, Allowance& allowance);
/// The same for each route. Those that there is no time for are dropped.
void drop_needless_uses(const World& world, std::vector<Route>& routes, Allowance& allowance);

/// Gives a finding the fastest of these routes that wins in the level `without` its distraction or link, if that beats
/// its own. Throws Abandoned.
void learn_way_round(const World& without, const std::vector<const Route*>& routes, Allowance& allowance,
                     DistractionFinding& finding);

}  // namespace skulk::analysis
