#pragma once

#include "gazetteer.hpp"
#include "skulk/analysis/analyze.hpp"

namespace skulk::analysis {

/// Gives each strategy the few rooms, doors and sides of obstacles that tell it from the others.
void tell_ways(const World& world, const Gazetteer& gazetteer, const std::vector<Polygon>& obstacles,
               std::vector<Strategy>& strategies);

}  // namespace skulk::analysis
