#pragma once

#include "ground.hpp"
#include "skulk/geometry/region.hpp"

namespace skulk::import {

/// How far it is from a point, along a unit vector, to the next edge of a region, if it is no more than `most`.
std::optional<double> distance_to_edge(const Region& region, Vec2 from, Vec2 way, double most);

/// Moves each of a level's cameras that is in a wall to the surface that it looks out of, and returns a note for each.
/// `labels` has their names in the editor, by their keys. Throws InputError if the rest of the level is wrong.
std::vector<std::string> mount_cameras(JsonValue& level, const std::map<std::string, std::string>& labels,
                                       const Frame& frame);

}  // namespace skulk::import
