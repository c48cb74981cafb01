#include "scenes.hpp"

#include <fmt/core.h>

#include "skulk/level/read.hpp"

namespace skulk::bench {
namespace {

const std::filesystem::path kRoot = SKULK_ROOT;

Scene read_scene(const std::filesystem::path& file, const std::string& without, Verdict verdict) {
  const std::string name = file.stem().string() + (without.empty() ? "" : " without " + without);
  Scene scene{name, file, without, read_level(file), verdict};
  for (Distraction& distraction : scene.level.distractions) {
    if (without == "all" || without == distraction.id) distraction.uses = 0;
  }
  return scene;
}

}  // namespace

Scene thesis_scene(const std::string& name, const std::string& without, Verdict verdict) {
  return read_scene(kRoot / "examples/thesis" / (name + ".json"), without, verdict);
}

std::vector<Scene> map_scenes() {
  std::vector<Scene> scenes;
  for (const char* name : {"den312d.json", "lak303d.json", "den520d.json", "brc202d.json"}) {
    const std::filesystem::path file = kRoot.parent_path() / "shared/levels/maps" / name;
    if (exists(file)) scenes.push_back(read_scene(file, "", Verdict::kSolved));
  }
  return scenes;
}

Scene rooms_scene(int side, bool is_sealed) {
  constexpr int kRoom = 10;
  const int width = side * kRoom;
  TileMask tiles{width + 1, width + 1, 1, {}};
  for (int row = 0; row <= width; ++row) {
    for (int column = 0; column <= width; ++column) {
      const auto is_open = [&](int across, int along) {
        return across % kRoom != 0 || (across % width != 0 && along % kRoom / 2 == 2);
      };
      tiles.filled.push_back(is_open(column, row) && is_open(row, column) ? 1 : 0);
    }
  }
  Level level;
  level.map = std::make_shared<TileMap>(TileMap{tiles, tiles});
  level.time_limit = Seconds{200};
  level.player.start = {1.5, 1.5};
  level.goal.centre = {width - 2.0, width - 2.0};
  for (int room = 0; room < side * side; ++room) {
    const int row = room / side;
    const Vec2 corner = Vec2{1.0 * (room % side), 1.0 * row} * kRoom;
    const auto there = static_cast<StepId>(level.steps.size());
    const auto back = static_cast<StepId>(level.steps.size() + 1);
    level.steps.push_back({.action = Step::Move{corner + Vec2{8, 3}}, .next = back});
    level.steps.push_back({.action = Step::Move{corner + Vec2{3, 8}}, .next = there});
    level.guards.push_back(
        {.id = std::to_string(room), .at = corner + Vec2{6, 6}, .speed = 1 + room % 7 / 7.0, .patrol = there});
  }
  if (is_sealed) level.guards.push_back({.id = "sentry", .at = level.goal.centre - Vec2{2, 0}});
  return {fmt::format("{} rooms{}", side * side, is_sealed ? ", sealed" : ""),
          {},
          "",
          level,
          is_sealed ? Verdict::kImpossible : Verdict::kSolved};
}

}  // namespace skulk::bench
