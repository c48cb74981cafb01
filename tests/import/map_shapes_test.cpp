// What is solid in a map, and where.

#include <nlohmann/json.hpp>

#include "skulk/planning/random.hpp"
#include "small_map.hpp"

namespace skulk::test::small_map {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr const char* kFullShape = R"(<tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>)";

std::string polygon(std::string_view kind, std::string_view points) {
  return objects(fmt::format(R"(<object type="{}" x="40" y="0"><polygon points="{}"/></object>)", kind, points));
}

TEST(MapShapes, AClassedTileLeavesTheRestOfAWallsLayerSolid) {
  const std::string set =
      tileset(R"(<tile id="1" type="fence"/><tile id="2" type="wall"/><tile id="3" type="grass"/>)");
  const Level level = read(set + layer("Walls", {1, 2}));
  EXPECT_FALSE(Terrain(level).open_to_sight().encloses({4.5, 2.5}));
  EXPECT_TRUE(Terrain(level).open_to_sight().encloses({5.5, 2.5}));
  const Level mixed = read(set + layer("Walls", {1, 3, 4}));
  EXPECT_TRUE(blocks(mixed, 4.5, 0.5));
  EXPECT_FALSE(blocks(mixed, 6.5, 0.5));
  EXPECT_THAT(mixed.warnings, Contains(HasSubstr("--as Walls=wall")));
}

TEST(MapShapes, WallTilesStandOnFloorThatIsDrawnAsAShape) {
  const Level level =
      read(tileset("") + layer("Walls", {1}) + objects(R"(<object type="floor" width="120" height="30"/>)"));
  EXPECT_TRUE(blocks(level, 4.5, 0.5));
  EXPECT_FALSE(blocks(level, 5.5, 0.5));
}

TEST(MapShapes, AFloorLayerKeepsItsObstaclesAndWhatOtherLayersPaint) {
  const Level level = read(tileset(kFullShape) + layer("Floor", {1, 0, 0}, 2) + layer("Rugs", {0, 2}));
  EXPECT_TRUE(blocks(level, 4.5, 0.5));
  EXPECT_FALSE(blocks(level, 5.5, 0.5));
  EXPECT_TRUE(blocks(level, 6.5, 0.5));
}

TEST(MapShapes, EachCollisionShapeMayHaveAClass) {
  const std::string body = tileset(R"(<tile id="0"><objectgroup><object type="cover" width="5" height="10"/>
      <object name="trunk" x="5" width="5" height="10"/></objectgroup></tile>)") +
                           layer("Props", {1});
  const Level level = read(body);
  EXPECT_EQ(level.cover.size(), 1U);
  EXPECT_FALSE(blocks(level, 4.2, 0.5));
  EXPECT_TRUE(blocks(level, 4.7, 0.5));
  EXPECT_FALSE(blocks(read(body, {"trunk=ignore"}), 4.7, 0.5));
}

TEST(MapShapes, ATileIsFittedOrStretchedAsItsTilesetSays) {
  const std::string tall = objects(R"(<object gid="1" x="60" y="30" width="10" height="30"/>)");
  EXPECT_TRUE(blocks(read(tileset(kFullShape) + tall), 6.5, 0.5));
  const Level fitted =
      read(tileset(kFullShape, R"(tilewidth="10" tileheight="10" fillmode="preserve-aspect-fit")") + tall);
  EXPECT_FALSE(blocks(fitted, 6.5, 0.9));
  EXPECT_TRUE(blocks(fitted, 6.5, 1.1));
  const Level painted =
      read(tileset(R"(<tile id="0"><objectgroup><object width="20" height="40"/></objectgroup></tile>)",
                   R"(tilewidth="20" tileheight="40" tilerendersize="grid" fillmode="preserve-aspect-fit")") +
           layer("L", {1}));
  EXPECT_FALSE(blocks(painted, 4.2, 0.5));
  EXPECT_TRUE(blocks(painted, 4.3, 0.1));
}

TEST(MapShapes, AnInstanceWithNoTileOrSizeHasItsTemplates) {
  const Folder folder;
  folder.write("set.tsx", tileset(kFullShape));
  folder.write(
      "crate.tx",
      R"(<template><tileset firstgid="1" source="set.tsx"/><object gid="1" width="10" height="20"/></template>)");
  for (const char* own : {R"(gid="0")", R"(gid="2147483648")", R"(width="0" height="0" name="")"}) {
    const std::string text = map(objects(fmt::format(R"(<object template="crate.tx" x="60" y="30" {}/>)", own)));
    EXPECT_TRUE(blocks(open_level(folder.write("map.tmx", text)).level, 6.5, 1.1)) << own;
  }
}

TEST(MapShapes, APolygonThatCrossesItselfIsFilledByTheEvenOddRule) {
  planning::Random random(1);
  for (int round = 0; round < 40; ++round) {
    Polygon corners(4 + round % 9);
    std::string points;
    for (Vec2& corner : corners) {
      corner = {5.0 * random.below(9), 5.0 * random.below(7)};
      points += fmt::format("{},{} ", corner.x, corner.y);
    }
    const Terrain terrain(read(polygon("wall", points)));
    for (int probe = 0; probe < 100; ++probe) {
      const Vec2 at{random.below(400) / 10.0 + 0.0137, random.below(300) / 10.0 + 0.0291};
      bool is_filled = false;
      bool is_near_a_side = false;
      for (std::size_t i = 0; i < corners.size(); ++i) {
        const Segment side{corners[i], corners[(i + 1) % corners.size()]};
        is_filled = is_filled != crosses(side, {at, {-100, at.y}});
        is_near_a_side = is_near_a_side || distance_squared(side, at) < 0.6;
      }
      ASSERT_TRUE(is_near_a_side || terrain.walkable().encloses({4 + at.x / 10, 3 - at.y / 10}) != is_filled)
          << points << at;
    }
  }
}

TEST(MapShapes, ARingKeepsItsHoleAndAFlatPolygonIsALine) {
  const Level ring = read(polygon("wall", "0,0 30,0 30,30 0,30 0,0 10,10 10,20 20,20 20,10 10,10"));
  EXPECT_FALSE(blocks(ring, 5.5, 1.5));
  for (const Vec2 at : {Vec2{4.5, 0.5}, {4.5, 1.5}, {6.5, 1.5}, {5.5, 2.5}})
    EXPECT_TRUE(blocks(ring, at.x, at.y)) << at;
  for (const char* points : {"0,0 0,30", "0,0 0,10 0,30"})
    EXPECT_TRUE(blocks(read(polygon("wall", points)), 4, 2)) << points;
  EXPECT_THAT(read(polygon("wall", "")).walls, IsEmpty());
}

TEST(MapShapes, AnAreaIsWhatWasDrawn) {
  const auto area_of = [](const std::string& body) { return read(body).objectives.at(0); };
  const Objective in_l = area_of(polygon("objective", "0,0 30,0 30,30 20,30 20,10 0,10"));
  EXPECT_THAT(in_l.shape, ::testing::UnorderedElementsAre(is_at(4, 3), is_at(7, 3), is_at(7, 0), is_at(6, 0),
                                                          is_at(6, 2), is_at(4, 2)));
  for (const char* form : {"ellipse", "capsule"}) {
    const std::string turned =
        R"(<object type="objective" x="50" y="0" width="30" height="10" rotation="45"><{}/></object>)";
    EXPECT_GT(area_of(objects(fmt::format(fmt::runtime(turned), form))).shape.size(), 16) << form;
  }
}

TEST(MapShapes, WhatIsRoundOrHasARadiusOrNoAreaIsADisc) {
  const auto disc_of = [](const std::string& body) {
    const Objective objective = read(body).objectives.at(0);
    EXPECT_THAT(objective.shape, IsEmpty()) << body;
    return objective.area;
  };
  for (const char* form : {"<ellipse/>", ""})
    EXPECT_EQ(disc_of(objects(fmt::format(R"(<object type="objective" x="40" y="0" width="20" height="20">{}</object>)",
                                          form)))
                  .radius,
              1);
  EXPECT_EQ(disc_of(objects(R"(<object type="objective" x="40" y="0" width="50" height="10">)" +
                            properties(R"(<property name="radius" value="2"/>)") + "</object>"))
                .radius,
            2);
  EXPECT_THAT(disc_of(polygon("objective", "0,0 900000,0.001 900000,0")).centre, is_at(4, 3)) << "a sliver";
  EXPECT_THAT(
      disc_of(objects(R"(<object type="objective" x="40" y="5"><polyline points="0,0 20,0 20,20"/></object>)")).centre,
      is_at(6, 2.5));
}

TEST(MapShapes, AnAlarmClosesWhatItWasDrawnAcrossAndWarnsIfItGrew) {
  for (const char* thin :
       {R"(x="40" y="0"><polyline points="0,0 0,30"/>)", R"(x="39.5" y="0" width="1" height="30">)"}) {
    const Level strip = read(objects(fmt::format(R"(<object type="alarm" {}</object>)", thin)));
    EXPECT_THAT(bounds_of(strip.distractions.at(0).shape).size(), is_at(0.5, 3)) << "it cannot be stepped over";
    EXPECT_THAT(strip.warnings, Not(Contains(HasSubstr("alarm"))));
  }
  const Level bent =
      read(objects(R"(<object type="alarm" x="40" y="0"><polyline points="0,0 20,10 30,30"/></object>)"));
  EXPECT_TRUE(bent.distractions.at(0).area.contains({4, 3}, 1e-5));
  EXPECT_THAT(bent.warnings, Contains(HasSubstr("is a disc, so more than was drawn")));
  const Level painted =
      open_level(map(tileset(R"(<tile id="0" type="alarm"/>)") + layer("L", {1})), "map.tmx", {.tile = 3}).level;
  EXPECT_EQ(painted.distractions.at(0).area.radius, 1.5);
  EXPECT_THAT(painted.warnings, Not(Contains(HasSubstr("alarm"))));
}

TEST(MapShapes, OpensWhatTiledOpens) {
  const std::string unused =
      R"(<tileset firstgid="20" source="gone.tsx"/><tileset firstgid="9" source=":/automap-tiles.tsx"/>)";
  EXPECT_TRUE(
      blocks(read(tileset("") + unused + layer("Walls", {1, 9}) + R"(<layer name="Empty" width="12" height="3"/>)"),
             5.5, 0.5));
  const Level frames =
      read(tileset("") + R"(<layer name="Walls" width="12" height="3"><data encoding="base64" compression="zstd">
      KLUv/QRYZQAAIAAAAQACAAMTKwALBtc7sCi1L/0EWGUAACABAAEAAgBAwZsAC5SWbjc=</data></layer>)");
  EXPECT_TRUE(blocks(frames, 6.5, 2.5));
  const std::string old_json =
      R"({"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 8, "tileheight": 8,
      "properties": {"time_limit": 9}, "propertytypes": {"time_limit": "int"},
      "tilesets": [{"firstgid": 1, "tiles": {"0": {"type": "player"}}, "tileproperties": {"0": {"speed": 2}}}],
      "layers": [{"type": "tilelayer", "name": "skulk", "width": 3, "height": 1, "data": [1, 0, 0]}]})";
  const Level old = open_level(old_json, "map.json", {.solid = {"skulk"}, .goal = {{2, 0}}}).level;
  EXPECT_EQ(std::pair(old.time_limit, old.player.speed), std::pair(Seconds{9}, 2.0));
  EXPECT_THAT(problem_from([] { open_level("{}", "all.world", {}); }).cause, HasSubstr("Tiled world"));
}

