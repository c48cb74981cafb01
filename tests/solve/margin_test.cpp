#include <fmt/core.h>
#include <hwy/targets.h>

#include "exact_bounds.hpp"
#include "follow_route.hpp"
#include "skulk/planning/timeline.hpp"
#include "skulk/rrt/rrt.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using namespace solver;

/// What the first guard sees from a pose.
Stamp margin_stamp(const RasterLevel& raster, const Pose& pose) {
  proof::ConeCache cones(raster);
  Work meter = 0;
  const Stamp* stamp = cones.find(raster.world, {}, pose, raster.floor.occupied(), meter);
  return stamp != nullptr ? *stamp : Stamp{};
}

/// A planted room with one guard, and a margin that may be several times the player's radius.
World watched_room(int seed, Random& random) {
  Level level = plant(seed, {.guards = 0, .gadgets = seed % 2 == 0}).level;
  level.guards.push_back({.id = "g", .at = level.player.start, .eyes = random_eyes(random)});
  return {level, Looking::kAtTicks, random.one_of({0.03, 0.2, 0.6, 1.5})};
}

/// The coarsest outer resolution whose cells are no wider than this.
Resolution cells_within(const World& world, double metres) {
  const std::vector<Resolution> ladder = resolutions(world, Side::kOuter);
  return *std::find_if(ladder.begin(), ladder.end() - 1,
                       [&](Resolution r) { return world.level().stride() / r.cells_per_tick <= metres; });
}

/// Counts of places, for an inner grid and for outer grids of three sizes.
struct RasterTally {
  int only_near = 0;
  int needless = 0;
  std::array<int, 3> missed{};
};

void probe_pose(const RasterLevel& inner, const std::array<RasterLevel, 3>& outer, Random& random, RasterTally& tally) {
  const World& world = inner.world;
  const Pose pose = random_pose(world, random);
  const Stamp maybe = margin_stamp(inner, pose);
  std::vector<Stamp> surely;
  for (const RasterLevel& raster : outer) surely.push_back(margin_stamp(raster, pose));
  for (int probe = 0; probe < 600; ++probe) {
    const Cell cell = cell_at(inner.grid, random.point_in(world.terrain().walkable().bounds()));
    const Vec2 point = inner.grid.centre(cell);
    if (!fits(world, point)) continue;
    const bool is_noticed = world.visibility().notices({}, pose, point, tolerance::kLenient);
    const bool is_only_near = is_noticed && !sees(world.terrain(), world.visibility().eyes({}), pose, point);
    ASSERT_TRUE(!is_noticed || maybe.has(cell)) << pose.at << point;
    tally.only_near += is_only_near ? 1 : 0;
    tally.needless += !is_noticed && maybe.has(cell) ? 1 : 0;
    for (std::size_t i = 0; i < outer.size(); ++i) {
      const bool is_erased = surely[i].has(cell_at(outer[i].grid, point));
      ASSERT_TRUE(is_noticed || !is_erased) << pose.at << point;
      tally.missed[i] += is_only_near && !is_erased ? 1 : 0;
    }
  }
}

TEST(MarginRaster, AgreesWithTheExactRuleFromBothSidesAndConverges) {
  RasterTally tally;
  for (int seed = 0; seed < 80; ++seed) {
    SCOPED_TRACE(fmt::format("seed {}", seed));
    Random random(seed);
    const World world = watched_room(seed, random);
    const RasterLevel inner(world, resolutions(world, Side::kInner).front());
    const std::array<RasterLevel, 3> outer{
        {{world, cells_within(world, 0.5)}, {world, cells_within(world, 0.08)}, {world, cells_within(world, 0.01)}}};
    for (int trial = 0; trial < 6; ++trial) probe_pose(inner, outer, random, tally);
  }
  EXPECT_GT(tally.only_near, 1000);
  EXPECT_LT(tally.needless, tally.only_near / 25);
  EXPECT_LT(tally.missed[1], tally.missed[0] / 2);
  EXPECT_LT(tally.missed[2], tally.missed[1] / 5);
  EXPECT_LT(tally.missed[2], tally.only_near / 50);
}

