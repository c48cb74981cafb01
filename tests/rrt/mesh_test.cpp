#include <numeric>
#include <set>

#include "kd_tree.hpp"
#include "line_casts.hpp"
#include "skulk/geometry/overlay.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"
#include "thesis/midpoints.hpp"

namespace skulk::test {
namespace {

using namespace rrt;

/// Tiles have many corners in line, on one circle, and shared by two rings.
Region random_region(int seed) {
  Random random(seed);
  if (seed % 2 == 0) {
    TileMask tiles{24, 24, seed % 4 == 0 ? 1 : 0.3, {}};
    for (int i = 0; i < 24 * 24; ++i) tiles.filled.push_back(random.chance(0.7) ? 1 : 0);
    return Region(tiles.outline());
  }
  const Box floor{{9000, -20}, {9040, 20}};
  std::vector<Polygon> walls;
  for (int i = 0; i < 25; ++i) {
    const Box near = Disc{random.point_in(floor), random.between(0.01, 8)}.bounds();
    walls.push_back({random.point_in(near), random.point_in(near), random.point_in(near)});
  }
  return Region(overlay(nullptr, std::vector<Polygon>{floor.corners()}, walls));
}

double angle_at(const Triangle& triangle, Vec2 corner) {
  const auto at = std::find(triangle.corners.begin(), triangle.corners.end(), corner) - triangle.corners.begin();
  const Vec2 a = triangle.corners[(at + 1) % 3] - corner;
  const Vec2 b = triangle.corners[(at + 2) % 3] - corner;
  return std::atan2(cross(a, b), dot(a, b));
}

TEST(Mesh, TilesTheRegionAndIsDelaunayWhereNoWallIs) {
  for (int seed = 0; seed < 40; ++seed) {
    const Region region = random_region(seed);
    const Mesh mesh(region);
    double area = 0;
    double walls = 0;
    for (const Triangle& triangle : mesh.triangles()) {
      ASSERT_GT(triangle.area(), -1e-12) << seed;
      area += triangle.area();
      for (int number = 0; number < 3; ++number) {
        const Segment side = triangle.side(number);
        if (triangle.neighbours[number] == kNoTriangle) {
          walls += length(side.span());
          continue;
        }
        const Triangle& other = mesh[triangle.neighbours[number]];
        const Vec2 far = *std::find_if(other.corners.begin(), other.corners.end(),
                                       [&](Vec2 at) { return at != side.from && at != side.to; });
        ASSERT_LE(angle_at(triangle, triangle.corners[(number + 2) % 3]) + angle_at(other, far),
                  std::numbers::pi + 1e-7)
            << seed;
      }
    }
    EXPECT_NEAR(area, region.area(), 1e-7) << seed;
    EXPECT_NEAR(walls, region.perimeter(), 1e-7) << seed;
  }
}

TEST(Mesh, FollowsAWalkToTheTriangleThatHoldsItsEnd) {
  for (int seed = 0; seed < 10; ++seed) {
    const Region region = random_region(seed);
    const Mesh mesh(region);
    Random random(seed);
    for (int walks = 0; walks < 50;) {
      const Segment walk{random.point_in(region.bounds()), random.point_in(region.bounds())};
      if (!region.encloses(walk.from) || !region.keeps_clear(walk, 0.01)) continue;
      ++walks;
      EXPECT_EQ(mesh.follow(mesh.find(walk.from), walk), mesh.find(walk.to)) << seed;
    }
  }
}

/// A ring round a block, with a corridor leading in at the west and another leading out at the east.
constexpr const char* kRing = R"("floor": [{"rect": [0, 4, 6, 6]}, {"rect": [5, -3, 15, 13]}, {"rect": [14, 4, 20, 6]}],
                                 "walls": [{"rect": [7, -1, 13, 11]}])";

TEST(Mesh, KnowsWhichSidesHaveNoWayRound) {
  const World world(room(kRing));
  const Mesh mesh(world.terrain().walkable());
  for (const Triangle& triangle : mesh.triangles()) {
    for (int number = 0; number < 3; ++number) {
      const Segment side = triangle.side(number);
      if (triangle.neighbours[number] == kNoTriangle) continue;
      const auto is_on_block = [](Vec2 at) { return at.x == 7 || at.x == 13; };
      EXPECT_EQ(triangle.is_only_way[number], is_on_block(side.from) == is_on_block(side.to)) << side.from << side.to;
    }
  }
}

TEST(Frontier, SamplesByAreaAndOnlyNearWhereTheTreeHasBeen) {
  const World world(room(kRing));
  const Mesh mesh(world.terrain().walkable());
  Random random(1);
  const auto share_east_of = [&](const Frontier& frontier, double x) {
    int count = 0;
    for (int i = 0; i < 20'000; ++i) {
      const Spot spot = frontier.draw(random);
      EXPECT_EQ(mesh.find(spot.at), spot.triangle);
      count += spot.at.x > x ? 1 : 0;
    }
    return count / 20'000.0;
  };
  Frontier frontier(mesh, 6, nullptr);
  frontier.open_all();
  EXPECT_NEAR(share_east_of(frontier, 15), 10.0 / 108, 0.006);
  frontier.clear();
  frontier.visit(mesh.find({1, 5}));
  EXPECT_EQ(share_east_of(frontier, 7), 0);
  frontier.visit(mesh.find({19, 5}));
  EXPECT_GT(share_east_of(frontier, 15), 0.1);

  // Down the DAG, nothing opens behind a triangle.
  const Dag dag(mesh, mesh.find({1, 5}), mesh.find({19, 5}));
  Frontier onward(mesh, 100, &dag);
  onward.visit(mesh.find({14, 5}));
  EXPECT_EQ(share_east_of(onward, 13), 1);
}

TEST(Dag, SimplifyingKeepsOnlySplitsMergesAndEnds) {
  const World world(room(kRing));
  const Site site(world, true);
  const Dag dag(site.mesh, site.start.triangle, site.goal.spots[0].triangle);
  const auto full = dag.links(false);
  const auto simplified = dag.links(true);
  EXPECT_TRUE(full[index(dag.end())].empty());
  std::map<TriangleId, int> parents;
  std::size_t steps = 0;
  for (const auto& links : simplified) {
    for (const Dag::Link& link : links) {
      ++parents[link.triangles.back()];
      steps += link.triangles.size();
    }
  }
  for (const auto& [child, count] : parents) EXPECT_FALSE(count == 1 && simplified[index(child)].size() == 1);
  EXPECT_EQ(steps, std::accumulate(full.begin(), full.end(), std::size_t{0},
                                   [](std::size_t n, const auto& links) { return n + links.size(); }));
  EXPECT_LT(parents.size(), site.mesh.size() / 2);
}

TEST(Midpoints, ThereIsOneForEachWayRound) {
  const World world(room(kRing));
  const Site site(world, true);
  const Dag dag(site.mesh, site.start.triangle, site.goal.spots[0].triangle);
  const std::vector<Spot> spots = path_midpoints(site, dag, true);
  ASSERT_EQ(spots.size(), 2);
  EXPECT_LT(std::min(spots[0].at.y, spots[1].at.y), -1);
  EXPECT_GT(std::max(spots[0].at.y, spots[1].at.y), 11);
  const std::vector<Spot> unsimplified = path_midpoints(site, dag, false);
  ASSERT_EQ(unsimplified.size(), 2);
  EXPECT_EQ(unsimplified[0].at, spots[0].at);
  for (const Spot& spot : halfway_spots(site, dag, true)) EXPECT_NEAR(spot.at.x, 10, 3);
}

TEST(KdTree, FindsWhatAScanWould) {
  Random random(3);
  KdTree tree;
  std::vector<KdTree::Point> points;
  // Many points share a place, as the nodes at a distraction do, and some share all three coordinates.
  const auto any_point = [&] {
    const auto any = [&] { return static_cast<float>(random.between(0, 50)); };
    return random.chance(0.6) ? KdTree::Point{any(), any(), any()} : KdTree::Point{7, 7, std::round(any() / 20)};
  };
  for (int i = 0; i < 1500; ++i) {
    tree.add(points.emplace_back(any_point()));
    const KdTree::Point from = any_point();
    const auto gap_to = [&](const KdTree::Point& to) {
      return std::hypot(to[0] - from[0], to[1] - from[1], to[2] - from[2]);
    };
    std::vector<float> gaps(points.size());
    std::transform(points.begin(), points.end(), gaps.begin(), gap_to);
    std::sort(gaps.begin(), gaps.end());
    ASSERT_NEAR(gap_to(points[tree.nearest<1>(from)[0].number]), gaps[0], 1e-4);
    for (int rank = 0; rank < std::min(i, 3); ++rank)
      ASSERT_NEAR(gap_to(points[tree.nearest<3>(from)[rank].number]), gaps[rank], 1e-4);
  }
}

TEST(LineCasts, AgreeWithTheExactTest) {
  for (int seed = 0; seed < 10; ++seed) {
    const World world(seed == 0 ? room(kRing) : plant(seed, {.miss = 0.5, .guards = 0}).level);
    const Region& floor = world.terrain().walkable();
    const Mobility& mobility = world.mobility();
    LineCasts casts(world);
    Random random(seed);
    for (int i = 0; i < 5000; ++i) {
      const Vec2 from = random.point_in(floor.bounds());
      const Vec2 to = random.point_in(floor.bounds());
      ASSERT_EQ(casts.fits(from, to), mobility.can_walk(from, to)) << seed << from << to;
    }
  }
}

}  // namespace
}  // namespace skulk::test
