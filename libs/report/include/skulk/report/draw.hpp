#pragma once

#include <string>

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk {

/// An SVG picture of a level, with the guards and their cones as they are at tick `at`.
/// The route may be empty. If it is not legal, the picture marks where it first breaks a rule.
std::string draw_svg(const World& world, const Route& route, Tick at);

}  // namespace skulk
