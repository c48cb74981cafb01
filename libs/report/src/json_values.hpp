#pragma once

#include "skulk/analysis/explain.hpp"
#include "skulk/base/json_writer.hpp"
#include "skulk/report/caveats.hpp"

// The values that the JSON of several commands has in common.
namespace skulk {

inline OrderedJson json_point(Vec2 at, int decimals = 9) {
  return {json_number(at.x, decimals), json_number(at.y, decimals)};
}
inline OrderedJson json_seconds(const Level& level, Tick ticks) { return json_number(level.time_of(ticks).count()); }
/// Its id, or null.
OrderedJson json_guard(const Level& level, std::optional<GuardId> guard);
/// Members for a point of the level's plane: its place within its storey and, if the level names any, that storey.
OrderedJson json_place(const Level& level, Vec2 at, int decimals = 9, const char* key = "at",
                       const char* storey_key = "storey");
/// The keyframes as they are, so a route that Skulk found must have gone through `by_storey`.
OrderedJson json_route(const Route& route);
inline OrderedJson json_route_or_null(const Route& route) { return route.empty() ? nullptr : json_route(route); }
OrderedJson json_explanation(const Level& level, const Explanation& why);
struct Fix;
OrderedJson json_fix(const Fix& fix);
/// The format's version, the `status`, what it holds for, and the reasons to doubt it.
OrderedJson json_heading(const Level& level, Verdict verdict, const Caveats& caveats);

}  // namespace skulk
