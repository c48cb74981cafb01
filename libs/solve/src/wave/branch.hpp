#pragma once

#include "skulk/world/playback.hpp"
#include "wave/crew_states.hpp"
#include "wave/hold_clock.hpp"

namespace skulk::solver {

/// All that the future depends on, but for the player's place. Branches with equal histories are merged.
struct History {
  std::vector<CrewStates> crews;  ///< Of the crews that a forked action can reach.
  RuleState state;

  [[nodiscard]] std::size_t hash() const;
  friend bool operator==(const History&, const History&) = default;
};

/// Where a player with one history can be.
struct Branch {
  explicit Branch(const RasterLevel& raster);

  /// The most memory that one takes.
  static std::size_t bytes(const RasterLevel& raster);

  /// Lets the player move for one period of the raster.
  void grow(const RasterLevel& raster, int periods_before);
  /// Takes in the places of another branch.
  void absorb(const Branch& other);
  /// Carries on the holds that are under way in `parent` at the places that this branch has.
  void inherit_holds(const Branch& parent);
  void clear();
  /// The work of one tick of it, and all that its planes have done since it was last asked.
  Work take_work(const RasterLevel& raster);

  History history;
  /// Its firings so far, each with the number of its bundle in place of its tick.
  std::vector<Occurrence> bundles;
  Plane plane;
  std::vector<HoldClock> clocks;  ///< In the order of `Rules::required`.
  /// Outer: where the player was `since_anchor` growths ago. At 0 growths it is stale, and the plane stands for it.
  std::optional<Plane> anchor;
  int since_anchor = 0;

  std::vector<const Stamp*> stamps;  ///< What its own crews see this tick.
};

}  // namespace skulk::solver
