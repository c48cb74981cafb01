#pragma once

#include <string>

#include "skulk/analysis/explain.hpp"
#include "skulk/world/verify.hpp"

// Answers as JSON, with the keys that `docs/commands.md` lists. Each text ends with a line break.
namespace skulk {

/// The result is also a route file. `explanation` may be null.
std::string solution_json(const Level& level, const Solution& solution, Seconds search_time,
                          const Explanation* explanation);

std::string verdict_json(const Level& level, const Route& route, const std::optional<Violation>& violation);

}  // namespace skulk