TEST(MapShapes, AnObliqueMapBecomesItsGrid) {
  const std::string body =
      objects(R"(<object type="wall" x="40" y="10" width="10" height="10"/>)", R"(offsetx="15" offsety="10")");
  const Level level = open_level(bare(body + kEnds, R"(orientation="oblique" skewx="5")"), "map.tmx", {}).level;
  EXPECT_TRUE(blocks(level, 5.1, 2.9));
  EXPECT_FALSE(blocks(level, 6.1, 2.9));
}

TEST(MapShapes, TheTileThatIsAdvisedIsFree) {
  const std::string wall = R"(<object type="wall" x="50" y="17" width="30" height="13"/>)";
  const auto refusal = [&](TilePlace start) {
    return problem_from([&] { open_level(map(objects(wall)), "map.tmx", {.start = start}); }).text();
  };
  EXPECT_THAT(refusal({6, 2}), HasSubstr("tile 6,2 is solid\n  fix: the nearest free tile is 6,0"));
  EXPECT_THAT(refusal({6, 1}), HasSubstr("tile 6,1 is too near a wall"));
  const std::string walled_in =
      R"(<object type="wall" x="50" y="20" width="30" height="10"/><object type="guard" x="65" y="23"/>)";
  EXPECT_THAT(problem_from([&] { read(objects(walled_in)); }).fix, HasSubstr("tile 6,1"));
}

