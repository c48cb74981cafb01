// Each shortcut that a proof takes, alone, against a route that it could most easily lose. docs/solver.md lists them.

#include <fmt/core.h>

#include "exact_bounds.hpp"
#include "finer_ticks.hpp"
#include "follow_route.hpp"
#include "skulk/solve/inquiry.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using namespace solver;

/// Follows a legal route at the coarsest few resolutions, and then plays every branch.
void expect_kept(const World& world, const Route& route, const Game& game) {
  const std::optional<Violation> violation = verify(world, route);
  ASSERT_FALSE(violation) << violation->message;
  for (std::size_t resolution = 0; resolution < 3; ++resolution) {
    RouteFollower follower(world, route, resolution);
    EXPECT_EQ(follower.follow(game), kKept) << "resolution " << resolution;
    EXPECT_EQ(follower.explore(game), kKept) << "resolution " << resolution;
  }
}

Tick proved_bound(const World& world, const Game& game) {
  ProofBoard board(world);
  return bound_after(board, make_prover(board, {game}), 20 * kMillisecond);
}

TEST(Shortcut, ABoundLaterThanARouteIsAnInternalError) {
  const Route route{{0, {1, 1}}, {10, {4, 1}}};
  EXPECT_NO_THROW(check_bound(10, route));
  EXPECT_THROW(check_bound(11, route), std::logic_error);
}

TEST(Shortcut, SeenAtTheStartForgivesACloseCall) {
  Level level = corridor(R"("guards": [{"id": "g", "at": [6, 1], "facing": 180}])");
  level.guards[0].eyes.range = 5 + 2e-7;
  EXPECT_FALSE(is_seen_at_start(World(level)));
  level.guards[0].eyes.range = 5.001;
  EXPECT_TRUE(is_seen_at_start(World(level)));
}

TEST(Shortcut, AStraightLineGoesFromRimToRim) {
  const Level level = corridor(R"("goal": {"at": [7.6, 1], "radius": 0.6},
                                  "objectives": [{"id": "safe", "at": [4.3, 1], "radius": 0.3, "hold": 0.2}])");
  ASSERT_FALSE(verify(World(level), {{0, {1, 1}}, {20, {7, 1}}}));
  EXPECT_EQ(straight_line_bound(World(level)), 20);
}

TEST(Shortcut, TheFloorKeepsADoorAsWideAsThePlayer) {
  const World world(
      corridor(R"("goal": {"at": [7, 1]}, "walls": [{"rect": [3, 0, 5, 0.87]}, {"rect": [3, 1.37, 5, 2]}])"));
  expect_kept(world, {{0, {1, 1}}, {4, {2, 1.12}}, {24, {7, 1.12}}}, true_game(world));
}

TEST(Shortcut, TheTetherIsNoShorterThanARunAtAnyAngle) {
  for (int angle = 0; angle <= 45; angle += 3) {
    Level level = corridor(R"("floor": [{"rect": [0, 0, 16, 12]}], "goal": {"at": [1, 1]})");
    level.goal = {level.player.start + direction({1.0 * angle}) * 14.4, 0};
    const World world(level);
    expect_kept(world, {{0, level.player.start}, {48, level.goal.centre}}, true_game(world));
  }
}

TEST(Shortcut, TheTetherReachesEveryCellThatHoldsAPointInReach) {
  Random random(1);
  for (const int cells : {1, 2, 5, 16, 24, 60}) {
    const kernels::Brush brush = tether_brush(cells);
    for (int trial = 0; trial < 2000; ++trial) {
      const Vec2 to =
          random.point_in({{-0.5, -0.5}, {0.5, 0.5}}) + direction({random.between(0, 360)}) * (cells - 1e-6);
      ASSERT_LE(std::abs(std::lround(to.x)), brush.at(std::abs(std::lround(to.y)))) << cells << to;
    }
  }
}

