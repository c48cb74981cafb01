#pragma once

#include "proof/game_rules.hpp"
#include "wave/front.hpp"

namespace skulk::solver::proof {

/// Where a player with one state of the rules can be.
struct Sheet {
  RuleState state;
  PackedPlane cells;
  std::vector<HoldClock> clocks;  ///< In the order of `Rules::holds`.
  std::vector<Arrival> arrivals{};

  [[nodiscard]] bool empty() const { return cells.empty() && arrivals.empty(); }
  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum =
        2 * sizeof(Sheet) + cells.bytes() + state.uses_left.size() * sizeof(int) + arrivals.size() * sizeof(Arrival);
    for (const HoldClock& clock : clocks)
      sum += sizeof(HoldClock) + static_cast<std::size_t>(clock.size()) * sizeof(Tick);
    return sum;
  }
};

/// A crew in one branch.
struct Watch {
  std::optional<CrewState> state;  ///< With none, it is blind.
  bool is_disturbed = false;

  friend bool operator==(const Watch&, const Watch&) = default;
};

/// One future of the guards, paused part of the way through a tick, and where the player can be in it.
///
/// In a tick everybody moves, the guards look, holds are counted, the other actions are taken in order, links are
/// taken, and what is due fires. A branch is paused among the actions.
struct Branch {
  Tick tick = 0;
  std::size_t next_action = 0;
  std::vector<Watch> watches;  ///< In the order of `GameRules::watchers`.
  std::vector<Sheet> sheets;   ///< They all have the same firings and lapses to come.
  /// Those of low rank are played first. They have few uses, at ticks that are far apart.
  int rank = 0;
  /// Whether the game has helped the player past a guard on the way here, besides by leaving crews out.
  bool is_relaxed = false;
  /// The facts that are not tracked, and that some player on the way here could have changed.
  FactSet loose = 0;

  [[nodiscard]] std::size_t bytes() const {
    std::size_t sum = sizeof(Branch) + watches.size() * sizeof(Watch);
    for (const Watch& watch : watches)
      sum += watch.state && watch.state->size() > sizeof(Watch) ? watch.state->size() : 0;
    for (const Sheet& sheet : sheets) sum += sheet.bytes();
    return sum;
  }
};

}  // namespace skulk::solver::proof
