#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "skulk/geometry/vec2.hpp"
#include "skulk/level/facts.hpp"
#include "skulk/level/units.hpp"

// Not part of the API. It is installed only because a game holds one.
namespace skulk {

/// A place in the list of a level's actions.
enum class ActionId : std::uint32_t {};

/// An action at a tick. Sorted, occurrences are in the order in which they act.
struct Occurrence {
  Tick tick = 0;
  ActionId action{};

  friend auto operator<=>(const Occurrence&, const Occurrence&) = default;
};

/// All that the rules remember of what the player has done. With the guards' state and the player's place, it settles
/// the future.
struct RuleState {
  FactSet facts = 0;  ///< With all that has been done so far, some of which conditions see only from the next tick.
  std::vector<int> uses_left{};       ///< By action.
  std::vector<ActionId> inside{};     ///< Sorted: the areas that must be left before they can be entered again.
  std::vector<Occurrence> pending{};  ///< Sorted: actions that have been taken, each at the tick at which it will fire.
  std::vector<Occurrence> lapses{};   ///< Sorted: switches that are on for a time, each at its first tick off.
  FactSet in_force = 0;               ///< Those of the facts that conditions name, as they were when this tick began.

  // Only a proof keeps the rest, and only in a game that asks for it.
  Tick meter = 0;
  int takedowns = 0;
  int throws = 0;
  std::uint64_t blinded = 0;  ///< A bit for each of the game's crews that the player has drawn off or taken down.
  std::vector<Vec2> bodies{};

  [[nodiscard]] std::size_t hash() const;
  friend bool operator==(const RuleState&, const RuleState&) = default;
};

}  // namespace skulk
