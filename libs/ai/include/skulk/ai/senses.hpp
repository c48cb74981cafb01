#pragma once

#include "skulk/level/sight.hpp"

namespace skulk::ai {

struct Sound {
  SoundKind kind = SoundKind::kProp;
  Vec2 at;
  double volume = 1;  ///< From 0 to 1, at the source. It falls evenly to 0 at the end of its range.
  double range = 10;
  double through_walls = 1;  ///< The share of its range that is left with a wall in the way.
};

inline Sound sound_of(const Noise& noise) {
  return {noise.kind, noise.earshot.centre, noise.volume, noise.earshot.radius};
}

/// How loud a sound is at an ear whose `hearing` multiplies its range. It is 0 if it is not heard.
double loudness(const Terrain& terrain, const Sound& sound, Vec2 ear, double hearing = 1);

/// How plainly a guard sees a point, from 0 to 1. It is above 0 exactly when `sees` holds, and greater the nearer and
/// the better lit the point is.
double plainness(const Terrain& terrain, const Eyes& eyes, const Pose& pose, Vec2 point);

enum class Mood : std::uint32_t { kCalm, kSuspicious, kSearching, kAlert };

std::string_view name_of(Mood mood);

/// A meter that what a guard sees fills, and time drains.
struct Suspicion {
  float meter = 0;   ///< From 0 to 1.
  float unseen = 0;  ///< Seconds since it last rose, while it is above 0.
  Mood mood = Mood::kCalm;

  /// `seen` is a plainness, which may be scaled.
  void update(double seen, Seconds step);
};

}  // namespace skulk::ai
