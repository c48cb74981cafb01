#include "skulk/solve/solve.hpp"

#include "improve.hpp"
#include "race.hpp"
#include "scout/scout.hpp"
#include "tuning.hpp"

namespace skulk {

Solution solve(const World& world, const SolveOptions& options) {
  struct Cpu { clock_t t = clock(); ~Cpu() { if (KNOB(cpu, 0)) fprintf(stderr, "CPU %.4f\n", static_cast<double>(clock() - t) * 1e-3); } } cpu;
  solver::RouteBoard routes(world);
  // With no work to spend, a race gives what needs no search.
  if (options.keep_going && !options.keep_going({})) return race(routes, options, 0).solution;
  if (KNOB(scout, 1)) scout(routes);
  if (routes.best().empty() || options.fastest) {
    Solution solution = race(routes, options, std::numeric_limits<planning::Work>::max()).solution;
    if (options.fastest || solution.verdict != Verdict::kSolved) return solution;
  }
  improve(routes, options);
  return {Verdict::kSolved, routes.best(), {}};
}

}  // namespace skulk
