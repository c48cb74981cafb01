#pragma once

#include "route_board.hpp"
#include "skulk/solve/inquiry.hpp"

namespace skulk::solver {

/// Looks for a route and for a proof side by side, for about `budget` of work at most.
Answer race(RouteBoard& routes, const SolveOptions& options, Work budget);

}  // namespace skulk::solver
