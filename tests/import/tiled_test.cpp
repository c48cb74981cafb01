#include <fmt/core.h>
#include <zlib.h>

#include "skulk/base/files.hpp"
#include "skulk/import/import.hpp"
#include "skulk/level/terrain.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;

const ImportOptions kCorners{.start = {{0, 0}}, .goal = {{0, 3}}};
/// Tile 1 is solid in the top left corner of its upper half only.
constexpr const char* kTileset =
    R"(<tileset firstgid="1" name="set" tilewidth="10" tileheight="10"><tile id="0" class="wall"/>
    <tile id="1"><objectgroup><object x="0" y="0" width="6" height="3"/></objectgroup></tile></tileset>)";

std::string map_of(std::string_view body,
                   std::string_view head = R"(orientation="orthogonal" tilewidth="10" tileheight="10")") {
  return fmt::format(R"(<map width="8" height="4" {}>{}{}</map>)", head, kTileset, body);
}

/// A layer with one tile, at column 2 of row 1.
std::string one_tile(std::uint32_t gid, std::string_view attributes = "") {
  return fmt::format(R"(<layer name="L" width="8" height="4" {}><data encoding="csv">0,0,0,0,0,0,0,0, 0,0,{},0,0,0,0,0,
      0,0,0,0,0,0,0,0, 0,0,0,0,0,0,0,0</data></layer>)",
                     attributes, gid);
}

Level level_of(const std::string& text, const ImportOptions& options = kCorners) {
  return open_level(text, "map.tmx", options).level;
}

/// The place is in tiles, as the editor shows it.
bool is_solid(const Level& level, double column, double row) {
  return !Terrain(level).walkable().encloses({column, level.map->walkable.rows - row});
}

TEST(Tiled, ReadsWhatTiledItselfSavesInEveryEncoding) {
  const Folder folder;
  const std::filesystem::path gallery = kRoot / "examples/tiled/gallery.tmx";
  for (const char* name : {"tiles.tsx", "tiles.png"}) folder.write(name, read_file(gallery.parent_path() / name));
  const std::string expected = open_level(gallery).converted;
  for (const std::string format :
       {R"(encoding="csv")", R"(encoding="base64")", R"(encoding="base64" compression="zlib")",
        R"(encoding="base64" compression="gzip")", R"(encoding="base64" compression="zstd")"}) {
    // Tiled saves all layers as it found the last.
    std::string text = read_file(gallery);
    text.insert(text.rfind("</map>"),
                fmt::format(R"(<layer name="last" width="28" height="16"><data {}/></layer>)", format));
    for (const auto& [syntax, name] : {std::pair("tmx", "out.tmx"), {"json", "out.tmj"}, {"json", "out.json"}}) {
      const Ran ran = run_program({"/usr/bin/env", "QT_QPA_PLATFORM=offscreen", "HOME=" + folder.path(""), "tiled",
                                   "--export-map", syntax, folder.write("in.tmx", text), folder.path(name)});
      ASSERT_EQ(ran.exit, 0) << ran.err;
      const std::size_t value = format.rfind('=') + 2;
      EXPECT_EQ(read_file(folder.path(name)).find(format.substr(value, 3)) != std::string::npos,
                syntax[0] == 't' || format.size() > 14);
      EXPECT_EQ(open_level(folder.path(name)).converted, expected) << format << name;
    }
  }
}

TEST(Tiled, FlipsCollisionShapes) {
  constexpr std::uint32_t kAcross = 1U << 31;
  constexpr std::uint32_t kOver = 1U << 30;
  constexpr std::uint32_t kDiagonal = 1U << 29;
  for (const auto& [flags, solid] : std::vector<std::pair<std::uint32_t, Vec2>>{{0, {0.5, 0.1}},
                                                                                {kAcross | kOver, {0.5, 0.9}},
                                                                                {kDiagonal, {0.1, 0.5}},
                                                                                {kDiagonal | kAcross, {0.9, 0.5}}}) {
    const Level level = level_of(map_of(one_tile(2 | flags)));
    for (const Vec2 at : {Vec2{0.5, 0.1}, {0.5, 0.9}, {0.1, 0.5}, {0.9, 0.5}})
      EXPECT_EQ(is_solid(level, 2 + at.x, 1 + at.y), at == solid) << flags << at;
  }
  EXPECT_TRUE(is_solid(level_of(map_of(one_tile(2 | kDiagonal | kAcross))), 2.9, 1.1)) << "a quarter turn clockwise";
}

