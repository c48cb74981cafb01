#include <fmt/core.h>

#include "skulk/world/playback.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/random_level.hpp"

namespace skulk::test {
namespace {

/// A room with one guard at (10, 5) who faces +x, walks 1 m/s, turns 90 degrees a second and starts on routine `a`.
class OneGuard {
 public:
  explicit OneGuard(std::string_view routines, std::string_view on = "", std::string_view walls = "")
      : world_(room(fmt::format(R"("routines": {{{}}}, "walls": [{}],
          "distractions": [{{"id": "bell", "at": [2, 2]}}, {{"id": "gong", "at": [2, 2]}}],
          "guards": [{{"id": "g", "at": [10, 5], "speed": 1, "turn_rate": 90, "patrol": "a", "on": {{{}}}}}])",
                                routines, walls, on))) {}

  [[nodiscard]] Pose at(Tick tick, std::vector<Firing> firings = {}) const {
    return poses_at(world_, firings, tick).at(0);
  }
  [[nodiscard]] const GuardModel& model() const { return world_.guards(); }

 private:
  World world_;
};

MATCHER_P3(Stands, x, y, facing, "") {
  *result_listener << "at " << arg.at << " facing " << arg.facing.value;
  return distance(arg.at, {1.0 * x, 1.0 * y}) < 1e-7 && std::abs(turn_between(arg.facing, {1.0 * facing}).value) < 1e-7;
}

constexpr auto kBell = DistractionId{0};
constexpr auto kGong = DistractionId{1};

TEST(Guards, AMoveTurnsOnTheSpotThenWalks) {
  const OneGuard guard(R"("a": [{"move": [10, 8], "next": "stop"}])");
  EXPECT_THAT(guard.at(0), Stands(10, 5, 0));
  EXPECT_THAT(guard.at(5), Stands(10, 5, 45));
  EXPECT_THAT(guard.at(25), Stands(10, 6.5, 90));
  EXPECT_THAT(guard.at(200), Stands(10, 8, 90));
}

TEST(Guards, StepsEndBetweenTicksAndTheFirstFollowsTheLast) {
  const OneGuard guard(R"("a": [{"wait": 0.25}, {"move": [11, 5], "speed": 2}, {"move": [10, 5], "strafe": true}])");
  EXPECT_THAT(guard.at(3), Stands(10.1, 5, 0));
  EXPECT_THAT(guard.at(8), Stands(10.95, 5, 0));
  EXPECT_THAT(guard.at(21), Stands(10.2, 5, 0));
  EXPECT_THAT(guard.at(21 + 35 * 1000), Stands(10.2, 5, 0));
}

TEST(Guards, TurnsGoTheShorterWayAndAHalfTurnCounterClockwise) {
  EXPECT_THAT(OneGuard(R"("a": [{"face": 270, "next": "stop"}])").at(5), Stands(10, 5, -45));
  EXPECT_THAT(OneGuard(R"("a": [{"face": -180, "turn_rate": 10, "next": "stop"}])").at(10), Stands(10, 5, 10));
}

TEST(Guards, AMoveToWhereItStandsTakesNoTime) {
  EXPECT_THAT(OneGuard(R"("a": [{"move": [10, 5]}, {"face": 90, "next": "stop"}])").at(1), Stands(10, 5, 9));
}

TEST(Guards, WalkRoundSolidsLegByLeg) {
  const char* routine = R"("a": [{"move": [18, 5], "turn_rate": 1e12, "next": "stop"}])";
  const OneGuard guard(routine, "", R"({"rect": [13, 0, 15, 9], "blocks": "movement"})");
  EXPECT_THAT(guard.at(25).at, is_at(11.5, 7));
  EXPECT_THAT(guard.at(60), Stands(14, 9, 0));
  EXPECT_THAT(guard.at(120).at, is_at(18, 5));
  EXPECT_THAT(OneGuard(routine, "", R"({"rect": [13, 0, 15, 9], "blocks": "sight"})").at(40), Stands(14, 5, 0));
}

TEST(Guards, AFiringShowsFromTheNextTickAndStartsFromWhereTheGuardStands) {
  const OneGuard guard(R"("a": [{"move": [18, 5], "next": "stop"}], "b": [{"face": 90, "next": "stop"}])",
                       R"("bell": "b")");
  EXPECT_THAT(guard.at(10, {{10, kBell}}), Stands(11, 5, 0));
  EXPECT_THAT(guard.at(11, {{10, kBell}}), Stands(11, 5, 9));
  EXPECT_THAT(guard.at(1, {{0, kBell}}), Stands(10, 5, 9));
  EXPECT_THAT(guard.at(11, {{10, kGong}}), Stands(11.1, 5, 0));
}

TEST(Guards, TheStepsOwnEntryComesFirstAndNullLeavesTheGuardAlone) {
  const OneGuard guard(
      R"("a": [{"wait": 0.3, "on": {"bell": null}}, {"wait": 1}, {"wait": 1, "on": {"bell": "c"}, "next": "stop"}],
    "b": [{"face": 90, "next": "stop"}], "c": [{"face": -90, "next": "stop"}])",
      R"("bell": "b")");
  EXPECT_THAT(guard.at(99, {{2, kBell}}), Stands(10, 5, 0));
  EXPECT_THAT(guard.at(99, {{3, kBell}}), Stands(10, 5, 90)) << "a step that ends on a tick has ended";
  EXPECT_THAT(guard.at(99, {{50, kBell}}), Stands(10, 5, -90)) << "a guard that has stopped is still on its step";
}

