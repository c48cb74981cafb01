#pragma once

#include "skulk/level/terrain.hpp"

namespace skulk {

/// How the player gets to a tick from the one before, from the quietest up. One who can crouch is never merely still.
enum class Gait : std::uint8_t { kCrouching, kStill, kWalking, kRunning };

inline Stance stance_of(Gait gait) { return gait == Gait::kCrouching ? Stance::kCrouching : Stance::kStanding; }

/// A gait, and the furthest that it goes in one tick.
struct Pace {
  Gait gait = Gait::kWalking;
  double stride = 0;
};

}  // namespace skulk
