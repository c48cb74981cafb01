#pragma once

#include "checks.hpp"

namespace skulk {

/// Reads the routines, guards and cameras into a level that has its distractions, and notes where each was written.
void read_guards(Level& level, Sources& sources);

/// The `id` of an item, which must not be among `taken`. It is added to them.
std::string read_id(const Field& item, Names& taken);

}  // namespace skulk
