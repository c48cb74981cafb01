#pragma once

#include "job.hpp"

namespace skulk::solver {

/// A game that is no harder for the player than the level is, so that what cannot be done in it cannot be done at all.
/// Crews that it does not list are blind.
struct Game {
  /// These react to every use, at every tick at which it can be made.
  std::vector<CrewId> followed{};
  /// These keep to their undisturbed future, and go blind as soon as the player could have disturbed them.
  std::vector<CrewId> undisturbed{};
  /// If not, once any player of a branch has finished a hold, they all have.
  bool tracks_holds = true;
  /// If not, the player chooses whether and when a forced action fires.
  bool forces = false;
  /// Once the followed crews that keep a post are all back at it, the other disturbed ones go blind.
  bool forgets = false;
  /// These facts are followed exactly. Each of the others is *loose* once any player of a branch could have changed it:
  /// every condition takes it as suits the player.
  FactSet tracked = 0;
  /// These are loose from the outset. Only a timer that is among them is ever loose.
  FactSet presumed = 0;

  friend bool operator==(const Game&, const Game&) = default;
};

/// How a game has helped a player, besides by leaving crews out.
struct Help {
  bool with_guards = false;
  bool with_facts = false;
};

}  // namespace skulk::solver
