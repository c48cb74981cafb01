#pragma once

#include "inquirer.hpp"

// Routes that need a throw. A route *needs* one if it wins, and fails with only that left out.
namespace skulk::analysis {

/// The throws that a winning route needs.
std::vector<Throw> needed_throws(const World& world, const Route& route);
/// The same route with one of its throws left out.
Route without_throw(const Rules& rules, Route route, const Throw& one);

/// The level, or a harder one, and a route of both that needs a throw. The solver has no reason to throw in a level
/// that it can win without.
struct NeedForThrow {
  Level level;
  Route route;
};
std::optional<NeedForThrow> find_need_for_throw(const Inquirer& inquirer, const Route& known, Work work);

/// Solves a level in which one use of a distraction is confined to a shape, and there are at most `others` more. The
/// route has the distraction's own name, and may not make that use. With every other use allowed, a proof shows that no
/// winning route throws it from there.
Solution solve_throwing_from(const Inquirer& inquirer, Level level, DistractionId id, const Polygon& shape, int others,
                             Work work);

}  // namespace skulk::analysis
