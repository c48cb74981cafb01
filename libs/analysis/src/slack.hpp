#pragma once

#include "inquirer.hpp"

namespace skulk::analysis {

// Each adds the routes that it finds to `found`. Shares are whole percentages.
Slack speed_slack(const Inquirer& inquirer, std::vector<Route>& found);
Slack sight_slack(const Inquirer& inquirer, const Route& known, std::vector<Route>& found);

}  // namespace skulk::analysis
