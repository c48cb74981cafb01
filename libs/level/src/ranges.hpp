#pragma once

#include "skulk/level/json_field.hpp"
#include "skulk/level/limits.hpp"

/// What each kind of number in a level may be.
namespace skulk::ranges {

inline constexpr Range kTick{1e-4, 1e3};
inline constexpr Range kTimeLimit{0, 1e9};
/// The most outlasts the longest level.
inline constexpr Range kDuration{0, 1e9, true};
static_assert(kDuration.most > kTick.most * limits::kTicks);
inline constexpr Range kLength{0, limits::kCoordinate};
inline constexpr Range kSize{1e-4, 1e3};
inline constexpr Range kSpeed{1e-4, 1e6};
inline constexpr Range kTurnRate{1e-4, 1e12};
inline constexpr Range kAngle{-1e6, 1e6};
inline constexpr Range kFov{0, 360};
inline constexpr Range kShare{0, 1};
inline constexpr Range kUses{0, 1e9, true};

}  // namespace skulk::ranges
