#pragma once

#include "proof/certificate.hpp"

namespace skulk::solver {

/// The verdict that a level is impossible, after a second prover has replayed the proof. `docs/certify.md` says how.
/// It is not certified if `keep_going` stops that prover, it needs too much memory, or the rules have an opening.
/// Throws std::logic_error if the two disagree.
Solution certified_impossible(const World& world, const std::optional<Certificate>& certificate,
                              const std::function<bool(const Progress&)>& keep_going);

}  // namespace skulk::solver
