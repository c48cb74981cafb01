#pragma once

#include "checks.hpp"
#include "skulk/level/terrain.hpp"

namespace skulk {

/// Warnings of things in a sound level that are seldom what was meant, and can change its verdict.
std::vector<std::string> doubts_about(const Level& level, const Terrain& terrain, const Sources& sources);

}  // namespace skulk
