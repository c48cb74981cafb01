#pragma once

#include <span>

#include "inquirer.hpp"

namespace skulk::analysis {

/// Looks along the strategies' examples for places where walls, or ground on no winning route, close in on both sides.
/// Throws Abandoned.
std::vector<ChokePoint> find_choke_points(const Inquirer& inquirer, const Maps& maps,
                                          const std::vector<Strategy>& strategies,
                                          std::span<const Route* const> sampled);

}  // namespace skulk::analysis
