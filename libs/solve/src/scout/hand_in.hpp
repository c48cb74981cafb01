#pragma once

#include "route_board.hpp"
#include "skulk/planning/futures.hpp"

namespace skulk::solver {

/// Gives the board a taut route that ends at the goal's centre, and whose uses lead to `future`.
void hand_in(RouteBoard& board, Futures& futures, Route route, FutureId future);

}  // namespace skulk::solver
