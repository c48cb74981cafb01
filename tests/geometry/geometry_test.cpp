#include "quick_overlay.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/geometry/pathfinder.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;
using ::testing::Optional;

Polygon rect(double x0, double y0, double x1, double y1) { return Box{{x0, y0}, {x1, y1}}.corners(); }

Region region_of(const std::vector<Polygon>& floor, const std::vector<Polygon>& walls = {}) {
  return Region(overlay(nullptr, floor, walls));
}

double length_of(Vec2 from, const std::vector<Vec2>& path) {
  double walked = 0;
  for (const Vec2 point : path) walked += distance(std::exchange(from, point), point);
  return walked;
}

TileMask random_tiles(Random& random, int side, double share) {
  TileMask tiles{side, side, 0.5, {}};
  for (int i = 0; i < side * side; ++i) tiles.filled.push_back(random.chance(share) ? 1 : 0);
  return tiles;
}

TEST(Angle, TurnsGoTheShorterWayAndAHalfTurnCounterClockwise) {
  EXPECT_EQ(turn_between({350}, {10}).value, 20);
  EXPECT_EQ(turn_between({10}, {-10}).value, -20);
  EXPECT_EQ(turn_between({90}, {270}).value, 180);
  EXPECT_EQ(turn_between({270}, {90}).value, 180);
  EXPECT_GT(turn_between({0}, {180 + 5e-7}).value, 0);
  EXPECT_LT(turn_between({0}, {180 + 5e-6}).value, 0);
}

TEST(Overlay, FloorsThatMeetHaveNoWallBetweenThem) {
  const Region floor = region_of({rect(0, 0, 0.1 + 0.2, 1), rect(0.3000000001, 0, 2, 1)});
  EXPECT_TRUE(floor.keeps_clear(Segment{{0.2, 0.5}, {1.5, 0.5}}, 0.15));
  const Region slanted = region_of({{{0, 0}, {3, 0}, {3, 0.9}}, {{1, 0.3}, {2, 0.6}, {1.5, 3}}});
  EXPECT_TRUE(slanted.keeps_clear(Segment{{1.6, 0.2}, {1.5, 1}}, 0.1));
}

TEST(Overlay, EitherWindingAndOverlappingWallsGiveTheRightArea) {
  Polygon clockwise = rect(0, 0, 10, 10);
  std::reverse(clockwise.begin(), clockwise.end());
  EXPECT_DOUBLE_EQ(region_of({clockwise}, {rect(1, 1, 4, 4), rect(3, 3, 5, 5), rect(9, 9, 12, 12)}).area(),
                   100 - 12 - 1);
}

