#pragma once

#include <string>

#include "skulk/analysis/explain.hpp"
#include "skulk/report/caveats.hpp"
#include "skulk/world/verify.hpp"

// Answers in plain words, for a terminal. Each text ends with a line break.
namespace skulk {

/// A legal route as one line for each thing that the player does.
std::string narrate(const Level& level, const Route& route);
std::string narrate(const Level& level, const Route& route, const std::string& ending);
/// When some legal routes arrive, and what they use and take. There must be at least one.
std::string summarise(const Level& level, const std::vector<Route>& routes);
std::string describe(const Level& level, const Explanation& explanation);
std::string describe(const Level& level, const Violation& violation);

/// A moment or a stretch of game time, such as "4.25 s". No line break.
std::string show_time(const Level& level, Tick ticks);
/// What a verdict holds for, if that is not simply the level: things that are taken away, guards who look between
/// ticks, a margin, and the seed of guards who run trees. Otherwise it is empty.
std::string proviso(const Level& level, Looking looking = Looking::kAtTicks, double margin = 0);
std::string proviso(const Level& level, const Caveats& caveats);
/// What else is known: a close call, what may have kept a level undecided, or that a proof was confirmed. It may be
/// empty. No line break.
std::string assurance(const Level& level, const Solution& solution);

}  // namespace skulk
