#pragma once

#include <span>
#include <vector>

#include "skulk/geometry/shapes.hpp"

namespace skulk::solver::certify {

/// Groups of discs, each as sorted places in the list. The discs that hold any one point are all in some group, and
/// those of a group have a point in common, to within a proof's margin. There is always a group, if only an empty one.
std::vector<std::vector<std::size_t>> overlaps_of(std::span<const Disc> discs);

}  // namespace skulk::solver::certify
