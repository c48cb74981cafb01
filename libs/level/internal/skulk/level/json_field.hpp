#pragma once

#include "skulk/level/json_node.hpp"

namespace skulk {

/// Another name for `JsonNode`. A field of a level is a `FieldSpec`.
using Field = JsonNode;

}  // namespace skulk
