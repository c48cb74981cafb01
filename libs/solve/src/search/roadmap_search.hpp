#pragma once

#include <memory>

#include "route_board.hpp"
#include "search/safe_interval_search.hpp"

namespace skulk::solver {

/// Looks for a route on a roadmap of about the given spacing, and decides which targets to visit, and when.
std::unique_ptr<Job> make_roadmap_search(RouteBoard& board, double spacing, SearchStyle style);

}  // namespace skulk::solver
