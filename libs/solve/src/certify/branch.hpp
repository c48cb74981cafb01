#pragma once

#include <set>

#include "certify/board.hpp"
#include "certify/limits.hpp"
#include "skulk/world/rules.hpp"

namespace skulk::solver::certify {

/// One crew of the game.
struct Watch {
  std::optional<CrewState> state;  ///< With none, it is blind.
  bool may_be_forgotten = false;

  friend bool operator<(const Watch& a, const Watch& b) {
    return a.state != b.state ? a.state < b.state : !a.may_be_forgotten && b.may_be_forgotten;
  }
};

/// All that the guards and the facts will do, if the player does nothing more. Timers and the tick are no part of it.
struct Future {
  std::vector<Watch> watches;
  std::vector<Occurrence> pending{};  ///< Sorted, with ticks counted from now.
  RuleState tracked{};                ///< It holds only the tracked facts and their lapses, counted likewise.
  FactSet loose = 0;                  ///< The other facts, if some player could have changed them.

  [[nodiscard]] auto parts() const {
    return std::tie(loose, tracked.facts, tracked.in_force, tracked.lapses, pending, watches);
  }
  friend bool operator<(const Future& a, const Future& b) { return a.parts() < b.parts(); }
  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = kNodeBytes + (pending.size() + tracked.lapses.size()) * sizeof(Occurrence);
    for (const Watch& watch : watches) sum += std::max(sizeof(Watch), watch.state ? watch.state->size() : 0);
    return sum;
  }
};

/// What a player has done, and has left.
struct Record {
  FactSet done = 0;            ///< The objectives.
  std::vector<int> uses_left;  ///< By action.
  /// By action. For a hold: the ticks so far of the stay that will finish it. For an alarm: 1 while in it.
  std::vector<Tick> stay;
  /// Until it comes out. Meanwhile its cell is that of the link's far end.
  Tick ticks_in_link = 0;
  int takedowns_left = kEndlessUses;
  int throws_left = kEndlessUses;
  /// By watch, in a level with moves: whether it has lured that crew away or taken one of it down.
  std::vector<bool> lost{};
  Tick meter = 0;
  std::set<std::pair<double, double>> bodies{};

  [[nodiscard]] bool is_in_link() const { return ticks_in_link > 0; }
  [[nodiscard]] bool has_lost(std::size_t watch) const { return !lost.empty() && lost[watch]; }
  friend bool operator<(const Record& a, const Record& b) {
    // The better of two comes first, and so can cover the other.
    return std::tie(b.done, b.uses_left, b.stay, b.ticks_in_link, b.takedowns_left, b.throws_left, b.lost, a.meter,
                    a.bodies) < std::tie(a.done, a.uses_left, a.stay, a.ticks_in_link, a.takedowns_left, a.throws_left,
                                         a.lost, b.meter, b.bodies);
  }
};

/// Whether one set of lost crews takes in another.
inline bool has_all(const std::vector<bool>& lost, const std::vector<bool>& others) {
  return std::ranges::equal(lost, others, std::greater_equal<>());
}

using Waves = std::map<Record, Wave>;

inline void drop_empty(Waves& waves) {
  std::erase_if(waves, [](const auto& entry) { return entry.second.cells.empty(); });
}

/// The players who have given the guards one future.
struct Branch {
  Future future;
  Waves waves{};
};

}  // namespace skulk::solver::certify
