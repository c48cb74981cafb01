#pragma once

#include <vector>

#include "json_field.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// Reads the `id` of an item, which must not be among `taken`, and adds it to them.
std::string read_id(const Field& item, Names& taken);

/// Reads `routines` and `guards` into a level that already has its distractions. Returns where each step was written.
std::vector<Field> read_guards(const Field& root, Level& level);

}  // namespace skulk
