// What `solve` makes of whole levels with the player's moves.

#include <fstream>
#include <nlohmann/json.hpp>

#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// Fails the test if the route is legal with any one throw or takedown left out.
void expect_nothing_spare(const World& world, const Route& route) {
  for (std::size_t i = 0; i < route.size(); ++i) {
    Route less = route;
    less[i].takedown.clear();
    EXPECT_TRUE(less == route || verify(world, less)) << "a spare takedown at tick " << route[i].tick;
    for (std::size_t use = 0; use < route[i].use.size(); ++use) {
      less = route;
      less[i].use.erase(less[i].use.begin() + static_cast<std::ptrdiff_t>(use));
      if (world.rules().throws_in(less) == world.rules().throws_in(route)) continue;
      if (world.rules().throws_in({&less[i], 1}) == 0) less[i].aim.reset();
      EXPECT_TRUE(verify(world, less)) << "a spare throw at tick " << route[i].tick;
    }
  }
}

/// A yard with a sentry in the only way out, and three more guards who are within reach and need not be troubled.
Level busy_yard(const std::string& sentry, const std::string& takedown) {
  return room(R"("time_limit": 60, "floor": [{"rect": [0, 0, 12, 10]}, {"rect": [11, 4, 20, 6]}],
      "player": {"start": [1, 1], "crouch": {}, "run": {"heard": 4}, "takedown": )" +
              takedown + R"(},
      "distractions": [{"id": "stone", "throw": 10, "uses": 3, "noise": {"range": 5, "look": 8}}],
      "guards": [{"id": "sentry", "at": [12, 5], "range": 3, "touch": 1, )" +
              sentry + R"(},
                 {"id": "a", "at": [4, 2], "facing": 90, "range": 2}, {"id": "b", "at": [2, 8], "range": 2},
                 {"id": "c", "at": [7, 1], "range": 2, "patrol": [[7, 1], [7, 4]]}])");
}

TEST(PlayerVerdicts, TheSharedCasesAreDecidedAlikeOnOneThreadAndTwo) {
  SKIP_WITHOUT_SHARED();
  const std::filesystem::path folder = kShared / "cases/player";
  if (!exists(folder)) GTEST_SKIP() << "there are no cases of the player's moves";
  const nlohmann::json cases = nlohmann::json::parse(std::ifstream(folder / "cases.json"));
  EXPECT_GE(cases.size(), 22);
  for (const auto& one : cases) {
    SCOPED_TRACE(one["name"].get<std::string>());
    const World world(read_level(folder / one["args"][1].get<std::string>()));
    const Solution solution = solve_for(world);
    EXPECT_EQ(solution.verdict, one["expect"]["exit"] == 0 ? Verdict::kSolved : Verdict::kImpossible);
    const Solution on_two = solve_for(world, 2000, {.threads = 2});
    EXPECT_EQ(std::pair(on_two.verdict, on_two.route), std::pair(solution.verdict, solution.route));
    if (solution.verdict != Verdict::kSolved) continue;
    EXPECT_FALSE(verify(world, solution.route, CloseCalls::kAgainstRoute));
    expect_nothing_spare(world, solution.route);
  }
}

TEST(PlayerVerdicts, ARouteHasNoThrowOrTakedownToSpare) {
  struct Case {
    std::string sentry, takedown;
    int moves;
  };
  for (const Case& one : std::vector<Case>{{R"("facing": 180, "immune": true)", "{}", 1},
                                           {R"("facing": 0)", R"({"bodies": true})", 1},
                                           {R"("facing": 180, "patrol": [[12, 5], [10, 9]])", "{}", 0}}) {
    SCOPED_TRACE(one.sentry);
    const World world(busy_yard(one.sentry, one.takedown));
    const Solution solution = solve_for(world);
    ASSERT_EQ(solution.verdict, Verdict::kSolved);
    expect_nothing_spare(world, solution.route);
    EXPECT_EQ(takedowns_in(solution.route) + world.rules().throws_in(solution.route), one.moves);
    EXPECT_EQ(solve_for(world, 2000, {.threads = 2}).route, solution.route);
  }
}

