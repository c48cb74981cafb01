#pragma once

#include "properties.hpp"
#include "readings.hpp"

// Games have low walls, crouch animations and running speeds for their own purposes. So a player has a move only if a
// flag says so, and the names of what a move meets count only in a map whose player has one.
namespace skulk::import {

struct Moves {
  bool are_used = false;  ///< The player can crouch, run or take guards down.
  std::vector<std::string> warnings{};
};

/// The player's properties, such as `run` and `run_speed`.
std::vector<std::string> properties_of_moves();

/// Lets `readings` take the roles that the map has a use for. The vocabulary is a copy, since looking is not to count
/// as a use of its names.
Moves admit_moves(const Drawing& drawing, Vocabulary vocabulary, Readings& readings);

/// Gives a level's player its `crouch`, `run` and `takedown`.
void describe_moves(Properties& properties, JsonValue& player, std::set<std::string>& warnings);

}  // namespace skulk::import
