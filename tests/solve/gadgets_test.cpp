// Patrols of points, cameras, noises, alarms, cover and shadows.

#include <fmt/core.h>

#include "route_board.hpp"
#include "skulk/level/sight.hpp"
#include "skulk/rrt/rrt.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"
#include "wave/wave_search.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Pose pose_at(const World& world, Tick tick, const std::vector<Firing>& firings = {}, std::size_t guard = 0) {
  return poses_at(world, firings, tick).at(guard);
}

double facing_at(const World& world, Tick tick, const std::vector<Firing>& firings = {}) {
  return normalized(pose_at(world, tick, firings).facing + Degrees{1e-6}).value;
}

Verdict verdict_on(const Level& level) { return solve_for(World(level), 300).verdict; }

Route route_by_wave(const World& world) {
  solver::RouteBoard board(world);
  const auto wave = make_wave_search(board, resolutions(world, solver::Side::kInner).front());
  for (int turn = 0; turn < 2000 && board.best().empty() && !wave->finished(); ++turn) wave->run(solver::kMillisecond);
  return board.best();
}

TEST(Patrols, AListOfPointsIsALoopFromItsFirstPoint) {
  const World world(
      room(R"("guards": [{"id": "g", "speed": 1, "turn_rate": 1e12, "patrol": [[2, 2], [2, 6], [5, 2]]}])"));
  EXPECT_THAT(pose_at(world, 0).at, is_at(2, 2));
  EXPECT_NEAR(facing_at(world, 0), 90, 1e-3);
  EXPECT_THAT(pose_at(world, 90).at, is_at(5, 2));
  EXPECT_THAT(pose_at(world, 130).at, is_at(2, 3));
}

TEST(Patrols, BackAndForthRetracesItsStepsAndWaits) {
  const World world(room(R"("guards": [{"id": "g", "speed": 1, "turn_rate": 1e12,
      "patrol": {"points": [[2, 2], [2, 6], [5, 6]], "mode": "Back-and-forth", "wait": 1}}])"));
  EXPECT_THAT(pose_at(world, 95).at, is_at(5, 6));
  EXPECT_THAT(pose_at(world, 135).at, is_at(2, 6));
  EXPECT_THAT(pose_at(world, 185).at, is_at(2, 2));
}