TEST(Shortcut, ATileThatIsEmptiedGrowsBack) {
  const Grid grid({{0, 0}, {127, 31}}, {}, 1, 1);
  Plane floor(grid);
  floor.set_run(0, 0, 127, true);
  Plane wave(grid);
  wave.add(floor);
  wave.spread(floor);
  ASSERT_FALSE(wave.restless());
  wave.erase(grid.tile(1, 0));
  wave.spread(floor);
  EXPECT_TRUE(wave.has({64, 0}));
}

TEST(Shortcut, ABranchIsTetheredFromTheTickOfItsFork) {
  for (Tick wait = 1; wait < 20; ++wait) {
    const World world(watched(R"("distractions": [{"id": "bell", "at": [1, 1], "radius": 0}])"));
    expect_kept(world, {{0, {1, 1}}, {wait, {1, 1}, {"bell"}}, {wait + 10, {4, 1}}}, true_game(world));
  }
}

TEST(Shortcut, ACoarseGridKeepsAPlayerWhoActsBetweenItsGrowths) {
  // A cell is 16 strides wide. The player holds the rim of one disc and rings from the rim of another, and walks on.
  for (Tick tick = 33; tick < 49; ++tick) {
    const Vec2 at{1 + 0.03 * tick, 1};
    Level level = watched(R"("tick": 0.01, "distractions": [{"id": "bell", "at": [1, 1]}])");
    level.guards[0].eyes.range = 1;
    level.guards[0].turn_rate = 10;  // So that its facing tells when the bell was rung.
    level.distractions[0].area = {at - Vec2{0.1, 0}, 0.1 + 1e-9};
    level.objectives.push_back({"safe", level.distractions[0].area, Seconds{0.03}});
    const World world(level);
    expect_kept(world, {{0, {1, 1}}, {tick, at, {"bell"}}, {100, {4, 1}}}, true_game(world));
  }
}

TEST(Shortcut, TheDistanceToTheGoalCountsTilesThatFillEarlyInATick) {
  for (int step = 0; step < 50; ++step) {
    const double length = 6 + 0.02 * step;
    Level level =
        corridor(R"("tick": 0.25, "player": {"start": [0.5, 1], "speed": 6}, "goal": {"at": [0.5, 1], "radius": 0.3})");
    level.floor = {Box{{0, 0}, {1, length}}.corners()};
    const Vec2 end{0.5, length - 0.25};
    const Route route{{0, {0.5, 1}}, {4, end}, {8, end}, {12, {0.5, 1}}};
    const World world(level);
    expect_kept(world, route, true_game(world));
  }
}

TEST(Shortcut, AUseIsForkedAtTheLastTickFromWhichTheGoalCanBeReached) {
  const World world(watched(R"("time_limit": 1.5, "distractions": [{"id": "bell", "at": [1, 1], "radius": 0}])",
                            R"("patrol": "post")",
                            R"(, "post": [{"wait": 0.5}, {"wait": 0.1, "on": {"bell": "away"}}, {"wait": 9}])"));
  const Route route{{0, {1, 1}}, {5, {1, 1}, {"bell"}}, {15, {4, 1}}};
  expect_kept(world, route, true_game(world));
}

TEST(Shortcut, AUseThatActsOnlyOnTheLastTickIsNotTooLate) {
  const World world(watched(R"("time_limit": 1, "goal": {"at": [1.3, 1], "radius": 0},
                               "distractions": [{"id": "bell", "at": [1, 1], "delay": 0.9}])"));
  expect_kept(world, {{0, {1, 1}, {"bell"}}, {9, {1, 1}}, {10, {1.3, 1}}}, true_game(world));
}

TEST(Shortcut, AnAlarmThatFiresTooLateCanStillBeEntered) {
  const World world(watched(R"("time_limit": 1, "alarms": [{"id": "bell", "at": [3, 1], "radius": 1.5, "delay": 5}])",
                            R"("on": {"bell": "away"}, "patrol": "away")"));
  expect_kept(world, {{0, {1, 1}}, {10, {4, 1}}}, true_game(world));
}

TEST(Shortcut, AUseThatDoesNothingIsDroppedButAnAlarmIsNot) {
  // The guard listens only after a second. The player may ring too early and again, or use up an alarm's one firing.
  const char* post = R"(, "post": [{"wait": 1}, {"wait": 9, "on": {"bell": "away"}}])";
  const World lure(
      watched(R"("distractions": [{"id": "bell", "at": [1, 1], "uses": 2}])", R"("patrol": "post")", post));
  expect_kept(lure, {{0, {1, 1}, {"bell"}}, {12, {1, 1}, {"bell"}}, {22, {4, 1}}}, true_game(lure));
  const World alarm(watched(R"("alarms": [{"id": "bell", "at": [0, 1], "radius": 0.9, "uses": 1}],
                               "goal": {"at": [0.3, 1], "radius": 0})",
                            R"("patrol": "post")", post));
  expect_kept(alarm, {{0, {1, 1}}, {3, {0.3, 1}}, {20, {0.3, 1}}}, true_game(alarm));
}

