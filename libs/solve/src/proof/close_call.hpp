#pragma once

#include <span>

#include "proof/proof_board.hpp"

namespace skulk::solver {

/// Tries to prove that no route keeps each of some margins in turn, on top of the world's own. They fall, and must
/// outlive it.
std::unique_ptr<Job> make_close_call_prover(ProofBoard& board, std::span<const double> margins);

}  // namespace skulk::solver
