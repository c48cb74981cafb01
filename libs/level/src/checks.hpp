#pragma once

#include <vector>

#include "skulk/level/json_node.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// Where the parts of a level were written, so that a check can point at them.
struct Sources {
  JsonNode root;
  std::vector<JsonNode> distractions;
  std::vector<JsonNode> steps;  ///< For a step that a shorthand made, what it was made from.
  std::vector<JsonNode> guards;
};

/// One mistake often causes many, and a screenful is enough to go on.
inline constexpr std::size_t kMostProblems = 10;

/// Finds loops of steps that take no time.
std::vector<Problem> check_loops(const Level& level, const Sources& sources);
struct PlaceFindings {
  std::vector<Problem> problems;
  std::vector<std::string> warnings;
};

/// Finds things that are in a wall, and waypoints that a guard cannot walk to.
PlaceFindings check_places(const Level& level, const Sources& sources);

}  // namespace skulk
