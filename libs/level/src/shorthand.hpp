#pragma once

#include "read_shapes.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// A loop of steps that a few keys stand for, each with the node that it comes from. They are not linked yet.
using Loop = std::vector<std::pair<Step, JsonNode>>;

/// A `patrol` that is a list of points, or an object that holds one. `offset` is that of the guard's storey.
Loop patrol_loop(const JsonNode& patrol, ShapeReader& shapes, Vec2 offset);
/// The turns of a camera that faces `middle` at the start. There are none if it does not sweep.
Loop sweep_loop(const FieldReader& camera, Degrees middle);

}  // namespace skulk
