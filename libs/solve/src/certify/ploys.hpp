#pragma once

#include <set>

#include "certify/terms.hpp"

namespace skulk::solver::certify {

/// What a player can do to guards themselves: lure them with an aimed noise, take them down and pick their pockets.
///
/// No game follows a lure or a takedown. A crew that one could have changed is *lost*: it is blind, and may be
/// anywhere.
class Ploys {
 public:
  /// The world, the board and the terms must outlive it.
  Ploys(const World& world, const Game& game, Board& board, const Terms& terms);

  /// Lets the players make any number of lures and takedowns at this tick. Returns the lures that drew a guard off.
  std::set<ActionId> offer(Branch& branch, const Outlook& facts, Tick tick);
  /// Keeps those who are near enough to the guard that carries a key.
  void keep_beside(Waves& takers, const Future& future, const Action::Pocket& pocket);
  /// Whether some player of a branch may be taking the level's quarry down, or has had the chance.
  [[nodiscard]] bool may_fell_quarry(const Branch& branch);

  /// The guards that it needed to find in their places.
  [[nodiscard]] const std::set<GuardId>& marks() const { return marks_; }

 private:
  /// A crew that a lure draws off only if the noise is made in a disc.
  struct Hearer {
    std::size_t watch = 0;
    Disc earshot;
  };
  struct Audience {
    std::vector<std::size_t> from_anywhere;
    std::vector<Hearer> hearers;
  };

  [[nodiscard]] std::optional<std::size_t> watch_of(GuardId guard) const;
  [[nodiscard]] Vec2 place_of(GuardId guard, const CrewState& state) const;
  [[nodiscard]] Audience audience_of(const Future& future, ActionId id) const;
  /// These two add the players who lose one more crew to `done`, with their new records.
  void lure(const Waves& waves, const Future& future, ActionId id, Waves& done);
  void take_down(const Waves& waves, const Future& future, Waves& done);

  const World& world_;
  const Rules& rules_;
  const Game& game_;
  Board& board_;
  const Terms& terms_;
  std::set<GuardId> marks_;
};

}  // namespace skulk::solver::certify
