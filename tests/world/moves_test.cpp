// `verify` on both sides of each rule of the player's moves. Ticks are seconds here.

#include <fmt/core.h>

#include "skulk/world/exposure_of_routes.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr double kPast = 1e-4;
constexpr std::string_view kLegal = "legal";
constexpr std::string_view kPaces = R"("speed": 2, "crouch": {"speed": 1}, "run": {"speed": 4, "heard": 5})";
constexpr std::string_view kWalker = R"("speed": 2)";

/// A room in which the player starts at (1, 5), and may end anywhere.
Level hall(std::string_view player, std::string_view members = R"("name": "")") {
  return room(fmt::format(R"("tick": 1, "goal": {{"rect": [0, 0, 20, 10]}}, "player": {{"start": [1, 5], {}}}, {})",
                          player, members));
}

/// "legal", or the tick and the message of the first fault.
std::string judged(const World& world, const Route& route) {
  const std::optional<Violation> fault = verify(world, route);
  return fault ? fmt::format("{}: {}", fault->tick, fault->message) : std::string(kLegal);
}
std::string judged(const Level& level, const Route& route) { return judged(World(level), route); }

auto fault_at(Tick tick, const std::string& words) {
  return AllOf(StartsWith(fmt::format("{}: ", tick)), HasSubstr(words));
}

/// The player is at each of these along the middle of the room, from tick 1.
Route along(std::initializer_list<double> places) {
  Route route{{0, {1, 5}}};
  for (const double x : places) route.push_back({route.back().tick + 1, {x, 5}});
  return route;
}

Route then_still(Route route, Tick ticks) {
  route.push_back({route.back().tick + ticks, route.back().at});
  return route;
}

Route throwing(Vec2 aim) { return then_still({{.tick = 0, .at = {1, 5}, .use = {"stone"}, .aim = aim}}, 3); }

Route felling(Route route, std::size_t keyframe, const std::string& guard = "g") {
  route.at(keyframe).takedown = guard;
  return route;
}

Route using_at(Route route, std::size_t keyframe, const std::string& id) {
  route.at(keyframe).use.push_back(id);
  return route;
}

Vec2 guard_after(const Level& level, const Route& route, Tick tick, std::size_t guard = 0) {
  return poses_at(World(level), firings_of(level, route), tick).at(guard).at;
}

TEST(Paces, OnlyOneWhoCanRunMayGoFasterThanAWalk) {
  EXPECT_EQ(judged(hall(kPaces), along({5})), kLegal);
  EXPECT_THAT(judged(hall(kPaces), along({5 + kPast})), fault_at(1, "the top speed is 4"));
  EXPECT_THAT(judged(hall(kWalker), along({3 + kPast})), fault_at(1, "the top speed is 2"));
}

TEST(Paces, ACrouchIsSeenOnlyInTheNearZone) {
  const std::string guard = R"("guards": [{"id": "g", "at": [9, 5], "facing": 180, "range": 7.5, "crouch_range": 6}])";
  EXPECT_EQ(judged(hall(kPaces, guard), along({2, 2, 3 - kPast})), kLegal);
  EXPECT_THAT(judged(hall(kPaces, guard), along({2 + kPast})), fault_at(1, R"("g" at (9, 5) sees the player)"));
  EXPECT_THAT(judged(hall(kPaces, guard), along({2, 2.5, 3 + kPast})), fault_at(3, "sees"));
  EXPECT_THAT(judged(hall(kWalker, guard), along({2})), fault_at(1, "sees"));
}

TEST(Paces, ACameraHasTwoZonesAndTheNearOneMayBeTheLonger) {
  const Level level = hall(
      kPaces, R"("cameras": [{"id": "c", "at": [9, 5], "facing": 180, "sweep": 0, "range": 2, "crouch_range": 7}])");
  EXPECT_EQ(judged(level, along({3, 5})), kLegal);
  EXPECT_THAT(judged(level, along({3, 4})), fault_at(2, "sees"));
}

