#include "skulk/world/rules.hpp"

#include "skulk/world/mobility.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Optional;

constexpr ActionId kRing{0};
constexpr ActionId kBeam{1};
constexpr ActionId kSafe{2};

Level with_one_of_each() {
  return corridor(R"("distractions": [{"id": "bell", "at": [2, 1], "delay": 0.3, "uses": 2}],
                     "alarms": [{"id": "beam", "at": [1, 1], "uses": 2}],
                     "objectives": [{"id": "safe", "at": [9, 1], "hold": 0.25}])");
}

TEST(Rules, AUseFiresAfterItsDelayUntilItsUsesAreSpent) {
  const Level level = with_one_of_each();
  const Rules rules(level);
  RuleState state = rules.start();
  rules.take(state, kRing, 4);
  EXPECT_TRUE(Rules::can_take(state, kRing));
  rules.take(state, kRing, 5);
  EXPECT_FALSE(Rules::can_take(state, kRing));
  EXPECT_EQ(Rules::next_to_fire(state, 6), std::nullopt);
  EXPECT_THAT(Rules::next_to_fire(state, 7), Optional(kRing));
  EXPECT_THAT(state.pending, ElementsAre(Occurrence{8, kRing}));
}

TEST(Rules, AnAreaIsEnteredOnlyAfterItIsLeft) {
  const Level level = with_one_of_each();
  const Rules rules(level);
  RuleState state = rules.start();
  EXPECT_FALSE(rules.forces(state, kBeam, {1, 1}, 0));
  EXPECT_FALSE(rules.forces(state, kBeam, {3, 1}, 0));
  ASSERT_TRUE(rules.forces(state, kBeam, {1, 1}, 0));
  rules.take(state, kBeam, 2);
  EXPECT_FALSE(rules.forces(state, kBeam, {1, 1}, 0));
  EXPECT_FALSE(rules.forces(state, kRing, {2, 1}, 0));
}

TEST(Rules, AHoldOpensTheGoal) {
  const Level level = with_one_of_each();
  const Rules rules(level);
  EXPECT_THAT(rules.required(), ElementsAre(kSafe));
  EXPECT_EQ(rules[kSafe].hold, 3);
  RuleState state = rules.start();
  EXPECT_FALSE(rules.is_goal_open(state.facts));
  rules.take(state, kSafe, 9);
  EXPECT_TRUE(rules.is_goal_open(state.facts));
  EXPECT_THAT(state.pending, IsEmpty());
}

TEST(Rules, ForceTheSameTickByTickAsLegByLeg) {
  std::size_t forced = 0;
  for (int seed = 0; seed < 300; ++seed) {
    const Planted planted = plant(seed, {.guards = 0, .cramped = true});
    const Rules rules(planted.level);
    RuleState state = rules.start();
    std::vector<Occurrence> found;
    for (Tick tick = 0; tick <= planted.route.back().tick; ++tick) {
      for (const ActionId id : rules.ids()) {
        if (!rules.forces(state, id, position_at(planted.route, tick), tick)) continue;
        rules.take(state, id, tick);
        found.push_back({tick, id});
      }
    }
    ASSERT_EQ(found, rules.forced_by(planted.route)) << seed;
    forced += found.size();
  }
  EXPECT_GT(forced, 300);
}

TEST(Rules, AnEffectWithNoRelaxationIsNeverProvedImpossible) {
  // The clock alone would do for one proof, and the guard for another.
  for (const char* limit : {R"("time_limit": 1)", R"("time_limit": 12)"}) {
    const World world(corridor(std::string(limit) + R"(, "distractions": [{"id": "bell", "at": [2, 1]}],
                                                       "guards": [{"id": "g", "at": [15, 1], "touch": 2}])"));
    EXPECT_EQ(solve_for(world).verdict, Verdict::kImpossible);
    for (const Relaxation unknown : {Relaxation::kNone, Relaxation::kGrantToAll}) {
      Action bell = world.rules()[kRing];
      bell.effects.push_back({FactSet{0}, unknown});
      EXPECT_EQ(solve_for(with_rules(world, world.rules().with(kRing, bell)), 20).verdict, Verdict::kUndecided);
    }
  }
}

TEST(Mobility, ASearchIsStricterThanVerifyAndAProofMoreLenient) {
  const World world(corridor());
  const Mobility& mobility = world.mobility();
  const Segment along_wall{{2, 0.25}, {5, 0.25}};
  EXPECT_TRUE(mobility.is_clear(along_wall, tolerance::kLenient));
  EXPECT_FALSE(mobility.is_clear(along_wall, -tolerance::kStrict));
  EXPECT_FALSE(mobility.can_walk(along_wall.from, along_wall.to));
  EXPECT_EQ(mobility.ticks_for(3), 10);
  EXPECT_EQ(mobility.ticks_for(3 + 1e-6), 11);
  EXPECT_EQ(mobility.fewest_ticks_between({{0, 0}, 0}, {{3 + 1e-6, 0}, 0}), 10);
}

}  // namespace
}  // namespace skulk::test