TEST(Shortcut, AUseIsNotIdleIfALaterOneCanFireFirst) {
  // The bell does nothing until the gong has sounded, and is rung first.
  const World world(watched(R"("distractions": [{"id": "bell", "at": [0.4, 1], "radius": 0, "delay": 0.5},
                                                {"id": "gong", "at": [1, 1], "radius": 0}])",
                            R"("patrol": "post")",
                            R"(, "post": [{"wait": 0.55}, {"wait": 9, "on": {"gong": "alert"}}],
                               "alert": [{"wait": 0.15, "on": {"bell": "away"}}, {"wait": 0, "next": "stop"}])"));
  expect_kept(world, {{0, {1, 1}}, {2, {0.4, 1}, {"bell"}}, {6, {1, 1}, {"gong"}}, {7, {1, 1}}, {17, {4, 1}}},
              true_game(world));
}

TEST(Shortcut, AUseIsNotIdleIfAnEarlierOneCanBeRepeated) {
  // The guard leaves only for two rings and the gong, all within one tick.
  const World world(
      watched(R"("distractions": [{"id": "bell", "at": [1, 1], "uses": 2}, {"id": "gong", "at": [1, 1]}])",
              R"("on": {"bell": "once"})",
              R"(, "once": [{"wait": 0.01, "on": {"bell": "twice"}}, {"wait": 0, "next": "stop"}],
                               "twice": [{"wait": 0.01, "on": {"gong": "away"}}, {"wait": 0, "next": "stop"}])"));
  expect_kept(world, {{0, {1, 1}, {"bell", "bell", "gong"}}, {10, {4, 1}}}, true_game(world));
}

TEST(Shortcut, AVisitAtTickZeroDoesNotStandForOneThatCanEnterAnAlarm) {
  // The guard leaves only if the bell is rung as the alarm is entered, which can be done only in the start's own cell.
  const World world(watched(R"("distractions": [{"id": "bell", "at": [1, 1], "radius": 0.003}],
                               "alarms": [{"id": "beam", "at": [0.9, 1], "radius": 0.099}])",
                            R"("on": {"bell": "alert"})",
                            R"(, "alert": [{"wait": 0.01, "on": {"beam": "away"}}, {"wait": 0, "next": "stop"}])"));
  expect_kept(world, {{0, {1, 1}}, {1, {0.998, 1}, {"bell"}}, {12, {4, 1}}}, true_game(world));
}

TEST(Shortcut, ManyUsesOfALureCountAsEndless) {
  for (const int uses : {6, 7, 12}) {
    // Each ring moves the guard on by one step, and only the last sends it away.
    std::string routines;
    Route route{{0, {1, 1}}};
    for (int use = 0; use < uses; ++use) {
      routines += fmt::format(R"(, "{}": [{{"wait": 0, "next": "stop", "on": {{"bell": "{}"}}}}])", use,
                              use + 1 < uses ? std::to_string(use + 1) : "away");
      route.push_back({use + 1, {1, 1}, {"bell"}});
    }
    route.push_back({uses + 10, {4, 1}});
    const World world(watched(fmt::format(R"("distractions": [{{"id": "bell", "at": [1, 1], "uses": {}}}])", uses),
                              R"("patrol": "0")", routines));
    expect_kept(world, route, true_game(world));
  }
}