TEST(Tiled, AddsUpTheOffsetsOfGroups) {
  const Level level = level_of(map_of(fmt::format(
      R"(<group name="G" offsetx="10"><group offsety="5">{}</group></group>)", one_tile(1, R"(offsetx="10")"))));
  EXPECT_TRUE(is_solid(level, 4.5, 2.4));
  EXPECT_FALSE(is_solid(level, 4.5, 1.4));
  EXPECT_FALSE(is_solid(level, 2.5, 1.6));
}

TEST(Tiled, NumbersAnInfiniteMapAsTheEditorDoes) {
  const Level level = level_of(
      map_of(R"(<layer name="L"><data encoding="csv"><chunk x="-4" y="-2" width="4" height="2">0,3,3,3, 0,3,1,3</chunk>
      <chunk x="0" y="0" width="2" height="1">3,0</chunk></data></layer>)",
             R"(orientation="orthogonal" tilewidth="10" tileheight="10" infinite="1")"),
      {.start = {{-3, -2}}, .goal = {{0, 0}}});
  EXPECT_THAT(level.player.start, is_at(0.5, 2.5));
  EXPECT_THAT(level.goal.centre, is_at(3.5, 0.5));
  EXPECT_TRUE(is_solid(level, 1.5, 1.5));
}

TEST(Tiled, TurnsObjectsClockwiseAboutTheirOrigins) {
  const Level level =
      level_of(map_of(R"(<objectgroup name="O" class="wall"><object x="30" y="10" width="20" height="4" rotation="90"/>
      <object x="50" y="0" width="20" height="20"><ellipse/></object><object gid="2" x="50" y="40" width="20" height="20"/>
      <object x="15" y="5"><polyline points="0,0 0,30"/></object>
      <object type="camera" x="80" y="30" rotation="150"><point/></object></objectgroup>)"));
  for (const Vec2 at : {Vec2{2.8, 2.8}, {6, 0.1}, {6.1, 2.5}, {1.5, 2}}) EXPECT_TRUE(is_solid(level, at.x, at.y)) << at;
  for (const Vec2 at : {Vec2{3.2, 2.8}, {5.1, 0.1}, {6.1, 2.7}, {1.6, 2}})
    EXPECT_FALSE(is_solid(level, at.x, at.y)) << at;
  EXPECT_NEAR(level.guards.at(0).facing.value, 210, 1e-6);
}

TEST(Tiled, UnprojectsIsometricMaps) {
  // Objects are in units of the tile's height; the offset is half a tile along each axis of the screen.
  const Level level = level_of(map_of(
      R"(<objectgroup name="O" offsetx="10" offsety="5"><object class="wall" x="20" y="10" width="10" height="20"/>
      <object class="guard" x="50" y="5"><polyline points="0,0 0,20"/></object></objectgroup>)",
      R"(orientation="isometric" tilewidth="20" tileheight="10")"));
  EXPECT_TRUE(is_solid(level, 3.1, 2.9));
  EXPECT_FALSE(is_solid(level, 2.9, 2.9));
  EXPECT_THAT(level.guards.at(0).at, is_at(6, 3.5));
  EXPECT_THAT(std::get<Step::Move>(level.steps.at(1).action).to, is_at(6, 1.5));
}