TEST(MarginRaster, IsSoundWhereEverythingLinesUp) {
  int erased = 0;
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    TileMask walkable{12, 12, 1, {}};
    TileMask open = walkable;
    for (int i = 0; i < 144; ++i) {
      walkable.filled.push_back(i == 0 || random.chance(0.75) ? 1 : 0);
      open.filled.push_back(walkable.filled.back() != 0 || random.chance(0.4) ? 1 : 0);
    }
    Level level;
    level.map = std::make_shared<TileMap>(TileMap{.walkable = walkable, .open_to_sight = open});
    level.walls.push_back({Box{{4, 6}, {6, 7}}.corners(), Blocks::kSight});
    level.cover.push_back(Box{{7, 0}, {10, 6}}.corners());
    level.shadows.push_back({Box{{0, 8}, {9, 12}}.corners(), 0.5});
    level.player = {{0.5, 0.5}, 2.5, 0.25};
    level.guards.push_back({.id = "g", .at = {0.5, 0.5}, .eyes = {{90.0 * (1 + seed % 4)}, 4.0 + random.below(6), 1}});
    const World world(level, Looking::kAtTicks, random.one_of({0.25, 0.5, 1, 2}));
    const RasterLevel raster(world, resolutions(world, Side::kOuter).at(1 + seed % 3));
    for (int trial = 0; trial < 20; ++trial) {
      const Pose pose{{random.below(25) / 2.0, random.below(25) / 2.0}, {45.0 * random.below(8)}};
      if (!world.terrain().walkable().covers(pose.at)) continue;
      const Stamp stamp = margin_stamp(raster, pose);
      for (int probe = 0; probe < 97 * 97; probe += 1 + random.below(8)) {
        const int row = probe / 97;
        const Vec2 point = Vec2{1.0 * (probe % 97), 1.0 * row} / 8;
        if (!stamp.has(cell_at(raster.grid, point)) || !fits(world, point)) continue;
        ASSERT_TRUE(world.visibility().notices({}, pose, point, tolerance::kLenient)) << seed << pose.at << point;
        ++erased;
      }
    }
  }
  EXPECT_GT(erased, 20'000);
}

/// The player runs along y = 1, past a guard at (15, 2) who sees all round. `members` put something between them.
void expect_run_is_kept(const std::string& members, double margin) {
  const World world(corridor(R"("floor": [{"rect": [0, 0.7, 30, 4]}], "time_limit": 9.4, )" + members),
                    Looking::kAtTicks, margin);
  const Route run{{0, {1, 1}}, {94, {29, 1}}};
  ASSERT_FALSE(verify(world, run, CloseCalls::kAgainstRoute));
  for (std::size_t resolution = 0; resolution < 4; ++resolution)
    EXPECT_EQ(RouteFollower(world, run, resolution).follow(true_game(world)), kKept) << resolution;
  EXPECT_EQ(solve_for(world).verdict, Verdict::kSolved);
}

TEST(MarginShortcuts, ACellIsErasedOnlyIfAllOfItIsNear) {
  expect_run_is_kept(R"("guards": [{"id": "g", "at": [15, 2], "fov": 360, "range": 0.7999}])", 0.2);
  expect_run_is_kept(R"("guards": [{"id": "g", "at": [15, 2], "range": 0, "touch": 0.1999}])", 0.8);
}

TEST(MarginShortcuts, AWideMarginStopsAtAThinWall) {
  expect_run_is_kept(R"("walls": [{"rect": [5, 1.3, 25, 1.31]}], "guards": [{"id": "g", "at": [15, 2], "fov": 360}])",
                     2);
  expect_run_is_kept(
      R"("walls": [{"rect": [5, 1.3, 25, 1.31]}], "guards": [{"id": "g", "at": [15, 1.31], "fov": 360}])", 2);
}

TEST(MarginShortcuts, AWideMarginStopsAtAFenceThatHasCoverBehindIt) {
  expect_run_is_kept(
      R"("walls": [{"rect": [5, 1.3, 25, 1.5], "blocks": "movement"}], "cover": [{"rect": [0, 0, 30, 1.3]}],
      "guards": [{"id": "g", "at": [15, 2], "fov": 360}])",
      2);
}

TEST(MarginShortcuts, TheStartMustHaveIt) {
  const Level level = room(R"("guards": [{"id": "g", "at": [1, 7], "facing": 270, "range": 1.5}])");
  EXPECT_FALSE(is_seen_at_start(World(level, Looking::kAtTicks, 0.5)));
  EXPECT_TRUE(is_seen_at_start(World(level, Looking::kAtTicks, 0.5001)));
}

