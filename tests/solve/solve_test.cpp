#include <fmt/core.h>

#include "skulk/world/playback.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using ::testing::IsEmpty;
using ::testing::SizeIs;

Route route_of(const Level& level) {
  const World world(level);
  const Solution solution = solve_for(world);
  EXPECT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_FALSE(verify(world, solution.route, CloseCalls::kAgainstRoute));
  return solution.route;
}

Verdict verdict_of(const Level& level) { return solve_for(World(level)).verdict; }

/// A sentry who fills the corridor at `x`, and steps into a side room for `seconds` when the bell rings.
std::string sentries(const std::vector<double>& xs, double seconds) {
  std::string floors;
  std::string routines;
  std::string guards;
  for (const double x : xs) {
    const char* comma = floors.empty() ? "" : ",";
    floors += fmt::format(R"(, {{"rect": [{}, 2, {}, 8]}})", x - 0.5, x + 0.5);
    routines += fmt::format(
        R"({0}"away{1}": [{{"move": [{1}, 7], "on": {{"bell": null}}}}, {{"wait": {2}, "on": {{"bell": null}}}},
        {{"move": [{1}, 1], "next": "stop"}}])",
        comma, x, seconds);
    guards +=
        fmt::format(R"({0}{{"id": "at{1}", "at": [{1}, 1], "speed": 60, "turn_rate": 1e9, "range": 0, "touch": 1.5,
        "on": {{"bell": "away{1}"}}}})",
                    comma, x);
  }
  return fmt::format(R"("floor": [{{"rect": [0, 0, 30, 2]}}{}], "routines": {{{}}}, "guards": [{}])", floors, routines,
                     guards);
}

TEST(Solve, AnEmptyRoomIsOneStraightLeg) { EXPECT_THAT(route_of(room(R"("goal": {"at": [17.3, 8.9]})")), SizeIs(2)); }

TEST(Solve, AStartInTheGoalIsOneKeyframe) {
  EXPECT_THAT(route_of(room(R"("time_limit": 0, "goal": {"at": [1.2, 5]})")), SizeIs(1));
}

TEST(Solve, APlayerSeenAtTheStartHasLostEvenInTheGoal) {
  EXPECT_EQ(verdict_of(room(R"("goal": {"at": [1, 5]}, "guards": [{"id": "g", "at": [5.999, 5], "facing": 180}])")),
            Verdict::kImpossible);
}

TEST(Solve, AStartAgainstAWallAndAGoalThatIsAPoint) {
  EXPECT_EQ(
      route_of(room(R"("player": {"start": [0.25, 0.25]}, "goal": {"at": [7.123456, 3.3], "radius": 0})")).back().at,
      (Vec2{7.123456, 3.3}));
}

TEST(Solve, ADoorIsPassedIfItIsWiderThanThePlayer) {
  const auto door = [](double width) {
    return room(
        fmt::format(R"("walls": [{{"rect": [10, 0, 10.1, 7.03]}}, {{"rect": [10, {}, 10.1, 10]}}])", 7.03 + width));
  };
  EXPECT_THAT(route_of(door(0.505)), SizeIs(::testing::Le(5)));
  EXPECT_EQ(verdict_of(door(0.48)), Verdict::kImpossible);
}

TEST(Solve, AFastPlayerCannotJumpAThinWall) {
  EXPECT_EQ(verdict_of(
                room(R"("tick": 1, "player": {"start": [1, 5], "speed": 8}, "walls": [{"rect": [10, 0, 10.01, 10]}])")),
            Verdict::kImpossible);
}

TEST(Solve, TheClockIsExactOnAStraightRun) {
  // 18.0 m to the goal's rim, on a slant: 60 ticks and a hair.
  const char* slant = R"("player": {"start": [1, 1]}, "goal": {"at": [18, 8.3]})";
  EXPECT_EQ(route_of(room(fmt::format(R"({}, "time_limit": 6.1)", slant))).back().tick, 61);
  EXPECT_EQ(verdict_of(room(fmt::format(R"({}, "time_limit": 6)", slant))), Verdict::kImpossible);
}

TEST(Solve, TheClockIsCloseRoundWalls) {
  // The shortest way is 29.4 m, or 9.8 s.
  const char* maze =
      R"("player": {"start": [1, 1]}, "goal": {"at": [19, 9]}, "walls": [{"rect": [6, 0, 7, 9]}, {"rect": [13, 1, 14, 10]}])";
  EXPECT_THAT(route_of(room(fmt::format(R"({}, "time_limit": 10.6)", maze))), SizeIs(::testing::Le(10)));
  EXPECT_EQ(verdict_of(room(fmt::format(R"({}, "time_limit": 9.6)", maze))), Verdict::kImpossible);
}

