#include "wave/goal_distance.hpp"

#include "wave/branch.hpp"

namespace skulk::solver {

GoalDistance::GoalDistance(const Medium& medium, Work& meter) {
  const Tick too_far = medium.world.level().last_tick() + 1;
  tiles_.assign(medium.grid.tile_count(), too_far);
  distractions_.assign(medium.distractions.size(), too_far);
  Branch flood(medium);
  flood.plane.add(medium.floor, medium.goal);
  // What is first reached by the end of a period may have been reached at its first tick.
  for (int periods = 0, least = 0; least < too_far; least = periods++ * medium.period + 1) {
    if (periods > 0) flood.grow(medium, periods - 1);
    flood.plane.occupied().each([&](TileId tile) { tiles_[tile] = std::min(tiles_[tile], least); });
    for (std::size_t i = 0; i < distractions_.size(); ++i) {
      if (distractions_[i] == too_far && flood.plane.meets(medium.distractions[i])) distractions_[i] = least;
    }
    if (!flood.plane.restless()) break;
  }
  meter += flood.work;
}

}  // namespace skulk::solver