TEST(MapShapes, WarnsOfDoorsThatThePlayerIsTooWideFor) {
  const std::string walls =
      R"(<object type="wall" x="60" width="10" height="10"/><object type="wall" x="60" y="{}" width="10" height="30"/>)";
  const auto warnings = [&](int lower) { return read(objects(fmt::format(fmt::runtime(walls), lower))).warnings; };
  EXPECT_THAT(warnings(14), Contains(HasSubstr("doors of 0.4 m, such as at tile 6,1")));
  EXPECT_THAT(warnings(16), Not(Contains(HasSubstr("doors"))));
}

/// A project with one level of 12 by 3 cells, and one layer.
nlohmann::json ldtk_with(nlohmann::json layer, int grid = 16) {
  layer.update({{"__identifier", "Ground"},
                {"__cWid", 12},
                {"__cHei", 3},
                {"__gridSize", grid},
                {"layerDefUid", 1},
                {"__tilesetDefUid", 7}});
  nlohmann::json project = nlohmann::json::parse(R"({"defaultGridSize": 16, "levels": [{"identifier": "One"}], "defs": {
      "layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "brick", "groupUid": 4}],
                  "intGridValuesGroups": [{"uid": 4, "identifier": "Walls"}]}],
      "tilesets": [{"uid": 7, "identifier": "Set", "enumTags": [{"enumValueId": "Solid", "tileIds": [3]}]}]}})");
  project["levels"][0].update({{"pxWid", 12 * grid}, {"pxHei", 3 * grid}, {"layerInstances", {layer}}});
  return project;
}

