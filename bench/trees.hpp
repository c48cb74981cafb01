#pragma once

#include "tables.hpp"

namespace skulk::bench {

/// The guard's tree in the usual design, interpreted, and generated.
void add_trees(Tables& tables);

}  // namespace skulk::bench