TEST(Solve, ABeamNarrowerThanAStrideCanBeSteppedOver) {
  const auto beam = [](double fov) {
    return corridor(fmt::format(
        R"("floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [14, 2, 16, 50]}}], "walls": [{{"rect": [14, 2, 16, 3], "blocks": "movement"}}],
        "guards": [{{"id": "laser", "at": [15, 49], "facing": 270, "fov": {}, "range": 60}}])",
        fov));
  };
  EXPECT_THAT(route_of(beam(0.3)), ::testing::Not(IsEmpty()));
  EXPECT_EQ(verdict_of(beam(0.45)), Verdict::kImpossible);
}

TEST(Solve, ACurtainHidesAndAFenceDoesNot) {
  const auto screened = [](const char* blocks) {
    return corridor(fmt::format(
        R"("floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [14, 2, 16, 6]}}], "walls": [{{"rect": [14, 2, 16, 2.2], "blocks": "{}"}}],
        "guards": [{{"id": "g", "at": [15, 4], "facing": 270}}])",
        blocks));
  };
  EXPECT_THAT(route_of(screened("sight")), SizeIs(2));
  EXPECT_EQ(verdict_of(screened("movement")), Verdict::kImpossible);
}

TEST(Solve, AGuardInACurtainIsBlind) {
  EXPECT_THAT(
      route_of(corridor(
          R"("walls": [{"rect": [10, 0, 20, 2], "blocks": "sight"}], "guards": [{"id": "g", "at": [15, 1], "touch": 3}])")),
      SizeIs(2));
}

TEST(Solve, ACameraOnAWallBlocksTheWay) {
  EXPECT_EQ(verdict_of(corridor(R"("guards": [{"id": "camera", "at": [15, 2], "facing": 270, "fov": 120}])")),
            Verdict::kImpossible);
}

TEST(Solve, ADelayMakesUpForADistantBell) {
  const auto with_delay = [](double delay) {
    return corridor(fmt::format(R"({}, "distractions": [{{"id": "bell", "at": [3, 1], "delay": {}}}])",
                                sentries({20}, 1.5), delay));
  };
  EXPECT_EQ(verdict_of(with_delay(0)), Verdict::kImpossible);
  EXPECT_THAT(route_of(with_delay(6)), ::testing::Not(IsEmpty()));
  EXPECT_EQ(verdict_of(with_delay(28)), Verdict::kImpossible);
}

TEST(Solve, TwoDistractionsOnPatrolsAreProvedTooSlow) {
  // With both halls' guards blind once they are distracted, this would be time enough.
  Level level = read_level(kRoot / "examples/thesis/two-part.json");
  level.time_limit = Seconds{35};
  EXPECT_EQ(verdict_of(level), Verdict::kImpossible);
}

TEST(Solve, UsesAreCounted) {
  const auto with_uses = [](int uses) {
    return corridor(fmt::format(
        R"({}, "time_limit": 14, "distractions": [{{"id": "bell", "at": [15, 1], "radius": 12, "uses": {}}}])",
        sentries({7, 15, 23}, 1.5), uses));
  };
  EXPECT_EQ(verdict_of(with_uses(2)), Verdict::kImpossible);
  EXPECT_THAT(firings_of(with_uses(3), route_of(with_uses(3))), SizeIs(3));
  // With uses to spare a route may make more, but none that it could do without.
  const World plenty(with_uses(1000));
  const Route route = route_of(plenty.level());
  EXPECT_GE(firings_of(plenty.level(), route).size(), 3U);
  for (std::size_t i = 0; i < route.size(); ++i) {
    if (route[i].use.empty()) continue;
    Route fewer = route;
    fewer[i].use.pop_back();
    EXPECT_TRUE(verify(plenty, fewer)) << "the use at tick " << route[i].tick << " is needless";
  }
}

TEST(Solve, ADistractionThatIsNotNeededIsNotUsed) {
  const Level level = room(
      R"("distractions": [{"id": "bell", "at": [1, 5], "uses": 9}], "routines": {"a": [{"face": 90, "next": "stop"}]},
                              "guards": [{"id": "g", "at": [10, 5], "facing": 180, "on": {"bell": "a"}}])");
  EXPECT_THAT(firings_of(level, route_of(level)), IsEmpty());
}

TEST(Solve, ObjectivesAreTakenInTheOrderThatFitsTheClock) {
  const auto within = [](double seconds) {
    return corridor(fmt::format(R"("player": {{"start": [10, 1]}}, "time_limit": {}, "objectives": [
        {{"id": "near", "at": [13, 1], "hold": 1}}, {{"id": "behind", "at": [4, 1], "hold": 2}}, {{"id": "far", "at": [25, 1]}}])",
                                seconds));
  };
  EXPECT_THAT(route_of(within(13.5)), ::testing::Not(IsEmpty()));
  EXPECT_EQ(verdict_of(within(12)), Verdict::kImpossible);
}

