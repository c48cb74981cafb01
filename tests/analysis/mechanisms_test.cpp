// Analysis of levels with keys, switches, timers, links and storeys.

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "skulk/analysis/check.hpp"
#include "skulk/report/checks.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

const AnalysisOptions kBrief{.routes = 8, .effort = 0.2, .threads = 1};

std::string locked_door(int x, const char* key) {
  return fmt::format(R"({{"id": "door {0}", "from": [{0}, 0], "to": [{0}, 2], "if": "{1}"}})", x, key);
}

Snag only_snag(const Level& level, Cause cause = Cause::kLocks) {
  const Explanation why = explain(World(level));
  EXPECT_EQ(why.cause, cause);
  EXPECT_EQ(why.snags.size(), 1U);
  return why.snags.at(0);
}

TEST(Snags, ARingOfKeysIsNamedAndAKeyOutsideItIsNot) {
  const Level level =
      corridor(fmt::format(R"("doors": [{}, {}, {{"id": "closet", "from": [3, 0], "to": [3, 2], "if": "a"}}],
      "player": {{"start": [12, 1]}}, "keys": [{{"id": "free", "at": [13, 1]}}, {{"id": "a", "at": [25, 1]}}, {{"id": "b", "at": [1, 1]}}])",
                           locked_door(15, "free"), locked_door(20, "b")));
  const Snag snag = only_snag(level);
  EXPECT_EQ(snag.kind, Snag::Kind::kBehindOwnLock);
  EXPECT_THAT(snag.ids, UnorderedElementsAre("a", "b"));
}

TEST(Snags, AKeyBehindItsOwnDoorNamesTheDoor) {
  const World world(
      corridor(fmt::format(R"("doors": [{}], "keys": [{{"id": "card", "at": [14, 1]}}])", locked_door(10, "card"))));
  EXPECT_THAT(describe(world.level(), explain(world)),
              ::testing::HasSubstr("The key card lies behind its own door, door 10."));
}

TEST(Snags, TheLengthThatWouldDoIsTheLeast) {
  Level level = corridor(R"("walls": [{"rect": [10, 0, 10.4, 2], "unless": "button"}],
      "switches": [{"id": "button", "at": [2, 1], "lasts": 2}])");
  const Snag snag = only_snag(level);
  EXPECT_EQ(snag.kind, Snag::Kind::kTooShort);
  EXPECT_TRUE(snag.is_enough);
  EXPECT_NEAR(snag.ticks, 28, 1);  // It is 8.15 m to the far side.
  level.distractions[0].lasts = level.time_of(snag.ticks);
  EXPECT_EQ(solve_for(World(level)).verdict, Verdict::kSolved);
}

TEST(Snags, ALinkThatKeepsThePlayerFromAKeyIsTheCause) {
  const Snag snag =
      only_snag(corridor(fmt::format(R"("floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [0, 4, 4, 6]}}], "doors": [{}],
      "keys": [{{"id": "card", "at": [3, 5]}}], "links": [{{"id": "drop", "from": [1, 5], "to": [4, 1], "one_way": true}}])",
                                     locked_door(10, "card"))));
  EXPECT_EQ(snag.kind, Snag::Kind::kWrongWay);
  EXPECT_THAT(snag.ids, ElementsAre("drop"));
}

TEST(Snags, ATimerAfterTheTimeLimitIsTheClock) {
  const Snag snag = only_snag(corridor(R"("time_limit": 15, "goal": {"at": [29, 1], "if": "lift"},
      "timers": [{"id": "lift", "on": [20, 25]}])"),
                              Cause::kClock);
  EXPECT_EQ(snag.kind, Snag::Kind::kTimer);
  EXPECT_EQ(snag.from, 150);
}

/// The key is on the ledge where the player starts, and its door is below.
std::string ledge(const char* more = "") {
  return fmt::format(R"("storeys": ["ledge", "pit"], "time_limit": 20,
      "floor": [{{"rect": [0, 0, 10, 2]}}, {{"rect": [0, 0, 10, 2], "storey": "pit"}}],
      "goal": {{"at": [9, 1], "storey": "pit"}}, "keys": [{{"id": "card", "at": [9, 1]}}],
      "doors": [{{"id": "gate", "from": [6, 0], "to": [6, 2], "storey": "pit", "if": "card"}}],
      "links": [{{"id": "drop", "from": [3, 1], "to": {{"at": [3, 1], "storey": "pit"}}, "one_way": true}}{}])",
                     more);
}