TEST(Paces, AreNoughtAtTheStartAndOutOfALink) {
  const std::string members = R"("links": [{"id": "vent", "from": [1, 5], "to": [12, 5]}],
      "guards": [{"id": "g", "at": [9, 5], "fov": 360, "range": 9, "crouch_range": 1}])";
  const Route route{{0, {1, 5}, {}, "vent"}, {1, {12, 5}}};
  EXPECT_EQ(judged(hall(kPaces, members), route), kLegal);
  EXPECT_THAT(judged(hall(kWalker, members), route), fault_at(0, "sees"));
}

TEST(Paces, ALowWallHidesACrouchAndStopsEverybody) {
  const Level level = hall(kPaces, R"("walls": [{"rect": [5, 0, 5.2, 10], "blocks": "low"}],
      "guards": [{"id": "g", "at": [9, 5], "facing": 180, "range": 9}])");
  EXPECT_EQ(judged(level, along({2, 3, 4, 4.75})), kLegal);
  EXPECT_THAT(judged(level, along({2, 3 + kPast})), fault_at(2, "sees"));
  EXPECT_THAT(judged(level, along({2, 3, 4, 4.75 + kPast})), fault_at(4, "runs into a wall"));
}

TEST(Paces, ACrawlwayLetsOnlyACrouchThroughAndHidesNothing) {
  const std::string wall = R"("walls": [{"rect": [3.25, 0, 3.75, 10], "blocks": "standing"}])";
  EXPECT_EQ(judged(hall(kPaces, wall), along({3, 4, 6})), kLegal);
  EXPECT_THAT(judged(hall(kPaces, wall), along({3 + kPast})), fault_at(1, "is not crouching, and runs into walls[0]"));
  EXPECT_THAT(judged(hall(kPaces, wall), along({3, 4 - kPast, 6 - kPast})), fault_at(3, "is not crouching"));
  EXPECT_THAT(judged(hall(kWalker, wall), along({3, 3.1})), fault_at(2, "is not crouching"));
  EXPECT_THAT(judged(hall(kPaces, wall + R"(, "guards": [{"id": "g", "at": [5, 5], "facing": 180}])"), along({1})),
              fault_at(0, "sees"));
}

TEST(Paces, AGuardWalksRoundACrawlway) {
  const Level level = hall(kPaces, R"("walls": [{"rect": [10, 2, 11, 10], "blocks": "standing"}],
      "guards": [{"id": "g", "at": [10, 6], "speed": 1, "patrol": "walk"}],
      "routines": {"walk": [{"move": [11, 6], "strafe": true, "next": "stop"}]})");
  EXPECT_THAT(guard_after(level, along({}), 4), is_at(10, 2));
}

TEST(Paces, LowCoverHidesOnlyACrouch) {
  const Level level = hall(kPaces, R"("cover": [{"rect": [0, 0, 4, 10], "crouch": true}],
      "guards": [{"id": "g", "at": [9, 5], "facing": 180, "range": 9}])");
  EXPECT_EQ(judged(level, along({2, 3, 4})), kLegal);
  EXPECT_THAT(judged(level, along({2, 3 + kPast})), fault_at(2, "sees"));
  EXPECT_THAT(judged(level, along({2, 3, 3.5, 4 + kPast})), fault_at(4, "sees"));
}

TEST(Hearing, ARunIsHeardThroughWallsAndCoverWhateverTheGrace) {
  const Level level =
      hall(kPaces, R"("grace": 9, "walls": [{"rect": [7, 0, 8, 10]}], "cover": [{"rect": [0, 0, 7, 10]}],
      "guards": [{"id": "g", "at": [9, 5]}])");
  EXPECT_EQ(judged(level, along({4 - kPast})), kLegal);
  EXPECT_THAT(judged(level, along({4 + kPast})), fault_at(1, R"("g" at (9, 5) hears the player's steps)"));
  EXPECT_EQ(judged(level, along({3, 5})), kLegal);
  EXPECT_THAT(judged(level, along({3, 5 + kPast})), fault_at(2, "hears"));
  EXPECT_EQ(judged(World(level, Looking::kAtTicks, 0.5), along({3.5 - kPast})), kLegal);
  EXPECT_THAT(judged(World(level, Looking::kAtTicks, 0.5), along({3.5 + kPast})), fault_at(1, "hears"));
}

