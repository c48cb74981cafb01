#pragma once

#include "inquirer.hpp"

// When a distraction, a key or a switch can first be used.
namespace skulk::analysis {

/// Routes that first use it at times all through the level.
std::vector<Route> time_uses(const Inquirer& inquirer, DistractionId id, DistractionFinding& finding);

struct TimedUse {
  Tick tick = 0;
  const Route* route = nullptr;
};

/// The first use of each route that has one. Throws Abandoned.
std::vector<TimedUse> first_uses(const World& world, DistractionId id, const std::vector<const Route*>& routes,
                                 Allowance& allowance);
/// Joins uses into windows. Where a gap is left, it tries to fill it by putting one of the routes off.
void find_windows(const Inquirer& inquirer, DistractionId id, const std::vector<TimedUse>& uses,
                  DistractionFinding& finding);

}  // namespace skulk::analysis