std::vector<DeadEnd> dead_ends_in(Level level) {
  level.expect.allows_dead_ends = false;
  const World world(level);
  const Outcome outcome = check_intent(world, kBrief).back();
  EXPECT_EQ(outcome.status, outcome.dead_ends.empty() ? Outcome::Status::kHolds : Outcome::Status::kBroken)
      << outcome.finding;
  for (const DeadEnd& dead_end : outcome.dead_ends) {
    EXPECT_GE(verify(world, dead_end.route).value().rule, Rule::kObjective);
    EXPECT_FALSE(verify(world, dead_end.escape));
  }
  return outcome.dead_ends;
}

/// A dead end is proved by solving on from a part of a route, which may end in a hold or with a switch still to fire.
TEST(DeadEnds, EveryPartOfAWinningRouteCanBeFinished) {
  Level level =
      corridor(R"("walls": [{"rect": [8, 0, 8.4, 2], "unless": "button"}, {"rect": [12, 0, 12.1, 2], "if": "pulse"},
      {"rect": [15, 0, 15.4, 2], "if": "loot"}], "timers": [{"id": "pulse", "period": 2, "on": [0, 1]}],
      "switches": [{"id": "button", "at": [3, 1], "hold": 1, "delay": 1, "lasts": 1.5, "uses": 1}],
      "objectives": [{"id": "loot", "at": [17, 1], "hold": 1}],
      "links": [{"id": "vent", "from": [19, 1], "to": [26, 1], "one_way": true}],
      "routines": {"leave": [{"move": [22, 1], "next": "stop"}]},
      "guards": [{"id": "g", "at": [28, 1], "range": 0, "touch": 1.2, "speed": 3, "on": {"loot": "leave"}}])");
  const Route route = solve_for(World(level)).route;
  ASSERT_FALSE(route.empty());
  const World world(level);
  level.time_limit = level.time_of(route.back().tick);
  const World hurried(level);
  for (Tick tick = 1; tick < route.back().tick; tick += 3) {
    if (is_in_link(route, tick)) continue;
    Route opening = route;
    std::erase_if(opening, [&](const Keyframe& frame) { return frame.tick > tick; });
    if (opening.back().tick < tick) opening.push_back({tick, position_at(route, tick)});
    opening.back().take.clear();
    EXPECT_NE(solve_for(with_rules(hurried, hurried.rules().after(opening)), 8).verdict, Verdict::kImpossible) << tick;
    const Solution solution = solve_for(with_rules(world, world.rules().after(opening)), 40);
    ASSERT_EQ(solution.verdict, Verdict::kSolved) << "after tick " << tick;
    EXPECT_THAT(position_at(solution.route, tick), IsAt(opening.back().at));
  }
}

TEST(DeadEnds, ADropBeforeTheKeyIsOneUnlessThereIsAWayBack) {
  const auto found = dead_ends_in(corridor(ledge()));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].id, "drop");
  EXPECT_THAT(found[0].skipped, ElementsAre("card"));
  const char* ladder =
      R"(, {"id": "ladder", "from": {"at": [1, 1], "storey": "pit"}, "to": {"at": [1, 1], "storey": "ledge"}, "one_way": true})";
  EXPECT_THAT(dead_ends_in(corridor(ledge(ladder))), IsEmpty());
}

