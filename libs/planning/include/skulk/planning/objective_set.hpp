#pragma once

#include "skulk/level/level.hpp"

namespace skulk::planning {

/// A set of objectives, one bit each.
using ObjectiveSet = std::uint32_t;
inline ObjectiveSet only(ObjectiveId objective) { return ObjectiveSet{1} << index(objective); }
inline ObjectiveSet all_objectives(const Level& level) {
  return static_cast<ObjectiveSet>((std::uint64_t{1} << level.objectives.size()) - 1);
}

}  // namespace skulk::planning
