#pragma once

#include "skulk/analysis/analyze.hpp"
#include "skulk/base/json_writer.hpp"

// What `analyze` and `check` both say of dead ends.
namespace skulk {

/// The keyframe at which the player commits.
const Keyframe& point_of_no_return(const DeadEnd& dead_end);
/// What the player does, and what would have won. No line break.
std::string describe_dead_end(const Level& level, const DeadEnd& dead_end);
/// The route into it, as `narrate` gives one.
std::string narrate_dead_end(const Level& level, const DeadEnd& dead_end);
OrderedJson json_dead_end(const Level& level, const DeadEnd& dead_end);

/// The limits of a search that found none.
inline constexpr const char* kDeadEndsNotSought =
    "Other routes and timings, wasted distractions and waiting for a gate to close were not tried.";

}  // namespace skulk
