#pragma once

#include "snags.hpp"

namespace skulk::analysis {

/// Changes to the player's moves, each of which alone gives an impossible level a route. `guards` are enough to stop
/// the player, and are none if no guard is to blame.
std::vector<Hindrance> find_hindrances(const Level& level, const std::vector<GuardId>& guards, const Ask& ask);

}  // namespace skulk::analysis