/// Shapes on a coarse lattice, so that they share corners and sides, or else just fail to.
TEST(Overlay, TheQuickWayAgreesWithGeosWheneverItAnswers) {
  Random random(5);
  const TileMask no_tiles;  // With tiles, even none, the quick way is not taken.
  int answered = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    const double step = random.one_of({1, 0.1});
    const Vec2 origin{random.one_of({0, 0.3, 90'000}), 0};
    const double hair = trial % 5 == 0 ? random.one_of({1e-15, 1e-11, 1e-8, 1e-6, 1e-4}) : 0;
    const auto point = [&] {
      return origin + Vec2{random.below(8) * step + random.below(2) * hair, random.below(8) * step};
    };
    const auto shapes = [&](int count) {
      std::vector<Polygon> all;
      while (std::ssize(all) < count) {
        const Polygon shape = random.chance(0.8) ? Box{point(), point()}.corners() : Polygon{point(), point(), point()};
        if (std::abs(Segment{shape[0], shape[1]}.side(shape[2])) > 1e-3) all.push_back(shape);
      }
      return all;
    };
    const std::vector<Polygon> floors = shapes(1 + random.below(3));
    const std::vector<Polygon> walls = shapes(random.below(5));
    const std::optional<std::vector<Segment>> outline = quick_overlay(floors, walls);
    if (!outline) continue;
    ++answered;
    const Region quick(*outline);
    const Region geos(overlay(&no_tiles, floors, walls));
    ASSERT_NEAR(quick.area(), geos.area(), 1e-6) << trial;
    // GEOS's way welds several floors on a grid, which can leave a slit with no area beside a wall.
    if (floors.size() > 1 && (step != 1 || origin.x == 0.3 || hair != 0)) continue;
    ASSERT_NEAR(quick.perimeter(), geos.perimeter(), 1e-6) << trial;
  }
  EXPECT_GT(answered, 750);
}

TEST(Overlay, APointIsInsideIfItIsInAFloorAndInNoWall) {
  Random random(2);
  const auto shapes = [&](int count, double size) {
    std::vector<Polygon> all;
    for (; count > 0; --count) {
      const Vec2 at = random.point_in({{0, 0}, {20, 20}});
      const Box near = Box{at, at}.padded(random.between(0.1, size));
      all.push_back(random.chance(0.5) ? near.corners()
                                       : Polygon{random.point_in(near), random.point_in(near), random.point_in(near)});
    }
    return all;
  };
  for (int trial = 0; trial < 60; ++trial) {
    const std::vector<Polygon> floors = shapes(1 + trial % 5, 15);
    const std::vector<Polygon> walls = shapes(trial / 2, trial % 2 == 0 ? 1.5 : 5);
    const Region region = region_of(floors, walls);
    EXPECT_GE(region.area(), 0);
    for (int probe = 0; probe < 100; ++probe) {
      const Vec2 point = random.point_in({{0, 0}, {20, 20}});
      const auto holds = [&](const Polygon& shape) { return Region(outline_of(shape)).encloses(point); };
      ASSERT_EQ(region.encloses(point),
                std::any_of(floors.begin(), floors.end(), holds) && std::none_of(walls.begin(), walls.end(), holds))
          << trial;
    }
  }
}

TEST(Overlay, CombinesSliversThatAreAsThinAsItsGrid) {
  EXPECT_NEAR(region_of({rect(0, 0, 10, 10),
                         {{10, 3}, {14, 7}, {12.8, 5.8}},
                         {{16, 8.999999999}, {13.00000001, 6.000000004}, {14, 7.000000001}}},
                        {rect(8, -1, 9, 3)})
                  .area(),
              97, 1e-5);
  Random random(7);
  for (int trial = 0; trial < (kIsSanitized ? 300 : 1500); ++trial) {
    // Corners lie on a few lines, or a hair off them, so that shapes collapse, touch and all but coincide.
    const double hair = random.one_of({1e-15, 1e-10, 1e-9, 4e-9, 1e-8, 4e-8, 2e-7});
    const Vec2 origin{random.one_of({0, 0, 90'000}), 0};
    const Vec2 way{1, random.one_of({0, 1, 0.3})};
    const auto corner = [&](double aside) {
      const Vec2 jitter = Vec2{random.below(5) - 2.0, random.below(5) - 2.0} * hair;
      return origin + way * (random.below(40) / 5.0) + Vec2{0, aside} + jitter;
    };
    const auto triangles = [&](int count) {
      std::vector<Polygon> all;
      while (std::ssize(all) < count) {
        const Polygon shape{corner(0), corner(0), corner(random.one_of({0, 0, 0, 2, -2}))};
        if (!find_self_crossing(shape)) all.push_back(shape);
      }
      return all;
    };
    std::vector<Polygon> floors = triangles(1 + random.below(5));
    floors.push_back(rect(origin.x - 3, -1, origin.x + random.below(4), 3));
    std::vector<Polygon> walls = triangles(random.below(5));
    walls.push_back(rect(origin.x - 1, -2, origin.x + random.below(6), -0.5));
    const Region region = region_of(floors, walls);
    for (int probe = 0; probe < 20; ++probe) {
      const Vec2 point = origin + random.point_in({{-3, -2}, {8, 9}});
      const auto holds = [&](const Polygon& shape) { return Region(outline_of(shape)).encloses(point); };
      ASSERT_EQ(region.encloses(point),
                std::any_of(floors.begin(), floors.end(), holds) && std::none_of(walls.begin(), walls.end(), holds))
          << trial;
    }
  }
}

TEST(Overlay, FindsWhereAPolygonCrossesItself) {
  EXPECT_THAT(find_self_crossing({{0, 0}, {2, 2}, {2, 0}, {0, 2}}), Optional(is_at(1, 1)));
  EXPECT_EQ(find_self_crossing(rect(0, 0, 1, 1)), std::nullopt);
}

TEST(Overlay, TilesKeepTheirShapeWithAndWithoutWalls) {
  for (int seed = 0; seed < 20; ++seed) {
    Random random(seed);
    const TileMask tiles = random_tiles(random, 12, 0.6);
    const Region plain(overlay(&tiles, {}, {}));
    const Region walled(overlay(&tiles, {}, std::vector<Polygon>{rect(0, 0, 1, 6)}));
    EXPECT_EQ(plain.outline().size(), tiles.count_corners());
    for (int place = 0; place < 144; ++place) {
      const int column = place % 12;
      const int row = place / 12;
      const Vec2 centre{column * 0.5 + 0.25, row * 0.5 + 0.25};
      ASSERT_EQ(plain.encloses(centre), tiles.has(column, row)) << seed;
      ASSERT_EQ(walled.encloses(centre), tiles.has(column, row) && column >= 2) << seed;
    }
  }
}

TEST(Region, BucketsAgreeWithTryingEveryEdge) {
  Random random(1);
  const Region region(random_tiles(random, 40, 0.97).outline());
  for (int trial = 0; trial < 3000; ++trial) {
    const Vec2 from = random.point_in(region.bounds().padded(2));
    const Segment segment{from, from + random.point_in({{-4, -4}, {4, 4}})};
    const double gap = random.between(0.01, 0.7);
    int overlapping = 0;
    bool is_clear = true;
    for (const Segment& edge : region.outline()) {
      is_clear = is_clear && distance_squared(segment, edge) >= square(gap);
      overlapping += edge.bounds().overlaps(segment.bounds()) ? 1 : 0;
    }
    region.edges_in(segment.bounds(), [&](const Segment&) { --overlapping; });
    ASSERT_EQ(region.keeps_clear(segment, gap), is_clear) << trial;
    ASSERT_EQ(overlapping, 0) << trial;
  }
}

TEST(Region, ASegmentMayTouchASolidButNotEnterIt) {
  const Region floor = region_of({rect(0, 0, 10, 10)}, {rect(4, 4, 6, 6)});
  EXPECT_TRUE(floor.covers(Segment{{0, 4}, {10, 4}}));
  EXPECT_TRUE(floor.covers(Segment{{2, 6}, {6, 2}}));
  EXPECT_FALSE(floor.covers(Segment{{2, 2}, {8, 8}}));
  EXPECT_FALSE(floor.covers(Segment{{4, 4}, {6, 6}}));
  EXPECT_FALSE(floor.covers(Segment{{4, 5}, {6, 5}}));
}

TEST(Pathfinder, GoesRoundTheNearerEndAndLeftOnATie) {
  const Region floor = region_of({rect(0, 0, 10, 10)}, {rect(4, 3, 6, 7)});
  const Pathfinder paths(floor);
  EXPECT_THAT(paths.path({1, 4}, {9, 4}), Optional(ElementsAre(is_at(4, 3), is_at(6, 3), is_at(9, 4))));
  EXPECT_THAT(paths.path({1, 5}, {9, 5}), Optional(ElementsAre(is_at(4, 7), is_at(6, 7), is_at(9, 5))));
  EXPECT_THAT(paths.path({9, 5}, {1, 5}), Optional(ElementsAre(is_at(6, 3), is_at(4, 3), is_at(1, 5))));
}

TEST(Pathfinder, DoesNotSlipBetweenWallsThatMeet) {
  const Region floor = region_of({rect(0, 0, 10, 10)}, {rect(4, 0, 6, 5), rect(4, 5, 6, 10)});
  EXPECT_EQ(Pathfinder(floor).path({1, 5}, {9, 5}), std::nullopt);
}

TEST(Pathfinder, GoesRoundWallsThatTouchAtAPoint) {
  const auto expect_round = [](const std::vector<Polygon>& walls, Vec2 from, Vec2 to, double least) {
    const Region floor = region_of({rect(0, 0, 10, 10)}, walls);
    const Pathfinder paths(floor);
    EXPECT_EQ(paths.pinch_on_path(from, to), std::nullopt);
    EXPECT_GT(length_of(from, paths.path(from, to).value()), least);
  };
  expect_round({rect(3, 3, 5, 5), rect(5, 5, 7, 7)}, {4, 6}, {6, 4}, 6);
  expect_round({rect(3, 3, 5, 5), rect(5, 5, 7, 7)}, {4.5, 6}, {5.7, 4.5}, 6);  // It would bend there.
  expect_round({rect(3, 3, 5, 5), rect(5, 5, 7, 7)}, {4, 5}, {6, 5}, 6);        // It would run along both.
  expect_round({rect(3, 3, 5, 5), rect(5 + 1e-15, 5, 7, 7)}, {4, 6}, {6, 4}, 6);
  expect_round({rect(3, 3, 5, 7), rect(5 + 1e-15, 3, 7, 7)}, {5, 2}, {5, 8}, 8);          // A hairline crack.
  expect_round({{{5, 0}, {7, 3}, {3, 3}}}, {4, 0}, {6, 0}, 10);                           // A tip on a flat wall.
  expect_round({{{5, 5}, {4, 8}, {3, 8}}, {{5, 5}, {7, 8}, {6, 8}}}, {5, 6}, {5, 4}, 6);  // Two tips.
}

TEST(Pathfinder, BendsRoundTheTipsOfTwoWallsThatTouch) {
  const Region floor = region_of({rect(0, 0, 10, 10)}, {{{5, 5}, {4, 9}, {3, 9}}, {{5, 5}, {7, 9}, {6, 9}}});
  EXPECT_THAT(Pathfinder(floor).path({3, 6}, {7, 6}), Optional(ElementsAre(is_at(5, 5), is_at(7, 6))));
  EXPECT_EQ(Pathfinder(floor).pinch_on_path({3, 6}, {7, 6}), std::nullopt);
}

TEST(Pathfinder, GoesBetweenWallsThatTouchIfThereIsNoOtherWay) {
  const Region floor = region_of({rect(0, 0, 10, 10)}, {rect(0, 0, 5, 5), rect(5, 5, 10, 10)});
  const Pathfinder paths(floor);
  EXPECT_THAT(paths.path({4, 6}, {6, 4}), Optional(ElementsAre(is_at(6, 4))));
  EXPECT_THAT(paths.path({4, 9}, {6, 4}), Optional(ElementsAre(is_at(5, 5), is_at(6, 4))));
  for (const Vec2 from : {Vec2{4, 6}, Vec2{4, 9}})
    EXPECT_THAT(paths.pinch_on_path(from, {6, 4}), Optional(is_at(5, 5)));
}

/// By trying every pair of vertices.
double shortest_way(const Region& floor, Vec2 from, Vec2 to) {
  std::vector<Vec2> points{from, to};
  for (const Segment& edge : floor.outline()) points.push_back(edge.from);
  std::vector<double> best(points.size(), kInfinity);
  best[0] = 0;
  for (bool improved = true; std::exchange(improved, false);) {
    for (std::size_t pair = 0; pair < points.size() * points.size(); ++pair) {
      const std::size_t a = pair / points.size();
      const std::size_t b = pair % points.size();
      const double through = best[a] + distance(points[a], points[b]);
      if (through >= best[b] - 1e-9 || !floor.covers(Segment{points[a], points[b]})) continue;
      best[b] = through;
      improved = true;
    }
  }
  return best[1];
}

TEST(Pathfinder, IsAsShortAsTheBestWayThroughEveryVertex) {
  int squeezed = 0;
  int longer = 0;
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const TileMask tiles = random_tiles(random, 8, 0.7);
    const Region floor(tiles.outline());
    // With every wall a little fatter, those that touched overlap.
    std::vector<Polygon> fat;
    for (int tile = 0; tile < 100; ++tile) {
      const int row = tile / 10 - 1;
      const Vec2 corner = Vec2{tile % 10 - 1.0, 1.0 * row} * tiles.tile;
      if (!tiles.has(tile % 10 - 1, row)) fat.push_back(Box{corner, corner + Vec2{0.5, 0.5}}.padded(1e-5).corners());
    }
    const Region shut = region_of({rect(0, 0, 4, 4)}, fat);
    std::vector<Vec2> ends;
    while (ends.size() < 2) {
      if (const Vec2 point = random.point_in(floor.bounds()); shut.encloses(point)) ends.push_back(point);
    }
    const double open = shortest_way(floor, ends[0], ends[1]);
    const double round = shortest_way(shut, ends[0], ends[1]);
    const Pathfinder paths(floor);
    const std::optional<Polygon> path = paths.path(ends[0], ends[1]);
    ASSERT_EQ(path.has_value(), open < kInfinity) << seed;
    if (!path) continue;
    EXPECT_NEAR(length_of(ends[0], *path), round < kInfinity ? round : open, 1e-3) << seed;
    EXPECT_EQ(paths.pinch_on_path(ends[0], ends[1]).has_value(), round == kInfinity) << seed;
    squeezed += round == kInfinity ? 1 : 0;
    longer += round < kInfinity && round > open + 0.01 ? 1 : 0;
  }
  EXPECT_GE(squeezed, 3);
  EXPECT_GE(longer, 3);
}

}  // namespace
}  // namespace skulk::test
