#pragma once

#include <optional>

#include "skulk/ai/bayes.hpp"
#include "skulk/level/tactics.hpp"

namespace skulk::ai {

/// By kind, the loudest sound that a guard hears, from 0 to 1.
using Loudnesses = std::array<double, kSoundKinds>;

/// Chooses the kind of sound to go to.
class SoundSelector {
 public:
  /// The priority list: an alarm, else a prop, else a footstep.
  SoundSelector() = default;
  /// The likeliest state of the variable `search`. Throws InputError, in the name of `file`, if the network lacks a
  /// variable or a state that `sound_tables()` has.
  explicit SoundSelector(const Network& network, const std::string& file = "");

  /// Nothing if the guard is to carry on.
  [[nodiscard]] std::optional<SoundKind> choose(const Loudnesses& heard) const;
  /// The chance of carrying on, and then of going to each kind. A sound of loudness v is soft evidence: v for `high`
  /// and 1 - v for `low`.
  [[nodiscard]] std::array<double, kSoundKinds + 1> odds(const Loudnesses& heard) const;

 private:
  std::vector<double> joint_;  // Of the three sounds and `search`, so that a choice needs no inference.
};

/// The text of Skulk's own network, `data/sounds.json`.
std::string_view sound_tables();

}  // namespace skulk::ai
