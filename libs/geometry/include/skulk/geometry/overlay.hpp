#pragma once

#include <optional>
#include <span>
#include <vector>

#include "skulk/geometry/shapes.hpp"
#include "skulk/geometry/tile_mask.hpp"

namespace skulk {

/// The sides of a simple polygon, with the inside on the left.
std::vector<Segment> outline_of(const Polygon& polygon);

/// The outline of `tiles` (may be null) and `added` together, less `removed`, with the inside on the left.
/// Every polygon must be simple.
std::vector<Segment> overlay(const TileMask* tiles, std::span<const Polygon> added, std::span<const Polygon> removed);

/// A point where a polygon of three or more corners crosses or touches itself, if there is one.
std::optional<Vec2> find_self_crossing(const Polygon& polygon);

}  // namespace skulk
