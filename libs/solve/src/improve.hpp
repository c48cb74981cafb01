#pragma once

#include "route_board.hpp"

namespace skulk::solver {

/// Spends a little work on finding a quicker route than the board's, if that one idles for long.
void improve(RouteBoard& board, const SolveOptions& options);
/// Replaces the board's route, even with a later one, for as long as a bounded search finds one with a takedown or a
/// throw fewer and no more of the other.
void economise(RouteBoard& board, const SolveOptions& options);

}  // namespace skulk::solver
