#pragma once

#include <span>

#include "inquirer.hpp"

namespace skulk::analysis {

/// All the maps but the choke points. There is a spread for each of `plans`; with none, the level has no route.
/// If the time runs out there are spreads for only the first few, or for none.
Maps chart(const Inquirer& inquirer, const std::vector<const Route*>& plans, std::span<const Route* const> sampled);

}  // namespace skulk::analysis
