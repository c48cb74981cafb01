// LDtk, Moving AI, and what all editors share.

#include "skulk/import/import.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "skulk/base/files.hpp"
#include "skulk/level/terrain.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using Json = nlohmann::json;

const std::filesystem::path kVault = kRoot / "examples/ldtk/vault.ldtk";

TEST(Ldtk, ReadsValuesEntitiesPointsAndReferences) {
  const OpenedLevel opened = open_level(kVault);
  const Level& level = opened.level;
  EXPECT_THAT(opened.notes, ::testing::IsEmpty());
  EXPECT_EQ(level.time_limit, Seconds{60});
  EXPECT_THAT(level.player.start, is_at(2.5, 10.5));
  EXPECT_THAT(level.distractions.at(0).noise.value_or(Noise{}).earshot.centre, is_at(12.5, 3.5));
  EXPECT_THAT(level.expect.needs, ElementsAre(DistractionId{0}));
  EXPECT_EQ(level.steps_of(level.guards.at(1)).size(), 4U);
  const Terrain terrain(level);
  EXPECT_FALSE(terrain.walkable().encloses({10, 7}));
  EXPECT_TRUE(terrain.open_to_sight().encloses({10, 7}));
  EXPECT_TRUE(terrain.shades().at(0).area.encloses({9, 10.5}));
  EXPECT_TRUE(terrain.shades().at(1).area.encloses({10.5, 1.5}));
}

TEST(Ldtk, FindsALevelAmongWorldsAndInItsOwnFile) {
  const Folder folder;
  Json project = Json::parse(read_file(kVault));
  Json outside = project["levels"][0];
  outside["fieldInstances"][0]["__value"] = 45;
  folder.write("part.ldtkl", outside.dump());
  outside.update({{"layerInstances", nullptr}, {"externalRelPath", "part.ldtkl"}});
  project["worlds"] = {{{"identifier", "Day"}, {"levels", project["levels"]}},
                       {{"identifier", "Night"}, {"levels", {outside}}}};
  project["levels"] = Json::array();
  const std::string file = folder.write("two.ldtk", project.dump());
  EXPECT_THAT(levels_in(file), ElementsAre("Day/Vault", "Night/Vault"));
  EXPECT_EQ(open_level(file, {.level = "night/vault"}).level.time_limit, Seconds{45});
  EXPECT_THAT(problem_from([&] { open_level(file); }).fix, HasSubstr("Day/Vault, Night/Vault"));
  EXPECT_THAT(problem_from([&] { open_level(file, {.level = "Vault"}); }).cause, HasSubstr("several worlds"));
}

TEST(Ldtk, PlacesALayerWithAnOffset) {
  Json project = Json::parse(read_file(kVault));
  project["levels"][0]["layerInstances"][1]["__pxTotalOffsetX"] = 4;
  project["levels"][0]["layerInstances"][0]["entityInstances"] = Json::array();
  const Terrain terrain(open_level(project.dump(), "p.ldtk", {{"Ground=1"}, {{2, 2}}, {{3, 3}}}).level);
  EXPECT_TRUE(terrain.walkable().encloses({6.2, 11}));
  EXPECT_FALSE(terrain.walkable().encloses({7.2, 11}));
  EXPECT_TRUE(terrain.walkable().encloses({10, 7})) << "only what is named is solid";
}

TEST(MovingAi, TakesTheSameOptions) {
  const std::string map = "type octile\nheight 3\nwidth 4\nmap\n.@S.\n.W..\n....\n";
  const Level level = open_level(map, "m.map", {.start = {{0, 0}}, .goal = {{3, 0}}}).level;
  EXPECT_THAT(level.player.start, is_at(0.5, 2.5));
  EXPECT_EQ(level.map->walkable.filled, parse_map(map, 1, "").walkable.filled);
  EXPECT_EQ(level.map->open_to_sight.filled, parse_map(map, 1, "").open_to_sight.filled);
  const TileMask swampless = open_level(map, "m.map", {{"map=S"}, {{0, 0}}, {{3, 0}}}).level.map->walkable;
  EXPECT_FALSE(swampless.has(2, 2) || swampless.has(1, 2));
}

TEST(Import, ALargeMapWithNoTimeLimitGetsTimeEnough) {
  const OpenedLevel opened = open_level(fmt::format("height 1\nwidth 900\nmap\n{}\n", std::string(900, '.')), "m.map",
                                        {.start = {{0, 0}}, .goal = {{899, 0}}});
  EXPECT_EQ(solve_for(World(opened.level)).verdict, Verdict::kSolved);
  EXPECT_THAT(opened.notes, ElementsAre(HasSubstr("has no time_limit")));
}

