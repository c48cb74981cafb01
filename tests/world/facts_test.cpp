#include "skulk/level/sight.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// `T` or `.` for each tick from 0, for a level's one switch.
std::string switch_by_tick(std::string_view fields, const std::vector<Tick>& uses) {
  const World world(corridor(R"("goal": {"at": [9, 1], "if": "s"}, "switches": [{"id": "s", "at": [1, 1])" +
                             std::string(fields) + "}]"));
  Route route;
  for (const Tick tick : uses) route.push_back({tick, {1, 1}, {"s"}});
  const FactHistory facts = world.rules().play(route).facts;
  std::string shown;
  for (Tick tick = 0; tick < 12; ++tick) shown += facts.at(tick) != 0 ? 'T' : '.';
  return shown;
}

/// The tick at which a route first breaks `rule`, or -1 if it breaks none before it ends.
Tick broken_at(const World& world, const Route& route, Rule rule) {
  const std::optional<Violation> fault = verify(world, route);
  if (!fault || (fault->rule == Rule::kGoal && rule != Rule::kGoal)) return -1;
  EXPECT_EQ(fault->rule, rule) << fault->message;
  return fault->tick;
}

TEST(Switches, AreTrueFromTheTickAfterTheyFire) {
  EXPECT_EQ(switch_by_tick("", {2}), "...TTTTTTTTT");
  EXPECT_EQ(switch_by_tick(R"(, "delay": 0.3)", {2}), "......TTTTTT");
  EXPECT_EQ(switch_by_tick(R"(, "lasts": 0.3)", {0, 6}), ".TTT...TTT..");
  EXPECT_EQ(switch_by_tick(R"(, "lasts": 0.3)", {0, 2}), ".TTTTT......");
  EXPECT_EQ(switch_by_tick(R"(, "lasts": 0.3)", {0, 3}), ".TTTTTT.....");
  EXPECT_EQ(switch_by_tick(R"(, "toggle": true)", {1, 4, 8}), "..TTT....TTT");
  EXPECT_EQ(switch_by_tick(R"(, "toggle": true, "lasts": 0.4)", {0, 2, 4}), ".TT..TTTT...");
}

