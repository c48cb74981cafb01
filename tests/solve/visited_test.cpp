// When one visit to a cell may stand for another.

#include "proof/visited.hpp"

#include "follow_route.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using namespace solver;

class Visits : public ::testing::Test {
 protected:
  static constexpr ActionId kBell{0};
  static constexpr ActionId kBeam{1};
  static constexpr ActionId kSafe{2};

  /// The start's cell, at the end of a tick that ends a period.
  [[nodiscard]] proof::Branch usual() const {
    return {.tick = 8,
            .next_action = rules_.moves.size(),
            .watches = {{world_.guards().start({})}},
            .sheets = {{rules_.start, start().pack(), {HoldClock{}}}}};
  }

  [[nodiscard]] Plane start() const {
    Plane plane(raster_.grid);
    const Cell at = raster_.grid.anchor();
    plane.set_run(at.row, at.column, at.column, true);
    return plane;
  }

  [[nodiscard]] bool stands_for(proof::Branch first, proof::Branch second) const {
    proof::Visited visited(rules_, raster_);
    visited.claim(first);
    visited.claim(second);
    return second.sheets.empty();
  }

  static RuleState& state_of(proof::Branch& branch) { return branch.sheets.front().state; }

  void expect_better(const proof::Branch& better, const proof::Branch& worse) const {
    EXPECT_TRUE(stands_for(better, worse));
    EXPECT_FALSE(stands_for(worse, better));
  }

  void expect_unlike(const proof::Branch& one, const proof::Branch& other) const {
    EXPECT_FALSE(stands_for(one, other));
    EXPECT_FALSE(stands_for(other, one));
  }

  World world_{watched(R"("distractions": [{"id": "bell", "at": [1, 1], "uses": 2}],
                          "alarms": [{"id": "beam", "at": [2, 1], "uses": 2}],
                          "objectives": [{"id": "safe", "at": [1, 1], "hold": 1}])",
                       R"("on": {"bell": "away", "beam": "away"})")};
  GameRules rules_{world_, true_game(world_)};
  RasterLevel raster_{world_, {Side::kOuter, 0.5, 16}};
  proof::Branch changed_ = usual();
};

TEST_F(Visits, EarlierIsBetter) {
  changed_.tick += 2;
  expect_better(usual(), changed_);
}

TEST_F(Visits, MoreUsesAreBetter) {
  Rules::spend_use(state_of(changed_), kBell);
  expect_better(usual(), changed_);
}

TEST_F(Visits, MoreDoneIsBetter) {
  world_.rules().take(state_of(changed_), kSafe, 0);
  expect_better(changed_, usual());
}

TEST_F(Visits, ALongerHoldIsBetter) {
  changed_.sheets.front().clocks.front().tick(raster_, kSafe, start());
  expect_better(changed_, usual());
}

TEST_F(Visits, MoreUsesOfAnAlarmAreNeitherBetterNorWorse) {
  Rules::spend_use(state_of(changed_), kBeam);
  expect_unlike(usual(), changed_);
}

TEST_F(Visits, BeingInAnAlarmIsNeitherBetterNorWorse) {
  state_of(changed_).inside = {kBeam};
  expect_unlike(usual(), changed_);
}

TEST_F(Visits, TheGuardsMustBeInTheSameState) {
  world_.guards().fire({}, changed_.watches.front().state.value(), DistractionId{0});
  expect_unlike(usual(), changed_);
}

TEST_F(Visits, TheSameActionsMustBeLeftInTheTick) {
  changed_.next_action = 1;
  expect_unlike(usual(), changed_);
}

TEST_F(Visits, FiringsMustBeAsFarOff) {
  state_of(changed_).pending = {{12, kBell}};
  expect_unlike(usual(), changed_);
  proof::Branch later = changed_;
  later.tick += 2;
  expect_unlike(changed_, later);
  state_of(later).pending = {{14, kBell}};
  expect_better(changed_, later);
}

TEST_F(Visits, TheMiddleOfAPeriodIsNeverCompared) {
  ++changed_.tick;
  expect_unlike(usual(), changed_);
  expect_unlike(changed_, changed_);
}

}  // namespace
}  // namespace skulk::test