TEST(DeadEnds, AnObjectiveThatShutsAnotherOffIsOne) {
  const auto found =
      dead_ends_in(room(R"("objectives": [{"id": "idol", "at": [3, 8], "hold": 1}, {"id": "map", "at": [18, 9]}],
      "walls": [{"rect": [16, 7, 20, 10], "if": "idol"}])"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].id, "idol");
  EXPECT_THAT(found[0].skipped, ElementsAre("map"));
}

TEST(DeadEnds, TwoSwitchesThatEachShutOneWayAreOneTogether) {
  const auto found = dead_ends_in(room(R"("switches": [{"id": "a", "at": [2, 2]}, {"id": "b", "at": [2, 8]}],
      "walls": [{"rect": [10, 0, 11, 5], "if": "a"}, {"rect": [10, 5, 11, 10], "if": "b"}])"));
  EXPECT_EQ(found.size(), 2U);
}

TEST(DeadEnds, ASwitchCanBeWornOut) {
  const auto found = dead_ends_in(corridor(R"("walls": [{"rect": [8, 0, 8.4, 2], "unless": "lever"}],
      "switches": [{"id": "lever", "at": [2, 1], "toggle": true, "uses": 2}])"));
  EXPECT_EQ(found.size(), 1U);
}

TEST(DeadEnds, RunningOutOfTimeOrIntoAGuardIsNotOne) {
  EXPECT_THAT(dead_ends_in(corridor(R"("time_limit": 11,
      "links": [{"id": "slide", "from": [9, 1], "to": [2, 1], "one_way": true}])")),
              IsEmpty());
  EXPECT_THAT(dead_ends_in(room(R"("switches": [{"id": "lamp", "at": [3, 8]}],
      "cameras": [{"id": "eye", "at": [3, 10], "facing": 270, "sweep": 0, "if": "lamp"}])")),
              IsEmpty());
}

TEST(DeadEnds, AGuardWhomASwitchSendsToTheOnlyWayMakesOne) {
  const auto found =
      dead_ends_in(corridor(R"("time_limit": 15, "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [19, 0, 21, 6]}],
      "switches": [{"id": "bell", "at": [2, 1]}], "routines": {"block": [{"move": [20, 1], "next": "stop"}]},
      "guards": [{"id": "g", "at": [20, 5], "range": 0, "touch": 1.5, "speed": 3, "on": {"bell": "block"}}])"));
  ASSERT_EQ(found.size(), 1U);
  EXPECT_EQ(found[0].noun, "switch");
}

TEST(Intents, NameLinksAndKeysAndDeadEnds) {
  const World world(corridor(ledge() + R"(, "expect": {"needs": ["card", "drop"], "dead_ends": false,
      "never_reaches": [{"rect": [7, 0, 8, 2], "storey": "pit"}]})"));
  const CheckedLevel checked{"ledge.json", {}, world.level(), check_intent(world, kBrief)};
  std::vector<Outcome::Status> statuses;
  for (const Outcome& outcome : checked.outcomes) statuses.push_back(outcome.status);
  using enum Outcome::Status;
  EXPECT_THAT(statuses, ElementsAre(kHolds, kHolds, kHolds, kBroken, kBroken));
  EXPECT_THAT(describe(checked), ::testing::HasSubstr(R"(the area with a corner at (7, 0) on "pit")"));
  const auto end = nlohmann::json::parse(checks_json({checked}))["levels"][0]["intents"][4]["route"].back();
  EXPECT_EQ(end["at"][0], 3);
  EXPECT_EQ(end["storey"], "pit");
}

TEST(Orders, AChainTakesOnlyItsOwnProofsAndFreeKeysComeEitherWay) {
  const World world(
      corridor(fmt::format(R"("time_limit": 20, "doors": [{}, {}, {}, {}], "keys": [{{"id": "a", "at": [3, 1]}},
      {{"id": "b", "at": [8, 1]}}, {{"id": "c", "at": [13, 1]}}, {{"id": "d", "at": [16, 1]}}, {{"id": "spare", "at": [2, 1]}}])",
                           locked_door(5, "a"), locked_door(10, "b"), locked_door(20, "c"), locked_door(25, "d"))));
  const Analysis analysis = analyze(world, kBrief);
  EXPECT_EQ(analysis.distractions.at(0).kind, DistractionFinding::Kind::kNeeded);
  EXPECT_EQ(analysis.distractions.at(4).kind, DistractionFinding::Kind::kUnheard);
  std::vector<Precedence::Kind> kinds;
  for (const Precedence& order : analysis.orders) kinds.push_back(order.kind);
  using enum Precedence::Kind;
  EXPECT_THAT(kinds, ElementsAre(kFixed, kImplied, kFixed, kImplied, kFixed, kEither));
  EXPECT_FALSE(verify(world, analysis.orders.back().route_reversed));
}

TEST(Maps, KeepToGatesLinksAndStoreys) {
  const World world(corridor(ledge()));
  const Analysis analysis = analyze(world, kBrief);
  EXPECT_EQ(analysis.links.at(0).kind, DistractionFinding::Kind::kNeeded);
  const Maps& maps = analysis.maps;
  EXPECT_THAT(maps.watched, ::testing::Each(0));
  // The card is 7.5 m off, the drop 5 m back from there, and it takes a second.
  const Vec2 pit = world.level().storeys[1].offset;
  EXPECT_GE(maps.winning[maps.grid.number_at(pit + Vec2{1, 1})].at(0).first, 51);
  // Without the card, a player can be in the pit sooner, but not beyond its gate.
  const Spread& spread = maps.spreads.at(0);
  EXPECT_LT(spread.reachable[maps.grid.number_at(pit + Vec2{3, 1})].at(0).first, 25);
  EXPECT_GE(spread.reachable[maps.grid.number_at(pit + Vec2{7, 1})].at(0).first, 51);
  const auto json = nlohmann::json::parse(analysis_json(world.level(), analysis, {}));
  EXPECT_NEAR(json["maps"]["other_storeys"][0]["corner"][0].get<double>(), 0, 0.5);
  EXPECT_EQ(json["dead_ends"]["found"][0]["skipped"][0], "card");
}

}  // namespace
}  // namespace skulk::test
