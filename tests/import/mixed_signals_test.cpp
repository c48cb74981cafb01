// Maps in which a thing's class, properties, layer and defaults say different things.

#include "small_map.hpp"
#include "support/program.hpp"

namespace skulk::test::small_map {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string flag(std::string_view name, bool value = true) {
  return fmt::format(R"(<property name="{}" type="bool" value="{}"/>)", name, value);
}

std::string first_tile(std::string_view kind, std::string_view own = "") {
  return tileset(fmt::format(R"(<tile id="0" type="{}">{}</tile>)", kind, properties(own)));
}

OpenedLevel with_names(const std::string& body, std::string_view names) {
  const Folder folder;
  folder.write("skulk-names.json", fmt::format(R"({{"skulk_names": 1, {}}})", names));
  folder.write("Sniper.tx", "<template><object><point/></object></template>");
  folder.write(
      "game.tiled-project",
      R"({"propertyTypes": [{"name": "GUARD", "type": "class", "members": [{"name": "fov", "type": "float", "value": 33}]}]})");
  return open_level(folder.write("map.tmx", map(body)));
}

bool is_fence(const Level& level) {
  return blocks(level, 4.5, 0.5) && Terrain(level).open_to_sight().encloses({4.5, 2.5});
}

TEST(MixedSignals, DefaultsFollowWhateverGaveTheRole) {
  const char* names = R"("as": {"Sniper": "guard", "kind:far": "guard", "set:0-3": "guard"},
      "defaults": {"guard": {"range": 3}, "Sniper": {"range": 20}, "kind:far": {"range": 20}, "set:0-3": {"range": 20}})";
  for (const std::string& body :
       {objects(guard("", R"(template="Sniper.tx")")), objects(guard("", R"(type="Sniper2")")),
        objects(guard("", R"(type="guard" template="Sniper.tx")")), objects(guard("", ""), R"(name="Sniper 2")"),
        R"(<group name="Sniper">)" + objects(guard("", "")) + "</group>",
        objects(guard(R"(<property name="kind" value="far"/>)", "")), tileset("") + layer("L", {1})})
    EXPECT_EQ(with_names(body, names).level.guards.at(0).eyes.range, 20) << body;
}

TEST(MixedSignals, MisspeltDefaultsAreDoubtedButNotThoseOfOtherMaps) {
  EXPECT_THAT(with_names(objects(guard()), R"("defaults": {"gaurd": {"range": 3}})").level.warnings,
              Contains(HasSubstr("Did you mean \"guard\"")));
  const OpenedLevel other =
      with_names(objects(guard()), R"("defaults": {"Tower": {"range": 3}, "camera": {"range": 3}})");
  EXPECT_THAT(other.level.warnings, IsEmpty());
  EXPECT_THAT(other.notes, Contains(HasSubstr("\"Tower\"")));
}

TEST(MixedSignals, AProjectsClassIsFoundInAnyLetterCase) {
  EXPECT_EQ(with_names(objects(guard()), R"("as": {})").level.guards.at(0).eyes.fov, Degrees{33});
}

TEST(MixedSignals, AFenceOrAGuardThatCollidesIsStillOne) {
  const std::string collides = flag("collides");
  EXPECT_TRUE(is_fence(read(first_tile("", collides) + layer("Rails", {1}), {"collides=wall", "Rails=fence"})));
  EXPECT_TRUE(is_fence(read(first_tile("fence", collides) + layer("L", {1}), {"collides=wall"})));
  EXPECT_TRUE(blocks(read(first_tile("floor", collides) + layer("L", {1}), {"collides=wall"}), 4.5, 0.5));
  for (const std::string& body :
       {objects(guard(collides, R"(name="Enemy 2")")), objects(guard(collides, ""), R"(name="Enemy")"),
        objects(guard(collides + flag("Enemy"), ""))})
    EXPECT_EQ(read(body, {"collides=wall", "Enemy=guard"}).guards.size(), 1U) << body;
}

