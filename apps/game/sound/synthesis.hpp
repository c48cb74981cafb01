#pragma once

#include "skulk/play/game.hpp"

namespace noesc {

inline constexpr int kSampleRate = 22'050;
inline constexpr std::size_t kSounds = skulk::index(skulk::play::Happening::Kind::kTakedown) + 1;

struct SoundInfo {
  const char* caption;  ///< Null for those of the player's own making.
  double seconds;
  double carries;  ///< How far the player hears it.
};

const SoundInfo& info_of(skulk::play::Happening::Kind kind);
/// One channel of 16-bit samples.
std::vector<std::int16_t> synthesise(skulk::play::Happening::Kind kind);
/// The hum of the building, which loops.
std::vector<std::int16_t> synthesise_hum();

}  // namespace noesc
