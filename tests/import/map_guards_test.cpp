// Where a guard's properties and patrol come from.

#include "small_map.hpp"

namespace skulk::test::small_map {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kProject = R"({"folders": ["maps"], "propertyTypes": [
    {"name": "Way", "type": "enum", "storageType": "int", "values": ["East", "North", "West", "South"]},
    {"name": "Eyes", "type": "class", "useAs": ["property"], "members": [{"name": "far", "type": "float", "value": 7}]},
    {"name": "guard", "type": "class", "useAs": ["object"], "members": [{"name": "range", "type": "float", "value": 12},
      {"name": "facing", "type": "float", "value": 0}, {"name": "patrol", "type": "object", "value": 0}]}]})";

Guard guard_in_project(const std::string& object, std::vector<std::string> as = {}, const char* place = "maps") {
  const Folder folder;
  std::filesystem::create_directory(folder.path(place));
  folder.write("game.tiled-project", kProject);
  return open_level(folder.write(std::string(place) + "/map.tmx", map(objects(object))), {.as = std::move(as)})
      .level.guards.at(0);
}

TEST(MapGuards, HaveTheDefaultsOfTheirClassInTheProject) {
  EXPECT_EQ(guard_in_project(guard()).eyes.range, 12);
  EXPECT_EQ(guard_in_project(guard(R"(<property name="Range" value="2"/>)")).eyes.range, 2);
  EXPECT_EQ(guard_in_project(guard(), {}, "elsewhere").eyes.range, 5);
  EXPECT_EQ(guard_in_project(guard("", R"(type="guard" rotation="90")")).facing, Degrees{270});
  EXPECT_EQ(
      guard_in_project(guard(R"(<property name="eyes" type="class" propertytype="Eyes"/>)"), {"eyes.far=fov"}).eyes.fov,
      Degrees{7});
}

TEST(MapGuards, HaveTheDefaultsOfAnOldProjectsObjectTypes) {
  const Folder folder;
  folder.write("game.tiled-project", R"({"folders": ["."], "objectTypesFile": "types.xml"})");
  folder.write(
      "types.xml",
      R"(<objecttypes><objecttype name="guard"><property name="range" type="float" default="9"/></objecttype></objecttypes>)");
  EXPECT_EQ(open_level(folder.write("map.tmx", map(objects(guard())))).level.guards.at(0).eyes.range, 9);
}

TEST(MapGuards, FaceAsAnEnumSaysAndNeverByItsNumber) {
  const std::string numbered = guard(R"(<property name="facing" type="int" propertytype="Way" value="3"/>)");
  EXPECT_EQ(guard_in_project(numbered).facing, Degrees{270});
  EXPECT_THAT(problem_from([&] { read(objects(numbered)); }).text(), HasSubstr("\"facing\": this is the number of"));
  EXPECT_EQ(read(objects(guard(R"(<property name="facing" value="North West"/>)"))).guards.at(0).facing, Degrees{135});
}

TEST(MapGuards, FaceAsTheirTilesAreTurned) {
  const std::string set = tileset(R"(<tile id="0" type="guard"/>)");
  for (const auto& [flags, facing] :
       {std::pair(0U, 0.0), {0xa0000000, 270}, {0xc0000000, 180}, {0x60000000, 90}, {0x80000000, 180}})
    EXPECT_EQ(read(set + layer("L", {1 | flags})).guards.at(0).facing.value, facing) << flags;
  EXPECT_EQ(read(set + objects(R"(<object gid="2147483649" x="60" y="10"/>)")).guards.at(0).facing, Degrees{180});
}

TEST(MapGuards, HaveThePropertiesOfTheirLayerAndItsGroups) {
  const Level level = read(fmt::format(
      "<group>{}{}</group>", properties(R"(<property name="fov" value="30"/><property name="range" value="1"/>)"),
      objects(properties(R"(<property name="range" value="12"/>)") + guard("", "") +
                  guard(R"(<property name="range" value="2"/>)", ""),
              R"(class="guard")")));
  EXPECT_EQ(std::tuple(level.guards.at(0).eyes.range, level.guards.at(1).eyes.range, level.guards.at(0).eyes.fov),
            std::tuple(12.0, 2.0, Degrees{30}));
}

TEST(MapGuards, FindTheirPatrolHoweverItIsGiven) {
  const std::string places =
      objects(R"(<object id="2" name="a" x="70" y="5"><properties><property name="next" type="object" value="3"/>
      </properties></object><object id="3" name="b" x="70" y="25"/>)",
              R"(name="Round")");
  for (const char* patrol : {R"(type="list"><item type="object" value="2"/><item type="object" value="3"/></property>)",
                             R"(type="list"><item value="a"/><item value="b"/></property>)", R"(value="a, b"/>)",
                             R"(value="Round"/>)", R"(type="object" value="2"/>)", R"(type="int" value="2"/>)"}) {
    const OpenedLevel opened =
        open_level(map(places + objects(guard(std::string(R"(<property name="patrol" )") + patrol))), "map.tmx", {});
    EXPECT_THAT(stops(opened.level), ElementsAre(is_at(6, 2.5), is_at(7, 2.5), is_at(7, 0.5), is_at(7, 2.5))) << patrol;
    EXPECT_THAT(opened.notes, IsEmpty()) << patrol;
  }
  EXPECT_THAT(problem_from([] { read(objects(guard(R"(<property name="patrol" value="beat"/>)"))); }).cause,
              HasSubstr("nothing in the level is called \"beat\""));
}

TEST(MapGuards, AreNotMadeOfTheLinesAndLabelsInTheirLayer) {
  const Level level = read(objects(
      guard(R"(<property name="patrol" type="object" value="2"/>)", "") +
          R"(<object id="2" x="60" y="5"><polyline points="0,0 20,0"/></object><object x="20" width="9" height="9"><text>hi</text></object>)",
      R"(name="Guards")"));
  EXPECT_EQ(level.guards.size(), 1U);
  EXPECT_THAT(stops(level), ElementsAre(is_at(6, 2.5), is_at(8, 2.5)));
  EXPECT_THAT(stops(read(objects(R"(<object type="guard" x="60" width="10" height="20"><capsule/></object>)"))),
              IsEmpty());
}

TEST(MapGuards, WalkAPatrolOfTheirOwnNameAndNoOther) {
  const std::string line = R"(<object name="Bob" type="patrol" x="60" y="5"><polyline points="0,0 20,0"/></object>)";
  EXPECT_EQ(stops(read(objects(guard("", R"(type="guard" name="Bob")") + line))).size(), 2U);
  EXPECT_THAT(read(objects(guard() + line)).warnings, ElementsAre(HasSubstr("No guard walks patrol \"Bob\"")));
}

}  // namespace
}  // namespace skulk::test::small_map
