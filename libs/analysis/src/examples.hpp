#pragma once

#include "inquirer.hpp"
#include "wariness.hpp"

// The route that shows a strategy. The solver widens its tightest place, and then the rest of it is eased.
namespace skulk::analysis {

/// What an example must be one of.
struct Kindred {
  const Strategy& strategy;  ///< Its example is still its quickest route.
  const std::vector<const Route*>& routes;
  const std::vector<Polygon>& obstacles;  ///< Those that tell strategies apart.
  std::function<bool(const Route&)> has;
};

/// `rank` is the strategy's place, from 0. The commoner ones get more work.
Route example_of(const Inquirer& inquirer, const Wariness& wariness, const Kindred& kindred, std::size_t rank);

/// The same for a route that shows a time, and so may arrive no later. It may do other things than `route` does.
Route wary_and_as_quick(const Inquirer& inquirer, const Wariness& wariness, const Route& route);
/// A route that is unseen between ticks, if `known` is not and one is found. Otherwise it is empty.
Route unglimpsed_route(const Inquirer& inquirer, const Wariness& wariness, const Route& known, Tick deadline,
                       Work work);
/// One of some routes that is unseen between ticks. Failing that, what a longer search for one finds or proves.
Solution settle_between_ticks(const Inquirer& inquirer, const Wariness& wariness, std::vector<const Route*> routes);

}  // namespace skulk::analysis
