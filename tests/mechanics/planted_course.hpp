#pragma once

#include "support/random_level.hpp"

namespace skulk::test {

/// Lays a short route through some closets, with keys, switches, alarms, objectives and links on its way. Then it adds
/// conditions, gates, shelters and guards, each of which lets the route by with nothing to spare. The time limit is the
/// route's arrival. With `has_moves` the player changes pace, throws, takes guards down and picks pockets too.
Planted plant_course(std::uint64_t seed, Looking looking, double margin, bool has_moves);

}  // namespace skulk::test
