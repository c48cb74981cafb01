#pragma once

#include "skulk/import/import.hpp"
#include "skulk/level/read.hpp"

/// Any bytes give an InputError with a fix, or a level whose converted text can be read again.
inline void open_map(std::string_view bytes, const char* name) {
  using namespace skulk;
  // Its length chooses whether the map must speak for itself.
  const ImportOptions told{.solid = {"L=1-3"},
                           .start = {{0, 0}},
                           .goal = {{1, 1}},
                           .as = {"Enemy=guard", "way=patrol", "view=range/16", "set:4-6=fence", "Debug=ignore"}};
  std::string converted;
  try {
    converted = open_level(bytes, name, bytes.size() % 4 == 0 ? told : ImportOptions{}).converted;
  } catch (const InputError& error) {
    if (error.problems().front().fix.empty()) __builtin_trap();
    return;
  }
  parse_level(converted, "converted.json");
}