TEST(Patrols, AReactionCanLeadBackToOneByItsGuardsId) {
  const World world(
      room(R"("distractions": [{"id": "d", "at": [1, 1]}], "routines": {"look": [{"wait": 1, "next": "g"}]},
      "guards": [{"id": "g", "speed": 1, "turn_rate": 1e12, "patrol": [[2, 2], [2, 6]], "on": {"d": "look"}}])"));
  EXPECT_THAT(pose_at(world, 40, {{20, {}}}).at, is_at(2, 3));
}

TEST(Cameras, SweepToEachSideAndPause) {
  const World world(room(R"("cameras": [{"id": "c", "at": [10, 10], "facing": 270, "sweep": 240, "turn_rate": 60}])"));
  for (const auto& [tick, facing] : {std::pair(10, 330), {25, 30}, {50, 270}, {75, 150}, {110, 330}})
    EXPECT_NEAR(facing_at(world, tick), facing, 1e-3) << tick;
  EXPECT_NEAR(facing_at(World(room(R"("cameras": [{"id": "c", "at": [5, 1], "sweep": 360}])")), 210), 270, 1e-3);
}

TEST(Cameras, CanBeTimedIfTheySweepAndNotIfTheyStare) {
  const auto level = [](int sweep) {
    return corridor(
        fmt::format(R"("cameras": [{{"id": "c", "at": [15, 2], "facing": 270, "sweep": {}, "fov": 90}}])", sweep));
  };
  EXPECT_EQ(verdict_on(level(300)), Verdict::kSolved);
  EXPECT_EQ(verdict_on(level(0)), Verdict::kImpossible);
}

constexpr const char* kNoise =
    R"("distractions": [{"id": "n", "at": [1, 1], "uses": 2, "noise": {"at": [10, 2], "range": 5, "look": 4}}],)";

TEST(Noises, DrawASentryThereRoundAndBackToItsPost) {
  const World world(
      room(fmt::format("{} {}", kNoise, R"("guards": [{"id": "g", "at": [10, 6], "speed": 1, "turn_rate": 90}])")));
  const std::vector<Firing> firing{{0, {}}};
  EXPECT_THAT(pose_at(world, 30, firing).at, is_at(10, 4));
  EXPECT_THAT(pose_at(world, 70, firing).at, is_at(10, 2));
  EXPECT_NEAR(facing_at(world, 70, firing), 90, 1e-3);
  EXPECT_THAT(pose_at(world, 130, firing).at, is_at(10, 4));
  EXPECT_EQ(pose_at(world, 161, firing), pose_at(world, 0));
  // A second noise on the way back does not move its post.
  EXPECT_EQ(pose_at(world, 299, {{0, {}}, {130, {}}}), pose_at(world, 0));
}

TEST(Noises, LetAPatrolCarryOnFromWhereItLeftOff) {
  const World world(room(fmt::format(
      "{} {}", kNoise, R"("guards": [{"id": "g", "speed": 1, "turn_rate": 1e12, "patrol": [[2, 5], [18, 5]]}])")));
  EXPECT_EQ(pose_at(world, 100, {{10, {}}}), pose_at(world, 100)) << "it was out of earshot";
  EXPECT_THAT(pose_at(world, 180, {{80, {}}}).at, is_at(10, 5));
  EXPECT_THAT(pose_at(world, 200, {{80, {}}}).at, is_at(12, 5));
}

TEST(Noises, AreNotHeardByCamerasTheDeafOrTheWalledOff) {
  const World world(room(fmt::format("{} {}", kNoise, R"("walls": [{"rect": [12, 0, 12.5, 10]}],
      "guards": [{"id": "deaf", "at": [9, 4], "on": {"n": null}}, {"id": "walled", "at": [13, 2]}, {"id": "far", "at": [2, 9]}],
      "cameras": [{"id": "c", "at": [10, 0]}])")));
  EXPECT_EQ(poses_at(world, std::vector<Firing>{{0, {}}}, 40), poses_at(world, {}, 40));
  for (const std::size_t crew : {0, 2, 3}) EXPECT_TRUE(world.guards().crews()[crew].hears.empty()) << crew;
}

/// A sentry in a niche faces its wall until it hears the alarm, and then watches the corridor for good.
Level trap(std::string_view alarm, std::string_view more = R"("name": "")") {
  return corridor(
      fmt::format(R"("floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [19, 0, 21, 5]}}], "alarms": [{{"id": "a", {}}}],
      "routines": {{"turn": [{{"face": 270, "next": "stop"}}]}},
      "guards": [{{"id": "g", "at": [20, 4], "facing": 90, "on": {{"a": "turn"}}}}], {})",
                  alarm, more));
}

TEST(Alarms, FireAtEachEntryUntilTheirUsesAreSpent) {
  const Route there_and_back{{0, {1, 1}}, {100, {21, 1}}, {200, {1, 1}}, {300, {21, 1}}};
  const auto firings = [&](const char* alarm) { return firings_of(trap(alarm), there_and_back); };
  EXPECT_THAT(firings(R"("at": [11, 1], "radius": 1.1)"),
              ElementsAre(Firing{45, {}}, Firing{145, {}}, Firing{245, {}}));
  EXPECT_THAT(firings(R"("at": [11, 1], "radius": 1.1, "uses": 1, "delay": 2)"), ElementsAre(Firing{65, {}}));
  EXPECT_THAT(firings(R"("at": [1, 1], "radius": 1.1)"), ElementsAre(Firing{195, {}}))
      << "starting in one is not entering it";
}

TEST(Alarms, CountInVerifyAndCannotBeUsed) {
  const World world(trap(R"("at": [10, 1.8])"));
  EXPECT_FALSE(verify(world, {{0, {1, 1}}, {100, {29, 1}}}));
  EXPECT_EQ(verify(world, {{0, {1, 1}}, {40, {10, 1.7}}, {120, {29, 1}}}).value_or(Violation{}).rule, Rule::kSeen);
  EXPECT_THAT(verify(world, {{0, {1, 1}}, {40, {10, 1.7}, {"a"}}}).value_or(Violation{}).message,
              HasSubstr("goes off by itself"));
}