TEST(Solve, ManyObjectivesAreNoTrouble) {
  Level level = room(R"("time_limit": 200)");
  Random random(3);
  for (int i = 0; i < 32; ++i)
    level.objectives.push_back({std::to_string(i), {random.point_in({{1, 1}, {19, 9}}), 0.3}, Seconds{0.5}});
  EXPECT_THAT(route_of(level), ::testing::Not(IsEmpty()));
}

TEST(Solve, ObjectivesOnTopOfOneAnotherAreNoTrouble) {
  Level level = room();
  for (int i = 0; i < 32; ++i) level.objectives.push_back({std::to_string(i), {{1.5, 5}, 1}});
  EXPECT_THAT(route_of(level), ::testing::Not(IsEmpty()));
}

TEST(Solve, AStrideLongerThanTheLevelIsNoTrouble) {
  EXPECT_THAT(route_of(room(R"("player": {"start": [1, 5], "speed": 1e6}, "walls": [{"rect": [10, 0, 11, 9]}])")),
              SizeIs(::testing::Le(5)));
}

TEST(Solve, AHoldMustFitBetweenLooks) {
  const auto holding = [](double seconds) {
    return room(fmt::format(R"("objectives": [{{"id": "safe", "at": [10, 5], "hold": {}}}],
        "routines": {{"blink": [{{"face": 270}}, {{"wait": 0.3}}, {{"face": 90}}, {{"wait": 3}}]}},
        "guards": [{{"id": "g", "at": [10, 9], "fov": 30, "turn_rate": 1e9, "patrol": "blink"}}])",
                            seconds));
  };
  EXPECT_THAT(route_of(holding(2.4)), ::testing::Not(IsEmpty()));
  EXPECT_EQ(verdict_of(holding(3.1)), Verdict::kImpossible);
}

TEST(Solve, AHoldCanNeedDodgingInsideItsDisc) {
  const Level level = room(R"("objectives": [{"id": "safe", "at": [10, 5], "radius": 2, "hold": 10}],
      "routines": {"spin": [{"face": 120}, {"face": 240}, {"face": 0}]},
      "guards": [{"id": "g", "at": [10, 5], "fov": 120, "range": 3, "touch": 0.7, "turn_rate": 60, "patrol": "spin"}])");
  EXPECT_THAT(route_of(level), ::testing::Not(IsEmpty()));
}

TEST(Solve, ShortTicksChangeNothing) {
  const std::string members = R"("tick": 0.004, "distractions": [{"id": "bell", "at": [17, 1]}], )" + sentries({20}, 3);
  Level level = corridor(members);
  EXPECT_THAT(route_of(level), SizeIs(::testing::Le(5)));
  level.distractions[0].uses = 0;
  EXPECT_EQ(verdict_of(level), Verdict::kImpossible);
}

TEST(Solve, RoutesHaveFewKeyframesAndNoJitter) {
  for (int seed = 0; seed < 30; ++seed) {
    const Planted planted = plant(seed, {.miss = 0.3, .guards = 6, .pace = 0.7});
    EXPECT_LE(route_of(planted.level).size(), planted.route.size() + 6) << seed;
  }
}

TEST(Solve, StoppingAtOnceIsUndecided) { EXPECT_EQ(solve_for(World(room()), 0).verdict, Verdict::kUndecided); }

TEST(Fastest, MeetsItsBoundInTheOpen) {
  const Solution solution = solve_for(World(room()), 2000, {.fastest = true, .threads = 1});
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_EQ(solution.route.back().tick, 59);
  EXPECT_EQ(solution.lower_bound, 59);
}

TEST(Fastest, PrefersADistractionThatSavesTime) {
  const World world(corridor(R"("floor": [{"rect": [0, 0, 30, 14]}], "walls": [{"rect": [4, 2, 26, 12]}],
      "distractions": [{"id": "bell", "at": [2, 1]}], "routines": {"away": [{"move": [29, 8], "speed": 9, "next": "stop"}]},
      "guards": [{"id": "g", "at": [24, 1], "touch": 1.5, "on": {"bell": "away"}}])"));
  const Solution solution = solve_for(world, 100, {.fastest = true, .threads = 1});
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_EQ(solution.route.back().tick, 92);
  EXPECT_EQ(solution.lower_bound, 92);
}

TEST(Fastest, NeverBoundsAboveAKnownRouteNorFindsALaterOne) {
  for (int seed = 0; seed < 12; ++seed) {
    const Planted planted = plant(seed, {.miss = 0.2, .guards = 6, .pace = 0.8});
    const World world(planted.level);
    const Solution solution = solve_for(world, 40, {.fastest = true, .threads = 1});
    ASSERT_EQ(solution.verdict, Verdict::kSolved) << seed;
    EXPECT_LE(solution.lower_bound, solution.route.back().tick) << seed;
    EXPECT_LE(solution.route.back().tick, planted.route.back().tick) << seed;
  }
}

}  // namespace
}  // namespace skulk::test
