#include "skulk/world/verify.hpp"

#include "skulk/level/sight.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

const Route kStraightRun{{0, {1, 5}}, {60, {19, 5}}};

MATCHER_P2(Breaks, rule, tick, "") {
  if (arg) *result_listener << "rule " << static_cast<int>(arg->rule) << " at " << arg->tick << ": " << arg->message;
  return arg && arg->rule == rule && arg->tick == tick;
}

std::optional<Violation> check(std::string_view members, const Route& route = kStraightRun) {
  return verify(World(room(members)), route);
}

TEST(Verify, KeyframesBeginAtTheStartAndRise) {
  EXPECT_FALSE(check(""));
  EXPECT_THAT(check("", {}), Breaks(Rule::kKeyframes, 0));
  EXPECT_THAT(check("", {{1, {1, 5}}, {70, {19, 5}}}), Breaks(Rule::kKeyframes, 0));
  EXPECT_THAT(check("", {{0, {1.1, 5}}, {70, {19, 5}}}), Breaks(Rule::kKeyframes, 0));
  EXPECT_THAT(check("", {{0, {1, 5}}, {9, {1, 5}}, {9, {1, 5}}, {70, {19, 5}}}), Breaks(Rule::kKeyframes, 9));
}

TEST(Verify, FullSpeedIsLegalAndMoreIsNot) {
  EXPECT_FALSE(verify(World(room()), kStraightRun, CloseCalls::kAgainstRoute));
  EXPECT_THAT(check("", {{0, {1, 5}}, {60, {19.00001, 5}}}), Breaks(Rule::kSpeed, 1));
}

TEST(Verify, EveryPointOfALegKeepsARadiusFromSolids) {
  EXPECT_FALSE(check(R"("walls": [{"rect": [10, 5.25, 11, 9]}, {"rect": [5, 0, 6, 10], "blocks": "sight"}])"));
  EXPECT_THAT(check(R"("walls": [{"polygon": [[10.15, 5.2499], [11, 9], [9, 9]], "blocks": "movement"}])"),
              Breaks(Rule::kWall, 31));
  EXPECT_THAT(check(R"("tick": 10, "walls": [{"rect": [10, 0, 10.01, 10]}])", {{0, {1, 5}}, {1, {19, 5}}}),
              Breaks(Rule::kWall, 1));
}

TEST(Verify, UsesAreNearEnoughKnownAndCounted) {
  const char* bell = R"("distractions": [{"id": "bell", "at": [1, 5.5], "uses": 2}])";
  const auto using_at_start = [](std::vector<std::string> uses) {
    return Route{{0, {1, 5}, std::move(uses)}, {60, {19, 5}}};
  };
  EXPECT_FALSE(check(bell, using_at_start({"bell", "bell"})));
  EXPECT_THAT(check(bell, using_at_start({"bell", "bell", "bell"})), Breaks(Rule::kUse, 0));
  EXPECT_THAT(check(bell, using_at_start({"gong"})), Breaks(Rule::kUse, 0));
  EXPECT_THAT(check(bell, {{0, {1, 5}}, {1, {1.1, 5}, {"bell"}}, {70, {19, 5}}}), Breaks(Rule::kUse, 1));
}

TEST(Verify, GuardsLookAtEveryTickAndTheEarliestIsNamed) {
  EXPECT_THAT(check(R"("guards": [{"id": "g", "at": [1.4, 5.2], "range": 0}])"), Breaks(Rule::kSeen, 0));
  EXPECT_THAT(check(R"("guards": [{"id": "g", "at": [19.4, 5], "range": 0}])"), Breaks(Rule::kSeen, 60));
  const std::optional<Violation> seen =
      check(R"("guards": [{"id": "far", "at": [15, 5]}, {"id": "near", "at": [10.1, 5], "facing": 180}])");
  ASSERT_THAT(seen, Breaks(Rule::kSeen, 14));
  EXPECT_EQ(seen->guard, GuardId{1});
}

