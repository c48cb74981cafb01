#pragma once

#include "certify/branch.hpp"
#include "proof/game.hpp"

namespace skulk::solver::certify {

/// An action, as one game has it.
struct Spot {
  Cells area;
  bool is_heard = false;   ///< By a crew of the game.
  bool is_forked = false;  ///< By a followed one.
  bool is_forced = false;  ///< It is an alarm, and the player has no choice.
  FactSet fact = 0;        ///< If a condition names it, and it is not loose from the outset.
  bool is_tracked = false;
  bool is_lure = false;  ///< It is aimed, and a crew of the game can hear it. It counts as neither heard nor forked.
  Cells core{};          ///< Where nobody can be without setting it off, while its condition holds.

  [[nodiscard]] bool has_effects() const { return is_heard || fact != 0; }
};

/// Whether a crew can hear any action that is not aimed.
bool hears_fixed_actions(const World& world, CrewId crew);

/// What a game makes of a level's actions, and of the records of its players. The world must outlive it.
class Terms {
 public:
  Terms(const World& world, const Game& game, const Board& board);

  const Spot& operator[](ActionId id) const { return spots_[index(id)]; }
  /// The followed ones first.
  [[nodiscard]] const std::vector<CrewId>& crews() const { return crews_; }

  [[nodiscard]] Record start() const;
  /// Whether a player with one record can do whatever a player with the other can.
  [[nodiscard]] bool covers(const Record& one, const Record& other) const;
  /// The players who are in an action's area and ready to take it, with the records that they then have.
  [[nodiscard]] Waves takers(const Waves& waves, ActionId id) const;
  /// The record of a player who has just taken an action.
  [[nodiscard]] Record after(Record record, ActionId id) const;

  /// A player in the area may begin the stay that finishes the hold. One who has begun it must still be there.
  void count_hold(Waves& waves, ActionId id, bool counts) const;
  /// Players who do not set an alarm off now are outside it, were inside already, or find it unarmed.
  void cross_rim(Waves& waves, ActionId id, bool may_be_unarmed) const;
  /// Takes out the players who cannot have failed to set an action off.
  void spring(Waves& waves, ActionId id) const;

 private:
  const World& world_;
  const Rules& rules_;
  std::vector<CrewId> crews_;
  std::vector<Spot> spots_;
};

}  // namespace skulk::solver::certify
