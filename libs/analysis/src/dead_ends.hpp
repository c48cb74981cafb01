#pragma once

#include "inquirer.hpp"

namespace skulk::analysis {

/// Looks for dead ends in a level that has a route, with `work` for each question. It finds at most one for each key,
/// switch, objective and way through a link.
DeadEnds find_dead_ends(const Inquirer& inquirer, Work work);

}  // namespace skulk::analysis
