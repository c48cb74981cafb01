#pragma once

#include <memory>

#include "route_board.hpp"

namespace skulk::solver {

/// The inner waves know none of the player's moves, and a tight level may need none. This runs them on the level
/// without its moves, for a player with one speed, and hands in what they find.
std::unique_ptr<Job> make_plain_search(RouteBoard& board, double speed, bool fastest);

}  // namespace skulk::solver
