#include <set>

#include "certify/sure_sight.hpp"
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
    const Cells cells = certify::surely_noticed(world, lattice, GuardId{}, pose);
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
  const Cells cells = certify::surely_noticed(world, lattice, GuardId{}, {{2, 5}, {0}});
  // This cell reaches from 4.75 to 5.25, and a player behind the wall is past 5.32.
  EXPECT_TRUE(has(cells, lattice.cell_at({5, 5})));
  EXPECT_FALSE(has(cells, lattice.cell_at({5.5, 5})));
}

}  // namespace
}  // namespace skulk::test
