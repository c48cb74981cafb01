#pragma once

#include "route_board.hpp"

namespace skulk::solver {

/// A first look for a route, which costs microseconds and soon gives up. It runs from corner to corner, waits where it
/// must, and goes to a distraction when a guard who can hear it is in the way.
void scout(RouteBoard& board);

}  // namespace skulk::solver
