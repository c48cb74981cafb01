#pragma once

#include "route_board.hpp"

namespace skulk::solver {

/// Spends a little work on finding a quicker route than the board's, if that one idles for long.
void improve(RouteBoard& board, const SolveOptions& options);

}  // namespace skulk::solver
