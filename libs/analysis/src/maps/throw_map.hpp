#pragma once

#include "throws.hpp"

// From where a throw works. The solver finds a few routes that need one. Waves then move the thrower of each to every
// other place from which the same aim can be hit at the same tick, and each route that they give is verified.
namespace skulk::analysis {

/// As in `Maps`. `routes` win, and have no needless use. If the time runs out it has what was found, or nothing.
std::vector<std::optional<Throw>> map_throws(const Inquirer& inquirer, std::optional<NeedForThrow> need,
                                             const std::vector<const Route*>& routes);

/// A route that needs a throw from within a shape, or a proof that no winning route does.
Solution find_throw_from(const Inquirer& inquirer, const Polygon& shape, const Route& known, Work work);

}  // namespace skulk::analysis
