#pragma once

#include "inquirer.hpp"

namespace skulk::analysis {

/// The most lateness that is ever tried.
Tick most_lateness(const Level& level);
/// Searches for routes that leave more and more room for being late.
std::vector<Route> forgiving_routes(const Inquirer& inquirer, Tick most);
/// The route that allows most lateness, up to `most`. There must be one. If the time runs out, it gives the most that
/// was shown by then, and no tightest moment.
Lateness most_forgiving(const Inquirer& inquirer, const std::vector<const Route*>& routes, Tick most);

}  // namespace skulk::analysis
