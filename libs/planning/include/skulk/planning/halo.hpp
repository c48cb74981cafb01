#pragma once

#include "skulk/planning/seen_area.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::planning {

/// The places at which a player is within a margin of an area, by a straight line on the floor, as shapes that are easy
/// to draw. They say nothing of places where the player does not fit.
struct Halo {
  /// All that is within `reach` of a convex piece. No wall can come between.
  struct Pad {
    Polygon piece;
    double reach = 0;
  };
  /// From a point, all that is within `reach`; from a segment, all that is straight out to its right by as much.
  /// Either way, the shadows that `walls_by` cast are left out.
  struct Glow {
    Segment source;
    double reach = 0;
  };

  std::vector<Pad> pads;
  std::vector<Glow> glows;
};

/// `area` is from `seen_area`, with the same rounding. With an inset above 0 the halo holds only such places, and all
/// of them in the limit as the sagitta shrinks. Below 0 it holds them all, and a little more behind corners.
Halo halo_of(const std::vector<Polygon>& area, const Mobility& mobility, double margin, const Rounding& rounding,
             Work& meter);

/// The edges of the floor that may come between a glow's source and a player, with the solid on their left.
void walls_by(const Halo::Glow& glow, const Mobility& mobility, std::vector<Segment>& walls);

}  // namespace skulk::planning
