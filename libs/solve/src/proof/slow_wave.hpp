#pragma once

#include "wave/raster_level.hpp"

namespace skulk::solver::proof {

/// Where a player of one sheet can be who has kept to a slow pace since some recent tick, or since last going faster.
///
/// Such a pace may be far less than a cell a tick. So this grows once in several ticks, by its own clock, and cells
/// that join it grow once at the outset, for the part of a cell that their player may have crossed already. It begins
/// again from the sheet at the end of each *window*, when it is also pulled back to a circle, as the sheet is by its
/// tether.
class SlowWave {
 public:
  /// The time since the window began. All sheets of a branch share one for each pace.
  struct Window {
    double cells_per_tick = 0;
    Tick ticks = 0;

    /// No player at that pace has gone further.
    [[nodiscard]] int cells(Tick later = 0) const {
      return static_cast<int>(std::ceil((ticks + later) * cells_per_tick));
    }
  };

  /// The raster must outlive it.
  explicit SlowWave(const RasterLevel& raster) : raster_(&raster), reach_(raster.grid), origins_(raster.grid) {}

  void begin_window(const Plane& sheet);
  /// Grows for the tick that the window has just been moved on to.
  void grow(const Window& window);
  /// Adds players who were not at that pace until now. It spoils their plane.
  void admit(Plane& players, const Window& window);
  void absorb(const SlowWave& other);
  /// Takes out of a sheet the cells that this does not have.
  void hold_back(Plane& sheet) const { sheet.keep_only(reach_); }
  void end_window(Plane& sheet, const Window& window) const;
  void clear();
  Work take_work() { return reach_.take_work() + origins_.take_work(); }

 private:
  const RasterLevel* raster_;
  Plane reach_;
  Plane origins_;  // Where each player was when the window began, or when it joined.
};

}  // namespace skulk::solver::proof
