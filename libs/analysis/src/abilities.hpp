#pragma once

#include "inquirer.hpp"

// How little of crouching, running, takedowns and throws a level can be won with, and who can be taken down.
namespace skulk::analysis {

/// The takedowns or throws of a route. For crouching and running it is 0 if the route wins without, and otherwise 1.
int uses_of(const World& world, Ability ability, const Route& route);

/// What is known without a search. `known` is any route.
Moves first_findings_of_moves(const World& world, const Route& known);
/// Narrows a finding's bounds.
void test_ability(const Inquirer& inquirer, AbilityFinding& finding);
Solution solve_empty_handed(const Inquirer& inquirer, const Route& known);
void test_takedown(const Inquirer& inquirer, TakedownFinding& finding);
/// Lets each search gain from the winning routes and the proofs of the others. Throws Abandoned.
void learn_from(const Inquirer& inquirer, const std::vector<const Route*>& routes, Moves& moves);

}  // namespace skulk::analysis
