#pragma once

#include "finding_list.hpp"
#include "skulk/base/json_writer.hpp"

// What an analysis says of the player's moves.
namespace skulk {

inline constexpr const char* kMovesTopic = "Moves";

void write_moves(const Level& level, const Analysis& analysis, FindingList& list);
OrderedJson json_moves(const Level& level, const Moves& moves);
std::vector<Finding> changes_in_moves(const Level& before, const Moves& was, const Level& after, const Moves& is);
/// A sentence on the moves that the maps' waves leave untried. It is empty if there are none.
std::string limits_of_maps(const Level& level, Verdict verdict);

}  // namespace skulk