TEST(MapShapes, EveryTileOfAnLdtkStackCountsByItsNumberOrTag) {
  nlohmann::json project = ldtk_with(
      nlohmann::json::parse(R"({"__type": "Tiles", "gridTiles": [{"px": [96, 0], "t": 3}, {"px": [96, 0], "t": 5}]})"));
  project["levels"][0]["pxHei"] = 36;
  for (const std::vector<std::string>& solid : {std::vector<std::string>{}, {"Ground=3"}, {"Ground=Solid"}}) {
    const Level level = open_level(project.dump(), "p.ldtk", {solid, {{0, 0}}, {{11, 0}}}).level;
    EXPECT_TRUE(blocks(level, 6.5, 0.5));
    EXPECT_FALSE(blocks(level, 3, 2.2));
    EXPECT_TRUE(blocks(level, 3, 2.3)) << "the level ends within its last row";
  }
}

TEST(MapShapes, AFineLdtkGridSaysHowWideItsDoorsAre) {
  std::vector<int> cells(36);
  cells[6] = cells[30] = 1;
  const std::string project = ldtk_with({{"__type", "IntGrid"}, {"intGridCsv", cells}}, 8).dump();
  EXPECT_THAT(open_level(project, "p.ldtk", {{}, {{0, 0}}, {{5, 0}}}).level.warnings,
              Contains(::testing::AllOf(HasSubstr("doors of 0.5 m"), HasSubstr("--tile 2"))));
  EXPECT_THAT(open_level(project, "p.ldtk", {{}, {{0, 0}}, {{5, 0}}, {}, 2}).level.warnings,
              Not(Contains(HasSubstr("doors"))));
}

}  // namespace
}  // namespace skulk::test::small_map