TEST(Hearing, IsNotForCamerasOtherStoreysOrGuardsOffDuty) {
  const std::string_view noisy = R"("run": {"heard": 900})";
  EXPECT_THAT(judged(hall(noisy, R"("guards": [{"id": "g", "at": [19, 5]}])"), along({5})), fault_at(1, "hears"));
  for (const std::string_view members :
       {R"("cameras": [{"id": "c", "at": [19, 5]}])",
        R"("timers": [{"id": "t", "on": [1, 2]}], "guards": [{"id": "g", "at": [19, 5], "unless": "t"}])",
        R"("storeys": ["a", "b"], "floor": [{"rect": [0, 0, 20, 10]}, {"rect": [0, 0, 20, 10], "storey": "b"}],
              "guards": [{"id": "g", "at": [5, 5], "storey": "b"}])"})
    EXPECT_EQ(judged(hall(noisy, members), along({5})), kLegal) << members;
  EXPECT_EQ(
      judged(hall(R"("run": {})", R"("guards": [{"id": "g", "at": [5, 5], "range": 0, "touch": 0}])"), along({5.1})),
      kLegal);
}

TEST(Hearing, LoudFloorGivesAwayAnyStepThatIsNotACrouch) {
  const std::string members = R"("loud": [{"rect": [2.5, 0, 9, 10], "heard": 7}, {"rect": [0, 0, 9, 10], "heard": 1}],
      "guards": [{"id": "g", "at": [9, 5]}], "links": [{"id": "vent", "from": [1, 5], "to": [4, 5]}])";
  EXPECT_EQ(judged(hall(kPaces, members), along({2.5 - kPast, 3.5 - kPast})), kLegal);
  EXPECT_THAT(judged(hall(kPaces, members), along({2.5 + kPast})), fault_at(1, "hears"));
  Route route{{0, {1, 5}, {}, "vent"}, {1, {4, 5}}, {2, {4, 5}}};
  EXPECT_EQ(judged(hall(kWalker, members), route), kLegal);
  route.back().at.x += kPast;
  EXPECT_THAT(judged(hall(kWalker, members), route), fault_at(2, "hears"));
}

TEST(Hearing, LoudFloorIsHeardOnlySoFar) {
  const Level level =
      hall(kWalker, R"("loud": [{"rect": [0, 0, 9, 10], "heard": 7}], "guards": [{"id": "g", "at": [9, 5]}])");
  EXPECT_EQ(judged(level, along({2 - kPast})), kLegal);
  EXPECT_THAT(judged(level, along({2 + kPast})), fault_at(1, "hears"));
}

/// Two guards see all that is from 2 to 9 along the middle.
Level glare(double grace, double touch = 0) {
  return hall(
      R"("speed": 9)",
      fmt::format(R"("grace": {}, "guards": [{{"id": "g", "at": [9, 5], "facing": 180, "range": 7, "touch": {}}},
      {{"id": "h", "at": [9, 5], "facing": 180, "range": 7, "touch": 0}}], "links": [{{"id": "vent", "from": [3, 5], "to": [4, 5], "seconds": 2}}])",
                  grace, touch));
}

