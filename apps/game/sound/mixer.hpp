#pragma once

#include <AL/al.h>
#include <AL/alc.h>

#include "skulk/level/pose.hpp"
#include "sound/synthesis.hpp"

namespace noesc {

/// Positional sound through OpenAL. With no device it warns once, and is silent.
class Mixer {
 public:
  Mixer();
  Mixer(const Mixer&) = delete;
  Mixer& operator=(const Mixer&) = delete;
  ~Mixer();

  void listen_from(const skulk::Pose& ear, double volume);
  void play(const skulk::play::Happening& happening, double gain);

 private:
  ALCdevice* device_ = nullptr;
  ALCcontext* context_ = nullptr;
  std::array<ALuint, kSounds + 1> buffers_{};  // The last of each is the hum's.
  std::array<ALuint, 33> sources_{};
  std::size_t next_ = 0;
};

}  // namespace noesc
