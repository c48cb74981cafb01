#pragma once

#include "tables.hpp"

namespace skulk::bench {

/// The guard's tree against the usual design, and whole squads against the clock.
void add_guards(Tables& tables);

}  // namespace skulk::bench
