#pragma once

#include "wave/raster_level.hpp"

namespace skulk::solver {

/// The fewest ticks in which a player could get to the goal from each tile and action of an outer raster.
/// They come from a wave that runs back from the goal with no guards, since a walk is as long in either direction.
class GoalDistance {
 public:
  GoalDistance(const RasterLevel& raster, Work& meter);

  [[nodiscard]] Tick from_tile(TileId tile) const { return tiles_[tile]; }
  [[nodiscard]] Tick from(ActionId action) const { return actions_[index(action)]; }

 private:
  std::vector<Tick> tiles_;
  std::vector<Tick> actions_;
};

}  // namespace skulk::solver