TEST(PlayerVerdicts, TheStoredLevelIsSolvedAndNeedsItsCrouch) {
  Level level = read_level(kRoot / "tests/compat/player-level-1.json");
  const World world(level);
  const Solution solution = solve_for(world);
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  expect_nothing_spare(world, solution.route);
  level.take_away(Ability::kCrouch);
  EXPECT_EQ(solve_for(World(level)).verdict, Verdict::kImpossible);
}

TEST(PlayerVerdicts, AGuardThatRunsATreeIsTakenDownOrDrawnOffAndElseBarsTheWay) {
  const Level level = room(R"("time_limit": 40, "floor": [{"rect": [0, 0, 12, 10]}, {"rect": [11, 4, 20, 6]}],
      "player": {"start": [1, 1], "takedown": {"reach": 1.5}},
      "distractions": [{"id": "stone", "throw": 12, "noise": {"range": 9}}],
      "guards": [{"id": "g", "at": [12, 5], "touch": 1.1, "range": 2, "tree": "sentry"}])");
  for (const Ability gone : {Ability::kThrow, Ability::kTakedown}) {
    Level less = level;
    less.take_away(gone);
    const World world(less);
    const Solution solution = solve_for(world);
    ASSERT_EQ(solution.verdict, Verdict::kSolved) << kAbilityWords.at(index(gone));
    expect_nothing_spare(world, solution.route);
    less.take_away(gone == Ability::kThrow ? Ability::kTakedown : Ability::kThrow);
    EXPECT_EQ(solve_for(World(less)).verdict, Verdict::kImpossible);
  }
}

Route found_route(const Level& level) { return solve_for(World(level)).route; }

/// Two sentries who watch each other across a safe.
Level watched_safe(const std::string& members) {
  return room(R"("time_limit": 60, "floor": [{"rect": [0, 0, 20, 12]}], "goal": {"at": [19, 11]},
      "objectives": [{"id": "safe", "at": [10, 6], "hold": 2}],
      "guards": [{"id": "west", "at": [7, 6], "range": 8}, {"id": "east", "at": [13, 6], "facing": 180, "range": 8}], )" +
              members);
}

TEST(PlayerVerdicts, OneThrowThatMovesTwoSentriesSparesBothTakedowns) {
  const Route route =
      found_route(watched_safe(R"("player": {"start": [1, 1], "crouch": {}, "takedown": {"bodies": true}},
      "distractions": [{"id": "stone", "throw": 10, "noise": {"range": 4}}])"));
  ASSERT_FALSE(route.empty());
  EXPECT_EQ(takedowns_in(route), 0);
}

TEST(PlayerVerdicts, AHoldInViewMustFitInTheGrace) {
  EXPECT_EQ(verdict_on(watched_safe(R"("player": {"start": [1, 1]}, "grace": 1)")), Verdict::kImpossible);
  EXPECT_EQ(verdict_on(watched_safe(R"("player": {"start": [1, 1]}, "grace": 4)")), Verdict::kSolved);
}

TEST(PlayerVerdicts, AStoneThatLandsAfterTheTimeLimitLuresNobody) {
  const auto with_delay = [](const std::string& seconds) {
    return watched_safe(R"("player": {"start": [1, 1]},
        "distractions": [{"id": "stone", "throw": 10, "noise": {"range": 4}, "delay": )" +
                        seconds + "}]");
  };
  EXPECT_EQ(verdict_on(with_delay("60")), Verdict::kImpossible);
  EXPECT_EQ(verdict_on(with_delay("1")), Verdict::kSolved);
}

TEST(PlayerVerdicts, AGuardWhoPacesIsTakenDownOnAnEarlyPass) {
  const Route route = found_route(room(R"("time_limit": 120, "goal": {"at": [29, 7]},
      "floor": [{"rect": [0, 0, 6, 8]}, {"rect": [6, 3.5, 26, 4.5]}, {"rect": [26, 0, 30, 8]}],
      "player": {"start": [1, 1], "takedown": {}},
      "guards": [{"id": "pacer", "range": 6, "fov": 90,
                  "patrol": {"points": [[10, 4], [22, 4]], "mode": "back-and-forth", "wait": 2}}])"));
  ASSERT_EQ(takedowns_in(route), 1);
  EXPECT_LT(route.back().tick, 200);
}

}  // namespace
}  // namespace skulk::test
