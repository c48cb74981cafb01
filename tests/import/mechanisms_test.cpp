#include <nlohmann/json.hpp>

#include "skulk/level/read.hpp"
#include "skulk/level/storeys.hpp"
#include "small_map.hpp"

namespace skulk::test::small_map {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

std::string converted(const std::string& body) { return open_level(map(body), "map.tmx", {}).converted; }

TEST(Mechanisms, AKeyOpensADoorByNameListOrReference) {
  for (const std::string& condition :
       {said("if", "Red Card"), said("if", "red card, key"), said("if", "7", "object")}) {
    const auto with_key_at = [&](int x) {
      return read(objects(across("Door", condition) + thing_at(x, R"(id="7" type="Key" name="red card")")));
    };
    const Level level = with_key_at(25);
    EXPECT_THAT(level.ids_of_facts(level.doors.at(0).condition.all), ElementsAre("red card")) << condition;
    EXPECT_THAT(level.doors[0].span.bounds().size(), is_at(0, 3));
    EXPECT_EQ(verdict_on(level), Verdict::kSolved);
    EXPECT_EQ(verdict_on(with_key_at(95)), Verdict::kImpossible);
  }
}

TEST(Mechanisms, SwitchesAndTimersGovernWhateverHasACondition) {
  const Level level = read(objects(
      thing_at(25, R"(type="switch" name="fuse")", said("lasts", "9") + said("hold", "1") + said("needed", "true")) +
      thing_at(35, R"(type="switch" name="lever")",
               said("toggle", "true", "bool") + said("lasts", "0") + said("range", "4")) +
      thing_at(0, R"(type="timer" name="pulse")", said("from", "1") + said("to", "3") + said("period", "4")) +
      across("fence", said("if", "pulse")) + across("shadow", said("if", "fuse, lever")) +
      thing_at(85, R"(type="camera")", said("unless", "fuse"))));
  const Distraction& fuse = level.distractions.at(0);
  const Distraction& lever = level.distractions.at(1);
  EXPECT_EQ(fuse.lasts, Seconds{9});
  EXPECT_EQ(fuse.hold, Seconds{1});
  EXPECT_FALSE(fuse.noise);
  EXPECT_TRUE(lever.toggles && lever.noise && !lever.lasts);
  EXPECT_EQ(level.expect.needs.size(), 1);
  const Timer& pulse = level.timers.at(0);
  EXPECT_EQ(std::tuple(pulse.from, pulse.to, pulse.period), std::tuple(Seconds{1}, Seconds{3}, Seconds{4}));
  EXPECT_EQ(level.walls.at(0).condition.all, pulse.fact);
  EXPECT_EQ(level.shadows.at(0).condition.all, fuse.fact | lever.fact);
  EXPECT_EQ(level.guards.at(0).condition.none, fuse.fact);
}

TEST(Mechanisms, PaintedDoorsAndGatesStandOnFloor) {
  for (const char* kind : {"door", "wall"}) {
    const std::string tiles =
        tileset(fmt::format(R"(<tile id="0" type="floor"/><tile id="1" type="{}">{}</tile>)", kind,
                            properties(said(kind == std::string_view("door") ? "if" : "unless", "key"))));
    const std::string ground = R"(<layer name="L" width="12" height="3"><data encoding="csv">
        1,1,1,1,1,1,0,1,1,1,1,1, 1,1,1,1,1,1,2,1,1,1,1,1, 1,1,1,1,1,1,0,1,1,1,1,1</data></layer>)";
    EXPECT_EQ(verdict_on(read(tiles + ground + objects(thing_at(25, R"(type="key")")))), Verdict::kSolved) << kind;
    EXPECT_EQ(verdict_on(read(tiles + ground + objects(thing_at(95, R"(type="key")")))), Verdict::kImpossible) << kind;
  }
}

