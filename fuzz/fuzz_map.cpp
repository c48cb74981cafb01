#include "skulk/geometry/region.hpp"
#include "skulk/level/read.hpp"

/// Any bytes give a map or an InputError, and a map's outline encloses exactly its tiles.
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  using namespace skulk;
  try {
    const TileMask tiles = parse_map({bytes, size}, 1, "floor.map").walkable;
    const auto filled = static_cast<double>(std::count(tiles.filled.begin(), tiles.filled.end(), 1));
    if (Region(tiles.outline()).area() != filled) __builtin_trap();
  } catch (const InputError& error) {
    if (error.problems().front().line < 1) __builtin_trap();
  }
  return 0;
}
