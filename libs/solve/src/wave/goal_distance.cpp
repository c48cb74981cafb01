#include "wave/goal_distance.hpp"

#include "wave/branch.hpp"

namespace skulk::solver {

GoalDistance::GoalDistance(const RasterLevel& raster, Work& meter) {
  const Tick too_far = raster.world.level().last_tick() + 1;
  tiles_.assign(raster.grid.tile_count(), too_far);
  actions_.assign(raster.areas.size(), too_far);
  Branch flood(raster);
  flood.plane.add(raster.floor, raster.goal);
  // What is first reached by the end of a period may have been reached at its first tick.
  for (int periods = 0, least = 0; least < too_far; least = periods++ * raster.period + 1) {
    if (periods > 0) flood.grow(raster, periods - 1);
    flood.plane.occupied().each([&](TileId tile) { tiles_[tile] = std::min(tiles_[tile], least); });
    for (std::size_t i = 0; i < actions_.size(); ++i) {
      if (actions_[i] == too_far && flood.plane.meets(raster.areas[i])) actions_[i] = least;
    }
    if (!flood.plane.restless()) break;
  }
  meter += flood.take_work(raster) + cost::kNewTile * static_cast<Work>(tiles_.size());
}

}  // namespace skulk::solver