TEST(Mechanisms, AGamesOwnKeysDoorsAndLaddersChangeNothing) {
  const std::string theirs =
      thing_at(25, R"(type="Key")") + thing_at(35, R"(type="Switch")") + thing_at(45, R"(type="Timer")") +
      across("Door", said("locked", "true", "bool")) + across("Door", said("if", "questDone")) +
      thing_at(55, R"(type="Stairs")", said("to", "cellar.tmx")) +
      thing_at(65, R"(type="Stairs")", said("to", "entrance")) + thing_at(75, R"(type="Spawn" name="entrance")") +
      R"(<object type="Ladder" x="80" y="0"><polyline points="0,0 0,30"/></object>)";
  EXPECT_EQ(converted(objects(theirs)), converted(""));
  EXPECT_EQ(converted(objects(thing_at(25, ""), R"(name="Keys")")), converted(""));
  EXPECT_THAT(read(objects(theirs)).warnings, Contains(HasSubstr("questDone")));
  EXPECT_EQ(read(objects(across("Door", ""), R"(name="Walls")")).walls.size(), 1);
}

TEST(Mechanisms, AGamesOwnNamesCanBeGivenTheirMeaning) {
  const Level level =
      read(objects(across("Gate", said("lockedWith", "KeyA")) + thing_at(25, R"(type="Item")", said("sort", "KeyA"))),
           {"Gate=door", "Item=key", "lockedWith=if", "sort=id"});
  EXPECT_THAT(level.ids_of_facts(level.doors.at(0).condition.all), ElementsAre("KeyA"));
}

TEST(Mechanisms, MistakesHaveALineACauseAndAFix) {
  const std::string wired = thing_at(25, R"(type="key" name="card")") + across("door", said("if", "card"));
  const auto problem_with = [&](const std::string& more) {
    return problem_from([&] { read(objects(wired + "\n" + more)); });
  };
  const Problem slip = problem_with(thing_at(85, R"(type="guard")", said("unless", "crad")));
  EXPECT_EQ(slip.line, 2);
  EXPECT_THAT(slip.cause, HasSubstr(R"(called "crad")"));
  EXPECT_THAT(slip.fix, HasSubstr("card"));
  EXPECT_THAT(problem_with(thing_at(35, R"(type="key" name="card")")).cause, HasSubstr("2 things are called"));
  EXPECT_THAT(problem_with(thing_at(35, R"(type="door")", said("shut", "true"))).cause,
              HasSubstr("neither a straight line"));
  EXPECT_THAT(problem_with(thing_at(35, R"(id="3" type="guard")", said("if", "3", "object"))).cause,
              HasSubstr("is not a key"));
}

TEST(Mechanisms, EndsThatLeadToEachOtherAreOneLinkUnlessTheyDiffer) {
  const auto links_with = [](const std::string& more) {
    return read(objects(across("wall", "") + thing_at(25, R"(id="1" type="Vent")", said("to", "2", "object")) +
                        thing_at(95, R"(id="2" type="Vent")", more)))
        .links;
  };
  for (const std::string& back : {std::string(), said("to", "1", "object")}) {
    const std::vector<Link> links = links_with(back);
    ASSERT_EQ(links.size(), 1);
    EXPECT_EQ(links[0].id, "vent");
    EXPECT_THAT(links[0].to, is_at(9.5, 1.5));
    EXPECT_FALSE(links[0].is_one_way);
  }
  const std::vector<Link> two = links_with(said("to", "1", "object") + said("seconds", "5"));
  ASSERT_EQ(two.size(), 2);
  EXPECT_TRUE(two[0].is_one_way && two[1].is_one_way);
  EXPECT_EQ(two[1].time, Seconds{5});
  EXPECT_THAT(
      read(objects(R"(<object type="link" x="25" y="15"><polyline points="0,0 70,0"/></object>)")).links.at(0).to,
      is_at(9.5, 1.5));
}