TEST(Grace, TheMeterRisesOnceForAllConesAndFallsToNought) {
  const Route route = along({1, 3, 3, 1, 3, 1, 1, 1, 3, 3});
  EXPECT_THAT(meter_along(World(glare(2)), route), ElementsAre(0, 0, 1, 2, 1, 2, 1, 0, 0, 1, 2));
  EXPECT_EQ(judged(glare(2), route), kLegal);
  EXPECT_THAT(judged(glare(2), along({1, 1, 3, 3, 1, 3, 3})), fault_at(7, "the grace of 2 s has run out"));
}

TEST(Grace, IsRoundedToTheNearestTick) {
  EXPECT_EQ(judged(glare(1.6), along({3, 3})), kLegal);
  EXPECT_THAT(judged(glare(1.4), along({3, 3})), fault_at(2, "has run out"));
  EXPECT_THAT(judged(glare(0.4), along({3})), fault_at(1, "sees"));
}

TEST(Grace, TheMeterFallsInALinkAndCountsTheStart) {
  EXPECT_EQ(judged(glare(1), {{0, {1, 5}}, {1, {3, 5}, {}, "vent"}, {3, {4, 5}}}), kLegal);
  Level level = glare(1);
  level.player.start = {3, 5};
  EXPECT_THAT(judged(level, {{0, {3, 5}}, {1, {3, 5}}}), fault_at(1, "has run out"));
}

TEST(Grace, DoesNotForgiveATouch) {
  EXPECT_EQ(judged(glare(5, 1), along({8 - kPast})), kLegal);
  EXPECT_THAT(judged(glare(5, 1), along({8 + kPast})), fault_at(1, "touches the player"));
}

TEST(Grace, AGlimpseBetweenTicksCountsAtTheLaterOne) {
  const World world(
      hall(R"("speed": 9)", R"("grace": 1, "guards": [{"id": "g", "at": [3, 9], "facing": 270, "fov": 10}])"),
      Looking::kContinuously);
  EXPECT_EQ(judged(world, along({5, 6, 1})), kLegal);
  EXPECT_THAT(judged(world, along({5, 1})), fault_at(2, "has run out"));
}

Level with_stone(std::string_view members, std::string_view stone = R"("throw": 10)") {
  return hall(kWalker,
              fmt::format(R"("distractions": [{{"id": "stone", "noise": {{"range": 3, "look": 99}}, {}}}], {})", stone,
                          members));
}
constexpr std::string_view kListener =
    R"("guards": [{"id": "g", "at": [12, 5], "speed": 20, "range": 0, "touch": 0, "turn_rate": 9000}])";

TEST(Throws, GoAsFarAsTheirRangeAndOntoTheFloor) {
  const Level level = with_stone(kListener);
  EXPECT_EQ(judged(level, throwing({11, 5})), kLegal);
  EXPECT_EQ(judged(level, throwing({1, 5})), kLegal);
  EXPECT_THAT(judged(level, throwing({11 + kPast, 5})),
              fault_at(0, R"(10.0001 m away, and "stone" can be thrown 10 m)"));
  EXPECT_EQ(judged(level, throwing({1, 10})), kLegal);
  EXPECT_THAT(judged(level, throwing({1, 10 + kPast})), fault_at(0, "off the floor"));
}

TEST(Throws, AreStoppedByWhatBlocksSightThen) {
  const auto past = [](std::string_view wall, double x) {
    return judged(with_stone(fmt::format(
                      R"("timers": [{{"id": "t", "on": [0, 1]}}], "walls": [{{"rect": [4, 0, 5, 10], {}}}])", wall)),
                  throwing({x, 5}));
  };
  for (const std::string_view wall :
       {R"("blocks": "movement")", R"("blocks": "low")", R"("blocks": "standing")", R"("unless": "t")"})
    EXPECT_EQ(past(wall, 9), kLegal) << wall;
  for (const std::string_view wall : {R"("blocks": "both")", R"("blocks": "sight")", R"("if": "t")"})
    EXPECT_THAT(past(wall, 9), fault_at(0, "out of sight")) << wall;
  EXPECT_THAT(past(R"("blocks": "low")", 4.5), fault_at(0, "off the floor"));
  EXPECT_THAT(
      judged(with_stone(R"("doors": [{"id": "d", "from": [4, 0], "to": [4, 10], "shut": true}])"), throwing({9, 5})),
      fault_at(0, "out of sight"));
}

