#pragma once

#include "proof/game.hpp"
#include "skulk/planning/work.hpp"
#include "support/random_level.hpp"

namespace skulk::test {

/// How many games were played, and in how many a player arrived before the work ran out.
struct Tally {
  int played = 0;
  int won = 0;
};

/// The value of an environment variable, if it is set.
int count_from(const char* variable, int usual);

/// Each choice of the limits on the player's moves that can matter in a level. The last has them all.
std::vector<solver::Rigour> every_rigour(const World& world);
std::string words_for(const solver::Game& game);

// Each of these fails the test if a prover rules out `arrival`, the last tick of a legal route.

/// Plays every kind of game, with several choices of tracked facts and every rigour, at three resolutions in turn.
void play_every_game(const World& world, Tick arrival, Random& random, Tally& tally);
/// Plays with each tick cut into four, as the provers for `--continuous` do.
void play_at_finer_ticks(const World& world, Tick arrival);
/// Runs all the provers that `solve` would, with no search for a route to stop them.
void run_every_prover(const World& world, Tick arrival);
/// Has the second prover replay one of those games. The time limit must be the arrival.
void replay_some_game(const World& world, Random& random, Tally& tally);

/// A route up to a tick at which it is not in a link. What it uses then may be left for later.
Route opening_of(const Route& route, Random& random);

}  // namespace skulk::test
