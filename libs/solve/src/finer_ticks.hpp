#pragma once

#include "proof/proof_board.hpp"

namespace skulk::solver {

/// Looks for proofs in the same level with each tick cut into `parts`, a power of two.
///
/// A route that no guard ever sees is also unseen at those finer ticks. So this proves things about guards who look
/// continuously, and the more parts there are, the fewer of their glimpses it misses.
std::unique_ptr<Job> make_finer_prover(ProofBoard& board, Tick parts);
/// Whether that can only help the player.
bool can_cut_ticks(const World& world);

}  // namespace skulk::solver
