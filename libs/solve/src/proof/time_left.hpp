#pragma once

#include "wave/raster_level.hpp"

namespace skulk::solver::proof {

/// The fewest ticks in which a player could win from each tile and action of an outer raster. They come from waves
/// that run back from the goal and the objectives with no guards or gates, since a walk is as long in either
/// direction. They take links backward.
class TimeLeft {
 public:
  TimeLeft(const RasterLevel& raster, Work& meter);

  [[nodiscard]] Tick from_tile(TileId tile, FactSet done) const { return from_place(tile, done); }
  [[nodiscard]] Tick from(ActionId action, FactSet done) const { return from_place(tiles_ + index(action), done); }

 private:
  /// By place: the tiles, and then the actions.
  using Distances = std::vector<Tick>;
  struct Detour {
    FactSet facts = 0;
    Distances ticks;  // Through one objective to the goal.
  };

  [[nodiscard]] Tick from_place(std::size_t place, FactSet done) const;

  std::size_t tiles_;
  Distances to_goal_;
  std::vector<Detour> detours_;
};

}  // namespace skulk::solver::proof
