#include "skulk/solve/solve.hpp"

#include "improve.hpp"
#include "race.hpp"
#include "scout/scout.hpp"

namespace skulk {

Solution solve(const World& world, const SolveOptions& options) {
  solver::RouteBoard routes(world);
  // With no work to spend, a race gives what needs no search.
  if (options.keep_going && !options.keep_going({})) return race(routes, options, 0).solution;
  scout(routes);
  if (routes.best().empty() || options.fastest) {
    Solution solution = race(routes, options, std::numeric_limits<planning::Work>::max()).solution;
    if (options.fastest || solution.verdict != Verdict::kSolved) return solution;
  }
  if (world.rules().has_moves()) economise(routes, options);
  improve(routes, options);
  return {Verdict::kSolved, routes.best(), {}};
}

}  // namespace skulk
