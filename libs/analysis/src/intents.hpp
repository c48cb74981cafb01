#pragma once

#include "skulk/analysis/check.hpp"
#include "time_keeper.hpp"

namespace skulk::analysis {

/// The last tick that is no later than a time, and the last that is earlier, which may be -1.
Tick last_tick_by(const Level& level, Seconds time);
Tick last_tick_before(const Level& level, Seconds time);

/// As `check_intent`, but no search does more than `most` work, so it ends alike on every machine.
std::vector<Outcome> check_intent_within(const World& world, const AnalysisOptions& options, Work most);

}  // namespace skulk::analysis
