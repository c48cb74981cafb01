#pragma once

#include "skulk/level/level.hpp"
#include "skulk/level/route.hpp"

// A file gives each storey its own coordinates. A `Level`, and every route that Skulk finds, has them all side by side
// in one plane. These go between the two, and change nothing in a level with no storeys.
namespace skulk {

/// The storey that a point of the plane is on.
StoreyId storey_at(const Level& level, Vec2 point);
/// The same point in its storey's own coordinates.
Vec2 within_storey(const Level& level, Vec2 point);
/// A point as messages give it, such as `(2.5, 6) on "upstairs"`.
std::string show_place(const Level& level, Vec2 point);

/// A route with every keyframe in the plane. The name of a storey that the level lacks is left, for `verify` to refuse.
Route laid_out(const Level& level, Route route);
/// A route as a file holds it, with each keyframe on a named storey.
Route by_storey(const Level& level, Route route);

}  // namespace skulk
