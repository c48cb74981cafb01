#pragma once

#include "proof/proof_board.hpp"
#include "route_board.hpp"
#include "scheduler.hpp"

namespace skulk::solver {

/// The spacing of the coarsest roadmap.
double first_spacing(const World& world);

/// Every way of looking for a route, the cheapest first.
Scheduler route_scheduler(RouteBoard& board, bool fastest);
/// The part of it that searches roadmaps, and so starts no tasks.
Scheduler roadmap_scheduler(RouteBoard& board, bool fastest);

/// Every way of looking for a proof, the cheapest first.
Scheduler proof_scheduler(ProofBoard& board, bool fastest);
/// Those of them that take guards to look only at ticks.
Scheduler proof_scheduler_at_ticks(ProofBoard& board, bool fastest = false);
/// Only the inner waves. It has no jobs unless the level `is_fixed`.
Scheduler inner_wave_scheduler(RouteBoard& board, bool fastest);

}  // namespace skulk::solver
