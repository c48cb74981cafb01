#pragma once

#include "proof/game.hpp"
#include "wave/resolution.hpp"

namespace skulk::solver {

/// What a proof used.
struct Certificate {
  Game game;
  Resolution resolution;
  /// Each of the level's ticks was cut into this many.
  Tick tick_parts = 1;
};

}  // namespace skulk::solver