TEST(Throws, NeedAnAimAndAnAimNeedsAThrow) {
  EXPECT_THAT(judged(with_stone(kListener), using_at(along({1}), 1, "stone")), fault_at(1, R"(needs an "aim")"));
  EXPECT_THAT(judged(with_stone(kListener, R"("uses": 1)"), throwing({2, 5})),
              fault_at(0, "uses nothing that is thrown"));
}

TEST(Throws, AreCountedAndMayHaveAPlaceOrACondition) {
  const Route twice = using_at(throwing({2, 5}), 0, "stone");
  EXPECT_THAT(judged(with_stone(kListener), twice), fault_at(0, "no uses left"));
  Level level = with_stone(kListener, R"("throw": 10, "uses": 2)");
  EXPECT_EQ(judged(level, twice), kLegal);
  level.most_throws = 1;
  EXPECT_THAT(judged(level, twice), fault_at(0, "no throws left"));
  EXPECT_THAT(judged(with_stone(kListener, R"("throw": 10, "at": [2, 5])"), throwing({2, 5})),
              fault_at(0, "works within 0.5 m"));
  EXPECT_THAT(judged(with_stone(R"("keys": [{"id": "bottle", "at": [9, 9]}])", R"("throw": 10, "if": "bottle")"),
                     throwing({2, 5})),
              fault_at(0, R"(while "bottle" is false)"));
}

TEST(Throws, DrawTheGuardsInEarshotOfTheAimAfterTheirDelay) {
  const Level level = with_stone(kListener, R"("throw": 10, "delay": 2)");
  EXPECT_THAT(guard_after(level, throwing({9, 5}), 2), is_at(12, 5));
  EXPECT_THAT(guard_after(level, throwing({9, 5}), 3), is_at(9, 5));
  EXPECT_THAT(guard_after(level, throwing({9 - kPast, 5}), 3), is_at(12, 5));
}

TEST(Throws, AWhistleIsWhereThePlayerStoodUnlessItsNoiseHasAPlace) {
  const Route route = using_at(along({3, 5, 7, 9, 7, 5}), 4, "stone");
  EXPECT_THAT(guard_after(with_stone(kListener, R"("delay": 1)"), route, 6), is_at(9, 5));
  const Level remote = hall(
      kWalker, std::string(kListener) + R"(, "distractions": [{"id": "stone", "noise": {"at": [12, 7], "range": 3}}])");
  EXPECT_THAT(guard_after(remote, route, 5), is_at(12, 7));
}

TEST(Throws, DrawAGuardThatRunsATreeTowardsTheAim) {
  const Level level = room(R"("distractions": [{"id": "stone", "throw": 20, "noise": {"range": 8}}],
      "guards": [{"id": "g", "at": [12, 5], "tree": "sentry"}])");
  for (const Vec2 aim : {Vec2{12, 9}, Vec2{12, 1}}) {
    double nearest = kInfinity;
    for (Tick tick = 0; tick < 80; tick += 5)
      nearest = std::min(nearest, distance(guard_after(level, throwing(aim), tick), aim));
    EXPECT_LT(nearest, 1.5) << aim;
  }
  EXPECT_THAT(guard_after(level, throwing({2, 5}), 30), is_at(12, 5));
}

Level with_takedown(std::string_view takedown, std::string_view members = R"("guards": [{"id": "g", "at": [4, 5]}])") {
  return hall(fmt::format(R"({}, "takedown": {{{}}})", R"("speed": 2, "crouch": {"speed": 1})", takedown), members);
}

