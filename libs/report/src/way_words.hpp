#pragma once

#include "finding_list.hpp"

// What an analysis says of the ways through a level, and of its floor.
namespace skulk {

void write_strategies(const Level& level, const Analysis& analysis, FindingList& list);
void write_places(const Level& level, const Analysis& analysis, FindingList& list);

}  // namespace skulk
