#pragma once

#include <string>

#include "skulk/analysis/explain.hpp"
#include "skulk/report/caveats.hpp"
#include "skulk/rrt/rrt.hpp"
#include "skulk/world/verify.hpp"

// Answers as JSON, with the keys that `docs/commands.md` lists. Each text ends with a line break.
namespace skulk {

/// The result is also a route file. `explanation` may be null.
std::string solution_json(const Level& level, const Solution& solution, Seconds search_time,
                          const Explanation* explanation, const Caveats& caveats = {});
std::string rrt_json(const Level& level, const RrtResult& result, Seconds search_time, const Caveats& caveats = {});
/// `read_routes` reads it.
std::string samples_json(const Level& level, Verdict verdict, const std::vector<Route>& routes, Seconds search_time,
                         const Caveats& caveats = {});

std::string verdict_json(const Level& level, const Route& route, const std::optional<Violation>& violation,
                         double margin = 0);
/// For many routes, of which `checked` were looked at. A violation is in the last of those.
std::string verdict_json(const Level& level, std::size_t checked, const std::optional<Violation>& violation,
                         double margin = 0);

}  // namespace skulk