TEST(Tiled, FillsInTemplatesAndTellsCopiesApart) {
  const Folder folder;
  folder.write("guard.tx",
               R"(<template><object name="Bob" type="Guard"><properties><property name="Range" type="float" value="9"/>
      <property name="turn rate" value="45"/><property name="hit points" type="int" value="3"/></properties><point/></object></template>)");
  const OpenedLevel opened = open_level(
      folder.write("map.tmx", map_of(one_tile(1) + R"(<objectgroup name="O"><object template="guard.tx" x="55" y="5"/>
      <object template="guard.tx" x="65" y="5"><properties><property name="Range" type="float" value="2"/></properties></object>
      <object class="chest" x="1" y="1"/></objectgroup>)")),
      kCorners);
  const std::vector<Guard>& guards = opened.level.guards;
  ASSERT_EQ(guards.size(), 2U);
  EXPECT_EQ(std::tuple(guards[0].id, guards[0].eyes.range, guards[0].turn_rate), std::tuple("Bob", 9.0, 45.0));
  EXPECT_EQ(std::tuple(guards[1].id, guards[1].eyes.range, guards[1].turn_rate), std::tuple("Bob 2", 2.0, 45.0));
  EXPECT_THAT(opened.notes, AllOf(Contains(HasSubstr("\"hit points\"")), Contains(HasSubstr("\"chest\""))));
}

TEST(Tiled, SolidNamesWhatBlocksAndNothingElseDoes) {
  const std::string text =
      map_of(one_tile(1) + R"(<objectgroup name="Things"><object type="rock" x="40" y="0" width="10" height="10"/>
      <object type="bush" x="60" y="0" width="10" height="10"/></objectgroup>)");
  const Level level = level_of(text, {{"things=Rock"}, kCorners.start, kCorners.goal, {}, 2.0});
  EXPECT_THAT(level.player.start, is_at(1, 7));
  const Terrain terrain(level);
  EXPECT_FALSE(terrain.walkable().encloses({9, 7}));
  EXPECT_TRUE(terrain.walkable().encloses({13, 7}));
  EXPECT_TRUE(terrain.walkable().encloses({5, 5}));
  for (const char* solid : {"L", "L=0", "L=set:0-1", "L=wall"})
    EXPECT_TRUE(is_solid(level_of(text, {{solid}, kCorners.start, kCorners.goal}), 2.5, 1.5)) << solid;
}

TEST(Tiled, MistakesAreNamedInTheEditorsTerms) {
  const auto message = [](const std::string& text, const ImportOptions& options = kCorners) {
    return problem_from([&] { level_of(text, options); }).text();
  };
  const std::string map = map_of(one_tile(1));
  EXPECT_THAT(message(map_of(one_tile(3))),
              AllOf(HasSubstr("nothing in the map is marked as solid"), HasSubstr("\"L\" (2)")));
  EXPECT_THAT(message(map, {{"Walls"}}), HasSubstr("\"L\" (wall, 0)"));
  EXPECT_THAT(message(map, {{"L=7"}}), HasSubstr("its values are wall, 0"));
  EXPECT_THAT(message(map, {.start = {{2, 1}}, .goal = {{0, 0}}}), HasSubstr("the nearest free tile is 2,0"));
  EXPECT_THAT(message(map, {.start = {{0, 0}}, .goal = {{8, 0}}}), HasSubstr("from 0,0 to 7,3"));
  EXPECT_THAT(message(map_of("", R"(orientation="staggered" tilewidth="10" tileheight="10")")),
              HasSubstr("use an orthogonal or an isometric"));
  EXPECT_THAT(message(map.substr(0, map.size() - 9)), HasSubstr("map.tmx:3: this is not valid XML"));
  EXPECT_THAT(message(map_of(R"(<tileset firstgid="9" source="gone.tsx"/>)" + one_tile(9))),
              HasSubstr("there is no file at gone.tsx"));
  EXPECT_THAT(message(map_of(R"(<layer name="L" width="8" height="4"><data encoding="csv">1,2</data></layer>)")),
              HasSubstr("holds 2 tiles"));
  EXPECT_THAT(message(map_of(one_tile(1) + "\n" +
                             R"(<objectgroup><object name="Bob" type="guard" x="25" y="15"/></objectgroup>)")),
              HasSubstr("map.tmx:4: guard \"Bob\" at tile 2,1: at: the guard at (2.5, 2.5; tile 2,1) is in a wall"));
}

TEST(Tiled, StopsInflatingALayerAtItsSize) {
  // The end of the stream is cut off, so a reader that went on to it would call it damaged instead.
  const std::vector<Bytef> zeros(8 << 20);
  std::vector<Bytef> packed(zeros.size() / 100);
  uLongf size = packed.size();
  ASSERT_EQ(compress(packed.data(), &size, zeros.data(), zeros.size()), Z_OK);
  std::string base64;
  for (std::size_t bit = 0; bit < 4 * size; bit += 6)
    base64 += "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
        [(packed[bit / 8] << 8 | packed[bit / 8 + 1]) >> (10 - bit % 8) & 63];
  const auto message = [&](int side) {
    const std::string layer =
        R"(<layer name="L" width="{0}" height="{0}"><data encoding="base64" compression="zlib">{1}</data></layer>)";
    return problem_from([&] { level_of(map_of(fmt::format(fmt::runtime(layer), side, base64))); }).text();
  };
  EXPECT_THAT(message(8), HasSubstr("more than the 64 tiles"));
  EXPECT_THAT(message(2000), HasSubstr("damaged"));
  EXPECT_THAT(message(100'000), HasSubstr("from 0 to 4096"));
}

}  // namespace
}  // namespace skulk::test