/// For a walk of four ticks. If it is never noticed, this is the tick after its end.
Tick first_noticed(const World& world, const Segment& walk, Tick departure) {
  for (Tick step = 1; step <= 4; ++step) {
    const std::vector<Pose> poses = poses_at(world, {}, departure + step);
    const Vec2 at = lerp(walk.from, walk.to, step / 4.0);
    for (std::size_t i = 0; i < poses.size(); ++i) {
      if (world.visibility().notices(static_cast<GuardId>(i), poses[i], at, -tolerance::kStrict))
        return departure + step;
    }
  }
  return departure + 5;
}

TEST(MarginTimeline, AgreesWithTheExactRule) {
  int noticed = 0;
  int flagged = 0;
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    Level level = plant(seed, {.guards = 5, .gadgets = seed % 2 == 0}).level;
    // Walking into an alarm would count as being seen.
    for (Distraction& distraction : level.distractions) distraction.is_alarm = false;
    const World world(level, Looking::kAtTicks, random.one_of({0.05, 0.3, 1.2}));
    Work meter = 0;
    planning::Timeline timeline(world, meter);
    for (int probe = 0; probe < 400; ++probe) {
      const Vec2 from = random.point_in(world.terrain().walkable().bounds());
      const Vec2 to = probe % 2 == 0 ? from : random.point_in(Disc{from, 1}.bounds());
      if (!fits(world, from) || !world.terrain().walkable().keeps_clear({from, to}, world.level().player.radius))
        continue;
      const Tick departure = random.below(150);
      const Tick first = first_noticed(world, {from, to}, departure);
      const std::optional<planning::Sighting> sighting = timeline.first_sighting(from, departure, to, departure + 4);
      ASSERT_LE(sighting ? sighting->tick : departure + 5, first) << seed << from;
      noticed += first < departure + 5 ? 1 : 0;
      flagged += sighting ? 1 : 0;
      if (from != to) continue;
      const Tick next = departure + 1;
      const bool is_safe = (timeline.safe_ticks(from, next / planning::kSpan) >> (next % planning::kSpan) & 1) != 0;
      ASSERT_EQ(is_safe, !sighting || sighting->tick > next) << seed << from;
    }
  }
  EXPECT_GT(noticed, 1000);
  EXPECT_LE(flagged, noticed + 5);
}

/// A guard looks at the wall from across the corridor. The player's centre can pass 0.75 m from its cone.
Level gap_under_a_cone() {
  return corridor(R"("time_limit": 20, "guards": [{"id": "g", "at": [15, 2], "facing": 270, "range": 1}])");
}

TEST(MarginSolve, FindsTheRouteOrTheProofOnEitherSideOfTheGap) {
  for (const Looking looking : {Looking::kAtTicks, Looking::kContinuously}) {
    const World enough(gap_under_a_cone(), looking, 0.7);
    const Solution solution = solve_for(enough);
    EXPECT_EQ(solution.verdict, Verdict::kSolved);
    EXPECT_FALSE(verify(enough, solution.route, CloseCalls::kAgainstRoute));
    EXPECT_EQ(solve_for(World(gap_under_a_cone(), looking, 0.8)).verdict, Verdict::kImpossible);
  }
}

TEST(MarginSolve, EverySamplingPlannerKeepsIt) {
  const World world(gap_under_a_cone(), Looking::kAtTicks, 0.3);
  int found = 0;
  for (const std::string& name : planner_names()) {
    const Route route = run_rrt(world, {.planner = *planner_named(name)}).route;
    if (route.empty()) continue;
    ++found;
    EXPECT_FALSE(verify(world, route, CloseCalls::kAgainstRoute)) << name;
  }
  EXPECT_GE(found, 6);
}

TEST(MarginSolve, PlantedLevelsAreSolvedAlikeOnEveryThreadCountAndInstructionSet) {
  int solved = 0;
  for (int seed = 0; seed < 8; ++seed) {
    const double margin = seed % 2 == 0 ? 0.1 : 0.6;
    const World world(plant(seed, {.miss = 0.1, .guards = 5, .pace = 0.8, .margin = margin}).level, Looking::kAtTicks,
                      margin);
    const Solution expected = solve_for(world, 25);
    ASSERT_NE(expected.verdict, Verdict::kImpossible) << seed;
    if (expected.verdict == Verdict::kUndecided) continue;
    ++solved;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(solve(world, {.threads = 2}).route, expected.route) << seed << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
  EXPECT_GE(solved, 6);
}

}  // namespace
}  // namespace skulk::test