TEST(Alarms, AreAvoidedWhereTheyCanBeAndProvedFatalWhereNot) {
  const World narrow(trap(R"("at": [10, 1.3], "radius": 0.8)"));
  const Solution solution = solve_for(narrow);
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_TRUE(trips_of(narrow.level(), solution.route).empty());
  EXPECT_EQ(verdict_on(trap(R"("at": [10, 1], "radius": 1.5)")), Verdict::kImpossible);
  EXPECT_EQ(verdict_on(trap(R"("at": [10, 1], "radius": 1.5, "uses": 1)")), Verdict::kImpossible);
  EXPECT_EQ(verdict_on(trap(R"("at": [10, 1], "radius": 1.5, "delay": 6)")), Verdict::kSolved);
}

TEST(Alarms, AreProvedFatalOnTheWayBack) {
  // The first entry only wakes the sentry. The second turns it to the way home.
  const auto level = [](int uses) {
    return corridor(
        fmt::format(R"("floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [4, 0, 6, 5]}}], "goal": {{"at": [1, 1]}},
        "objectives": [{{"id": "o", "at": [20, 1]}}], "alarms": [{{"id": "a", "at": [14, 1], "radius": 1.5, "uses": {}}}],
        "routines": {{"wake": [{{"wait": 0, "next": "stop", "on": {{"a": "turn"}}}}], "turn": [{{"face": 270, "next": "stop", "on": {{"a": null}}}}]}},
        "guards": [{{"id": "g", "at": [5, 4], "facing": 90, "on": {{"a": "wake"}}}}])",
                    uses));
  };
  EXPECT_EQ(verdict_on(level(1)), Verdict::kSolved);
  EXPECT_EQ(verdict_on(level(100)), Verdict::kImpossible);
}