TEST(Takedowns, NeedTheGuardWithinReach) {
  EXPECT_EQ(judged(with_takedown(""), felling(along({2.8, 2.8, 4, 6}), 1)), kLegal);
  EXPECT_THAT(judged(with_takedown(""), along({2.8, 2.8, 4, 6})), fault_at(3, "sees"));
  EXPECT_THAT(judged(with_takedown(""), felling(along({2.8 - kPast}), 1)),
              fault_at(1, R"("g" is 1.2001 m away, and the reach is 1.2 m)"));
}

TEST(Takedowns, NeedNothingBetweenThatBlocksThePlayer) {
  const auto across = [](std::string_view thing, const Route& route) {
    return judged(
        with_takedown(
            "", fmt::format(R"("guards": [{{"id": "g", "at": [4, 5]}}], "timers": [{{"id": "t", "on": [2, 3]}}], {})",
                            thing)),
        felling(route, 2));
  };
  const auto wall = [](std::string_view kind) {
    return fmt::format(R"("walls": [{{"rect": [3.4, 0, 3.5, 10], {}}}])", kind);
  };
  const Route crouched = along({2, 3});
  for (const std::string_view kind : {R"("blocks": "sight")", R"("blocks": "standing")", R"("unless": "t")"})
    EXPECT_EQ(across(wall(kind), crouched), kLegal) << kind;
  for (const std::string_view kind :
       {R"("blocks": "both")", R"("blocks": "movement")", R"("blocks": "low")", R"("if": "t")"})
    EXPECT_THAT(across(wall(kind), crouched), fault_at(2, R"(a wall is between the player and "g")")) << kind;
  EXPECT_THAT(across(wall(R"("blocks": "standing")"), along({1, 3})), fault_at(2, "a wall is between"));
  EXPECT_THAT(across(R"("doors": [{"id": "d", "from": [3.5, 0], "to": [3.5, 10], "unless": "t"}])", crouched),
              fault_at(2, "a wall is between"));
}

TEST(Takedowns, LeaveTheGuardOneLastLook) {
  const auto facing_from = [](int tick) {
    return with_takedown(
        "",
        fmt::format(
            R"("timers": [{{"id": "t", "on": [{}, 9]}}], "guards": [{{"id": "g", "at": [4, 5], "facing": 180, "if": "t"}}])",
            tick));
  };
  EXPECT_THAT(judged(facing_from(1), felling(along({3, 3}), 1)), fault_at(1, "sees"));
  EXPECT_EQ(judged(facing_from(2), felling(along({3, 3}), 1)), kLegal);
}

TEST(Takedowns, HoldThePlayerStillUnlessTheRouteEnds) {
  const Level level = with_takedown(
      R"("seconds": 2.4)",
      R"("guards": [{"id": "g", "at": [4, 5]}], "links": [{"id": "vent", "from": [3, 5], "to": [9, 9]}])");
  EXPECT_EQ(judged(level, felling(along({3, 3, 3, 4}), 1)), kLegal);
  EXPECT_EQ(judged(level, felling(along({3, 3}), 1)), kLegal);
  EXPECT_THAT(judged(level, felling(along({3, 3, 3 + kPast}), 1)), fault_at(1, "must stand still for 2.4 s"));
  EXPECT_THAT(judged(level, felling({{0, {1, 5}}, {1, {3, 5}}, {2, {3, 5}, {}, "vent"}, {3, {9, 9}}}, 1)),
              fault_at(1, "must stand still"));
}

