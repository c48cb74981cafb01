#pragma once

#include "wave/inner_wave.hpp"

namespace skulk::solver {

/// Walks back from the goal through an inner wave that has arrived. The wave kept only checkpoints, so the ticks
/// between two are worked out again, and only near the walk.
class Backtrack {
 public:
  /// `checkpoints` begin with tick 0 and end with the arrival.
  Backtrack(const RasterLevel& raster, Plan plan, std::vector<Snapshot> checkpoints);

  /// Goes back by one checkpoint, and returns the work done.
  Work step();
  [[nodiscard]] bool finished() const { return checkpoints_.empty(); }
  /// Once finished: the route, or nothing if the replay ran out of memory.
  [[nodiscard]] std::optional<Route> route() const;

 private:
  [[nodiscard]] bool step_back(std::span<const Snapshot> frames);
  [[nodiscard]] bool could_be(const Snapshot& frame, Cell at, Tick held) const;
  [[nodiscard]] std::optional<Cell> best_move(std::span<const Snapshot> frames) const;

  const RasterLevel& raster_;
  Plan plan_;
  std::vector<Snapshot> checkpoints_;
  std::vector<Cell> moves_;
  std::vector<Cell> cells_;  // From the arrival back.
  Tick tick_;
  FactSet done_;
  std::size_t holding_ = 0;  // A place in `Rules::required`.
  Tick held_ = 0;            // Ticks that must have been spent in `holding_` by now.
};

}  // namespace skulk::solver
