#pragma once

#include <cstddef>

#include "skulk/base/files.hpp"

/// What a level or route may hold. `docs/level-format.md` lists the same figures.
namespace skulk::limits {

inline constexpr std::size_t kNesting = 32;
inline constexpr std::size_t kJsonValues = 2'500'000;
inline constexpr std::size_t kVertices = 200'000;
inline constexpr std::size_t kGuards = 2'000;
inline constexpr std::size_t kSteps = 100'000;
/// The steps that each guard can come to, added up over the guards.
inline constexpr std::size_t kGuardSteps = 500'000;
/// Alarms, keys and switches count too.
inline constexpr std::size_t kDistractions = 256;
inline constexpr std::size_t kObjectives = 32;
/// Keys, switches, timers and objectives together.
inline constexpr std::size_t kFacts = 64;
inline constexpr std::size_t kLinks = 256;
inline constexpr std::size_t kStoreys = 32;
/// Different values of `sight` among the shadows, and of `heard` among the loud floors.
inline constexpr std::size_t kShades = 16;
inline constexpr std::size_t kForbiddenAreas = 256;
inline constexpr std::size_t kRooms = 4'096;
inline constexpr std::size_t kDoors = 4'096;
inline constexpr std::size_t kTraps = 256;
inline constexpr int kSeed = 2'000'000'000;
inline constexpr int kTicks = 500'000;
inline constexpr int kMapSide = 4'096;
inline constexpr double kFloorSide = 10'000;
inline constexpr double kCoordinate = 100'000;
/// The widest margin that a route can be asked to keep, in metres.
inline constexpr double kMargin = 100;
/// Shorter loops would be walked thousands of times in each tick.
inline constexpr double kShortestLoopInTicks = 1e-3;

}  // namespace skulk::limits
