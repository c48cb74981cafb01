#pragma once

#include "skulk/world/playback.hpp"
#include "wave/crew_states.hpp"
#include "wave/front.hpp"

namespace skulk::solver {

/// All that the future depends on, but for the player's place. Branches with equal histories are merged.
struct History {
  std::vector<CrewStates> crews;  ///< Of the crews that a forked action can reach.
  RuleState state;

  [[nodiscard]] std::size_t hash() const;
  friend bool operator==(const History&, const History&) = default;
};

/// Where a player with one history can be.
struct Branch : Front {
  using Front::Front;
  History history;
  std::vector<Occurrence> bundles;
  std::vector<const Stamp*> stamps;  ///< What its own crews see this tick.
};

}  // namespace skulk::solver