TEST(Guards, FiringsOfOneTickActInTheLevelsOrder) {
  const World world(room(R"("distractions": [{"id": "bell", "at": [1, 5], "delay": 0.1}, {"id": "gong", "at": [1, 5]}],
    "routines": {"b": [{"face": 90, "next": "stop"}], "c": [{"face": -90, "next": "stop"}]},
    "guards": [{"id": "g", "at": [10, 5], "on": {"gong": "c", "bell": "b"}}])"));
  const Route route{{0, {1, 5}, {"bell"}}, {1, {1, 5}, {"gong"}}};
  EXPECT_THAT(poses_at(world, firings_of(world.level(), route), 50).at(0), Stands(10, 5, -90));
}

TEST(Guards, StatesAreEqualAfterAWholeRoundAndCopiesRunOnAlike) {
  const OneGuard guard(
      R"("a": [{"wait": 0.25}, {"move": [11, 5]}, {"move": [10, 5], "strafe": true}, {"wait": 0.75}])");
  const CrewState start = guard.model().start({});
  CrewState stepped = start;
  CrewState leapt = start;
  std::vector<Pose> poses(30);
  guard.model().advance({}, leapt, poses);
  for (const Pose& expected : poses) {
    Pose pose;
    guard.model().advance({}, stepped, {&pose, 1});
    EXPECT_EQ(pose, expected);
    EXPECT_EQ(stepped == start, &expected == &poses.back());
  }
  EXPECT_EQ(leapt.hash(), start.hash());
}

TEST(Guards, NeverLeaveTheirHaunts) {
  int checked = 0;
  for (int seed = 0; seed < 30; ++seed) {
    const World world(plant(seed).level);
    for (std::size_t crew = 0; crew < world.guards().crews().size(); ++crew) {
      const std::optional<Box> haunt = world.guards().crews()[crew].haunt;
      if (!haunt) continue;
      std::vector<Pose> poses(3000);
      Playback(world.guards(), static_cast<CrewId>(crew)).play({}, poses);
      ASSERT_TRUE(std::all_of(poses.begin(), poses.end(), [&](const Pose& p) {
        return haunt->contains({p.at, p.at});
      })) << seed;
      ++checked;
    }
  }
  EXPECT_GT(checked, 100);
}

/// Table 3.1 of the thesis: the event is here or elsewhere, at once or delayed, and the patrol after it old or new.
class Variation : public ::testing::TestWithParam<int> {};

TEST_P(Variation, CanBeWrittenAndIsTheOnlyWayPast) {
  const bool elsewhere = (GetParam() - 1) % 2 == 1;
  const bool delayed = (GetParam() - 1) / 2 % 2 == 1;
  const bool new_patrol = GetParam() > 4;
  const Vec2 event = elsewhere ? Vec2{6, 9} : Vec2{6, 1};
  Level level =
      room(fmt::format(R"("time_limit": 40, "walls": [{{"rect": [14, 0, 20, 4]}}, {{"rect": [14, 6, 20, 10]}}],
    "distractions": [{{"id": "lure", "at": [6, 1], "delay": {}}}],
    "routines": {{"old": [{{"move": [13, 5.25]}}, {{"move": [13, 4.75]}}], "new": [{{"move": [2, 9]}}, {{"move": [4, 9]}}],
                 "look": [{{"move": [{}, {}]}}, {{"wait": 3, "next": "{}"}}]}},
    "guards": [{{"id": "g", "at": [13, 5], "speed": 2, "range": 3, "touch": 2, "patrol": "old", "on": {{"lure": "look"}}}}])",
                       delayed ? 4 : 0, event.x, event.y, new_patrol ? "new" : "old"));
  const World world(level);
  const std::vector<Firing> firings = firings_of(level, {{10, {6, 1}, {"lure"}}});
  const auto place = [&](Tick tick) { return poses_at(world, firings, tick).at(0).at; };
  const Tick fired = delayed ? 50 : 10;
  EXPECT_EQ(place(fired), poses_at(world, {}, fired).at(0).at);
  EXPECT_LT(place(fired + 15).x, 13);
  EXPECT_THAT(place(fired + 65), IsAt(event));
  EXPECT_NEAR(new_patrol ? place(350).y : place(350).x, new_patrol ? 9 : 13, 1e-9);

  const Solution solution = solve_for(world);
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_EQ(firings_of(level, solution.route).size(), 1);
  level.distractions[0].uses = 0;
  EXPECT_EQ(solve_for(World(level)).verdict, Verdict::kImpossible);
}

INSTANTIATE_TEST_SUITE_P(Thesis, Variation, ::testing::Range(1, 9));

}  // namespace
}  // namespace skulk::test
