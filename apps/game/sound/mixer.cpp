#include "sound/mixer.hpp"

#include "settings.hpp"

namespace noesc {

Mixer::Mixer()
    : device_(alcOpenDevice(nullptr)), context_(device_ != nullptr ? alcCreateContext(device_, nullptr) : nullptr) {
  if (context_ == nullptr) {
    warn("there is no audio device, so the game is silent; captions still work");
    return;
  }
  alcMakeContextCurrent(context_);
  alDistanceModel(AL_NONE);
  alGenBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
  alGenSources(static_cast<ALsizei>(sources_.size()), sources_.data());
  for (std::size_t i = 0; i < buffers_.size(); ++i) {
    const std::vector<std::int16_t> samples =
        i < kSounds ? synthesise(static_cast<skulk::play::Happening::Kind>(i)) : synthesise_hum();
    alBufferData(buffers_[i], AL_FORMAT_MONO16, samples.data(), static_cast<ALsizei>(2 * samples.size()), kSampleRate);
  }
  alSourcei(sources_.back(), AL_BUFFER, static_cast<ALint>(buffers_.back()));
  alSourcei(sources_.back(), AL_LOOPING, AL_TRUE);
  alSourcei(sources_.back(), AL_SOURCE_RELATIVE, AL_TRUE);
  alSourcePlay(sources_.back());
}

Mixer::~Mixer() {
  if (context_ != nullptr) {
    alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
    alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(context_);
  }
  if (device_ != nullptr) alcCloseDevice(device_);
}

void Mixer::listen_from(const skulk::Pose& ear, double volume) {
  if (context_ == nullptr) return;
  const skulk::Vec2 ahead = direction(ear.facing);
  const std::array<float, 6> axes{static_cast<float>(ahead.x), static_cast<float>(ahead.y), 0, 0, 0, 1};
  alListener3f(AL_POSITION, static_cast<float>(ear.at.x), static_cast<float>(ear.at.y), 0.5F);
  alListenerfv(AL_ORIENTATION, axes.data());
  alListenerf(AL_GAIN, static_cast<float>(volume));
}

void Mixer::play(const skulk::play::Happening& happening, double gain) {
  if (context_ == nullptr) return;
  const ALuint source = sources_[next_++ % (sources_.size() - 1)];
  alSourceStop(source);
  alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_[skulk::index(happening.kind)]));
  alSource3f(source, AL_POSITION, static_cast<float>(happening.at.x), static_cast<float>(happening.at.y), 0);
  alSourcef(source, AL_GAIN, static_cast<float>(gain));
  alSourcef(source, AL_PITCH, 0.96F + 0.02F * static_cast<float>(next_ % 5));
  alSourcePlay(source);
}

}  // namespace noesc
