#pragma once

#include <memory>

#include "route_board.hpp"

namespace skulk::solver {

/// Looks for a route on a roadmap of about the given spacing, and decides which targets to visit, and when.
/// `greed` is as in `SafeIntervalSearch`. Unless it `uses_grace`, the player is never seen at all.
std::unique_ptr<Job> make_roadmap_search(RouteBoard& board, double spacing, int greed, bool uses_grace = false);

}  // namespace skulk::solver
