#pragma once

#include "proof/game.hpp"

namespace skulk::solver {

/// What follows from a game for each crew and action of a level. The world must outlive it.
struct GameRules {
  struct Watcher {
    CrewId crew{};
    bool is_followed = false;
    bool keeps_a_post = false;
  };
  struct Move {
    /// The places in `watchers` of those that can hear it.
    std::vector<std::size_t> hearers{};
    /// Whether a followed crew is among them.
    bool is_forked = false;
    /// Whether it is forked, and the player has no choice.
    bool is_forced = false;
    /// Whether an action that is taken after it can fire before it.
    bool can_be_overtaken = false;
    /// Whether it is forced, and has more uses than are counted. It may run out at the last of them or at any later
    /// one.
    bool outlasts_count = false;
    /// Its fact, if a condition names it.
    FactSet fact = 0;
    /// Whether that is tracked.
    bool is_tracked = false;
    /// Whether it is tracked, and changes at a later tick too.
    bool is_timed = false;
  };

  GameRules(const World& world, const Game& game);

  const Move& operator[](ActionId id) const { return moves[index(id)]; }

  const World& world;
  Game game;
  std::vector<Watcher> watchers;
  std::vector<Move> moves;  ///< By action.
  RuleState start;          ///< At the outset.
};

}  // namespace skulk::solver
