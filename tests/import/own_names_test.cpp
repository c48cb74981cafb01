// --as, the file of names, and what is said when they are needed.

#include "small_map.hpp"
#include "support/program.hpp"

namespace skulk::test::small_map {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(OwnNames, MayBeAClassANameALayerOrAProperty) {
  const std::string body =
      "<group name=\"Cast\">" +
      objects(guard(R"(<property name="hostile" type="bool" value="true"/><property name="team" value="red"/>)",
                    R"(type="Big_Foe" name="Orc 2")"),
              R"(name="Night shift")") +
      "</group>";
  for (const char* theirs :
       {"big foe", "Orc 2", "Orc", "Night shift", "Cast", "Cast/Night shift", "hostile", "team:red"})
    EXPECT_EQ(read(body, {std::string(theirs) + "=guard"}).guards.size(), 1U) << theirs;
  EXPECT_THAT(read(body, {"team:blue=guard"}).guards, IsEmpty());
  EXPECT_THAT(read(body, {"Orc=guard", "Cast=ignore"}).guards, IsEmpty());
  EXPECT_THAT(open_level(map(body), "map.tmx", {.as = {"Ork=guard", "Orc=guard"}}).notes,
              Contains(EndsWith("no effect for \"Ork\"")));
}

TEST(OwnNames, PickOutTiles) {
  const std::string body =
      tileset(R"(<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
      <tile id="2"><properties><property name="collides" type="bool" value="false"/></properties></tile>)") +
      layer("World", {2, 3});
  for (const ImportOptions& options :
       {ImportOptions{.as = {"collides=wall"}}, {.as = {"set:0-1=fence"}}, {.solid = {"World=collides"}}}) {
    const Level level = open_level(map(body), "map.tmx", options).level;
    EXPECT_TRUE(blocks(level, 4.5, 0.5));
    EXPECT_FALSE(blocks(level, 5.5, 0.5));
  }
}

TEST(OwnNames, ALayerThatIsCalledAfterARoleGivesIt) {
  const Level level =
      read(objects(guard("", ""), R"(name="guards")") + objects(R"(<object x="25" y="5"/>)", R"(name="Player")") +
           objects(R"(<object x="30" width="10" height="10"/>)", R"(name="Cover")"));
  EXPECT_EQ(std::pair(level.guards.size(), level.cover.size()), std::pair(std::size_t{1}, std::size_t{1}));
  EXPECT_THAT(level.player.start, is_at(0.5, 1.5)) << "a class comes first";
  EXPECT_THAT(level.warnings, IsEmpty());
  EXPECT_THAT(read(tileset("") + layer("Shadows", {1})).warnings, Contains(HasSubstr("--as Shadows=ignore")));
}

TEST(OwnNames, TheFlagsThatAreSuggestedReadTheGuards) {
  const std::string body = objects(
      guard(R"(<property name="path" type="object" value="2"/><property name="viewDistance" value="4"/>)",
            R"(type="Enemy")") +
      R"(<object id="2" type="Path" x="60" y="5"><polyline points="0,0 20,0"/></object><object type="Chest" x="1" y="1"/>)");
  EXPECT_THAT(read(body).warnings, ElementsAre("No guard was read, and likely ones were left out: \"Enemy\". Try --as "
                                               "Enemy=guard --as path=patrol --as viewDistance=range"));
  EXPECT_THAT(read(body, {"Enemy=guard", "Path=patrol"}).warnings,
              Contains(EndsWith("try --as path=patrol --as viewDistance=range")));
  const Level level = read(body, {"Enemy=guard", "Path=patrol", "path=patrol", "viewDistance=range"});
  EXPECT_EQ(std::pair(stops(level).size(), level.guards.at(0).eyes.range), std::pair(std::size_t{2}, 4.0));
  EXPECT_THAT(level.warnings, IsEmpty());
}

TEST(OwnNames, WarningsSayWhatMayHaveBeenMissed) {
  EXPECT_THAT(read(objects(guard("", R"(type="Blob")"))).warnings,
              ElementsAre(AllOf(HasSubstr("No guard was read"), HasSubstr("\"Blob\""))));
  const std::string some = objects(guard() + guard("", R"(name="Night watchman 3")"));
  EXPECT_THAT(read(some).warnings,
              ElementsAre(AllOf(HasSubstr("Likely guards were left out"), EndsWith("--as 'Night watchman=guard'"))));
  EXPECT_THAT(read(some, {"Night watchman=ignore"}).warnings, IsEmpty());
  EXPECT_THAT(read(objects(R"(<object type="Camera" width="120" height="30"/>)")).warnings,
              ElementsAre(EndsWith("--as Camera=ignore")));
  const std::string exit =
      bare(objects(guard("", R"(type="Exit")") + R"(<object type="wall" x="9" width="9" height="9"/>)"));
  EXPECT_THAT(problem_from([&] { open_level(exit, "map.tmx", {.start = {{4, 1}}}); }).fix, HasSubstr("--as Exit=goal"));
}

TEST(OwnNames, MistakesAreNamed) {
  for (const auto& [as, words] :
       std::vector<std::pair<std::vector<std::string>, const char*>>{{{"Enemy"}, "write THEIRS=OURS"},
                                                                     {{"=guard"}, "a name is missing"},
                                                                     {{"Enemy=gaurd"}, "did you mean \"guard\""},
                                                                     {{"guard=Enemy"}, "own name first"},
                                                                     {{"far=range/0"}, "divide by"},
                                                                     {{"A=guard", "a=goal"}, "given as both"}}) {
    EXPECT_THAT(problem_from([&, &as = as] { read("", as); }).text(), AllOf(HasSubstr("--as: "), HasSubstr(words)));
  }
  const Folder folder;
  const std::string file = folder.write("map.tmx", map(objects(guard())));
  for (const auto& [text, words] :
       {std::pair(R"({"as": {}})", "version"),
        {R"({"skulk_names": 2})", "update Skulk"},
        {R"({"skulk_names": 1, "as": {"A": "gaurd"}})", "as.A"},
        {R"({"skulk_names": 1, "defaults": {"guard": {"rnage": 1}}})", "\"range\""},
        {R"({"skulk_names": 1, "defaults": {"guard": {"range": "far"}}})", "not a number"}}) {
    folder.write("skulk-names.json", text);
    EXPECT_THAT(problem_from([&] { open_level(file); }).text(),
                AllOf(HasSubstr("skulk-names.json:1"), HasSubstr(words)));
  }
}

TEST(OwnNames, TheStoredFileOfNamesStillOpens) {
  const std::filesystem::path folder = kRoot / "tests/compat/names-1";
  const Level level = open_level(folder / "yard.tmx").level;
  ASSERT_EQ(level.guards.size(), 2U);
  EXPECT_EQ(std::tuple(level.guards[0].eyes.range, level.guards[0].eyes.fov, stops(level).size()),
            std::tuple(2.0, Degrees{90}, std::size_t{2}));
  EXPECT_EQ(std::pair(level.guards[1].eyes.range, level.guards[1].facing), std::pair(20.0, Degrees{90}));
  EXPECT_EQ(level.time_limit, Seconds{45});
  EXPECT_TRUE(blocks(level, 2.5, 0.5));
  EXPECT_EQ(open_level(folder / "yard.tmx", {.as = {"Sniper=ignore"}}).level.guards.size(), 1U);
  const Ran ran = run_skulk({"check", folder});
  EXPECT_EQ(ran.exit, 0) << ran.out << ran.err;
  EXPECT_THAT(ran.out, AllOf(HasSubstr("yard.tmx"), ::testing::Not(HasSubstr("skulk-names"))));
}

TEST(OwnNames, TheFileIsLookedForUpToTheRepositorysRoot) {
  const Folder folder;
  std::filesystem::create_directories(folder.path("game/maps"));
  folder.write("skulk-names.json", R"({"skulk_names": 1, "as": {"Enemy": "guard"}})");
  const std::string file = folder.write("game/maps/map.tmx", bare(objects(guard("", R"(type="Enemy")"))));
  EXPECT_EQ(levels_in(file).size(), 1U);
  std::filesystem::create_directory(folder.path("game/.git"));
  EXPECT_THAT(levels_in(file), IsEmpty());
  EXPECT_EQ(levels_in(file, {.as = {"Enemy=guard"}}).size(), 1U);
}

}  // namespace
}  // namespace skulk::test::small_map
