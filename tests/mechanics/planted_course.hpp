#pragma once

#include "support/random_level.hpp"

namespace skulk::test {

/// Lays a short route through some closets, with keys, switches, alarms, objectives and links on its way. Then it adds
/// conditions, gates, shelters and guards, each of which lets the route by with nothing to spare. The time limit is the
/// route's arrival.
Planted plant_course(std::uint64_t seed, Looking looking, double margin);

}  // namespace skulk::test