TEST(MixedSignals, SolidLeavesAFenceSeeThrough) {
  for (const std::string& body :
       {first_tile("fence") + layer("Walls", {1}),
        tileset(R"(<tile id="0"><objectgroup><object type="fence" width="10" height="10"/></objectgroup></tile>)") +
            layer("Walls", {1})})
    EXPECT_TRUE(is_fence(open_level(map(body), "map.tmx", {.solid = {"Walls"}}).level)) << body;
}

TEST(MixedSignals, ATilesFalseBeatsItsLayersTrue) {
  std::string world = layer("World", {1, 2});
  world.insert(world.find("<data"), properties(flag("collides")));
  const Level level = read(first_tile("", flag("collides", false)) + world + objects(guard()), {"collides=wall"});
  EXPECT_FALSE(blocks(level, 4.5, 0.5));
  EXPECT_TRUE(blocks(level, 5.5, 0.5));
  EXPECT_THAT(level.warnings, IsEmpty());
}

TEST(MixedSignals, ADefaultDoesNotHideAnUnreadProperty) {
  EXPECT_THAT(with_names(objects(guard(R"(<property name="viewDistance" value="192"/>)")),
                         R"("defaults": {"guard": {"range": 3}})")
                  .level.warnings,
              Contains(HasSubstr("--as viewDistance=range")));
}

TEST(MixedSignals, EachDoubtSuggestsAnOptionThatSettlesIt) {
  const std::string box = R"(<object type="Trigger" x="30" y="0" width="10" height="10"/>)";
  for (const auto& [body, option] : std::vector<std::pair<std::string, std::string>>{
           {objects(R"(<object type="Ogre" x="30" y="5">)" +
                    properties(R"(<property name="facing" value="south"/><property name="range" value="9"/>)") +
                    "</object>"),
            "Ogre=guard"},
           {first_tile("", flag("collides")) + layer("Walls", {2}) + layer("World", {0, 0, 0, 0, 1}), "collides=wall"},
           {first_tile("", flag("walkable", false)) + layer("Walls", {2}) + layer("World", {0, 0, 0, 0, 1}),
            "walkable:false=wall"},
           {tileset("") + layer("Walls", {2}) + layer("Obstacles", {0, 1}), "Obstacles=wall"},
           {objects(R"(<object type="Diamond" x="30" y="5"/>)", R"(name="Guards")"), "Diamond=ignore"},
           {objects(box, R"(name="Collision")"), "Trigger=ignore"},
           {first_tile("door") + layer("Walls", {1, 2}), "door=ignore"},
           {tileset(R"(<tile id="0" type="floor"/><tile id="1" type="carpet"/>)") + layer("Ground", {2}, 1),
            "carpet=floor"}}) {
    EXPECT_THAT(read(body + objects(guard())).warnings, Contains(HasSubstr("--as " + option)));
    EXPECT_THAT(read(body + objects(guard()), {option}).warnings, IsEmpty()) << option;
  }
  EXPECT_THAT(read(first_tile("brick") + layer("Walls", {1}) + objects(guard())).warnings, IsEmpty());
}

TEST(MixedSignals, ACameraOnAWallMovesToTheFaceThatItLooksOutOf) {
  const auto facing = [](std::string_view way) {
    return map(tileset("") + layer("Walls", {1, 1, 1, 1, 1}) +
               objects(guard(fmt::format(R"(<property name="facing" value="{}"/>)", way), R"(type="camera")")));
  };
  const OpenedLevel opened = open_level(facing("south"), "map.tmx", {});
  EXPECT_LT(distance(opened.level.guards.at(0).at, Vec2{6, 1.99}), 1e-6);
  EXPECT_THAT(opened.notes, Contains(HasSubstr("face of its wall")));
  EXPECT_THAT(opened.converted, HasSubstr("1.99"));
  EXPECT_THROW(open_level(facing("north"), "map.tmx", {}), InputError);
}

}  // namespace
}  // namespace skulk::test::small_map
