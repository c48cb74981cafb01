#pragma once

#include "route_board.hpp"

namespace skulk::solver {

/// Spends a little work on finding a quicker route than the board's, if that one idles for long.
void improve(RouteBoard& board, const SolveOptions& options);
/// A route with as few throws and takedowns as a bounded search finds, and no more of either than the board's best.
Route with_thrift(RouteBoard& board, const SolveOptions& options);

}  // namespace skulk::solver
