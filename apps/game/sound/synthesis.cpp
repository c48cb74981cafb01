#include "sound/synthesis.hpp"

#include "skulk/base/scramble.hpp"

namespace noesc {
namespace {

using Kind = skulk::play::Happening::Kind;

double wave(double cycles) { return std::sin(2 * std::numbers::pi * cycles); }
double buzz(double cycles) { return std::clamp(3 * wave(cycles), -1.0, 1.0); }
double fade(double time, double rate) { return time < 0 ? 0 : std::exp(-rate * time); }

double notes(double time, double each, std::initializer_list<double> pitches) {
  return wave(time * pitches.begin()[static_cast<std::size_t>(time / each) % pitches.size()]) *
         fade(std::fmod(time, each), 2.5 / each);
}

/// `hiss` is white noise, and `rumble` the same with its top cut off.
double sample(Kind kind, double t, double hiss, double rumble) {
  switch (kind) {
    case Kind::kStep:
      return (0.9 * rumble + 0.2 * wave(75 * t)) * fade(t, 35);
    case Kind::kGuardStep:
      return (0.6 * wave(62 * t) + rumble) * fade(t, 24) + 0.1 * wave(900 * t + 1500 * t * t) * fade(t, 18);
    case Kind::kSmash:
      return 0.6 * hiss * fade(t, 13) + 0.15 * (wave(3100 * t) * fade(t, 9) + wave(4700 * t) * fade(t - 0.08, 11) +
                                                wave(5900 * t) * fade(t - 0.19, 14));
    case Kind::kClatter:
      return (1.4 * rumble + 0.3 * wave(140 * t) + 0.15 * wave(610 * t)) *
             (fade(t, 18) + 0.6 * fade(t - 0.17, 20) + 0.3 * fade(t - 0.3, 24));
    case Kind::kMusic:
      return 0.4 * notes(t, 0.25, {440, 523, 659, 523, 392, 494, 587, 494}) +
             0.4 * wave(55 * t) * fade(std::fmod(t, 0.5), 9);
    case Kind::kMachine:
      return (0.2 * buzz(110 * t) + rumble * (1 + wave(9 * t)) / 2 + 0.2 * notes(t, 0.4, {880, 660})) * fade(t, 1);
    case Kind::kAlarm:
      return 0.35 * buzz(760 * t + 18 * wave(2 * t));
    case Kind::kDoor:
      return 0.7 * rumble * fade(t, 14) + 0.15 * hiss * fade(t - 0.1, 70);
    case Kind::kPickUp:
      return 0.25 * wave(1500 * t) * fade(t, 50);
    case Kind::kWonder:
      return 0.25 * buzz(260 * t + 330 * t * t) * fade(t, 3);
    case Kind::kShout:
      return 0.45 * buzz(t * (t < 0.18 ? 520 : 390)) * wave(45 * t) * fade(t, 1.5);
    case Kind::kSwing:
      return (0.25 * hiss * buzz(60 * t) + 0.2 * wave(300 * t + 1400 * t * t)) * std::min(3 * t, 1.0);
    case Kind::kHurt:
      return (0.5 * buzz(95 * t) + 0.5 * hiss * buzz(50 * t)) * fade(t, 7);
    case Kind::kCloak:
      return 0.3 * wave(900 * t - 380 * t * t) * (1 + wave(14 * t)) / 2;
    case Kind::kHacked:
      return 0.35 * notes(t, 0.14, {523, 659, 784, 1047});
    case Kind::kFenced:
      return (0.4 * buzz(70 * t) + rumble) * fade(t, 4);
    case Kind::kLoudStep:
      return (0.4 * hiss + 0.3 * wave(420 * t)) * fade(t, 45) + 0.5 * rumble * fade(t, 14);
    case Kind::kLanding:
      return (0.35 * hiss + 0.3 * wave(1900 * t)) * (fade(t, 50) + 0.6 * fade(t - 0.16, 60) + 0.3 * fade(t - 0.27, 70));
    case Kind::kWhistle:
      return 0.3 * wave(1300 * t + 700 * t * t) + 0.03 * hiss;
    case Kind::kTakedown:
      return 0.3 * wave(420 * t - 260 * t * t) * fade(t, 4) + (rumble + 0.3 * wave(60 * t)) * fade(t - 0.4, 14);
  }
  return 0;
}

template <class Sample>
std::vector<std::int16_t> record(double seconds, Sample sample_at) {
  std::vector<std::int16_t> samples(static_cast<std::size_t>(seconds * kSampleRate));
  double rumble = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double hiss = static_cast<double>(skulk::scrambled(i + 1) >> 11) * 0x1p-52 - 1;
    rumble += 0.08 * (hiss - rumble);
    samples[i] = static_cast<std::int16_t>(
        32'000 * std::clamp(sample_at(static_cast<double>(i) / kSampleRate, hiss, 2 * rumble), -1.0, 1.0));
  }
  return samples;
}

}  // namespace

const SoundInfo& info_of(Kind kind) {
  static constexpr std::array<SoundInfo, kSounds> kInfos{{
      {nullptr, 0.15, 5},
      {"Heavy footsteps", 0.25, 9},
      {"Glass breaks", 0.6, 30},
      {"A chair crashes", 0.6, 30},
      {"The speaker plays", 2, 30},
      {"A machine starts up", 2, 30},
      {"An alarm", 2.5, 60},
      {"A door", 0.3, 9},
      {nullptr, 0.1, 8},
      {"Android: \"What was that?\"", 0.45, 14},
      {"Android: \"Intruder!\"", 0.7, 30},
      {"A stun stick charges", 0.4, 8},
      {nullptr, 0.45, 5},
      {nullptr, 1, 5},
      {nullptr, 0.56, 5},
      {"A fence slams shut", 0.8, 5},
      {"Your steps ring out", 0.25, 5},
      {"Something lands", 0.4, 30},
      {nullptr, 0.5, 30},
      {nullptr, 0.75, 5},
  }};
  return kInfos[skulk::index(kind)];
}

std::vector<std::int16_t> synthesise(Kind kind) {
  const double seconds = info_of(kind).seconds;
  // A sound that began or ended at full swing would click.
  return record(seconds, [&](double t, double hiss, double rumble) {
    return sample(kind, t, hiss, rumble) * std::min({1.0, 500 * t, 40 * (seconds - t)});
  });
}

std::vector<std::int16_t> synthesise_hum() {
  return record(4, [](double t, double /*hiss*/, double rumble) {
    return 0.04 * wave(50 * t) + 0.02 * wave(100.25 * t) + 0.03 * rumble;
  });
}

}  // namespace noesc