TEST(Takedowns, AreRefusedWithAReason) {
  const std::string members =
      R"("guards": [{"id": "g", "at": [4, 5]}, {"id": "other", "at": [4, 5]}, {"id": "boss", "at": [4, 5], "immune": true}],
      "cameras": [{"id": "eye", "at": [4, 5]}])";
  const Level level = with_takedown(R"("uses": 1)", members);
  const Route route = along({3, 3});
  EXPECT_THAT(judged(level, felling(route, 1, "boss")), fault_at(1, R"("boss" is immune)"));
  EXPECT_THAT(judged(level, felling(route, 1, "eye")), fault_at(1, R"("eye" is a camera)"));
  EXPECT_THAT(judged(level, felling(route, 1, "ohter")),
              fault_at(1, R"(there is no guard "ohter"; did you mean "other")"));
  EXPECT_THAT(judged(level, felling(felling(route, 1), 2)), fault_at(2, "is down already"));
  EXPECT_THAT(judged(level, felling(felling(route, 1), 2, "other")), fault_at(2, "no takedowns left"));
  EXPECT_EQ(judged(with_takedown(R"("uses": 2)", members), felling(felling(route, 1), 2, "other")), kLegal);
  EXPECT_THAT(judged(hall(kWalker, members), felling(route, 1)), fault_at(1, R"(the player has no "takedown")"));
}

TEST(Takedowns, PutAGuardDownForGoodWhetherOrNotItRunsATree) {
  for (const std::string_view mind : {R"("on": {"bell": "turn"})", R"("tree": "sentry")"}) {
    const Level level = with_takedown(
        R"("bodies": true)", fmt::format(R"("tick": 0.5, "routines": {{"turn": [{{"face": 180, "next": "stop"}}]}},
        "distractions": [{{"id": "bell", "noise": {{"range": 9}}}}], "guards": [{{"id": "g", "at": [4, 5], {}}}])",
                                         mind));
    const Route route = then_still(using_at(along({2, 3, 3, 3, 2, 1}), 6, "bell"), 30);
    EXPECT_THAT(judged(level, route), HasSubstr("sees")) << mind;
    EXPECT_EQ(judged(level, felling(route, 2)), kLegal) << mind;
  }
}

/// The player takes "g" down at tick 1 and leaves. A second guard looks at the body, 5 m off, at tick 5.
std::string body_judged(std::string_view takedown, std::string_view eyes, std::string_view members, Tick end = 5) {
  const Level level = with_takedown(takedown, fmt::format(R"("timers": [{{"id": "t", "on": [5, 6]}}], {},
      "guards": [{{"id": "g", "at": [4, 5]}}, {{"id": "h", "at": [4, 0], "facing": 90, "fov": 10, "if": "t", {}}}])",
                                                          members, eyes));
  return judged(level, then_still(felling(along({3, 3, 1}), 1), end - 3));
}

TEST(Bodies, AreLookedAtAsACrouchingPlayerIsUntilTheRouteEnds) {
  const std::string_view bodies = R"("bodies": true)";
  const std::string_view keen = R"("range": 5.0001)";
  const std::string_view grace = R"("grace": 9)";
  EXPECT_THAT(body_judged(bodies, keen, grace), fault_at(5, R"("h" at (4, 0) sees the body of "g" at (4, 5))"));
  EXPECT_EQ(body_judged(bodies, keen, grace, 4), kLegal);
  EXPECT_EQ(body_judged("", keen, grace), kLegal);
  EXPECT_EQ(body_judged(bodies, R"("range": 9, "crouch_range": 4.9999)", grace), kLegal);
  EXPECT_EQ(body_judged(bodies, keen, R"("walls": [{"rect": [3, 2, 5, 3], "blocks": "low"}])"), kLegal);
  EXPECT_EQ(body_judged(bodies, keen, R"("cover": [{"rect": [3, 4, 5, 6], "crouch": true}])"), kLegal);
}

TEST(Bodies, AreFoundByAnotherGuardThatRunsATree) {
  const Level level = with_takedown(R"("bodies": true)", R"("guards": [{"id": "g", "at": [2, 5], "tree": "sentry"},
      {"id": "h", "at": [2, 9], "facing": 270, "fov": 10, "tree": "sentry"}])");
  EXPECT_THAT(judged(level, felling(along({1}), 0)), fault_at(1, R"(sees the body of "g")"));
}

