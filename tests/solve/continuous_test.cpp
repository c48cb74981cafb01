#include "skulk/level/sight.hpp"
#include "skulk/planning/timeline.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using ::testing::HasSubstr;

/// At every tick it faces up or down, with a narrow cone. In between, it sweeps the whole room.
constexpr const char* kLighthouse = R"(
  "time_limit": 12, "routines": {"spin": [{"face": 270}, {"face": 90}]},
  "guards": [{"id": "lighthouse", "at": [10, 8], "facing": 90, "fov": 4, "range": 8.5, "turn_rate": 1800,
              "patrol": "spin"}])";
const Route kStraight{{0, {1, 5}}, {60, {18.9, 5}}};

std::optional<Violation> verify_continuously(const Level& level, const Route& route) {
  return verify(World(level, Looking::kContinuously), route);
}

TEST(Continuous, CatchesAGuardWhoTurnsPastThePlayer) {
  Level level = room(kLighthouse);
  level.guards[0].eyes.fov = {0.5};
  EXPECT_FALSE(verify(World(level), kStraight));
  const Violation violation = verify_continuously(level, kStraight).value();
  EXPECT_EQ(violation.rule, Rule::kSeen);
  // The player is in range from tick 4, and the guard turns through the west on the way to each odd tick.
  EXPECT_EQ(violation.tick, 5);
  EXPECT_THAT(violation.message, HasSubstr("between ticks 4 and 5"));
}

TEST(Continuous, FollowsSeveralStepsWithinOneTick) {
  // The guard faces up at every tick, and glances aside and back in between.
  const auto glancing_to = [](const std::string& angle) {
    return room(R"("routines": {"glance": [{"face": )" + angle + R"(, "turn_rate": 36000}, {"face": 90,
                    "turn_rate": 36000}, {"wait": 50}]},
                   "guards": [{"id": "g", "at": [3, 7], "facing": 90, "fov": 10, "patrol": "glance"}])");
  };
  EXPECT_FALSE(verify(World(glancing_to("230")), kStraight));
  EXPECT_EQ(verify_continuously(glancing_to("230"), kStraight).value().tick, 1);
  EXPECT_FALSE(verify_continuously(glancing_to("215"), kStraight));
}

TEST(Continuous, CatchesAPlayerWhoStepsOverASlitOfLight) {
  const auto with_walls = [](const std::string& walls) {
    return room(R"("guards": [{"id": "g", "at": [10.1, 9], "facing": 270}], "walls": )" + walls);
  };
  const Level slit = with_walls(R"([{"rect": [5, 6, 10.0999, 6.5]}, {"rect": [10.1001, 6, 15, 6.5]}])");
  EXPECT_FALSE(verify(World(slit), kStraight));
  EXPECT_EQ(verify_continuously(slit, kStraight).value().tick, 31);
  EXPECT_FALSE(verify_continuously(with_walls(R"([{"rect": [5, 6, 15, 6.5]}])"), kStraight));
  EXPECT_FALSE(verify_continuously(with_walls(R"([{"rect": [5, 4, 15, 6.5], "blocks": "sight"}])"), kStraight));
}

/// The reference is the ordinary check at ticks 256 times as fine.
TEST(Continuous, AgreesWithVeryFineTicks) {
  constexpr int kParts = 256;
  int caught = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const Planted planted = plant(seed, {.miss = seed % 2 == 0 ? 0.01 : 0.3, .guards = 4});
    Level fine = planted.level;
    fine.tick /= kParts;
    for (std::size_t i = 0; i < fine.distractions.size(); ++i) {
      fine.distractions[i].delay = planted.level.time_of(planted.level.delay_ticks(static_cast<DistractionId>(i)));
    }
    Route route = planted.route;
    for (Keyframe& keyframe : route) keyframe.tick *= kParts;
    const std::optional<Violation> expected = verify(World(fine), route);
    const std::optional<Violation> found = verify_continuously(planted.level, planted.route);
    ASSERT_EQ(found.has_value(), expected.has_value()) << seed;
    if (!found || !expected) continue;
    EXPECT_EQ(found->tick, (expected->tick + kParts - 1) / kParts) << seed;
    ++caught;
  }
  EXPECT_GE(caught, 10);
  EXPECT_LE(caught, 50);
}

TEST(Continuous, ThePlannersSeeTheSameGlimpsesAsTheVerifier) {
  for (int seed = 0; seed < 60; ++seed) {
    const Planted planted = plant(seed, {.miss = 0.02, .guards = 4});
    const World world(planted.level, Looking::kContinuously);
    planning::Work meter = 0;
    planning::Timeline timeline(world, meter);
    for (const Firing& firing : firings_of(world.level(), planted.route)) timeline = timeline.fork(firing);
    Tick seen_at = -1;
    for (std::size_t i = planted.route.size() - 1; i > 0; --i) {
      const Keyframe& from = planted.route[i - 1];
      const Keyframe& to = planted.route[i];
      if (const auto sighting = timeline.first_sighting(from.at, from.tick, to.at, to.tick)) seen_at = sighting->tick;
    }
    const std::optional<Violation> violation = verify(world, planted.route);
    EXPECT_EQ(seen_at, violation ? violation->tick : -1) << seed;
  }
}

TEST(Continuous, TheSolverGoesRoundASweepOrProvesThatItCannot) {
  Level level = room(kLighthouse);
  EXPECT_EQ(solve_for(World(level)).verdict, Verdict::kSolved);
  EXPECT_EQ(solve_for(World(level, Looking::kContinuously)).verdict, Verdict::kImpossible);
  level.guards[0].eyes.range = 6;
  const Solution solution = solve_for(World(level, Looking::kContinuously));
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_FALSE(verify_continuously(level, solution.route));
}

TEST(Continuous, ALevelWithARouteIsNeverCalledImpossible) {
  int asked = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const Planted planted = plant(seed, {.miss = 0.03, .guards = 3});
    const World world(planted.level, Looking::kContinuously);
    if (verify(world, planted.route)) continue;
    ++asked;
    EXPECT_NE(solve_for(world, 60, {.fastest = true, .threads = 1}).verdict, Verdict::kImpossible) << seed;
  }
  EXPECT_GE(asked, 10);
}

TEST(Continuous, AModelThatOnlyKnowsTicksIsJoinedUpByTheShorterTurn) {
  const World world(room(R"("routines": {"r": [{"face": 330, "next": "stop"}]},
                            "guards": [{"id": "g", "at": [9, 9], "facing": 10, "patrol": "r", "turn_rate": 200}])"));
  std::vector<Sweep> sweeps;
  world.guards().GuardModel::sweep({}, world.guards().start({}), sweeps);
  ASSERT_EQ(sweeps.size(), 1);
  EXPECT_NEAR((sweeps[0].to.facing - sweeps[0].from.facing).value, -20, 1e-9);
}

TEST(Continuous, IsAnOptionOfSolveAndVerify) {
  const Folder folder;
  const std::string level = folder.write("level.json", room_json(kLighthouse));
  const Ran solved = run_skulk({"solve", level, "--json"});
  EXPECT_EQ(run_skulk({"verify", level, "-"}, solved.out).exit, 0);
  EXPECT_EQ(run_skulk({"verify", level, "-", "--continuous"}, solved.out).exit, 1);
  const Ran proved = run_skulk({"solve", level, "--continuous", "--timeout", "200"});
  EXPECT_EQ(proved.exit, 1);
  EXPECT_THAT(proved.out, HasSubstr("stop the player: lighthouse"));
}

}  // namespace
}  // namespace skulk::test
