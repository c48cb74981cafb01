#pragma once

#include "proof/game.hpp"

namespace skulk::solver {

/// What follows from a game for each crew and action of a level. The world must outlive it.
struct GameRules {
  struct Watcher {
    CrewId crew{};
    bool is_followed = false;
    bool keeps_a_post = false;
    std::vector<std::size_t> victims{};  ///< Those of its members that can be taken down.
  };
  /// An action that is aimed. No game follows it, so its `Move` has no hearers.
  struct Lure {
    struct Hearer {
      std::size_t watcher = 0;
      /// The noise must be made this near to the guard: to where it will be at the firing or, if it is followed and so
      /// that is not known, to where it is at the use.
      double earshot = 0;
    };

    ActionId action{};
    std::vector<Hearer> hearers{};
    std::vector<std::size_t> from_anywhere{};  ///< The watchers that may react wherever it is aimed.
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

  /// The place in `watchers` of a guard's crew, unless that is left out.
  [[nodiscard]] std::optional<std::size_t> watcher_of(GuardId guard) const;
  const Move& operator[](ActionId id) const { return moves[index(id)]; }

  const World& world;
  Game game;
  std::vector<Watcher> watchers;
  std::vector<Move> moves;  ///< By action.
  std::vector<Lure> lures;
  std::vector<Pace> paces;  ///< Those that it tells apart, slowest first.
  RuleState start;          ///< At the outset.
};

}  // namespace skulk::solver
