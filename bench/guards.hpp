#pragma once

#include "tables.hpp"

namespace skulk::bench {

/// Whole squads, and a whole game, against the clock.
void add_guards(Tables& tables);

}  // namespace skulk::bench
