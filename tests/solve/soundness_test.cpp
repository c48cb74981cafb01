#include <hwy/targets.h>

#include "follow_route.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using namespace solver;

/// A planted level with keener guards and another time limit, so that about half can no longer be beaten.
Level unknown_level(int seed) {
  Level level = plant(seed, {.miss = 0.15, .guards = 8, .pace = 0.9}).level;
  Random random(seed);
  const double keener = random.between(1, 1.25);
  for (Guard& guard : level.guards) guard.eyes.range *= keener;
  level.time_limit *= random.between(0.7, 1.5);
  return level;
}

/// Each shard takes its own seeds, so that they can run side by side.
class Soundness : public ::testing::TestWithParam<int> {
 protected:
  static std::vector<int> seeds(int count) {
    std::vector<int> all(count);
    for (int i = 0; i < count; ++i) all[i] = 1000 * GetParam() + i;
    return all;
  }
};

TEST_P(Soundness, APlantedRouteIsNeverCalledImpossible) {
  for (const int seed : seeds(15)) {
    const Planted planted = plant(seed);
    const World world(parse_level(to_json(planted.level), "planted.json"));
    ASSERT_FALSE(verify(world, planted.route)) << seed;
    EXPECT_NE(solve_for(world, 30).verdict, Verdict::kImpossible) << seed;
  }
}

TEST_P(Soundness, RoutesAreFoundAmongGadgets) {
  int solved = 0;
  for (const int seed : seeds(15)) {
    const Verdict verdict =
        solve_for(World(plant(seed, {.miss = 0.2, .pace = 0.7, .gadgets = true}).level), 60).verdict;
    EXPECT_NE(verdict, Verdict::kImpossible) << seed;
    solved += verdict == Verdict::kSolved ? 1 : 0;
  }
  EXPECT_GE(solved, 12);
}

TEST_P(Soundness, NoOuterWaveLosesARouteThroughALargeRoom) {
  int waves = 0;
  int kept = 0;
  for (const int seed : seeds(30)) {
    const Planted planted = plant(seed, {.gadgets = seed % 1000 >= 15});
    const World world(planted.level);
    RouteFollower follower(world, planted.route, seed % 3);
    Random random(seed);
    for (const auto& [name, game] : games_of(world, random)) {
      const Fate fate = follower.follow(game, 20 * kMillisecond);
      EXPECT_NE(fate.kind, Fate::Kind::kLost) << "seed " << seed << ", " << name << ": " << fate;
      ++waves;
      kept += fate == kKept ? 1 : 0;
    }
  }
  EXPECT_GT(kept, waves / 2) << "too many waves were cut short to show anything";
}

TEST_P(Soundness, MovingALevelNeverFlipsItsVerdict) {
  const std::vector<std::function<Vec2(Vec2)>> moves{[](Vec2 p) {
                                                       return p + Vec2{1234.5678, -0.3141};
                                                     },
                                                     [](Vec2 p) {
                                                       return Vec2{-p.x, p.y};
                                                     },
                                                     left_of};
  std::array<int, 3> compared{};
  for (const int seed : seeds(15)) {
    const Level level = unknown_level(seed);
    const Verdict verdict = solve_for(World(level), 40).verdict;
    for (const auto& move : moves) {
      const Verdict moved = solve_for(World(transformed(level, move)), 40).verdict;
      if (verdict == Verdict::kUndecided || moved == Verdict::kUndecided) continue;
      EXPECT_EQ(moved, verdict) << seed;
      ++compared[index(verdict)];
    }
  }
  EXPECT_GE(compared[index(Verdict::kSolved)], 6);
  EXPECT_GE(compared[index(Verdict::kImpossible)], 6);
}

TEST_P(Soundness, AnswersAreBitEqualOnEveryThreadCountAndInstructionSet) {
  int compared = 0;
  for (const int seed : seeds(8)) {
    const World world(seed % 2 == 0 ? unknown_level(seed) : plant(seed, {.miss = 0.03, .guards = 16}).level);
    const Solution expected = solve_for(world, 25);
    if (expected.verdict == Verdict::kUndecided) continue;
    ++compared;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      for (const int threads : {1, 2}) {
        const Solution solution = solve(world, {.threads = threads});
        EXPECT_EQ(solution.verdict, expected.verdict) << seed << hwy::TargetName(target);
        EXPECT_EQ(solution.route, expected.route) << seed << hwy::TargetName(target);
      }
    }
    hwy::SetSupportedTargetsForTest(0);
  }
  EXPECT_GE(compared, 4) << "most seeds were skipped";
}

INSTANTIATE_TEST_SUITE_P(Shard, Soundness, ::testing::Range(0, 4));

}  // namespace
}  // namespace skulk::test
