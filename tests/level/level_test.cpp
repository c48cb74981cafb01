#include "skulk/base/files.hpp"
#include "skulk/level/terrain.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;

constexpr std::string_view kClean = R"({
  "skulk": 1, "name": "Café // not a comment",
  "floor": [{"rect": [0, 0, 20, 10]}], "walls": [{"rect": [5, 0, 6, 4], "blocks": "movement"}],
  "player": {"start": [1, 5]}, "goal": {"at": [19, 5]},
  "distractions": [{"id": "bell", "at": [2, 2]}],
  "routines": {"look": [{"id": "go", "move": [9, 9]}, {"wait": 1, "next": "stop"}]},
  "guards": [{"id": "sentry", "at": [10, 5], "on": {"bell": "look.go"}}]
})";

std::string replaced(std::string_view original, std::string_view from, std::string_view to) {
  std::string text(original);
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

std::string utf16(std::string_view text, bool big_endian) {
  std::string bytes = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char letter : replaced(text, "é", "\xe9"))
    bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return bytes;
}

TEST(Level, DefaultsAreThoseOfTheFormat) {
  const Level level = parse_level(kClean, "level.json");
  EXPECT_EQ(level.tick.count(), 0.1);
  EXPECT_EQ(level.last_tick(), 1200);
  EXPECT_THAT((std::array{level.player.speed, level.player.radius, level.goal.radius}), ElementsAre(3, 0.25, 0.5));
  const Distraction& bell = level.distractions.at(0);
  EXPECT_THAT((std::array{bell.area.radius, bell.delay.count(), 1.0 * bell.uses}), ElementsAre(0.5, 0, 1));
  const Guard& guard = level.guards.at(0);
  EXPECT_THAT((std::array{guard.facing.value, guard.speed, guard.turn_rate, guard.eyes.fov.value, guard.eyes.range,
                          guard.eyes.touch}),
              ElementsAre(0, 1.5, 180, 66, 5, 0.5));
  EXPECT_EQ(guard.patrol, std::nullopt);
}

TEST(Level, FilesAsPeopleSaveAndTypeThemReadTheSame) {
  const std::vector<std::string> variants{
      std::string("\xef\xbb\xbf").append(kClean),
      replaced(kClean, "\n", "\r\n"),
      replaced(kClean, "\n", " // one\r"),
      replaced(kClean, "\n", "\n\n\t/* two, \"and\"\n three */ # four\n"),
      replaced(replaced(kClean, "]", ",]"), "}", ", /* last */ }"),
      replaced(kClean, "\n  ", "\n\xc2\xa0"),
      replaced(replaced(kClean, "\"at\"", "\"At\""), "\"skulk\"", "\"SKULK\""),
      replaced(replaced(replaced(kClean, "movement", "Movement"), "stop", "Stop"), "look.go", "Look.GO"),
      replaced(kClean, "\"skulk\": 1",
               R"("$schema": "level.schema.json", "_note": [1], "x-editor": {}, "skulk": 1.0, "objectives": null)"),
      replaced(kClean, "[0, 0, 20, 10]", "[2e1, 10.0, 0, 0]"),
      utf16(kClean, false),
      utf16(kClean, true),
  };
  const Level clean = parse_level(kClean, "level.json");
  EXPECT_EQ(clean.name, "Café // not a comment");
  for (const std::string& variant : variants) {
    const Level level = parse_level(variant, "level.json");
    EXPECT_EQ(to_json(level), to_json(clean)) << variant;
    EXPECT_EQ(level.name, clean.name);
  }
}

