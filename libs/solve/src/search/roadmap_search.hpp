#pragma once

#include <memory>

#include "route_board.hpp"

namespace skulk::solver {

/// Looks for a route on a roadmap of about the given spacing, and decides which targets to visit, and when.
/// `greed` is as in `SafeIntervalSearch`.
std::unique_ptr<Job> make_roadmap_search(RouteBoard& board, double spacing, int greed);

}  // namespace skulk::solver
