#include "skulk/level/problem.hpp"

#include <fmt/core.h>

namespace skulk {

std::string show_point(Vec2 point) { return fmt::format("({:g}, {:g})", point.x, point.y); }

}  // namespace skulk
