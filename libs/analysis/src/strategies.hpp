#pragma once

#include "inquirer.hpp"

namespace skulk::analysis {

/// The parts of the walls that a player can go round and that are worth telling apart, largest first.
std::vector<Polygon> obstacles_of(const World& world);

/// Groups routes that have no needless uses. The first `sampled` of them count toward the shares.
std::vector<Strategy> group_routes(const Inquirer& inquirer, const std::vector<const Route*>& routes,
                                   std::size_t sampled);
/// How many groups that would give.
std::size_t count_strategies(const World& world, const std::vector<const Route*>& routes);

}  // namespace skulk::analysis
