#pragma once

#include "skulk/analysis/fix.hpp"
#include "skulk/report/caveats.hpp"

// What `find_fixes` found, in words and as JSON. Each text ends with a line break.
namespace skulk {

/// What is wrong with the level as it is, or that nothing is.
std::string describe_faults(const FixSearch& search);
/// `number` counts from 1.
std::string describe(const Fix& fix, std::size_t number);
/// In one line, for the end of a verdict.
std::string describe_as_hint(const Fix& fix);
/// Why there is no fix.
std::string describe_lack(const FixSearch& search, const std::vector<std::string>& kept);

/// `found_after` has a time for each fix.
std::string fixes_json(const Level& level, const FixSearch& search, const std::vector<Seconds>& found_after,
                       Seconds search_time, const Caveats& caveats = {});
/// As the other `solution_json`, with the edit that would mend an impossible level.
std::string solution_json(const Level& level, const Solution& solution, Seconds search_time,
                          const Explanation* explanation, const Caveats& caveats, const Fix* fix);

}  // namespace skulk