TEST(Shortcut, AnAlarmIsEndlessOnlyIfNobodyHasTimeToWearItOut) {
  for (const int uses : {1, 6, 7, 30}) {
    // Each firing makes the guard look over the whole alarm for a tick, so nobody can stay in it until it is worn out.
    Level level = watched(fmt::format(R"("alarms": [{{"id": "bell", "at": [3, 1], "radius": 2.05, "uses": {}}}],
                                         "player": {{"start": [0.7, 1]}})",
                                      uses),
                          R"("patrol": "away", "on": {"bell": "look"})",
                          R"(, "look": [{"face": 180}, {"wait": 0.15, "next": "away"}])");
    level.guards[0].facing = {0};
    level.guards[0].eyes.range = 5.25;
    Route route{{0, {0.7, 1}}};
    for (int use = 0; use < uses; ++use) route.insert(route.end(), {{2 * use + 1, {1, 1}}, {2 * use + 2, {0.7, 1}}});
    route.insert(route.end(), {{2 * uses + 1, {1, 1}}, {2 * uses + 4, {1.9, 1}}});
    level.goal = {{1.9, 1}, 0};
    level.time_limit = level.time_of(route.back().tick);
    const World world(level);
    expect_kept(world, route, true_game(world));
  }
}

TEST(Shortcut, CellsOnAnAlarmsRimGoBothWays) {
  for (const double depth : {-1e-4, 1e-4}) {
    Level level = watched(R"("alarms": [{"id": "bell", "at": [2.6, 0], "radius": 1}])",
                          R"("on": {"bell": "turn"}, "patrol": "away")", R"(, "turn": [{"face": 10, "next": "stop"}])");
    level.distractions[0].area = {{2.5, 0}, 1 + depth};
    const World world(level);
    expect_kept(world, {{0, {1, 1}}, {10, {4, 1}}}, true_game(world));
  }
}

TEST(Shortcut, ACoarseGridKeepsAPlayerWhoCrossesARimBetweenItsGrowths) {
  // A cell is 16 strides wide. The player runs into an alarm, and on into cells that are wholly in it.
  for (int step = 0; step < 16; ++step) {
    Level level = watched(R"("tick": 0.01, "alarms": [{"id": "bell", "at": [5, 1]}])",
                          R"("on": {"bell": "turn"}, "patrol": "away")", R"(, "turn": [{"face": 10, "next": "stop"}])");
    level.distractions[0].area = {{5, 1}, 3.005 + 0.03 * step};
    const World world(level);
    expect_kept(world, {{0, {1, 1}}, {8, {1, 1}}, {108, {4, 1}}}, true_game(world));
  }
}

TEST(Shortcut, HearersGoBlindAtTheFirstTickThatAFiringCouldShow) {
  const World world(watched(R"("distractions": [{"id": "bell", "at": [1, 1], "delay": 0.3}])"));
  expect_kept(world, {{0, {1, 1}, {"bell"}}, {3, {1, 1}}, {13, {4, 1}}}, {.undisturbed = every_crew(world)});
}

TEST(Shortcut, HearersGoBlindIfTheyWouldReactWhenItFires) {
  // The guard listens for one tick, by when a player who is to arrive in time has left the bell behind.
  const World world(watched(R"("distractions": [{"id": "bell", "at": [0.3, 1], "radius": 0, "delay": 0.9}],
                               "player": {"start": [0.3, 1]}, "goal": {"at": [1.9, 1], "radius": 0})",
                            R"("patrol": "post")",
                            R"(, "post": [{"wait": 0.85}, {"wait": 0.1, "on": {"bell": "away"}}, {"wait": 9}])"));
  expect_kept(world, {{0, {0.3, 1}, {"bell"}}, {9, {1, 1}}, {12, {1.9, 1}}}, {.undisturbed = every_crew(world)});
}

