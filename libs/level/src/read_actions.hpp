#pragma once

#include "read_facts.hpp"
#include "read_shapes.hpp"

namespace skulk {

/// Reads the goal, the objectives, all that fires, the timers and the links, and notes where they were written.
void read_actions(const FieldReader& root, Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts);

}  // namespace skulk
