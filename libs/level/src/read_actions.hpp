#pragma once

#include "read_facts.hpp"
#include "read_shapes.hpp"

namespace skulk {

/// Reads the goal, the objectives, all that fires, the timers and the links, and notes where they were written.
void read_actions(const FieldReader& root, Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts);
/// Finds the guards that carry keys, once those have been read too.
void find_carriers(Level& level, const Sources& sources);

}  // namespace skulk
