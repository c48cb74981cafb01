#pragma once

#include <optional>
#include <span>
#include <vector>

#include "skulk/geometry/shapes.hpp"

namespace skulk {

/// The outline of `added` less `removed`, for a few plain shapes, in a small part of the time that GEOS takes.
/// It gives nothing if there are many sides, or if any two nearly meet without cleanly crossing or exactly touching.
std::optional<std::vector<Segment>> quick_overlay(std::span<const Polygon> added, std::span<const Polygon> removed);

}  // namespace skulk
