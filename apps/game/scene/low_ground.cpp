// What matters to a player who can crouch, and floors that give steps away.

#include "scene/set.hpp"
#include "skulk/base/scramble.hpp"
#include "skulk/geometry/overlay.hpp"

namespace noesc {
namespace {

/// One who crouches can just look over a low wall, and fits under a crawlway.
constexpr double kLowWallHeight = 0.85;
constexpr double kCrawlwayHeight = 1.15;

/// Stripes of yellow and black along each edge.
void add_warning(const Polygon& shape, double height, float thickness, Mesh& mesh) {
  for (const Segment& edge : outline_of(shape)) {
    const int stripes = 1 + static_cast<int>(std::min(length(edge.span()) / 0.25, 60.0));
    for (int i = 0; i < stripes; ++i) {
      mesh.limb(raised(lerp(edge.from, edge.to, 1.0 * i / stripes), height),
                raised(lerp(edge.from, edge.to, (i + 1.0) / stripes), height), thickness, thickness,
                {i % 2 == 0 ? 0xf0c020U : 0x202020U, Material::kPlain, 0.3F});
    }
  }
}

void add_low_wall(const Polygon& shape, Mesh& mesh) {
  mesh.prism(shape, 0, kLowWallHeight - 0.07, {0xb0654a, Material::kWood});
  mesh.prism(shape, kLowWallHeight - 0.07, kLowWallHeight, {0xd8d2c4, Material::kPlaster});
}

/// It is open bars above the gap, since it hides nothing.
void add_crawlway(const Polygon& shape, Mesh& mesh) {
  constexpr Paint kBar{0x8a939e};
  add_warning(shape, kCrawlwayHeight, 0.045F, mesh);
  for (const Segment& edge : outline_of(shape)) {
    const int bars = 1 + static_cast<int>(std::min(length(edge.span()) / 0.3, 60.0));
    for (int i = 0; i < bars; ++i) {
      const Vec2 at = lerp(edge.from, edge.to, 1.0 * i / bars);
      mesh.limb(raised(at, i == 0 ? 0 : kCrawlwayHeight), raised(at, play::kCeiling), 0.014F, 0.014F, kBar);
    }
  }
  mesh.slab(shape, 0.006, {0x555d66, Material::kPlates});
}

/// Tall grass.
void add_low_cover(const Polygon& shape, Mesh& mesh) {
  constexpr double kMostBlades = 600;
  mesh.slab(shape, 0.008, {0x6f8a3c, Material::kCarpet, 0.2F});
  const Region area(outline_of(shape));
  const Box box = area.bounds();
  const int blades = static_cast<int>(std::min(14 * box.size().x * box.size().y, kMostBlades));
  for (int i = 0; i < blades; ++i) {
    const auto share = [&](int salt) { return static_cast<double>(scrambled(4 * i + salt + 1) >> 11) * 0x1p-53; };
    const Vec2 at = box.low + Vec2{box.size().x * share(0), box.size().y * share(1)};
    if (!area.encloses(at)) continue;
    mesh.limb(raised(at, 0), raised(at + direction({360 * share(2)}) * 0.14, 0.55 + 0.3 * share(3)), 0.022F, 0.002F,
              {i % 2 == 0 ? 0x7fa844U : 0xa0b050U, Material::kPlain, 0.2F});
  }
}

/// `wanted` picks by a thing's condition.
void add_low_things(const play::Mission& mission, const auto& wanted, Mesh& mesh) {
  const Level& level = mission.level();
  for (std::size_t i = 0; i < level.walls.size(); ++i) {
    const Wall& wall = level.walls[i];
    if (!wanted(wall.condition) || mission.scenery().walls[i] != play::WallLook::kPlain) continue;
    if (wall.blocks == Blocks::kLow) add_low_wall(wall.shape, mesh);
    if (wall.blocks == Blocks::kStanding) add_crawlway(wall.shape, mesh);
  }
  for (const LowCover& cover : level.low_cover) {
    if (wanted(cover.condition)) add_low_cover(cover.shape, mesh);
  }
}

}  // namespace

void add_low_ground(const play::Mission& mission, Mesh& mesh) {
  add_low_things(
      mission, [](const Condition& condition) { return condition.is_always(); }, mesh);
  for (const LoudFloor& floor : mission.level().loud) mesh.slab(floor.shape, 0.004, {0xc8b4e4, Material::kChecks});
}

void add_passing_low_ground(const play::Game& game, Mesh& mesh) {
  const auto is_there = [&](const Condition& condition) {
    return !condition.is_always() && condition.holds(game.facts());
  };
  add_low_things(game.mission(), is_there, mesh);
}

}  // namespace noesc
