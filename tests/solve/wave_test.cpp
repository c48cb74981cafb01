#include "wave/wave.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include "follow_route.hpp"
#include "route_board.hpp"
#include "skulk/level/sight.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"
#include "wave/prover.hpp"
#include "wave/wave_search.hpp"

namespace skulk::test {
namespace {

using namespace solver;

Stamp stamp_of(const RasterLevel& raster, const Eyes& eyes, const Pose& pose) {
  std::vector<Blocker> blockers;
  raster.rasteriser.blockers_for(eyes, {pose.at, pose.at}, blockers);
  Stamp stamp;
  raster.rasteriser.stamp_sight(eyes, raster.rasteriser.cone(eyes, direction(eyes.fov * 0.5), pose), blockers, stamp);
  return stamp;
}

TEST(Rasteriser, AgreesWithExactSightFromBothSides) {
  int seen = 0;
  int surely_seen = 0;
  int maybe_seen = 0;
  for (int seed = 0; seed < 60; ++seed) {
    const World world(plant(seed, {.guards = 0, .gadgets = seed >= 40}).level);
    const RasterLevel outer(world, resolutions(world, Side::kOuter).at(seed % 4));
    const RasterLevel inner(world, resolutions(world, Side::kInner).front());
    Random random(seed);
    for (int trial = 0; trial < 10; ++trial) {
      const Eyes eyes{
          {random.one_of({5, 66, 90, 180, 181, 270, 359.5, 360})}, random.between(1, 20), random.one_of({0, 0.5, 3})};
      const Pose pose = random_pose(world, random);
      const Stamp surely = stamp_of(outer, eyes, pose);
      const Stamp maybe = stamp_of(inner, eyes, pose);
      for (int probe = 0; probe < 400; ++probe) {
        const Cell cell = cell_at(inner.grid, random.point_in(world.terrain().walkable().bounds()));
        const Vec2 point = inner.grid.centre(cell);
        if (!fits(world, point)) continue;
        const bool is_seen = sees(world.terrain(), eyes, pose, point);
        const bool is_surely_seen = surely.has(cell_at(outer.grid, point));
        ASSERT_TRUE(outer.floor.has(cell_at(outer.grid, point))) << seed << point;
        ASSERT_TRUE(is_seen || !is_surely_seen) << seed << pose.at << point;
        ASSERT_TRUE(!is_seen || maybe.has(cell)) << seed << pose.at << point;
        seen += is_seen ? 1 : 0;
        surely_seen += is_surely_seen ? 1 : 0;
        maybe_seen += maybe.has(cell) ? 1 : 0;
      }
    }
  }
  EXPECT_GT(surely_seen, 0.9 * seen);
  EXPECT_LT(maybe_seen, 1.01 * seen);
}

TEST(Rasteriser, IsSoundWhereEverythingLinesUp) {
  // Tiles, eyes, cones and cells all on one lattice, so that looks run along walls and through corners.
  int surely_seen = 0;
  for (int seed = 0; seed < 30; ++seed) {
    Random random(seed);
    TileMask tiles{12, 12, 1, {}};
    for (int i = 0; i < 144; ++i) tiles.filled.push_back(i == 0 || random.chance(0.85) ? 1 : 0);
    Level level;
    level.map = std::make_shared<TileMap>(TileMap{tiles, tiles});
    level.walls.push_back({Box{{4, 6}, {6, 7}}.corners(), Blocks::kSight});
    level.player = {{0.5, 0.5}, 2.5, 0.25};
    const World world(level);
    const RasterLevel raster(world, resolutions(world, Side::kOuter).at(1 + seed % 3));
    for (int trial = 0; trial < 20; ++trial) {
      const Pose pose{{random.below(25) / 2.0, random.below(25) / 2.0}, {45.0 * random.below(8)}};
      const Eyes eyes{{90.0 * (1 + random.below(4))}, 1.0 + random.below(9), 1.0 * random.below(2)};
      const Stamp stamp = stamp_of(raster, eyes, pose);
      for (int probe = 0; probe < 97 * 97 && world.terrain().walkable().covers(pose.at); probe += 1 + random.below(8)) {
        const int row = probe / 97;
        const Vec2 point = Vec2{1.0 * (probe % 97), 1.0 * row} / 8;
        if (!fits(world, point)) continue;
        ASSERT_TRUE(raster.floor.has(cell_at(raster.grid, point))) << seed << point;
        if (!stamp.has(cell_at(raster.grid, point))) continue;
        ASSERT_TRUE(sees(world.terrain(), eyes, pose, point, 5e-7)) << seed << pose.at << point;
        ++surely_seen;
      }
    }
  }
  EXPECT_GT(surely_seen, 20'000);
}

TEST(Rasteriser, ARangeOfPosesSeesOnlyWhatAllOfThemSee) {
  int surely_seen = 0;
  for (int seed = 0; seed < 100; ++seed) {
    Random random(seed);
    Level level = plant(seed, {.guards = 0}).level;
    const Eyes eyes{{random.one_of({66, 120, 200, 350, 360})}, random.between(3, 20), random.one_of({0, 0.5, 3})};
    level.guards.push_back({.id = "g", .at = level.player.start, .eyes = eyes});
    const World world(level);
    const RasterLevel raster(world, resolutions(world, Side::kOuter).at(2));
    for (int trial = 0; trial < 8; ++trial) {
      const PoseRange range{random_pose(world, random), random.between(0.01, 1), {random.between(0, 25)}};
      StampCache cache(raster);
      const Stamp* stamp = cache.want({}, range, raster.floor.occupied());
      cache.rasterise();
      for (int probe = 0; probe < 400 && stamp != nullptr; ++probe) {
        const Vec2 point = random.point_in(world.terrain().walkable().bounds());
        const Pose pose{
            range.middle.at + direction({random.between(0, 360)}) * range.radius * random.one_of({1, 1, 0.5}),
            range.middle.facing + range.turn * random.one_of({-1, 1})};
        if (!fits(world, point) || !world.terrain().walkable().encloses(pose.at) ||
            !stamp->has(cell_at(raster.grid, point)))
          continue;
        ASSERT_TRUE(sees(world.terrain(), eyes, pose, point)) << seed << pose.at << point;
        ++surely_seen;
      }
    }
  }
  EXPECT_GT(surely_seen, 20'000);
}

TEST(Timeline, AgreesWithExactSight) {
  int seen = 0;
  int flagged = 0;
  for (int seed = 0; seed < 20; ++seed) {
    const Planted planted = plant(seed, {.guards = 8});
    const World world(planted.level);
    const std::vector<Firing> firings = firings_of(world.level(), planted.route);
    Work meter = 0;
    Timeline timeline(world, meter);
    for (const Firing& firing : firings) timeline = timeline.fork(firing);
    Random random(seed);
    for (int probe = 0; probe < 200; ++probe) {
      const Vec2 point = random.point_in(world.terrain().walkable().bounds());
      const Tick tick = random.below(world.level().last_tick() + 1);
      if (!fits(world, point)) continue;
      const std::vector<Pose> poses = poses_at(world, firings, tick);
      bool is_seen = false;
      for (std::size_t i = 0; i < poses.size(); ++i)
        is_seen = is_seen || sees(world.terrain(), world.level().guards[i].eyes, poses[i], point);
      const bool is_flagged = (timeline.safe_ticks(point, tick / kSpan) >> (tick % kSpan) & 1) == 0;
      ASSERT_TRUE(is_flagged || !is_seen) << seed << point;
      seen += is_seen ? 1 : 0;
      flagged += is_flagged ? 1 : 0;
    }
  }
  EXPECT_GT(seen, 500);
  EXPECT_LE(flagged, seen + 3);
}

TEST(OuterWave, IsNeverSlowerThanThePlayerAndAtMostAFewPercentFaster) {
  for (int angle = 0; angle <= 90; angle += 9) {
    Level level = room(R"("floor": [{"rect": [0, 0, 64, 64]}], "player": {"start": [2, 2]})");
    level.goal = {level.player.start + direction({1.0 * angle}) * 60, 0};
    const World world(level);
    const std::vector<Resolution> ladder = resolutions(world, Side::kOuter);
    for (const auto& [resolution, earliest] : {std::pair(0, 180), std::pair(3, 194)}) {
      const RasterLevel raster(world, ladder.at(resolution));
      Wave wave(raster, {});
      wave.run(300, 1000 * kMillisecond);
      EXPECT_EQ(wave.status(), Wave::Status::kArrived);
      EXPECT_LE(wave.tick(), 200) << angle;
      EXPECT_GE(wave.tick(), earliest) << angle;
    }
  }
}

TEST(OuterWave, ABundleKeepsEveryTimeOfFiring) {
  // Only a ring in the one tick for which the guard listens sends it away, and that tick moves through the bundle.
  for (int listens = 4; listens < 12; ++listens) {
    const World world(corridor(fmt::format(R"("time_limit": 11, "distractions": [{{"id": "bell", "at": [1, 1]}}],
      "floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [14, 2, 16, 9]}}],
      "routines": {{"post": [{{"wait": {}}}, {{"wait": 0.1, "on": {{"bell": "away"}}}}, {{"wait": 0, "next": "stop"}}],
                   "stay": [{{"face": 0, "next": "stop"}}], "away": [{{"move": [15, 8], "next": "stop"}}]}},
      "guards": [{{"id": "g", "at": [15, 1], "facing": 90, "touch": 2, "range": 0, "patrol": "post", "on": {{"bell": "stay"}}}}])",
                                           listens / 10.0)));
    const RasterLevel raster(world, resolutions(world, Side::kOuter).at(1));
    Wave wave(raster, {all_crews(world), {ActionId{0}}, {}, true, 8});
    wave.run(world.level().last_tick(), 10'000 * kMillisecond);
    EXPECT_EQ(wave.status(), Wave::Status::kArrived) << listens;
  }
}

TEST(OuterWave, ForksAUseRepeatedWithinOneTick) {
  // The guard leaves only if the second ring finds it on a step that lasts less than a tick.
  Level level = corridor(R"("time_limit": 10, "distractions": [{"id": "bell", "at": [1, 1], "uses": 2}],
    "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 2, 16, 9]}],
    "routines": {"start": [{"wait": 0.01, "on": {"bell": "away"}}, {"wait": 0, "next": "stop"}], "away": [{"move": [15, 8], "next": "stop"}]},
    "guards": [{"id": "g", "at": [15, 1], "facing": 90, "touch": 2, "range": 0, "on": {"bell": "start"}}])");
  EXPECT_EQ(solve_for(World(level)).verdict, Verdict::kSolved);
  for (const auto& [uses, expected] : {std::pair(2, true), std::pair(1000, true), std::pair(1, false)}) {
    level.distractions[0].uses = uses;
    const World world(level);
    const RasterLevel raster(world, resolutions(world, Side::kOuter).at(1));
    Wave wave(raster, {all_crews(world), {ActionId{0}}, {}, true});
    wave.run(level.last_tick(), 10'000 * kMillisecond);
    EXPECT_EQ(wave.status() == Wave::Status::kArrived, expected) << uses;
  }
}

TEST(OuterWave, HistoriesThatDifferInSmallNumbersHaveDifferentHashes) {
  std::set<std::size_t> hashes;
  for (int n = 0; n < 128; ++n) {
    const std::vector<ActionId> inside(n / 64);
    hashes.insert(History{{}, {static_cast<FactSet>(n / 8 % 8), {n % 8}, inside}}.hash());
  }
  EXPECT_EQ(hashes.size(), 128);
}

TEST(InnerWave, AloneFindsRoutesWithUsesAndHolds) {
  int solved = 0;
  int with_uses = 0;
  int with_holds = 0;
  for (int seed = 0; seed < 40; ++seed) {
    const World world(plant(seed, {.miss = 0.3, .guards = 10, .pace = 0.7}).level);
    RouteBoard board(world);
    const std::unique_ptr<Job> job = make_wave_search(board, resolutions(world, Side::kInner).front());
    while (board.best().empty() && !job->finished() && board.meter() < 100 * kMillisecond) job->run(kMillisecond);
    if (board.best().empty()) continue;
    ++solved;
    with_uses += firings_of(world.level(), board.best()).empty() ? 0 : 1;
    with_holds += world.level().objectives.empty() ? 0 : 1;
  }
  EXPECT_GE(solved, 37);
  EXPECT_GE(with_uses, 2);
  EXPECT_GE(with_holds, 5);
}

/// A hash of every cell of a wave at every tenth tick.
std::uint64_t fingerprint(const World& world, Resolution resolution) {
  const RasterLevel raster(world, resolution);
  Wave wave(raster, {all_crews(world), {}, {}, true});
  std::uint64_t hash = 0;
  while (wave.status() == Wave::Status::kRunning && wave.tick() < world.level().last_tick()) {
    wave.run(wave.tick() + 10, 1000 * kMillisecond);
    for (const Snapshot::Layer& layer : wave.snapshot().layers) {
      for (int row = 0; row < raster.grid.rows(); ++row) {
        for (int column = 0; column < raster.grid.columns(); ++column)
          hash = hash * 0x100000001b3 + (layer.plane.has(raster.grid, {column, row}) ? 1 : 2);
      }
    }
  }
  return hash;
}

TEST(Kernels, GiveTheSameCellsOnEveryInstructionSet) {
  const World world(read_level(kRoot / "examples/museum.json"));
  const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
  ASSERT_GE(targets.size(), 2);
  for (const Resolution resolution : {resolutions(world, Side::kOuter).at(1), resolutions(world, Side::kInner).at(0)}) {
    const std::uint64_t expected = fingerprint(world, resolution);
    for (const std::int64_t target : targets) {
      hwy::SetSupportedTargetsForTest(target);
      EXPECT_EQ(fingerprint(world, resolution), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
  }
}

}  // namespace
}  // namespace skulk::test
