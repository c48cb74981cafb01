#pragma once

#include "skulk/play/game.hpp"

namespace skulk::play {

/// All that it takes to play a game again. It holds the level and the difficulty themselves, so later edits to those do
/// not change it.
struct Replay {
  Script script;
  Difficulty difficulty;
  std::uint64_t seed = 0;
  std::vector<Input> inputs;
  std::uint64_t hash = 0;  ///< Of the game after the last input.
};

/// `inputs` are those that `game` has been given.
Replay replay_of(const Game& game, std::vector<Input> inputs);
std::string to_json(const Replay& replay);
/// Throws InputError.
Replay parse_replay(std::string_view bytes, const std::filesystem::path& file);

}  // namespace skulk::play