TEST(Alarms, AreTrippedOnPurposeByEverySearch) {
  const World world(room(R"("walls": [{"rect": [12, 0, 13, 4]}, {"rect": [12, 6, 13, 10]}],
      "alarms": [{"id": "a", "at": [5, 9], "noise": {"at": [19, 9], "range": 10, "look": 20}}],
      "guards": [{"id": "g", "at": [12.5, 5], "facing": 180, "range": 2, "touch": 1}])"));
  const auto trips_it = [&](const Route& route) {
    return !verify(world, route) && !trips_of(world.level(), route).empty();
  };
  EXPECT_TRUE(trips_it(solve_for(world).route));
  for (const char* name : {"rrt", "rrt-full"})
    EXPECT_TRUE(trips_it(run_rrt(world, {planner_named(name).value_or(Planner{})}).route)) << name;
  EXPECT_TRUE(trips_it(route_by_wave(world)));
}

TEST(Alarms, MayLieOverTheGoal) { EXPECT_FALSE(route_by_wave(World(trap(R"("at": [29, 1], "radius": 0.6)"))).empty()); }

TEST(Shade, CoverHidesAndShadowsShortenSightWithoutBlockingIt) {
  const World world(room(R"("cover": [{"rect": [2, 0, 3, 10]}],
      "shadows": [{"rect": [4, 0, 12, 10]}, {"rect": [4, 0, 12, 4.5], "sight": 0.25}])"));
  const auto is_seen = [&](Vec2 at, Vec2 eye = {0, 5}) {
    return sees(world.terrain(), {{66}, 16, 0.5}, {eye, {0}}, at);
  };
  EXPECT_FALSE(is_seen({2.5, 5}));
  EXPECT_FALSE(is_seen({2.5, 5}, {2.4, 5})) << "not even by touch";
  EXPECT_TRUE(is_seen({7.9, 5}));
  EXPECT_FALSE(is_seen({8.1, 5}));
  EXPECT_FALSE(is_seen({5, 4})) << "the darker of two counts";
  EXPECT_TRUE(is_seen({13, 5}));
}

TEST(Shade, DecidesVerdicts) {
  const auto level = [](const char* shade) {
    return room(
        fmt::format(R"("guards": [{{"id": "g", "at": [10, 10], "facing": 270, "fov": 40, "range": 12}}], {})", shade));
  };
  EXPECT_EQ(verdict_on(level(R"("cover": [{"rect": [5, 4, 15, 4.1]}])")), Verdict::kSolved);
  EXPECT_EQ(verdict_on(level(R"("cover": [{"rect": [5, 4, 9, 6]}, {"rect": [10, 4, 15, 6]}])")), Verdict::kImpossible);
  EXPECT_EQ(verdict_on(level(R"("shadows": [{"rect": [5, 0, 15, 3], "sight": 0.75}])")), Verdict::kSolved);
  EXPECT_EQ(verdict_on(level(R"("shadows": [{"rect": [5, 0, 15, 3], "sight": 0.9}])")), Verdict::kImpossible);
}

TEST(Shade, CountsBetweenTicksToo) {
  const Level level = room(R"("guards": [{"id": "g", "at": [10, 10], "facing": 270, "fov": 40, "range": 12}],
      "cover": [{"rect": [5, 4, 10.05, 6]}, {"rect": [10.1, 4, 15, 6]}])");
  const Route straight{{0, {1, 5}}, {90, {19, 5}}};
  EXPECT_FALSE(verify(World(level), straight));
  EXPECT_EQ(verify(World(level, Looking::kContinuously), straight).value_or(Violation{}).tick, 46);
}

TEST(Shade, TheQuickSightAgreesWithTheExactOne) {
  int hidden_by_shade = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const World world(plant(seed, {.guards = 3, .gadgets = true}).level);
    planning::Work meter = 0;
    planning::Timeline timeline(world, meter);
    Random random(seed);
    for (int probe = 0; probe < 300; ++probe) {
      const Vec2 at = random.point_in(world.terrain().walkable().bounds());
      if (!world.terrain().walkable().encloses(at) || world.terrain().shade_over({at, at}, 0) == nullptr) continue;
      const std::vector<Pose> poses = poses_at(world, {}, probe % 64);
      const auto is_seen = [&](double benefit) {
        for (std::size_t i = 0; i < poses.size(); ++i) {
          if (sees(world.terrain(), world.level().guards[i].eyes, poses[i], at, benefit)) return true;
        }
        return false;
      };
      const bool is_safe = (timeline.safe_ticks(at, 0) >> (probe % 64) & 1) != 0;
      ASSERT_TRUE(is_safe ? !is_seen(0) : is_seen(-1e-3)) << seed << at;
      hidden_by_shade += is_safe ? 1 : 0;
    }
  }
  EXPECT_GT(hidden_by_shade, 100);
}

TEST(Shorthand, MistakesAreNamed) {
  for (const auto& [members, message] : std::vector<std::pair<const char*, const char*>>{
           {R"("guards": [{"id": "g", "patrol": [[2, 2]]}])", "guards[0].patrol: a patrol needs two points"},
           {R"("guards": [{"id": "g", "patrol": [[2, 2], [2, 2]]}])", "takes no time"},
           {R"("guards": [{"id": "g", "patrol": [[2, 2], [2, 20]]}])",
            "guards[0].patrol[1]: the waypoint (2, 20) is off the floor"},
           {R"("guards": [{"id": "g", "patrol": {"points": [[2, 2], [3, 3]], "mode": "lop"}}])",
            R"(did you mean "loop")"},
           {R"("cameras": [{"id": "c", "at": [2, 11]}])", "cameras[0].at: the camera at"},
           {R"("alarms": [{"id": "a", "at": [2, 2], "noise": {"at": [30, 2], "range": 3}}])",
            "alarms[0].noise: the place that guards walk to"},
           {R"("distractions": [{"id": "a", "at": [2, 2]}], "alarms": [{"id": "a", "at": [2, 2]}])", "duplicate id"},
           {R"("shadows": [{"rect": [0, 0, 1, 1], "sight": 50}])", "from 0 to 1"},
           {R"("map": {"rows": ["..", "."]})", "map.rows[1]: this row has 1 tiles"},
           {R"("expect": {"needs": ["bell"]})", "no distraction called"},
           {R"("expect": {"fastest": [9, 3]})", "swap them"},
           {R"("expect": {"slack": {"speed": 10}})", "write 0.1"},
           {R"("expect": {"solvable": false, "strategies": 2})", "expected to have none"}}) {
    const std::string text = room_json(members);
    EXPECT_THAT(problem_from([&] { parse_level(text, "level.json"); }).text(), HasSubstr(message));
  }
}

}  // namespace
}  // namespace skulk::test
