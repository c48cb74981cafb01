#include "skulk/level/storeys.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kTwoStoreys = R"("storeys": ["ground", "up"],
    "floor": [{"rect": [0, 0, 20, 10]}, {"rect": [0, 0, 20, 10], "storey": "up"}],)";

Level two_storeys(std::string_view members) { return room(std::string(kTwoStoreys) + std::string(members)); }

Vec2 target_of(const Level& level, std::optional<StepId> step) {
  return std::get<Step::Move>(level.steps[index(step.value())].action).to;
}

TEST(Facts, AreNamedByConditionsInEitherForm) {
  const Level level = room(R"("walls": [{"rect": [9, 0, 10, 10], "if": ["pulse", "Card"], "unless": "loot"}],
      "objectives": [{"id": "loot", "at": [3, 3]}], "keys": [{"id": "card", "at": [2, 2]}],
      "timers": [{"id": "pulse", "on": [null, 3], "period": 4}])");
  EXPECT_THAT(level.ids_of_facts(level.walls[0].condition.all), ElementsAre("card", "pulse"));
  EXPECT_THAT(level.ids_of_facts(level.walls[0].condition.none), ElementsAre("loot"));
}

TEST(Facts, ASwitchHasOneUseUnlessItLastsOrToggles) {
  const Level level = room(R"("switches": [{"id": "a", "at": [2, 2]}, {"id": "b", "at": [2, 2], "lasts": 1},
      {"id": "c", "at": [2, 2], "toggle": true}, {"id": "d", "at": [2, 2], "toggle": true, "uses": 2}])");
  EXPECT_EQ(level.distractions[0].uses, 1);
  EXPECT_GT(level.distractions[1].uses, 1'000'000);
  EXPECT_GT(level.distractions[2].uses, 1'000'000);
  EXPECT_EQ(level.distractions[3].uses, 2);
}

TEST(Facts, MistakesGetTheirKeyCauseAndFix) {
  struct Case {
    std::string_view members, key, cause, fix;
  };
  for (const Case& one : std::vector<Case>{
           {R"("keys": [{"id": "card", "at": [2, 2]}], "goal": {"at": [9, 5], "if": "crad"})", "goal.if",
            "no key, switch", "card"},
           {R"("distractions": [{"id": "bell", "at": [2, 2]}], "goal": {"at": [9, 5], "if": "bell"})", "goal.if",
            "never true or false", "switches"},
           {R"("keys": [{"id": "k", "at": [2, 2]}], "goal": {"at": [9, 5], "if": "k", "unless": ["k"]})", "goal.unless",
            "can never hold", "take it out"},
           {R"("keys": [{"id": "k", "at": [2, 2]}], "links": [{"id": "k", "from": [2, 2], "to": [4, 4]}])",
            "links[0].id", "duplicate", "rename"},
           {R"("links": [{"id": "vent", "from": [2, 2], "to": [25, 4]}])", "links[0].to", "off the floor", "move it"},
           {R"("links": [{"id": "vent", "from": [2, 2], "to": [19.9, 4]}])", "links[0].to", "comes out in it", "away"},
           {R"("keys": [{"id": "k", "at": [2, 2]}], "goal": {"at": [9, 5], "if": "!k"})", "goal.if", "cannot say",
            "unless"},
           {R"("timers": [{"id": "t", "on": [3, 1]}])", "timers[0].on", "after the second", "swap"},
           {R"("timers": [{"id": "t", "on": [0, 1], "period": 0}])", "timers[0].period", "shorter", "lengthen"},
           {R"("goal": {"at": [9, 5], "rect": [8, 4, 9, 5]})", "goal.at", "not both", "remove"},
           {R"("goal": {"rect": [30, 4, 31, 5]})", "goal", "whole shape", "move it"},
           {R"("goal": {"at": [9, 5], "storey": "up"})", "goal.storey", "no storeys", "storeys"},
           {R"("keys": [{"id": "k", "at": [5, 5]}], "walls": [{"rect": [0, 4, 2, 6], "unless": "k"}])", "player.start",
            "closed at tick 0", "move the start"}}) {
    const Problem problem = problem_from([&] { room(one.members); });
    EXPECT_EQ(problem.key, one.key) << one.members;
    EXPECT_THAT(problem.cause, HasSubstr(std::string(one.cause))) << one.members;
    EXPECT_THAT(problem.fix, HasSubstr(std::string(one.fix))) << one.members;
  }
}

