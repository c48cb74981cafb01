#include <set>

#include "certify/overlaps.hpp"
#include "certify/sure_hearing.hpp"
#include "certify/sure_sight.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/reach.hpp"
#include "skulk/world/visibility.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

namespace certify = solver::certify;
using certify::CellId;
using certify::Cells;
using certify::kRow;

bool has(const Cells& cells, CellId cell) { return cells.meets(Cells(std::vector<certify::Run>{{cell, cell + 1}})); }

Cells random_cells(Random& random, std::set<CellId>& listed) {
  std::vector<certify::Run> runs;
  for (int left = random.below(12); left > 0; --left) {
    const CellId begin = (random.below(5) - 2) * kRow + random.below(16) - 8;
    runs.push_back({begin, begin + 1 + random.below(4)});
    for (CellId cell = begin; cell < runs.back().end; ++cell) listed.insert(cell);
  }
  return Cells(runs);
}

TEST(SecondProversCells, AgreeWithASetOfNumbers) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::set<CellId> in_a;
    std::set<CellId> in_b;
    const Cells a = random_cells(random, in_a);
    const Cells b = random_cells(random, in_b);
    const int rows = random.below(3) - 1;
    const int columns = random.below(3);
    const Cells both = a.with(b, rows, columns);
    const Cells rest = a.without(b, rows, columns);
    const Cells common = a.within(b);
    const Cells grown = a.grown();
    for (int place = 0; place < 9 * 30; ++place) {
      const CellId cell = (place / 30 - 4) * kRow + place % 30 - 14;
      const auto is_near = [](const std::set<CellId>& set, CellId middle, int gap) {
        return set.lower_bound(middle - gap) != set.upper_bound(middle + gap);
      };
      const bool is_moved = is_near(in_b, cell - rows * kRow, columns);
      const bool is_beside = is_near(in_a, cell - kRow, 1) || is_near(in_a, cell, 1) || is_near(in_a, cell + kRow, 1);
      ASSERT_EQ(has(both, cell), in_a.contains(cell) || is_moved) << trial;
      ASSERT_EQ(has(rest, cell), in_a.contains(cell) && !is_moved) << trial;
      ASSERT_EQ(has(common, cell), in_a.contains(cell) && in_b.contains(cell)) << trial;
      ASSERT_EQ(has(grown, cell), is_beside) << trial;
      ASSERT_EQ(a.any_between(cell - kRow - 1, cell + kRow + 1), is_beside) << trial;
    }
  }
}

TEST(SecondProversSight, ErasesOnlyWhereTheExactRuleNoticesAndKeepsAllTheFloor) {
  int noticed = 0;
  int erased = 0;
  for (int seed = 0; seed < (kIsSanitized ? 24 : 240); ++seed) {
    Random random(seed);
    Level level = plant(seed, {.guards = 1, .gadgets = true}).level;
    if (level.guards.empty()) continue;
    level.guards[0].eyes = random_eyes(random);
    const World world(level, Looking::kAtTicks, random.one_of({0, 0, 0.2, 0.9}));
    const certify::Lattice lattice(world, random.one_of({0.15, 0.3, 0.8}));
    const Pose pose = random_pose(world, random);
    const Cells cells = certify::surely_noticed(world, lattice, world.visibility().eyes(GuardId{}), pose);
    const Cells floor = lattice.floor();
    for (int sample = 0; sample < 1500; ++sample) {
      const Vec2 at = random.point_in(Disc{pose.at, level.guards[0].eyes.reach() + 1}.bounds());
      if (!fits(world, at)) continue;
      ASSERT_TRUE(has(floor, lattice.cell_at(at))) << "seed " << seed << " at " << at;
      const bool is_noticed = world.visibility().notices(GuardId{}, pose, at);
      const bool is_erased = has(cells, lattice.cell_at(at));
      ASSERT_TRUE(is_noticed || !is_erased) << "seed " << seed << " at " << at;
      noticed += is_noticed ? 1 : 0;
      erased += is_erased ? 1 : 0;
    }
  }
  EXPECT_GT(erased, noticed * 2 / 3);
}