TEST(Shortcut, ACrewThatIsForgottenIsBlind) {
  // The guard looks away for 5 s, which is more than an epoch. After that only one who is forgotten lets the player by.
  const World world(
      watched(R"("time_limit": 12, "distractions": [{"id": "bell", "at": [1, 1]}],
                               "objectives": [{"id": "safe", "at": [4, 1], "hold": 7}])",
              R"("patrol": "post", "on": {"bell": "rest"})",
              R"(, "post": [{"wait": 1}], "rest": [{"face": 0}, {"wait": 5}, {"face": 180, "next": "post"}])"));
  Game game = true_game(world);
  const Resolution coarsest = resolutions(world, Side::kOuter).front();
  EXPECT_FALSE(earliest_arrival(world, game, coarsest));
  game.forgets = true;
  EXPECT_TRUE(earliest_arrival(world, game, coarsest));
}

TEST(Shortcut, AHoldIsKeptByAPlayerWhoRunsThroughItsDisc) {
  const World world(
      corridor(R"("goal": {"at": [7, 1]}, "objectives": [{"id": "safe", "at": [4, 1], "radius": 1.501, "hold": 1}])"));
  for (const bool tracks : {true, false}) expect_kept(world, {{0, {1, 1}}, {20, {7, 1}}}, {.tracks_holds = tracks});
}

TEST(Shortcut, AHoldIsKeptByAPlayerWhoRunsThroughItsDiscAtAnyAngle) {
  for (int angle = 0; angle <= 90; angle += 10) {
    Level level = corridor(R"("floor": [{"rect": [0, 0, 7, 7]}], "goal": {"at": [1, 1]})");
    const Vec2 way = direction({1.0 * angle});
    level.goal = {level.player.start + way * 4.8, 0};
    level.objectives.push_back({"safe", {level.player.start + way * 2.4, 1.501}, Seconds{1}});
    const World world(level);
    expect_kept(world, {{0, level.player.start}, {16, level.goal.centre}}, {});
  }
}

TEST(Shortcut, TheTimeLeftCountsNoHoldForAPlayerWhoMayBeFinishingIt) {
  const World world(
      corridor(R"("goal": {"at": [4, 1], "radius": 0}, "objectives": [{"id": "safe", "at": [1, 1], "hold": 3}])"));
  expect_kept(world, {{0, {1, 1}}, {30, {1, 1}}, {40, {4, 1}}}, {});
}

TEST(Shortcut, AHoldGoesOnThroughAUse) {
  const World world(watched(R"("distractions": [{"id": "bell", "at": [1, 1]}],
                               "objectives": [{"id": "safe", "at": [1, 1], "hold": 1}])"));
  expect_kept(world, {{0, {1, 1}}, {5, {1, 1}, {"bell"}}, {10, {1, 1}}, {20, {4, 1}}}, true_game(world));
}

TEST(Shortcut, AHoldGoesOnThroughAnIdleAlarm) {
  // The guard would listen only later. The player steps into the alarm in the middle of the hold.
  const World world(watched(R"("alarms": [{"id": "bell", "at": [4, 1], "radius": 1.5, "uses": 1}],
                               "objectives": [{"id": "safe", "at": [2.5, 1], "radius": 1.501, "hold": 1}])",
                            R"("patrol": "post")",
                            R"(, "post": [{"face": 0}, {"wait": 9}, {"wait": 1, "on": {"bell": "away"}}])"));
  expect_kept(world, {{0, {1, 1}}, {10, {4, 1}}}, true_game(world));
}

TEST(Shortcut, AHoldGoesOnWhenAnotherEnds) {
  const World world(corridor(R"("goal": {"at": [4, 1], "radius": 0}, "objectives": [
    {"id": "brief", "at": [2.5, 1], "radius": 0.01}, {"id": "long", "at": [2.5, 1], "radius": 1.501, "hold": 1}])"));
  expect_kept(world, {{0, {1, 1}}, {10, {4, 1}}}, {});
}

