#pragma once

#include "certify/board.hpp"
#include "certify/limits.hpp"
#include "skulk/world/detail/rule_state.hpp"

namespace skulk::solver::certify {

/// One crew of the game.
struct Watch {
  std::optional<CrewState> state;  ///< With none, it is blind.
  bool may_be_forgotten = false;

  friend bool operator<(const Watch& a, const Watch& b) {
    return a.state != b.state ? a.state < b.state : !a.may_be_forgotten && b.may_be_forgotten;
  }
};

/// All that the guards will do, if the player does nothing more. The tick is no part of it.
struct Future {
  std::vector<Watch> watches;
  std::vector<Occurrence> pending{};  ///< Sorted, with ticks counted from now.

  friend bool operator<(const Future& a, const Future& b) {
    return std::tie(a.pending, a.watches) < std::tie(b.pending, b.watches);
  }
  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = kNodeBytes + pending.size() * sizeof(Occurrence);
    for (const Watch& watch : watches) sum += std::max(sizeof(Watch), watch.state ? watch.state->size() : 0);
    return sum;
  }
};

/// What a player has done, and has left.
struct Record {
  FactSet facts = 0;
  std::vector<int> uses_left;  ///< By action.
  /// By action. For a hold: the ticks so far of the stay that will finish it. For an alarm: 1 while in it.
  std::vector<Tick> stay;

  friend bool operator<(const Record& a, const Record& b) {
    // The better of two comes first, and so can cover the other.
    return std::tie(b.facts, b.uses_left, b.stay) < std::tie(a.facts, a.uses_left, a.stay);
  }
};

using Waves = std::map<Record, Wave>;

/// The players who have given the guards one future.
struct Branch {
  Future future;
  Waves waves{};
};

}  // namespace skulk::solver::certify