TEST(Mechanisms, AWaypointHasItsOwnWaitAndFacing) {
  const auto level_with = [](const std::string& own) {
    return read(objects(guard(said("patrol", "post") + said("wait", "1")) +
                        thing_at(95, R"(type="waypoint" name="post")", own)));
  };
  const Level level = level_with(said("wait", "4") + said("face", "north"));
  ASSERT_EQ(level.steps.size(), 5);
  EXPECT_EQ(std::get<Step::Wait>(level.steps[1].action).time, Seconds{1});
  EXPECT_EQ(std::get<Step::Face>(level.steps[3].action).toward, Degrees{90});
  EXPECT_EQ(std::get<Step::Wait>(level.steps[4].action).time, Seconds{4});
  EXPECT_THAT(level_with(said("wait", "true", "bool")).warnings, Contains(HasSubstr("this is not a number")));
}

TEST(Storeys, LayersNameThemAndStairsLeadToThem) {
  const std::string upstairs =
      on_storey("attic", layer("Walls", {1}) + layer("Fences", {0, 1}) +
                             objects(thing_at(95, R"(type="stairs")", said("to", "ground")) +
                                     thing_at(15, R"(type="objective")") + R"(<object type="camera" x="45" y="5">)" +
                                     properties(said("facing", "south") + said("range", "0.1")) + "</object>"));
  const std::string ground = objects(across("wall", "") + thing_at(25, R"(type="ladder")", said("to", "attic")));
  const OpenedLevel opened = open_level(map(tileset("") + ground + upstairs), "map.tmx", {});
  const Level& level = opened.level;
  ASSERT_EQ(level.storeys.size(), 2);
  EXPECT_EQ(show_place(level, level.links.at(0).to), R"((2.5, 1.5) on "attic")");
  EXPECT_EQ(show_place(level, level.links.at(1).to), R"((9.5, 1.5) on "ground")");
  EXPECT_EQ(show_place(level, level.guards.at(0).at), R"((4.5, 1.99) on "attic")") << "moved out of its wall";
  const double east = level.storeys[1].offset.x;
  EXPECT_TRUE(blocks(level, east + 4.5, 0.5) && blocks(level, east + 5.5, 0.5) && blocks(level, 6, 1.5));
  EXPECT_FALSE(blocks(level, 4.5, 0.5) || blocks(level, east + 6, 1.5));
  EXPECT_TRUE(Terrain(level).open_to_sight().encloses({east + 5.5, 2.5}));
  EXPECT_EQ(verdict_on(parse_level(opened.converted, "level.json")), Verdict::kSolved);
  EXPECT_THAT(open_level(bare(on_storey("only", kEnds)), "map.tmx", {}).level.storeys, IsEmpty());
}

TEST(Storeys, LdtkLevelsAreStackedOnlyIfLinksJoinThem) {
  const std::filesystem::path file = kRoot / "examples/ldtk/tower.ldtk";
  EXPECT_THAT(levels_in(file), ElementsAre("Yard"));
  const Level level = open_level(file).level;
  ASSERT_EQ(level.storeys.size(), 2);
  const Level from_above = open_level(file, {.level = "Loft"}).level;
  EXPECT_EQ(from_above.storeys.at(0).name, "Loft");
  EXPECT_EQ(from_above.time_limit, level.time_limit);
  EXPECT_EQ(solve_for(World(from_above)).route.back().tick, solve_for(World(level)).route.back().tick);

  nlohmann::json flat = nlohmann::json::parse(read_file(file));
  flat["levels"][1]["worldDepth"] = 0;
  EXPECT_THAT(problem_from([&] { open_level(flat.dump(), "p.ldtk", {}); }).cause,
              HasSubstr("the project has 2 levels"));
  EXPECT_THAT(open_level(flat.dump(), "p.ldtk", {.level = "Yard"}).level.storeys, IsEmpty());
}

}  // namespace
}  // namespace skulk::test::small_map
