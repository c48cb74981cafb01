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
/// One longer search for a route that allows as much lateness as a person needs. It gives the better of that and
/// `known`.
Lateness look_for_reaction_time(const Inquirer& inquirer, const Lateness& known);
/// The route of a player who is too late at the tightest moment. It is empty if there is none.
Route too_late(const Level& level, const Lateness& lateness);

}  // namespace skulk::analysis
