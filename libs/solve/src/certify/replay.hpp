#pragma once

#include "certify/board.hpp"
#include "proof/game.hpp"

namespace skulk::solver::certify {

enum class Finding {
  kNobodyWins,
  kSomebodyMayWin,
  kTooLarge,
  kStopped,
};

struct Replayed {
  Finding finding = Finding::kNobodyWins;
  Tick tick = 0;  ///< At which it ended.
  ProofSummary summary{};
};

/// Plays every way in which a game can go on a board, up to the time limit.
Replayed replay(const World& world, const Game& game, Board& board, const std::function<bool()>& keep_going);

}  // namespace skulk::solver::certify
