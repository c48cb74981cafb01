#pragma once

#include "read_shapes.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// Reads a level's `expect`. Its distractions must have been read.
Intent read_intent(const FieldReader& expect, const Level& level, ShapeReader& shapes);

}  // namespace skulk
