#include <fmt/core.h>

#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "skulk/world/visibility.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using ::testing::HasSubstr;

/// The least margin with which the first guard of a room notices a player, or 9 if no less does.
double least_margin(const std::string& members, Vec2 player) {
  const World world(room(members));
  const Guard& guard = world.level().guards.front();
  std::array<double, 2> least{};
  for (std::size_t side = 0; side < least.size(); ++side) {
    double most = 9;
    for (int halving = 0; halving < 30; ++halving) {
      const double middle = (least[side] + most) / 2;
      const double benefit = side == 0 ? tolerance::kLenient : -tolerance::kStrict;
      const bool is_noticed =
          with_margin(world, middle).visibility().notices({}, {guard.at, guard.facing}, player, benefit);
      (is_noticed ? most : least[side]) = middle;
    }
  }
  EXPECT_NEAR(least[0], least[1], 1e-4) << "it should be no close call";
  return least[0];
}

TEST(Margin, IsMeasuredFromTheConeAndTheTouch) {
  const std::string guard = R"("guards": [{"id": "g", "at": [10, 5], "fov": 90, "range": 4, "touch": 1}])";
  EXPECT_NEAR(least_margin(guard, {14.5, 5}), 0.5, 1e-5);
  EXPECT_NEAR(least_margin(guard, {11, 8}), std::sqrt(2), 1e-5);
  EXPECT_NEAR(least_margin(guard, {8.75, 5}), 0.25, 1e-5);
  EXPECT_NEAR(least_margin(guard, {12, 5}), 0, 1e-5);
}

TEST(Margin, StopsAtAWallOrAFenceButNotAtACurtain) {
  const auto across = [](const char* blocks) {
    return fmt::format(R"("goal": {{"at": [2, 2]}}, "walls": [{{"rect": [12, 0, 12.01, 10], "blocks": "{}"}}],
        "guards": [{{"id": "g", "at": [10, 5], "range": 2.005}}])",
                       blocks);
  };
  EXPECT_NEAR(least_margin(across("both"), {12.3, 5}), 9, 1e-5);
  EXPECT_NEAR(least_margin(across("movement"), {12.3, 5}), 9, 1e-5);
  EXPECT_NEAR(least_margin(across("sight"), {12.3, 5}), 0.3, 1e-5);
}

TEST(Margin, GoesPastACornerOnlyInAStraightLine) {
  // The guard sees all above y = 6. The line from the player past the corner at (10, 5) meets that at (11, 6).
  EXPECT_NEAR(least_margin(R"("player": {"start": [1, 1]}, "walls": [{"rect": [0, 5, 10, 5.5], "blocks": "movement"}],
      "guards": [{"id": "g", "at": [10, 6], "facing": 90, "fov": 180, "range": 9, "touch": 0}])",
                           {9, 4}),
              2 * std::sqrt(2), 1e-5);
}

TEST(Margin, JudgesCoverAndShadowsWhereItLooks) {
  const std::string guard = R"("guards": [{"id": "g", "at": [10, 5], "fov": 360, "range": 8}], )";
  // The cover lies flush with the wall, which leaves no seen line between them.
  EXPECT_NEAR(least_margin(guard + R"("cover": [{"rect": [8, 0, 12, 1]}])", {10, 0.3}), 0.7, 1e-5);
  EXPECT_NEAR(least_margin(guard + R"("shadows": [{"rect": [11, 0, 20, 10], "sight": 0.25}])", {13, 5}), 1, 1e-5);
  EXPECT_NEAR(least_margin(guard + R"("shadows": [{"rect": [12.5, 0, 20, 10], "sight": 0.25}])", {13, 5}), 0.5, 1e-5);
}

/// The definition itself, on rings of points.
bool is_seen_by_sampling(const World& world, const Eyes& eyes, const Pose& pose, Vec2 player, double margin) {
  for (int ring = 12; ring > 0; --ring) {
    for (int step = 0; step < 6 * ring; ++step) {
      const Vec2 point = player + direction({60.0 * step / ring + 0.1}) * (margin * ring / 12);
      if (sees(world.terrain(), eyes, pose, point, 1e-5) &&
          world.terrain().walkable().keeps_clear({player, point}, 1e-5))
        return true;
    }
  }
  return false;
}

