#include "scout/scout.hpp"

#include "skulk/level/sight.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

Route scouted(const Level& level) {
  const World world(level);
  solver::RouteBoard board(world);
  scout(board);
  return board.best();
}

TEST(Scout, RunsRoundCornersAndStopsAtTheGoalsRim) {
  const Route route = scouted(room(R"("walls": [{"rect": [9, 2, 11, 10]}], "goal": {"at": [19, 5], "radius": 2})"));
  ASSERT_EQ(route.size(), 4);
  EXPECT_NEAR(route[1].at.y, 1.75, 0.01);
  EXPECT_NEAR(distance(route.back().at, {19, 5}), 2 - 0.15, 0.15);
}

TEST(Scout, StaysPutIfItStartsInTheGoal) {
  EXPECT_EQ(scouted(room(R"("goal": {"at": [2, 5], "radius": 2})")), (Route{{0, {1, 5}}}));
}

TEST(Scout, StepsRoundAGuardInTheOpen) {
  EXPECT_FALSE(scouted(room(R"("guards": [{"id": "g", "at": [10, 5], "fov": 360, "range": 1.5}])")).empty());
}

TEST(Scout, UsesADistractionOnlyIfItMust) {
  const auto uses_with = [](const std::string& guard) {
    const Level level = corridor(R"("distractions": [{"id": "bell", "at": [3, 1]}],
        "routines": {"away": [{"face": 270, "next": "stop"}], "later": [{"wait": 9, "next": "away"}]},
        "guards": [{"id": "g", "at": [15, 0], "facing": 90, "range": 3, "on": {"bell": "away"})" +
                                 guard + "}]");
    const Route route = scouted(level);
    EXPECT_FALSE(route.empty());
    return firings_of(level, route).size();
  };
  EXPECT_EQ(uses_with(""), 1);
  EXPECT_EQ(uses_with(R"(, "patrol": "away")"), 0);
}

TEST(Scout, SolvesMostRoomyRandomLevels) {
  int solved = 0;
  for (int seed = 500; seed < 560; ++seed)
    solved += scouted(plant(seed, {.miss = 0.5, .guards = 4, .pace = 0.6}).level).empty() ? 0 : 1;
  EXPECT_GE(solved, 50);
}

/// The verifier skips most looks, so it is held against one that skips none.
TEST(Gaze, SeesAtTheSameTickAsLookingEveryTime) {
  int sightings = 0;
  for (int seed = 0; seed < 150; ++seed) {
    Planted planted = plant(seed, {.miss = 0.01, .guards = 6});
    Random random(seed);
    for (Guard& guard : planted.level.guards) {
      guard.eyes.fov = {std::min(guard.eyes.fov.value * random.between(0.9, 1.1), 360.0)};
      guard.eyes.range *= random.between(0.9, 1.05);
    }
    const World world(planted.level);
    const std::vector<Firing> firings = firings_of(world.level(), planted.route);
    Tick expected = -1;
    for (Tick tick = 0; tick <= planted.route.back().tick && expected < 0; ++tick) {
      const std::vector<Pose> poses = poses_at(world, firings, tick);
      for (std::size_t i = 0; i < poses.size(); ++i) {
        if (sees(world.terrain(), world.level().guards[i].eyes, poses[i], position_at(planted.route, tick), 5e-7))
          expected = tick;
      }
    }
    const std::optional<Violation> violation = verify(world, planted.route);
    EXPECT_EQ(violation ? violation->tick : -1, expected) << seed;
    sightings += violation ? 1 : 0;
  }
  EXPECT_NEAR(sightings, 75, 60);
}

}  // namespace
}  // namespace skulk::test