TEST(SecondProversSight, LeavesNoHidingPlaceAlongAThinWall) {
  const World world(room(R"("walls": [{"rect": [5.05, 0, 5.07, 10]}], "guards": [{"id": "g", "at": [2, 5]}])"));
  const certify::Lattice lattice(world, 0.5);
  const Cells cells = certify::surely_noticed(world, lattice, world.visibility().eyes(GuardId{}), {{2, 5}, {0}});
  // This cell reaches from 4.75 to 5.25, and a player behind the wall is past 5.32.
  EXPECT_TRUE(has(cells, lattice.cell_at({5, 5})));
  EXPECT_FALSE(has(cells, lattice.cell_at({5.5, 5})));
}

TEST(SecondProversHearing, ErasesOnlyWhereTheExactRuleHears) {
  const World world(room(R"("player": {"start": [1, 5], "run": {"heard": 3}}, "guards": [{"id": "g", "at": [9, 5]}],
      "loud": [{"rect": [2, 2, 8, 6], "heard": 5}, {"polygon": [[6, 1], [18, 3], [12, 9]], "heard": 7}])"),
                    Looking::kAtTicks, 0.2);
  const certify::Lattice lattice(world, 0.2);
  Random random(1);
  int heard = 0;
  int erased = 0;
  for (int trial = 0; trial < 30; ++trial) {
    const Vec2 guard = random.point_in({{0, 0}, {20, 10}});
    const auto gait = static_cast<Gait>(random.below(4));
    const Cells cells = certify::surely_heard(world, lattice, GuardId{}, guard, gait);
    for (int sample = 0; sample < 1000; ++sample) {
      const Vec2 at = random.point_in({{0, 0}, {20, 10}});
      const bool is_heard = distance(guard, at) < earshot(world, gait, at);
      ASSERT_TRUE(is_heard || !has(cells, lattice.cell_at(at))) << trial << " at " << at;
      heard += is_heard ? 1 : 0;
      erased += has(cells, lattice.cell_at(at)) ? 1 : 0;
    }
  }
  EXPECT_GT(erased, heard * 4 / 5);
}

TEST(SecondProversReach, KeepsEveryPlaceFromWhichTheExactRuleAllowsAGrab) {
  int left_out = 0;
  for (int seed = 0; seed < (kIsSanitized ? 10 : 60); ++seed) {
    Random random(seed);
    const World world(plant(seed, {.guards = 0}).level);
    const certify::Lattice lattice(world, random.one_of({0.1, 0.3}));
    const Disc reach{random_pose(world, random).at, 4};
    if (!world.terrain().crawlable().covers(reach.centre)) continue;
    const Cells cells = certify::maybe_in_reach(world, lattice, reach);
    for (int sample = 0; sample < 500; ++sample) {
      const Vec2 at = random.point_in(reach.bounds());
      if (!reach.contains(at) || !fits(world, at) || has(cells, lattice.cell_at(at))) continue;
      ASSERT_FALSE(is_clear_grab(world, 0, {at, reach.centre}, Stance::kStanding, tolerance::kLenient)) << seed;
      ++left_out;
    }
  }
  EXPECT_GT(left_out, 0);
}

TEST(Overlaps, HaveAGroupForEveryPoint) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<Disc> discs(static_cast<std::size_t>(random.below(8)));
    // Whole numbers make discs that are equal, or only touch.
    for (Disc& disc : discs) disc = {{1.0 * random.below(8), 1.0 * random.below(8)}, 1.0 + random.below(4)};
    const auto groups = certify::overlaps_of(discs);
    for (int sample = 0; sample < 200; ++sample) {
      const Vec2 at{random.below(32) / 4.0, random.below(32) / 4.0};
      std::vector<std::size_t> holding;
      for (std::size_t i = 0; i < discs.size(); ++i) {
        if (discs[i].contains(at)) holding.push_back(i);
      }
      ASSERT_TRUE(std::ranges::any_of(groups, [&](const auto& group) { return std::ranges::includes(group, holding); }))
          << trial;
    }
  }
}

TEST(Overlaps, PartDiscsThatMeetOnlyInPairs) {
  const std::vector<Disc> discs{{{0, 0}, 1.1}, {{2, 0}, 1.1}, {{1, 1.73}, 1.1}};
  EXPECT_THAT(certify::overlaps_of(discs), ::testing::Each(::testing::SizeIs(2)));
}

}  // namespace
}  // namespace skulk::test