TEST(Shortcut, AVisitDoesNotStandForALongerHold) {
  // The gong has the same effect as the bell and is rung first, but it is a detour.
  Level level = watched(R"("objectives": [{"id": "safe", "at": [2.5, 1], "radius": 0, "hold": 1}], "distractions": [
                           {"id": "gong", "at": [0.4, 1], "radius": 0, "uses": 99},
                           {"id": "bell", "at": [2.5, 1], "radius": 0, "uses": 99}])",
                        R"("on": {"bell": "away", "gong": "away"})");
  level.guards[0].eyes.range = 1;
  const World world(level);
  expect_kept(world, {{0, {1, 1}}, {5, {2.5, 1}, {"bell"}}, {15, {2.5, 1}}, {20, {4, 1}}}, true_game(world));
}

TEST(Shortcut, AWaveThatStandsStillWaitsForTheLongestHold) {
  const World world(corridor(R"("floor": [{"rect": [0, 0, 3, 2]}], "goal": {"at": [1, 1]},
                                "objectives": [{"id": "safe", "at": [2.75, 1], "radius": 0, "hold": 20}])"));
  ASSERT_FALSE(verify(world, {{0, {1, 1}}, {6, {2.75, 1}}, {206, {2.75, 1}}, {212, {1, 1}}}));
  for (const bool tracks : {true, false}) {
    EXPECT_THAT(proved_bound(world, {.tracks_holds = tracks}),
                ::testing::AllOf(::testing::Ge(200), ::testing::Le(212)));
  }
}

TEST(Shortcut, FinerTicksKeepRoundedTimesAndLetThePlayerChooseWhenAlarmsFire) {
  const auto expect_sound = [](const Level& level, const Route& route) {
    const World world(level, Looking::kContinuously);
    const std::optional<Violation> violation = verify(world, route);
    ASSERT_FALSE(violation) << violation->message;
    ProofBoard board(world);
    const Tick bound = bound_after(board, make_finer_prover(board, 4), 40 * kMillisecond);
    EXPECT_THAT(bound, ::testing::AllOf(::testing::Gt(0), ::testing::Le(route.back().tick)));
  };
  // The delay rounds down to nothing.
  expect_sound(watched(R"("tick": 1, "time_limit": 1, "distractions": [{"id": "bell", "at": [1, 1], "delay": 0.49}])"),
               {{0, {1, 1}, {"bell"}}, {1, {4, 1}}});
  // The alarm would turn the guard round, and is stepped over.
  Level level = watched(R"("tick": 1, "time_limit": 1, "alarms": [{"id": "bell", "at": [2.5, 1], "radius": 1.2}])",
                        R"("on": {"bell": "look"})", R"(, "look": [{"face": 180, "next": "stop"}])");
  level.guards[0].facing = {0};
  expect_sound(level, {{0, {1, 1}}, {1, {4, 1}}});
}

TEST(Shortcut, ACrewIsDeafOnlyToWhatCannotChangeIt) {
  int deaf = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const Planted planted = plant(seed, {.guards = 4, .gadgets = true});
    const World world(planted.level);
    const GuardModel& model = world.guards();
    Random random(seed);
    for (const CrewId id : every_crew(world)) {
      const Crew& crew = model.crews()[index(id)];
      CrewState state = model.start(id);
      std::vector<Pose> poses(7);
      for (int turn = 0; turn < 100 && !world.level().distractions.empty(); ++turn) {
        model.advance(id, state, poses);
        ASSERT_TRUE(!crew.haunt || crew.haunt->contains({poses[0].at, poses[0].at})) << seed;
        const auto distraction = static_cast<DistractionId>(random.bits() % world.level().distractions.size());
        const CrewState before = state;
        model.fire(id, state, distraction);
        ASSERT_TRUE(crew.can_hear(distraction) || state == before) << seed;
        deaf += crew.can_hear(distraction) ? 0 : 1;
      }
    }
  }
  EXPECT_GT(deaf, 1000);
}

}  // namespace
}  // namespace skulk::test
