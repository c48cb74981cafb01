#pragma once

#include <span>

#include "skulk/analysis/analyze.hpp"

namespace skulk::analysis {

/// Looks along the strategies' examples for places where walls, or ground on no winning route, close in on both sides.
std::vector<ChokePoint> find_choke_points(const World& world, const Maps& maps, const std::vector<Strategy>& strategies,
                                          std::span<const Route* const> sampled);

}  // namespace skulk::analysis
