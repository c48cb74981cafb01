#pragma once

#include "inquirer.hpp"
#include "skulk/analysis/fix.hpp"

namespace skulk::fixing {

/// An intent, as a level that must have a route or must have none.
struct Demand {
  bool wants_route = true;
  /// Makes that level from the inquirer's, which may be any draft.
  std::function<World(const analysis::Inquirer&)> variant;
  Leeway leeway{};  ///< Which that route must leave.
};

/// All the intents that are such a question. The first is `solvable`.
std::vector<Demand> demands_of(const Level& level, const Leeway& leeway);

}  // namespace skulk::fixing
