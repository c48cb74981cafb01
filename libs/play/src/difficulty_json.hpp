#pragma once

#include "skulk/level/json_field.hpp"
#include "skulk/play/difficulty.hpp"

namespace skulk::play {

/// Its id is its key.
Difficulty read_difficulty(const Field& field);
/// As a member of an object.
std::string to_json(const Difficulty& difficulty);

}  // namespace skulk::play