TEST(Facts, OneThatCannotComeAboutGetsAWarning) {
  const Level ring = room(R"("keys": [{"id": "a", "at": [2, 2], "if": "b"}, {"id": "b", "at": [2, 2], "if": "a"}])");
  EXPECT_THAT(ring.warnings.at(0), AllOf(HasSubstr("keys[0].if"), HasSubstr("can never hold")));
  const Level never = room(R"("timers": [{"id": "t", "on": [5, 6], "period": 4}], "goal": {"at": [9, 5], "if": "t"})");
  EXPECT_THAT(never.warnings, ElementsAre(HasSubstr("never on")));
}

TEST(Facts, ATimerPastItsPeriodAndALinkToNowhereGetWarnings) {
  EXPECT_THAT(room(R"("timers": [{"id": "t", "on": [3, 5], "period": 4}])").warnings, ElementsAre(HasSubstr("wrap")));
  EXPECT_THAT(room(R"("timers": [{"id": "t", "on": [3, null], "period": 4}])").warnings, ElementsAre());
  EXPECT_THAT(room(R"("links": [{"id": "l", "from": [5, 2], "to": [5, 2]}])").warnings,
              ElementsAre(HasSubstr("nowhere")));
}

TEST(Areas, AreCentredInsideEvenIfTheyAreNotConvex) {
  const Level level = room(R"("keys": [{"id": "k", "polygon": [[2, 2], [8, 2], [8, 3], [3, 3], [3, 8], [2, 8]]}])");
  const Distraction& key = level.distractions[0];
  EXPECT_TRUE(key.area.centre.x < 3 || key.area.centre.y < 3);
  for (const Vec2 corner : key.shape) EXPECT_TRUE(key.area.contains(corner));
}

TEST(Storeys, KeepEvenAHugeAreaToThemselves) {
  const Level level = two_storeys(R"("alarms": [{"id": "a", "at": [19, 5], "radius": 50}],
      "goal": {"at": [0.1, 5], "storey": "up"})");
  EXPECT_FALSE(level.distractions[0].area.contains(level.goal.centre));
  EXPECT_EQ(show_place(level, level.goal.centre), R"((0.1, 5) on "up")");
  EXPECT_EQ(within_storey(level, level.goal.centre), (Vec2{0.1, 5}));
}

TEST(Storeys, OneRoutineServesGuardsOnEach) {
  const Level level = two_storeys(R"("routines": {"round": [{"move": [5, 5]}, {"move": [9, 5]}]},
      "guards": [{"id": "high", "at": [9, 5], "storey": "up", "patrol": "round"},
                 {"id": "low", "at": [9, 5], "patrol": "round"}])");
  EXPECT_EQ(show_place(level, target_of(level, level.guards[0].patrol)), R"((5, 5) on "up")");
  EXPECT_EQ(show_place(level, target_of(level, level.guards[1].patrol)), R"((5, 5) on "ground")");
}

TEST(Storeys, AGuardNeedsALinkThatTakesGuards) {
  const Problem problem = problem_from([] {
    two_storeys(R"("links": [{"id": "s", "from": [3, 3], "to": {"at": [3, 3], "storey": "up"}}],
        "guards": [{"id": "g", "patrol": [[5, 5], {"at": [9, 5], "storey": "up"}]}])");
  });
  EXPECT_THAT(problem.fix, HasSubstr(R"("guards": true)"));
}

TEST(Storeys, AMapMayBeOnAny) {
  const Level level = room(R"("storeys": ["ground", "up"], "map": {"rows": ["..W", "@.."], "storey": "up"},
      "goal": {"at": [2.5, 0.5], "storey": "up"})");
  const Terrain terrain(level);
  const Vec2 up = level.storeys[1].offset;
  EXPECT_FALSE(terrain.open_to_sight().covers(up + Vec2{0.5, 0.5}));
  EXPECT_TRUE(terrain.walkable().covers(up + Vec2{0.5, 1.5}));
  EXPECT_FALSE(terrain.walkable().covers(up + Vec2{2.5, 1.5}));
  EXPECT_TRUE(terrain.open_to_sight().covers(up + Vec2{2.5, 1.5}));
}

TEST(Storeys, AKeyframeStaysOnThatOfTheOneBefore) {
  const Level level = two_storeys(R"("name": "two")");
  const Route stored = parse_route(R"({"route": [{"tick": 0, "at": [1, 5]}, {"tick": 9, "at": [3.3, 3], "storey": "UP"},
                                {"tick": 20, "at": [4.1, 3]}]})",
                                   "route.json");
  const Route route = by_storey(level, laid_out(level, stored));
  EXPECT_EQ(route[0].storey, "ground");
  EXPECT_EQ(route[2].storey, "up");
  EXPECT_EQ(route[2].at, (Vec2{4.1, 3}));
}

}  // namespace
}  // namespace skulk::test