TEST(ImportCommand, WritesALevelThatEveryCommandTreatsAsTheMap) {
  const Folder folder;
  for (const std::filesystem::path& map : {kVault, kRoot / "examples/tiled/gallery.tmx"}) {
    const std::string level = folder.path("level.json");
    ASSERT_EQ(run_skulk({"import", map, "-o", level}).exit, 0);
    const std::string answer = run_skulk({"solve", map, "--json", "--timeout", "500"}).out;
    EXPECT_EQ(Json::parse(answer)["route"],
              Json::parse(run_skulk({"solve", level, "--json", "--timeout", "500"}).out)["route"]);
    EXPECT_EQ(run_skulk({"verify", map, "-"}, answer).exit, 0);
    EXPECT_EQ(run_skulk({"draw", map, "-", "-o", folder.path("map.svg")}, answer).exit, 0);
    EXPECT_THAT(read_file(folder.path("map.svg")),
                AllOf(HasSubstr(">cover<"), HasSubstr(">shadow<"), HasSubstr(">camera<")));
    EXPECT_THAT(run_skulk({"solve", level, "--start", "1,1"}).err, HasSubstr("are for maps from other editors"));
    EXPECT_THAT(run_skulk({"solve", map, "--start", "1;1"}).err, HasSubstr("not a column and a row"));
    EXPECT_THAT(run_skulk({"solve", map, "--start", "-1,1"}).err, HasSubstr("off the map"));
    EXPECT_EQ(run_skulk({"import", map, "-o", map}).exit, 2);
  }
}

/// Opens a map with the player and the goal on the first tile that is free.
Level open_anywhere(const std::filesystem::path& file, ImportOptions options) {
  for (int step = 0; step < 100; ++step) {
    options.start = options.goal = {step, step};
    try {
      return open_level(file, options).level;
    } catch (const InputError& error) {
      const std::string& fix = error.problems().front().fix;
      if (std::sscanf(fix.c_str(), "the nearest free tile is %d,%d", &options.start->column, &options.start->row) != 2)
        continue;
      options.goal = options.start;
      return open_level(file, options).level;
    }
  }
  throw std::runtime_error("cannot open " + file.string());
}

TEST(Import, OpensEveryPublicMapOrSaysWhyNot) {
  SKIP_WITHOUT_SHARED();
  const std::vector<std::tuple<const char*, const char*, std::vector<const char*>>> maps{
      {"tiled/desert.tmx", "Ground=Brick", {""}},
      {"tiled/isometric_grass_and_water.tmx", "Tile Layer 1=Water", {""}},
      {"tiled/orthogonal-outside.tmx", "Objects=Fixture", {""}},
      {"tiled/rpg/island.tmx", "Fringe", {""}},
      {"tiled/sewers.tmx", "Top", {""}},
      {"tiled/sticker-knight/map/sandbox.tmx", "ground", {""}},
      {"ldtk/Entities.ldtk", "Collisions=walls", {"Entities_demo"}},
      {"ldtk/SeparateLevelFiles.ldtk", "IntGrid", {"World_Level_0", "World_Level_1", "World_Level_2"}},
      {"ldtk/Typical_TopDown_example.ldtk", "Collisions=1", {"World_Level_0", "World_Level_1", "World_Level_2"}},
      {"ldtk/Test_file_for_API_showing_all_features.ldtk", "IntGrid_8px_grid", {"Everything"}},
      {"ldtk/Test_file_for_API_showing_all_features.ldtk", "IntGrid_with_rules", {"Autolayer"}},
      {"ldtk/Test_file_for_API_showing_all_features.ldtk", "Tiles", {"Tiles_and_intgrid"}}};
  for (const auto& [file, solid, levels] : maps) {
    for (const char* name : levels) {
      const Level level = open_anywhere(kShared / "public" / file, {.solid = {solid}, .level = name});
      EXPECT_GT(Terrain(level).walkable().outline().size(), 4U) << file << name;
    }
  }
  for (const auto& entry : std::filesystem::directory_iterator(kShared / "public/movingai")) {
    if (entry.path().extension() != ".map") continue;
    EXPECT_EQ(open_anywhere(entry, {}).map->walkable.filled, parse_map(read_file(entry), 1, "").walkable.filled)
        << entry;
  }
  EXPECT_THAT(problem_from([] { open_level(kShared / "public/tiled/hexagonal-mini.tmx"); }).cause,
              HasSubstr("hexagonal"));
}

}  // namespace
}  // namespace skulk::test
