#pragma once

#include "job.hpp"

namespace skulk::solver {

/// Some of the limits on the player's moves. A game that does not hold the player to one gives way as its comment says.
struct Rigour {
  /// A guard whom any player of a branch could lure or take down goes blind for all of them, and no use is spent.
  bool counts = false;
  /// No guard leaves a body. It needs `counts`.
  bool bodies = false;
  /// With grace, cones see nothing.
  bool meter = false;
  /// The player goes at the fastest pace, and is noticed only as at the slowest.
  bool paces = false;

  [[nodiscard]] bool any() const { return counts || bodies || meter || paces; }
  [[nodiscard]] Rigour without(Rigour other) const {
    return {counts && !other.counts, bodies && !other.bodies, meter && !other.meter, paces && !other.paces};
  }
  friend bool operator==(Rigour, Rigour) = default;
};

/// The limits that could matter against some crews.
Rigour full_rigour(const World& world, std::span<const CrewId> crews);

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
  Rigour rigour{};

  [[nodiscard]] std::vector<CrewId> crews() const {
    std::vector<CrewId> all = followed;
    all.insert(all.end(), undisturbed.begin(), undisturbed.end());
    return all;
  }

  friend bool operator==(const Game&, const Game&) = default;
};

/// A guard that a game took to be out of the way, because an action that is aimed could reach it.
struct LureNote {
  GuardId guard{};
  ActionId action{};
  Vec2 at;
};

/// How a game has helped a player, besides by leaving crews out.
struct Help {
  bool with_guards = false;
  bool with_facts = false;
  Rigour with_moves{};  ///< The limits that it did not hold the player to.
};

}  // namespace skulk::solver