TEST(Verify, APlayerCanStepOverAThinBeamBetweenTicks) {
  EXPECT_FALSE(check(R"("guards": [{"id": "g", "at": [10.15, 9], "facing": 270, "fov": 2}])"));
  EXPECT_THAT(check(R"("guards": [{"id": "g", "at": [10, 9], "facing": 270, "fov": 2}])"), Breaks(Rule::kSeen, 30));
}

TEST(Verify, AHoldIsTicksInARow) {
  const char* safe = R"("objectives": [{"id": "safe", "at": [1, 5], "radius": 0.1, "hold": 1}])";
  EXPECT_FALSE(check(safe, {{0, {1, 5}}, {10, {1, 5}}, {70, {19, 5}}}));
  EXPECT_THAT(check(safe, {{0, {1, 5}}, {9, {1, 5}}, {69, {19, 5}}}), Breaks(Rule::kObjective, 69));
  EXPECT_THAT(check(safe, {{0, {1, 5}}, {8, {1, 5}}, {9, {1.2, 5}}, {10, {1, 5}}, {18, {1, 5}}, {78, {19, 5}}}),
              Breaks(Rule::kObjective, 78));
}

TEST(Verify, TheRouteEndsInTheGoalInTime) {
  EXPECT_FALSE(check(R"("time_limit": 6)"));
  EXPECT_THAT(check(R"("time_limit": 5.99)"), Breaks(Rule::kGoal, 60));
  EXPECT_THAT(check("", {{0, {1, 5}}, {1'000'000'000, {19, 5}}}), Breaks(Rule::kGoal, 301));
  EXPECT_THAT(check("", {{0, {1, 5}}, {60, {18.4, 5}}}), Breaks(Rule::kGoal, 60));
}

TEST(Verify, CloseCallsGoTheWayThatIsAsked) {
  for (const char* members : {R"("walls": [{"rect": [10, 5.25, 11, 9]}])", R"("goal": {"at": [19.5, 5]})",
                              R"("guards": [{"id": "g", "at": [10, 9], "facing": 270, "range": 4}])"}) {
    EXPECT_FALSE(check(members)) << members;
    EXPECT_TRUE(verify(World(room(members)), kStraightRun, CloseCalls::kAgainstRoute)) << members;
  }
}

class Sight : public ::testing::Test {
 protected:
  [[nodiscard]] bool sees_from(Vec2 eye, double facing, Vec2 point, const Eyes& eyes = {{90}, 8, 1}) const {
    return sees(terrain_, eyes, {eye, {facing}}, point);
  }

 private:
  Terrain terrain_{room(R"("walls": [{"rect": [5, 0, 5.2, 3]}, {"rect": [10, 0, 12, 3], "blocks": "movement"},
                                     {"rect": [15, 0, 17, 3], "blocks": "sight"}])")};
};

TEST_F(Sight, IsAConeAndATouch) {
  EXPECT_TRUE(sees_from({5, 5}, 0, {8, 7.9}));
  EXPECT_FALSE(sees_from({5, 5}, 0, {8, 8.1}));
  EXPECT_FALSE(sees_from({5, 5}, 0, {13.1, 5}));
  EXPECT_TRUE(sees_from({5, 5}, 0, {4.1, 5}));
  EXPECT_TRUE(sees_from({5, 5}, 0, {2, 5}, {{360}, 8, 0}));
  EXPECT_FALSE(sees_from({5, 5}, 0, {2, 5}, {{300}, 8, 0}));
}

TEST_F(Sight, WallsAndCurtainsBlockItAndFencesDoNot) {
  EXPECT_FALSE(sees_from({4.7, 1}, 0, {5.5, 1})) << "not even within touch";
  EXPECT_TRUE(sees_from({9, 1}, 0, {13, 1}));
  EXPECT_FALSE(sees_from({14, 1}, 0, {18, 1}));
  EXPECT_FALSE(sees_from({14, 1}, 0, {16, 1}));
  EXPECT_FALSE(sees_from({15.5, 1}, 0, {16, 1}));
}

TEST_F(Sight, AGuardAgainstAWallSeesOutButNotThrough) {
  EXPECT_TRUE(sees_from({5, 1}, 180, {2, 1}));
  EXPECT_FALSE(sees_from({5, 1}, 0, {8, 1}));
}

}  // namespace
}  // namespace skulk::test
