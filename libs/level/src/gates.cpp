#include "skulk/level/gates.hpp"

#include "skulk/geometry/overlay.hpp"

namespace skulk {

std::vector<Gate> gates_of(const Level& level) {
  std::vector<Gate> gates;
  for (std::size_t i = 0; i < level.walls.size(); ++i) {
    const Wall& wall = level.walls[i];
    if (wall.blocks == Blocks::kStanding ? !level.has(Ability::kCrouch)
                                         : !wall.condition.is_always() && wall.blocks_movement())
      gates.push_back({Region(outline_of(wall.shape)), wall.condition, false, i});
  }
  for (std::size_t i = 0; i < level.doors.size(); ++i) {
    const Door& door = level.doors[i];
    if (!door.condition.is_always())
      gates.push_back({Region({door.span, {door.span.to, door.span.from}}), door.condition, true, i});
  }
  return gates;
}

std::vector<Gate> crawlways_of(const Level& level) {
  std::vector<Gate> crawlways;
  for (std::size_t i = 0; i < level.walls.size() && level.has(Ability::kCrouch); ++i) {
    const Wall& wall = level.walls[i];
    if (wall.blocks == Blocks::kStanding)
      crawlways.push_back({Region(outline_of(wall.shape)), wall.condition, false, i});
  }
  return crawlways;
}

}  // namespace skulk
