#include "skulk/solve/solve.hpp"

#include "race.hpp"
#include "scout/scout.hpp"

namespace skulk {

Solution solve(const World& world, const SolveOptions& options) {
  solver::RouteBoard routes(world);
  if (!options.keep_going || options.keep_going({})) scout(routes);
  if (!routes.best().empty() && !options.fastest) return {Verdict::kSolved, routes.best(), {}};
  return race(routes, options, std::numeric_limits<planning::Work>::max()).solution;
}

}  // namespace skulk