TEST(Level, SecondsBecomeTicksAsTheFormatSays) {
  const Level level = room(R"("time_limit": 0.3,
    "objectives": [{"id": "a", "at": [3, 3], "hold": 1.1}, {"id": "b", "at": [3, 3], "hold": 0.11}],
    "distractions": [{"id": "a", "at": [3, 3], "delay": 0.25}, {"id": "b", "at": [3, 3], "delay": 0.15}, {"id": "c", "at": [3, 3], "delay": 0.14}])");
  EXPECT_EQ(level.last_tick(), 3);
  EXPECT_EQ(level.hold_ticks(ObjectiveId{0}), 11);
  EXPECT_EQ(level.hold_ticks(ObjectiveId{1}), 2);
  EXPECT_EQ(level.delay_ticks(DistractionId{0}), 3);
  EXPECT_EQ(level.delay_ticks(DistractionId{1}), 2);
  EXPECT_EQ(level.delay_ticks(DistractionId{2}), 1);
}

TEST(Level, AcceptsWhatOnlyLooksLikeAMistake) {
  EXPECT_EQ(room(R"("floor": [{"polygon": [[0, 0], [20, 0], [20, 0], [20, 10], [0, 10], [0, 0]]}])").floor.at(0).size(),
            4);
  EXPECT_NO_THROW(room(R"("player": {"start": [0.25, 0.25]})"));
  EXPECT_NO_THROW(room(R"("distractions": [{"id": "switch", "at": [5, 10.2], "radius": 1}])"));
  EXPECT_NO_THROW(
      room(R"("walls": [{"rect": [8, 0, 12, 3], "blocks": "movement"}], "guards": [{"id": "tower", "at": [10, 1]}])"));
  EXPECT_NO_THROW(room(R"("guards": [{"id": "camera", "at": [10, 10]}, {"id": "Camera", "at": [0, 0]}])"));
}

constexpr std::string_view kMap = "type octile\nheight 3\nwidth 4\nmap\n.G@T\nSW.O\n....\n";

TEST(Map, RowsRunDownFromTheTopAndWaterBlocksOnlyMovement) {
  const Folder folder;
  folder.write("floor.map", kMap);
  const Terrain terrain(
      read_level(folder.write("level.json", R"({"skulk": 1, "map": {"file": ".\\floor.map", "tile": 2},
    "walls": [{"rect": [7, 0, 8, 2]}], "player": {"start": [1, 1]}, "goal": {"at": [1, 5]}})")));
  EXPECT_DOUBLE_EQ(terrain.walkable().area(), 8 * 4 - 2);
  EXPECT_TRUE(terrain.walkable().encloses({3, 5}));
  EXPECT_FALSE(terrain.walkable().encloses({5, 5}));
  EXPECT_FALSE(terrain.walkable().encloses({3, 3}));
  EXPECT_TRUE(terrain.open_to_sight().encloses({3, 3}));
}

TEST(Map, FilesAsPeopleSaveThemReadTheSame) {
  const TileMap clean = parse_map(kMap, 1, "floor.map");
  EXPECT_THAT(clean.walkable.filled, ElementsAre(1, 1, 1, 1, 1, 0, 1, 0, 1, 1, 0, 0));
  for (const std::string& variant :
       {replaced(kMap, "\n", "\r\n"), replaced(kMap, "\n", " \t\n\n"), std::string("\xef\xbb\xbf").append(kMap),
        utf16(kMap, false), replaced(kMap, "height 3\nwidth 4", "# by hand\nWidth  4\nHEIGHT\t3"),
        std::string(kMap.substr(0, kMap.size() - 1))}) {
    EXPECT_EQ(parse_map(variant, 1, "floor.map").walkable.filled, clean.walkable.filled) << variant;
  }
}

TEST(Files, AWriteReplacesTheWholeFileThroughALinkAndLeavesNothingBehind) {
  const Folder folder;
  const std::string target = folder.write("a.svg", "a longer old text");
  std::filesystem::create_symlink(target, folder.path("link.svg"));
  write_file(folder.path("link.svg"), "new");
  EXPECT_EQ(read_file(target), "new");
  EXPECT_THROW(write_file(folder.path("missing/b.svg"), "new"), InputError);
  std::filesystem::create_directory(folder.path("taken.svg"));
  EXPECT_THROW(write_file(folder.path("taken.svg"), "new"), InputError);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path("")), {}), 3);
}

}  // namespace
}  // namespace skulk::test