Level with_pocket(std::string_view key) {
  return with_takedown("", fmt::format(R"("keys": [{{"id": "k", "carried_by": "g", {}}}],
      "guards": [{{"id": "g", "at": [3, 5], "speed": 1, "patrol": [[3, 5], [19, 5]]}}])",
                                       key));
}

TEST(Pockets, ArePickedWithinTheirRadiusOfTheGuard) {
  const Level level = with_pocket(R"("hold": 0)");
  EXPECT_EQ(judged(level, using_at(along({2, 4}), 2, "k")), kLegal);
  EXPECT_THAT(judged(level, using_at(along({2, 4 - kPast}), 2, "k")),
              fault_at(2, R"(only within 1 m of "g", who carries it)"));
}

TEST(Pockets, LieWhereTheGuardFell) {
  EXPECT_EQ(judged(with_pocket(R"("hold": 0)"), using_at(felling(along({3, 3, 3, 3}), 1), 4, "k")), kLegal);
  EXPECT_THAT(judged(with_pocket(R"("hold": 0)"), using_at(felling(along({3, 3, 5, 7}), 1), 4, "k")),
              fault_at(4, "who carries it"));
}

TEST(Pockets, WithAHoldMustBeFollowed) {
  EXPECT_EQ(judged(with_pocket(R"("hold": 1.5)"), using_at(along({3, 4, 5}), 3, "k")), kLegal);
  EXPECT_THAT(judged(with_pocket(R"("hold": 1.5)"), using_at(along({3 - kPast, 4, 5}), 3, "k")),
              fault_at(3, R"(has not been within 1 m of "g" for 2 s)"));
}

TEST(VerifiedMoves, ATakedownCannotReachThroughTheSeamOfTwoLockedDoors) {
  const auto with_doors_meeting_at = [](double y) {
    return hall(R"("takedown": {"reach": 1.5, "seconds": 0})", fmt::format(R"(
        "keys": [{{"id": "k", "at": [9, 1]}}], "guards": [{{"id": "g", "at": [2.2, 5]}}],
        "doors": [{{"id": "a", "from": [1.6, 0], "to": [1.6, {0}], "if": "k"}},
                  {{"id": "b", "from": [1.6, {1}], "to": [1.6, 10], "if": "k"}}])",
                                                                           y, 10 - y));
  };
  const Route route{{.tick = 0, .at = {1, 5}, .takedown = "g"}};
  EXPECT_THAT(judged(with_doors_meeting_at(5), route), fault_at(0, "a wall is between"));
  EXPECT_EQ(judged(with_doors_meeting_at(4.9), route), kLegal);
}

TEST(VerifiedMoves, ABodyOnTheFaceOfAWallIsSeenFromThatSideOnly) {
  const auto watched_from = [](double y, double facing) {
    return hall(R"("takedown": {"bodies": true})", fmt::format(R"("walls": [{{"rect": [1.5, 5.5, 7, 6]}}],
        "guards": [{{"id": "g", "at": [2, 5.5]}}, {{"id": "h", "at": [2, {}], "facing": {}, "fov": 10}}])",
                                                               y, facing));
  };
  const Route route{{.tick = 0, .at = {1, 5}, .takedown = "g"}, {1, {1, 5}}};
  EXPECT_THAT(judged(watched_from(2, 90), route), fault_at(1, "the body of"));
  EXPECT_EQ(judged(watched_from(9, 270), route), kLegal);
}

TEST(VerifiedMoves, AThrowMayLandInACrawlwayThatThePlayerCannotEnter) {
  const Level level = hall(kWalker, R"("walls": [{"rect": [5, 4, 7, 6], "blocks": "standing"}],
      "distractions": [{"id": "s", "throw": 9, "noise": {"range": 3}}])");
  EXPECT_EQ(judged(level, {{.tick = 0, .at = {1, 5}, .use = {"s"}, .aim = Vec2{6, 5}}}), kLegal);
}

}  // namespace
}  // namespace skulk::test
