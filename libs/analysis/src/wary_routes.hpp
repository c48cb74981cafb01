#pragma once

#include "inquirer.hpp"
#include "wariness.hpp"

// The solver's routes shave every cone. These are the same routes as a person would play them.
namespace skulk::analysis {

/// A winning route that does what `route` does, in the same places and order, and arrives by `deadline`. It waits and
/// steps aside so as to keep out of the guards' sight by as much as it can. If none is found, it is `route` itself.
Route wary_route(const Inquirer& inquirer, const Wariness& wariness, const Route& route, Tick deadline,
                 double effort = 1);

}  // namespace skulk::analysis
