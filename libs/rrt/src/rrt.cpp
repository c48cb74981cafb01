#include "skulk/rrt/rrt.hpp"

#include "trial.hpp"

namespace skulk {

RrtResult run_rrt(const World& world, const RrtOptions& options) {
  rrt::require_suited(options.planner, world);
  const rrt::Site site(world, rrt::needs_mesh(options.planner));
  rrt::Trial trial(site, options, {options.seed, 0});
  Route route = trial.run();
  return {std::move(route), trial.tally.effort};
}

}  // namespace skulk
