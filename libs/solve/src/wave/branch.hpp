#pragma once

#include "skulk/world/playback.hpp"
#include "wave/crew_states.hpp"
#include "wave/hold_clock.hpp"

namespace skulk::solver {

inline constexpr int kEndlessUses = -1;
/// The cost of one piece of bookkeeping on one branch.
inline constexpr Work kBranchWork = 60;

/// All that the future depends on, but for the player's place. Branches with equal histories are merged.
struct History {
  std::vector<CrewStates> crews;  ///< Of the crews that a forked distraction can reach.
  std::vector<Firing> pending;    ///< Sorted.
  std::vector<int> uses_left;     ///< Of the forked distractions.
  ObjectiveSet done = 0;
  std::vector<DistractionId> inside{};  ///< The forked alarms that the player is in and that can still fire. Sorted.

  [[nodiscard]] std::size_t hash() const;
  [[nodiscard]] std::size_t hash_without_crews(std::span<const Firing> extra) const;
  friend bool operator==(const History&, const History&) = default;
};

/// Where a player with one history can be.
struct Branch {
  explicit Branch(const Medium& medium);

  /// The most memory that one takes.
  static std::size_t bytes(const Medium& medium);

  /// Lets the player move for one period of the medium.
  void grow(const Medium& medium, int periods_before);
  /// Takes in the places of another branch.
  void absorb(const Branch& other);
  /// Carries on the holds that are under way in `parent` at the places that this branch has.
  void inherit_holds(const Branch& parent);
  void clear();

  History history;
  /// Its firings so far, each with the number of its bundle in place of its tick.
  std::vector<Firing> bundles;
  Plane plane;
  std::vector<HoldClock> clocks;  ///< By objective.
  /// Outer: where the player was `since_anchor` growths ago. At 0 growths it is stale, and the plane stands for it.
  std::optional<Plane> anchor;
  int since_anchor = 0;

  std::vector<const Stamp*> stamps;  ///< What its own crews see this tick.
  Work work = 0;                     ///< Not yet reported.
};

}  // namespace skulk::solver
