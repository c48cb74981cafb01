#pragma once

#include "read_facts.hpp"
#include "read_shapes.hpp"

namespace skulk {

/// Reads the routines, guards and cameras into a level that has its distractions, and notes where each was written.
void read_guards(const FieldReader& root, Level& level, Sources& sources, ShapeReader& shapes, FactReader& facts);

/// Reads how a guard walks, turns and sees. A single guard and the pattern of the squads have the same keys for these.
void read_abilities(const FieldReader& object, Guard& guard);

}  // namespace skulk
