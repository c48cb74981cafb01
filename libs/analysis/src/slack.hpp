#pragma once

#include "inquirer.hpp"

namespace skulk::analysis {

// Each adds the routes that it finds to `found`. Shares are whole percentages.
Slack speed_slack(const Inquirer& inquirer, std::vector<Route>& found);
Slack sight_slack(const Inquirer& inquirer, const Route& known, std::vector<Route>& found);

/// Raises either slack as far as one of these routes shows. If the time runs out, it keeps what it has.
void learn_slack(const Inquirer& inquirer, const std::vector<const Route*>& routes, Slack& speed, Slack& sight);

}  // namespace skulk::analysis
