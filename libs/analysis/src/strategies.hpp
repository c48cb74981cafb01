#pragma once

#include "gazetteer.hpp"
#include "inquirer.hpp"
#include "wariness.hpp"

namespace skulk::analysis {

/// The parts of the walls that a player can go round and that are worth telling apart, largest first.
std::vector<Polygon> obstacles_of(const World& world);

/// Groups routes that have no needless uses. The first `sampled` of them count toward the shares. `quickest` is given
/// the best route of each strategy. With no `wariness`, those are the examples too. `unglimpsed` is null, or is one of
/// the routes and is unseen between ticks. It is made an example if no other is.
std::vector<Strategy> group_routes(const Inquirer& inquirer, const std::vector<const Route*>& routes,
                                   std::size_t sampled, const Gazetteer& gazetteer, const Wariness* wariness,
                                   const Route* unglimpsed, std::vector<Route>& quickest);
/// Lets more such routes improve the best times of the strategies that they follow.
void learn_arrivals(const World& world, const Gazetteer& gazetteer, const std::vector<Route>& routes,
                    std::vector<Strategy>& strategies);
/// Into how many strategies some routes fall, in a level that expects a number of them.
std::size_t count_strategies(const World& world, const std::vector<const Route*>& routes);

}  // namespace skulk::analysis