TEST(Gates, StopAMoveIfTheyAreThereAtEitherTick) {
  const World world(corridor(R"("player": {"start": [1, 1], "speed": 10}, "timers": [{"id": "t", "on": [0.5, 1]}],
      "walls": [{"rect": [1.4, 0, 1.6, 2], "if": "t"}])"));
  const auto crossing_from = [&](Tick tick) {
    return broken_at(world, {{0, {1, 1}}, {tick, {1, 1}}, {tick + 1, {2, 1}}, {20, {2, 1}}}, Rule::kWall);
  };
  EXPECT_EQ(crossing_from(3), -1);
  EXPECT_EQ(crossing_from(4), 5);
  EXPECT_EQ(crossing_from(9), 10);
  EXPECT_EQ(crossing_from(10), -1);
}

TEST(Gates, CatchAPlayerWhoIsDeepInside) {
  const World world(
      corridor(R"("timers": [{"id": "t", "on": [3, 4]}], "walls": [{"rect": [2, -5, 9, 7], "if": "t"}])"));
  EXPECT_EQ(broken_at(world, {{0, {1, 1}}, {15, {5, 1}}, {50, {5, 1}}}, Rule::kWall), 30);
}

TEST(Keys, NeedTheirHoldAndTheirCondition) {
  const World world(
      corridor(R"("keys": [{"id": "a", "at": [1, 1], "hold": 0.45}, {"id": "b", "at": [1, 1], "if": "a"}])"));
  EXPECT_EQ(broken_at(world, {{0, {1, 1}}, {4, {1, 1}, {"a"}}}, Rule::kUse), 4);
  EXPECT_EQ(broken_at(world, {{0, {1, 1}}, {5, {1, 1}, {"a", "b"}}}, Rule::kUse), 5);
  EXPECT_EQ(broken_at(world, {{0, {1, 1}}, {5, {1, 1}, {"a"}}, {6, {1, 1}, {"b"}}}, Rule::kUse), -1);
}

TEST(Links, LeadFromNearOneEndToTheOtherInTheirOwnTime) {
  const World world(corridor(R"("links": [{"id": "vent", "from": [1.4, 1], "to": [29, 1], "seconds": 0.25}],
      "guards": [{"id": "g", "at": [15, 1], "touch": 3}])"));
  const auto taking = [](Tick tick, Vec2 out) { return Route{{0, {1, 1}, {}, "vent"}, {tick, out}}; };
  EXPECT_FALSE(verify(world, taking(3, {29, 1})));
  EXPECT_EQ(broken_at(world, taking(2, {29, 1}), Rule::kUse), 0);
  EXPECT_EQ(broken_at(world, taking(4, {29, 1}), Rule::kUse), 0);
  EXPECT_EQ(broken_at(world, taking(3, {28.8, 1}), Rule::kUse), 0);
}

TEST(Links, HideThePlayerOnlyBetweenTheirEnds) {
  const auto seen_at = [](std::string_view on, Looking looking) {
    const World world(corridor(R"("links": [{"id": "vent", "from": [1, 1], "to": [29, 1]}],
        "guards": [{"id": "g", "at": [15, 1], "touch": 20, "if": "t"}], "timers": [{"id": "t", "on": )" +
                               std::string(on) + "}]"),
                      looking);
    return broken_at(world, {{0, {1, 1}, {}, "vent"}, {10, {29, 1}}}, Rule::kSeen);
  };
  for (const Looking looking : {Looking::kAtTicks, Looking::kContinuously}) {
    EXPECT_EQ(seen_at("[0.1, 1]", looking), -1);
    EXPECT_EQ(seen_at("[0.1, 1.1]", looking), 10);
    EXPECT_EQ(seen_at("[0, 1]", looking), 0);
  }
}

TEST(Alarms, GoOffOnlyIfArmedWhenEnteredAndAtEachArmOfAShape) {
  const World world(corridor(R"("timers": [{"id": "t", "on": [1, null]}], "alarms": [{"id": "a", "if": "t",
      "polygon": [[2, 0], [9, 0], [9, 2], [8, 2], [8, 0.5], [6, 0.5], [6, 2], [5, 2], [5, 0.5], [4, 0.5], [4, 2], [2, 2]]}])"));
  const std::vector<Trip> trips = trips_of(world.level(), {{0, {1, 1}}, {40, {13, 1}}});
  EXPECT_THAT(trips, ::testing::ElementsAre(Trip{14, {}}, Trip{24, {}}));
}

TEST(Objectives, MoveGuardsAndOpenEachOtherFromTheNextTick) {
  const World world(corridor(
      R"("objectives": [{"id": "vault", "at": [1, 1], "if": "code"}, {"id": "code", "at": [1, 1], "hold": 0.2}],
      "routines": {"turn": [{"face": 180, "turn_rate": 1e9, "next": "stop"}]},
      "guards": [{"id": "g", "at": [4, 1], "on": {"vault": "turn"}}])"));
  EXPECT_EQ(broken_at(world, {{0, {1, 1}}, {9, {1, 1}}}, Rule::kSeen), 4);
}

TEST(Scenes, FollowTheFacts) {
  const auto seen_at = [](std::string_view thing) {
    const World world(corridor(R"("guards": [{"id": "g", "at": [5, 1], "facing": 180}],
        "timers": [{"id": "t", "on": [0, 0.7]}], )" +
                               std::string(thing)));
    return broken_at(world, {{0, {1, 1}}, {20, {1, 1}}}, Rule::kSeen);
  };
  EXPECT_EQ(seen_at(R"("walls": [{"rect": [3, 0, 3.2, 2], "if": "t"}])"), 7);
  EXPECT_EQ(seen_at(R"("walls": [{"rect": [3, 0, 3.2, 2], "blocks": "movement", "if": "t"}])"), 0);
  EXPECT_EQ(seen_at(R"("cover": [{"rect": [20, 0, 21, 2]}, {"rect": [0, 0, 2, 2], "if": "t"}])"), 7);
  EXPECT_EQ(seen_at(R"("shadows": [{"rect": [0, 0, 2, 2], "if": "t"}])"), 7);
  EXPECT_EQ(seen_at(R"("doors": [{"id": "d", "from": [3, 0], "to": [3, 2], "shut": true, "if": "t"}])"), -1);
}

TEST(Scenes, AMarginStopsAtALockedDoor) {
  const Level level = corridor(R"("guards": [{"id": "g", "at": [5, 1], "facing": 180, "range": 3.3}],
      "timers": [{"id": "t", "on": [0.7, 9]}], "doors": [{"id": "d", "from": [1.5, 0], "to": [1.5, 2], "if": "t"}])");
  EXPECT_EQ(broken_at(World(level, Looking::kAtTicks, 1), {{0, {1, 1}}, {20, {1, 1}}}, Rule::kSeen), 7);
}

TEST(Guards, TakeLinksBlindAndHearOnlyTheirOwnStorey) {
  const World world(corridor(
      R"("storeys": ["ground", "up"], "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [0, 0, 30, 2], "storey": "up"}],
      "links": [{"id": "stairs", "from": [13, 1], "to": {"at": [5, 1], "storey": "up"}, "guards": true}],
      "distractions": [{"id": "bell", "at": [1, 1], "noise": {"range": 1000}}],
      "guards": [{"id": "g", "at": [10, 1], "facing": 0, "patrol": "climb"}],
      "routines": {"climb": [{"move": [8, 1], "storey": "up", "next": "stop"}]})"));
  const auto pose_at = [&](Tick tick, const std::vector<Firing>& firings) { return poses_at(world, firings, tick)[0]; };
  EXPECT_THAT(pose_at(19, {}).at, is_at(12.85, 1));
  EXPECT_FALSE(sees(world.terrain(), {Degrees{360}, 100, 100}, pose_at(25, {}), {13, 1}));
  EXPECT_EQ(show_place(world.level(), pose_at(30, {}).at), R"((5, 1) on "up")");
  EXPECT_EQ(show_place(world.level(), pose_at(90, {{35, {}}}).at), R"((8, 1) on "up")");
}

TEST(Guards, FaceAndWaitAtEachPointOfTheirOwn) {
  const World world(corridor(R"("guards": [{"id": "g", "turn_rate": 90,
      "patrol": {"wait": 9, "points": [{"at": [10, 1], "wait": 0}, {"at": [13, 1], "face": 90, "wait": 2}]}}])"));
  const auto pose_at = [&](Tick tick) { return poses_at(world, {}, tick)[0]; };
  EXPECT_NEAR(pose_at(25).facing.value, 45, 1e-6);
  EXPECT_NEAR(pose_at(50).facing.value, 90, 1e-6);
  EXPECT_NEAR(pose_at(55).facing.value, 135, 1e-6);
}

}  // namespace
}  // namespace skulk::test
