#include "skulk/level/terrain.hpp"

#include "skulk/geometry/overlay.hpp"

namespace skulk {
namespace {

std::vector<Shade> shades_of(const Level& level) {
  std::vector<Shade> shades;
  std::vector<Polygon> dark = level.cover;
  if (!dark.empty()) shades.push_back({Region(overlay(nullptr, dark, {})), 0, true});
  std::map<double, std::vector<Polygon>> by_sight;
  for (const Shadow& shadow : level.shadows) by_sight[shadow.sight].push_back(shadow.shape);
  for (const auto& [sight, shapes] : by_sight) {
    dark.insert(dark.end(), shapes.begin(), shapes.end());
    shades.push_back({Region(overlay(nullptr, dark, {})), sight});
  }
  return shades;
}

bool holds(const Region& area, const Segment& walk, double benefit) {
  if (benefit < 0) return area.encloses(walk.from) && area.keeps_clear(walk, -benefit);
  if (walk.from != walk.to) return area.covers(walk.from) && area.covers(walk);
  return area.encloses(walk.from) || !area.keeps_clear(walk.from, std::max(benefit, kOnOutline));
}

}  // namespace

Terrain::Terrain(const Level& level) {
  std::vector<Polygon> solids;
  std::vector<Polygon> curtains;
  solids.reserve(level.walls.size());
  for (const Wall& wall : level.walls) (wall.blocks == Blocks::kSight ? curtains : solids).push_back(wall.shape);
  const TileMap* map = level.map.get();
  walkable_ = Region(overlay(map != nullptr ? &map->walkable : nullptr, level.floor, solids));
  const bool has_water = map != nullptr && map->walkable.filled != map->open_to_sight.filled;
  const auto is_low = [](const Wall& wall) { return wall.blocks == Blocks::kMovement; };
  if (has_water || std::any_of(level.walls.begin(), level.walls.end(), is_low)) {
    std::vector<Polygon> opaque_solids;
    for (const Wall& wall : level.walls) {
      if (wall.blocks == Blocks::kBoth) opaque_solids.push_back(wall.shape);
    }
    open_to_sight_.emplace(overlay(map != nullptr ? &map->open_to_sight : nullptr, level.floor, opaque_solids));
  }
  if (!curtains.empty()) curtains_ = Region(overlay(nullptr, curtains, {}));
  shades_ = shades_of(level);
}

const Shade* Terrain::shade_over(const Segment& walk, double benefit) const {
  const auto found = std::find_if(shades_.begin(), shades_.end(),
                                  [&](const Shade& shade) { return holds(shade.area, walk, benefit); });
  return found == shades_.end() ? nullptr : &*found;
}

}  // namespace skulk
