#pragma once

#include "skulk/base/problem.hpp"
#include "skulk/geometry/vec2.hpp"

namespace skulk {

/// A point as messages give it, such as `(2.5, 6)`.
std::string show_point(Vec2 point);

}  // namespace skulk
