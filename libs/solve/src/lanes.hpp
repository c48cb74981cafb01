#pragma once

#include "lane.hpp"
#include "route_board.hpp"
#include "wave/prover.hpp"

namespace skulk::solver {

/// The spacing of the coarsest roadmap.
double first_spacing(const World& world);

/// Every way of looking for a route, the cheapest first.
Lane route_lane(RouteBoard& board, bool fastest);
/// The part of it that searches roadmaps, and so starts no tasks.
Lane roadmap_lane(RouteBoard& board, bool fastest);

/// Every way of looking for a proof, the cheapest first.
Lane proof_lane(ProofBoard& board);
/// Those of them that take guards to look only at ticks.
Lane proof_lane_at_ticks(ProofBoard& board);

}  // namespace skulk::solver
