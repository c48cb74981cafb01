#include "skulk/level/terrain.hpp"

#include <utility>

#include "skulk/geometry/overlay.hpp"
#include "skulk/level/outlook.hpp"

namespace skulk {
namespace {

bool may_be_there(const Condition& condition, const Outlook* outlook) {
  return outlook != nullptr ? outlook->may_hold(condition) : condition.is_always();
}

void add_both_sides(const Segment& line, std::vector<Segment>& edges) {
  edges.insert(edges.end(), {line, Segment{line.to, line.from}});
}

bool has_fixed_walls(const Level& level, std::initializer_list<Blocks> kinds) {
  return std::ranges::any_of(level.walls, [&](const Wall& wall) {
    return wall.condition.is_always() && std::ranges::find(kinds, wall.blocks) != kinds.end();
  });
}

/// The floor, less some kinds of wall if they have no condition. Water is among the fences.
std::shared_ptr<const Region> ground_of(const Level& level, std::initializer_list<Blocks> kinds) {
  const auto is_solid = [&](Blocks blocks) { return std::ranges::find(kinds, blocks) != kinds.end(); };
  const bool for_sight = !is_solid(Blocks::kMovement);
  std::vector<Polygon> solids;
  solids.reserve(level.walls.size());
  for (const Wall& wall : level.walls) {
    if (is_solid(wall.blocks) && wall.condition.is_always()) solids.push_back(wall.shape);
  }
  const TileMap* map = level.map.get();
  const TileMask* tiles = map == nullptr ? nullptr : for_sight ? &map->open_to_sight : &map->walkable;
  return std::make_shared<Region>(overlay(tiles, level.floor, solids));
}

bool has_low_ground(const Level& level) {
  return (level.map && level.map->walkable.filled != level.map->open_to_sight.filled) ||
         has_fixed_walls(level, {Blocks::kMovement, Blocks::kLow, Blocks::kStanding});
}

/// The outlines are not merged, since a wall that only may be there must not bury the edge of one that is.
std::shared_ptr<const Region> with_barriers(const Level& level, const Region& walkable, const Outlook& outlook) {
  std::vector<Segment> edges = walkable.outline();
  for (const Wall& wall : level.walls) {
    const bool is_barrier = wall.blocks_movement() && wall.blocks != Blocks::kStanding;
    if (wall.condition.is_always() || !is_barrier || !outlook.may_hold(wall.condition)) continue;
    for (const Segment& edge : outline_of(wall.shape)) edges.push_back({edge.to, edge.from});
  }
  for (const Door& door : level.doors) {
    if (outlook.may_fail(door.condition)) add_both_sides(door.span, edges);
  }
  return std::make_shared<Region>(std::move(edges));
}

std::vector<Shade> shades_of(const Level& level, const Outlook* outlook, Stance stance) {
  std::vector<Shade> shades;
  std::vector<Polygon> dark;
  for (std::size_t i = 0; i < level.cover.size(); ++i) {
    if (may_be_there(level.cover_condition(i), outlook)) dark.push_back(level.cover[i]);
  }
  for (const LowCover& cover : level.low_cover) {
    if (stance == Stance::kCrouching && may_be_there(cover.condition, outlook)) dark.push_back(cover.shape);
  }
  if (!dark.empty()) shades.push_back({Region(overlay(nullptr, dark, {})), 0, true});
  std::map<double, std::vector<Polygon>> by_sight;
  for (const Shadow& shadow : level.shadows) {
    if (may_be_there(shadow.condition, outlook)) by_sight[shadow.sight].push_back(shadow.shape);
  }
  for (const auto& [sight, shapes] : by_sight) {
    dark.insert(dark.end(), shapes.begin(), shapes.end());
    shades.push_back({Region(overlay(nullptr, dark, {})), sight});
  }
  return shades;
}

std::vector<LoudGround> loud_ground_of(const Level& level) {
  std::map<double, std::vector<Polygon>, std::greater<>> by_range;
  for (const LoudFloor& floor : level.loud) by_range[floor.heard].push_back(floor.shape);
  std::vector<LoudGround> ground;
  std::vector<Polygon> louder;
  for (const auto& [heard, shapes] : by_range) {
    louder.insert(louder.end(), shapes.begin(), shapes.end());
    if (heard > 0) ground.push_back({Region(overlay(nullptr, louder, {})), heard});
  }
  return ground;
}

bool holds(const Region& area, const Segment& walk, double benefit) {
  if (benefit < 0) return area.encloses(walk.from) && area.keeps_clear(walk, -benefit);
  if (walk.from != walk.to) return area.covers(walk.from) && area.covers(walk);
  return area.encloses(walk.from) || !area.keeps_clear(walk.from, std::max(benefit, kOnOutline));
}

}  // namespace

Terrain::Terrain(const Level& level)
    : walkable_(ground_of(level, {Blocks::kBoth, Blocks::kMovement, Blocks::kLow, Blocks::kStanding})),
      crawlable_(has_fixed_walls(level, {Blocks::kStanding})
                     ? ground_of(level, {Blocks::kBoth, Blocks::kMovement, Blocks::kLow})
                     : walkable_),
      open_to_sight_(has_low_ground(level) ? ground_of(level, {Blocks::kBoth}) : walkable_),
      open_to_low_sight_(has_fixed_walls(level, {Blocks::kLow}) ? ground_of(level, {Blocks::kBoth, Blocks::kLow})
                                                                : open_to_sight_),
      loud_ground_(loud_ground_of(level)) {
  add_what_hides(level, nullptr, Stance::kStanding);
}

Terrain::Terrain(const Level& level, const Terrain& fixed, const Outlook& outlook, bool barriers, Stance stance)
    : walkable_(fixed.walkable_),
      crawlable_(barriers ? with_barriers(level, fixed.crawlable(), outlook) : fixed.crawlable_),
      open_to_sight_(stance == Stance::kCrouching ? fixed.open_to_low_sight_ : fixed.open_to_sight_),
      open_to_low_sight_(fixed.open_to_low_sight_) {
  add_what_hides(level, &outlook, stance);
}

void Terrain::add_what_hides(const Level& level, const Outlook* outlook, Stance stance) {
  std::vector<Polygon> curtains;
  for (const Wall& wall : level.walls) {
    const bool hides = wall.blocks_sight() || (wall.blocks == Blocks::kLow && stance == Stance::kCrouching);
    const bool is_curtain = wall.condition.is_always() ? wall.blocks == Blocks::kSight : hides;
    if (is_curtain && may_be_there(wall.condition, outlook)) curtains.push_back(wall.shape);
  }
  if (!curtains.empty()) curtains_ = Region(overlay(nullptr, curtains, {}));
  std::vector<Segment> edges;
  for (const Door& door : level.doors) {
    if (door.is_shut) add_both_sides(door.span, edges);
  }
  if (!edges.empty()) {
    edges.insert(edges.end(), curtains_.outline().begin(), curtains_.outline().end());
    thick_curtains_ = std::exchange(curtains_, Region(std::move(edges)));
  }
  shades_ = shades_of(level, outlook, stance);
}

const Shade* Terrain::shade_over(const Segment& walk, double benefit) const {
  const auto found = std::find_if(shades_.begin(), shades_.end(),
                                  [&](const Shade& shade) { return holds(shade.area, walk, benefit); });
  return found == shades_.end() ? nullptr : &*found;
}

}  // namespace skulk
