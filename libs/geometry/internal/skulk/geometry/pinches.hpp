#pragma once

#include "skulk/geometry/region.hpp"

// A pinch is a point where a line has solid on both hands, as where two wall tiles touch at their corners.
namespace skulk {

/// Which side of a region's outline is solid.
enum class Solid { kOutside, kInside };

/// A vertex within `gap` of a segment, but not of its ends, at which there is solid on both sides of the segment.
std::optional<Vec2> find_pinch(const Region& region, Solid solid, const Segment& segment, double gap);

/// Whether a place is itself a point where two solids touch, and so is on both sides of them.
bool is_pinch(const Region& region, Vec2 place);

/// A place where two edges run side by side less than `width` apart, round a sliver of solid or of open floor.
std::optional<Vec2> find_hairline(const Region& region, double width);

/// As `Region::corners`, but solids that touch count as one, so that no corner leads between them.
std::vector<Corner> corners_past_pinches(const Region& region);

}  // namespace skulk
