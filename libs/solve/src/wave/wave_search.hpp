#pragma once

#include <memory>

#include "route_board.hpp"
#include "wave/raster_level.hpp"

namespace skulk::solver {

/// Looks for a route with inner waves: one for each plan of uses, the likeliest plans first.
std::unique_ptr<Job> make_wave_search(RouteBoard& board, Resolution resolution);

}  // namespace skulk::solver
