#pragma once

#include "inquirer.hpp"

namespace skulk::analysis {

/// For each pair of objectives and of needed keys and switches, whether they can be done either way round.
/// `routes` are legal, and there must be one. With no mechanisms in the level, it finds nothing.
std::vector<Precedence> find_orders(const Inquirer& inquirer, const std::vector<DistractionFinding>& needs,
                                    const std::vector<const Route*>& routes);

}  // namespace skulk::analysis
