#include "skulk/level/terrain.hpp"

#include "skulk/geometry/overlay.hpp"

namespace skulk {

Terrain::Terrain(const Level& level) {
  std::vector<Polygon> solids;
  std::vector<Polygon> opaque_solids;
  std::vector<Polygon> curtains;
  for (const Wall& wall : level.walls) {
    (wall.blocks == Blocks::kSight ? curtains : solids).push_back(wall.shape);
    if (wall.blocks == Blocks::kBoth) opaque_solids.push_back(wall.shape);
  }
  const TileMap* map = level.map.get();
  walkable_ = Region(overlay(map != nullptr ? &map->walkable : nullptr, level.floor, solids));
  const bool has_water = map != nullptr && map->walkable.filled != map->open_to_sight.filled;
  if (has_water || solids.size() != opaque_solids.size()) {
    open_to_sight_.emplace(overlay(map != nullptr ? &map->open_to_sight : nullptr, level.floor, opaque_solids));
  }
  curtains_ = Region(overlay(nullptr, curtains, {}));
}

}  // namespace skulk
