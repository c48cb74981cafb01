#pragma once

#include "skulk/world/playback.hpp"

namespace skulk {

/// The lines along which guards walk.
struct Trails {
  std::vector<Polygon> patrols;    ///< If nothing fires, up to the time limit.
  std::vector<Polygon> reactions;  ///< Where the firings send them instead.
};

/// Whether a guard who is at the ends of `step` at two ticks in a row is in a link for any of that time.
bool is_step_in_link(const Level& level, const Terrain& terrain, const Segment& step);

/// Reactions are followed up to `last`. A stretch within `detail` metres of one that is already there is left out,
/// so that a patrol is not drawn again for each round.
Trails trace_guards(const World& world, std::span<const Firing> firings, Tick last, double detail);

}  // namespace skulk
