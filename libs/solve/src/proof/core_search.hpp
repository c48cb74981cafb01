#pragma once

#include "proof/proof_board.hpp"

namespace skulk::solver {

/// Looks for a *core*: a few crews that no route can pass, even with all the others blind. What is impossible against
/// some guards is impossible against all, and is far less work to prove.
///
/// Each set of crews gets a search for a route, and provers. A route past one set is seen by some other crews, and
/// every core has one of those, so that tells which sets to try next.
std::unique_ptr<Job> make_core_search(ProofBoard& board);

}  // namespace skulk::solver
