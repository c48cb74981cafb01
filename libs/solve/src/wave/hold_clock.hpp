#pragma once

#include "wave/raster_level.hpp"

namespace skulk::solver {

/// For each cell of a hold's area, the most ticks in a row that a player who is there can have spent in
/// its disc. It stops counting at what the hold needs.
class HoldClock {
 public:
  /// Moves on by one tick, at the end of which a player can be in the cells of `plane`.
  void tick(const RasterLevel& raster, ActionId action, const Plane& plane);
  /// Takes every player in `plane` to have held it for long enough.
  void fill(const RasterLevel& raster, ActionId action, const Plane& plane);
  /// Forgets the cells that are not in `plane`.
  void keep_only(const Plane& plane);
  void merge(const HoldClock& other);
  /// The cells whose count is higher than in `other`.
  [[nodiscard]] std::vector<Cell> ahead_of(const HoldClock& other) const;

  /// How many cells it keeps a count for now.
  [[nodiscard]] Work size() const { return std::ssize(ticks_); }
  [[nodiscard]] Tick ticks_at(Cell at) const;
  /// Whether a player anywhere has held it for long enough.
  [[nodiscard]] bool has_run(Tick ticks) const { return longest_ >= ticks; }
  /// Adds to `plane` the cells where one has.
  void add_finished(Tick ticks, Plane& plane) const;

 private:
  template <class Visit>
  void each_cell(Visit visit) const;

  Cell corner_;
  int width_ = 0;
  int height_ = 0;
  std::vector<Tick> ticks_;  // Empty while the wave is elsewhere.
  Tick longest_ = 0;
};

}  // namespace skulk::solver