TEST(Margin, AgreesWithItsDefinition) {
  int only_near = 0;
  int unconfirmed = 0;
  int close_calls = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const World world =
        with_margin(World(plant(seed, {.guards = 0, .gadgets = true}).level), random.between(0.05, 1.5));
    for (int trial = 0; trial < 100; ++trial) {
      const Eyes eyes = random_eyes(random);
      const Pose pose = random_pose(world, random);
      const Vec2 player = random.point_in(Disc{pose.at, eyes.reach() + 1}.bounds());
      if (!fits(world, player) || sees(world.terrain(), eyes, pose, player)) continue;
      const bool is_noticed = world.visibility().notices(eyes, pose, player, tolerance::kLenient);
      ASSERT_TRUE(is_noticed || !is_seen_by_sampling(world, eyes, pose, player, world.margin() - 1e-5))
          << seed << player;
      const bool is_doubted = world.visibility().notices(eyes, pose, player, -tolerance::kStrict);
      ASSERT_TRUE(is_doubted || !is_noticed) << seed << player;
      close_calls += is_doubted != is_noticed ? 1 : 0;
      if (!is_noticed) continue;
      ++only_near;
      unconfirmed += is_seen_by_sampling(world, eyes, pose, player, 1.03 * world.margin()) ? 0 : 1;
    }
  }
  EXPECT_GT(only_near, 150);
  EXPECT_LT(close_calls, 5) << "only a guard whose sight has no area on the floor makes one";
  EXPECT_LT(unconfirmed, only_near / 25) << "only slivers can fall between the samples";
}

TEST(Margin, BetweenTicksAgreesWithManyMoments) {
  int glimpsed = 0;
  int needless = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    Level level = plant(seed, {.guards = 0, .gadgets = true}).level;
    level.guards.push_back({.id = "g", .at = level.player.start, .eyes = random_eyes(random)});
    const World world(level, Looking::kContinuously, random.between(0.05, 1));
    const Region& floor = world.terrain().walkable();
    for (int trial = 0; trial < 150; ++trial) {
      const Pose from = random_pose(world, random);
      const Pose to{random.point_in(Disc{from.at, 0.5}.bounds()), from.facing + Degrees{random.between(-40, 40)}};
      const Vec2 start = random.point_in(floor.bounds());
      const Segment walk{start, random.point_in(Disc{start, 0.5}.bounds())};
      if (!fits(world, start) || !floor.keeps_clear(walk, level.player.radius) || !floor.covers({from.at, to.at}))
        continue;
      const auto is_noticed_at = [&](double time) {
        const Pose pose{lerp(from.at, to.at, time), from.facing + (to.facing - from.facing) * time};
        return world.visibility().notices({}, pose, lerp(walk.from, walk.to, time), tolerance::kLenient);
      };
      bool is_sampled = false;
      for (int moment = 0; moment <= 40 && !is_sampled; ++moment) is_sampled = is_noticed_at(moment / 40.0);
      const bool is_glimpsed =
          world.visibility().notices_during({}, {0, 0, 1, from, to}, walk, -tolerance::kStrict).has_value();
      ASSERT_TRUE(is_glimpsed || !is_sampled) << seed << start;
      glimpsed += is_glimpsed ? 1 : 0;
      needless += is_glimpsed && !is_sampled ? 1 : 0;
    }
  }
  EXPECT_GT(glimpsed, 400);
  EXPECT_LT(needless, glimpsed / 100);
}

TEST(Margin, VerifySkipsNoTickThatLacksIt) {
  int broken = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const Planted planted = plant(seed, {.miss = 0.1, .guards = 3, .gadgets = seed % 2 == 0});
    const World world(planted.level, Looking::kAtTicks, 0.05 + 0.02 * seed);
    const std::vector<Firing> firings = world.rules().firings_of(planted.route);
    Tick first = -1;
    for (Tick tick = 0; tick <= planted.route.back().tick && first < 0; ++tick) {
      const std::vector<Pose> poses = poses_at(world, firings, tick);
      for (std::size_t i = 0; i < poses.size(); ++i) {
        if (world.visibility().notices(static_cast<GuardId>(i), poses[i], position_at(planted.route, tick),
                                       tolerance::kLenient))
          first = tick;
      }
    }
    const std::optional<Violation> violation = verify(world, planted.route);
    EXPECT_EQ(violation ? violation->tick : -1, first) << seed;
    broken += violation ? 1 : 0;
  }
  EXPECT_GT(broken, 20);
}

TEST(Margin, VerifyCountsWhatIsNearOnlyBetweenTicksIfGuardsLookThen) {
  // The route passes 0.5 m from the touch, but at its ticks it is over 1 m from it.
  const Level level = room(R"("tick": 1, "guards": [{"id": "g", "at": [8.5, 6], "range": 0}])");
  const Route route{{0, {1, 5}}, {6, {19, 5}}};
  EXPECT_FALSE(verify(World(level, Looking::kAtTicks, 1), route));
  EXPECT_FALSE(verify(World(level, Looking::kContinuously, 0.49), route, CloseCalls::kAgainstRoute));
  const std::optional<Violation> violation = verify(World(level, Looking::kContinuously, 0.51), route);
  ASSERT_TRUE(violation);
  EXPECT_THAT(violation->message, HasSubstr("sees a point within 0.51 m of the player"));
}

TEST(Margin, IsInheritedAndMustMakeSense) {
  const World world(room(), Looking::kAtTicks, 0.3);
  EXPECT_EQ(World(room(), world).visibility().margin(), 0.3);
  for (const double bad : {-0.1, std::nan(""), 101.0}) EXPECT_THROW(with_margin(world, bad), std::invalid_argument);
}

}  // namespace
}  // namespace skulk::test
