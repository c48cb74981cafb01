#pragma once

#include "skulk/base/json_writer.hpp"
#include "skulk/level/json_node.hpp"
#include "skulk/play/difficulty.hpp"

namespace skulk::play {

/// Its id is its key.
Difficulty read_difficulty(const JsonNode& field);
/// An object with one member, whose key is the id.
OrderedJson json_difficulty(const Difficulty& difficulty);

}  // namespace skulk::play
