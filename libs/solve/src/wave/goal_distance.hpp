#pragma once

#include "wave/medium.hpp"

namespace skulk::solver {

/// The fewest ticks in which a player could get to the goal from each tile and distraction of an outer medium.
/// They come from a wave that runs back from the goal with no guards, since a walk is as long in either direction.
class GoalDistance {
 public:
  GoalDistance(const Medium& medium, Work& meter);

  [[nodiscard]] Tick from_tile(TileId tile) const { return tiles_[tile]; }
  [[nodiscard]] Tick from(DistractionId distraction) const { return distractions_[index(distraction)]; }

 private:
  std::vector<Tick> tiles_;
  std::vector<Tick> distractions_;
};

}  // namespace skulk::solver
