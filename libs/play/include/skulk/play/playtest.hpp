#pragma once

#include "skulk/play/game.hpp"

namespace skulk::play {

struct PlaytestOptions {
  int runs = 300;
  std::uint64_t seed = 0;  ///< Run `i` has the seed `seed + i`, for its guards and for its bot.
  int threads = 0;         ///< 0 means one for each core. The result does not depend on it.
};

/// How one bot did. One that is still playing has run out of the level's time.
struct Trial {
  Outcome outcome = Outcome::kPlaying;
  Seconds time{};
  Vec2 at;
  int objectives_left = 0;
  int alerts = 0;
};

/// Lets bots with a person's limits play a level. `docs/noesc.md` says what they know and do.
/// Throws InputError, as for a level with conditions, links, throws or takedowns.
std::vector<Trial> playtest(const Script& script, const Difficulty& difficulty, const PlaytestOptions& options = {});

}  // namespace skulk::play
