#include "skulk/rrt/sample.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// The routes that so many seeds find within the default budget. Each must be legal.
std::vector<Route> routes_of_seeds(const World& world, std::uint64_t seeds) {
  std::vector<Route> routes;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Route route = run_rrt(world, {.seed = seed}).route;
    if (route.empty()) continue;
    EXPECT_FALSE(verify(world, route, CloseCalls::kAgainstRoute));
    routes.push_back(std::move(route));
  }
  return routes;
}

constexpr const char* kSentryInDoorway = R"("floor": [{"rect": [0, 0, 12, 10]}, {"rect": [11, 0, 30, 2]}],
    "guards": [{"id": "g", "at": [12, 1], "facing": 180, "range": 4, "touch": 1.2}], )";

TEST(RrtMoves, SolvesALevelThatNeedsEach) {
  for (
      const std::string& members : std::vector<std::string>{
          R"("player": {"start": [1, 1], "crouch": {}}, "walls": [{"rect": [9, 0, 14, 2], "blocks": "standing"}])",
          // It cannot crouch, so it must go round.
          R"("floor": [{"rect": [0, 0, 30, 9]}], "walls": [{"rect": [9, 0, 14, 8], "blocks": "standing"}])",
          // It must run to be in time, and walk past the listener.
          R"("player": {"start": [1, 1], "run": {"speed": 9, "heard": 4}}, "time_limit": 7,
              "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 3, 16, 5]}], "guards": [{"id": "g", "at": [15, 4], "facing": 90}])",
          R"("player": {"start": [1, 1], "crouch": {}}, "loud": [{"rect": [10, 0, 20, 2], "heard": 9}],
              "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 3, 16, 5]}], "guards": [{"id": "g", "at": [15, 4], "facing": 90}])",
          R"("grace": 2, "cameras": [{"id": "c", "at": [15, 2], "facing": 270, "sweep": 0, "fov": 180, "range": 2.5}])",
          kSentryInDoorway +
              std::string(R"("distractions": [{"id": "s", "throw": 10, "noise": {"range": 8, "look": 6}}])"),
          kSentryInDoorway + std::string(R"("distractions": [{"id": "w", "noise": {"range": 8, "look": 6}}])"),
          kSentryInDoorway +
              std::string(
                  R"("distractions": [{"id": "s", "at": [3, 3], "throw": 12, "noise": {"range": 12, "look": 9}}])"),
          R"("player": {"start": [1, 1], "takedown": {"reach": 1.5}},
              "guards": [{"id": "g", "at": [10, 1], "touch": 1}, {"id": "h", "at": [20, 1], "touch": 1}])",
          R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [4, 0, 6, 30]}], "doors": [{"id": "d", "from": [10, 0], "to": [10, 2], "if": "k"}],
              "guards": [{"id": "g", "at": [5, 6], "facing": 90, "speed": 0.5, "patrol": [[5, 6], [5, 29]]}],
              "keys": [{"id": "k", "carried_by": "g", "hold": 1}])"})
    EXPECT_GE(routes_of_seeds(World(corridor(members)), 4).size(), 3U) << members;
}

TEST(RrtMoves, LeavesAloneAGuardThatItCanWalkRound) {
  const World world(
      room(R"("player": {"start": [1, 5], "takedown": {}}, "guards": [{"id": "g", "at": [10, 5], "range": 2}],
                            "distractions": [{"id": "s", "throw": 10, "noise": {"range": 8}}])"));
  const std::vector<Route> routes = routes_of_seeds(world, 8);
  EXPECT_EQ(routes.size(), 8U);
  for (const Route& route : routes) EXPECT_EQ(takedowns_in(route) + world.rules().throws_in(route), 0);
}

TEST(RrtMoves, SolvesTheSharedCasesThatCanBeSolvedAndNoOthers) {
  SKIP_WITHOUT_SHARED();
  for (const auto& entry : std::filesystem::directory_iterator(kShared / "cases/player")) {
    if (entry.path().filename() == "cases.json") continue;
    const World world(read_level(entry.path()));
    const bool has_route = solve_for(world).verdict == Verdict::kSolved;
    EXPECT_EQ(routes_of_seeds(world, has_route ? 3 : 1).size(), has_route ? 3U : 0U) << entry.path();
  }
}

TEST(RrtMoves, TheThesissPlannersRefuseThem) {
  const World world(room(R"("player": {"start": [1, 5], "run": {}})"));
  for (const std::string& name : planner_names()) {
    if (name == "rrt") continue;
    EXPECT_THAT(problem_from([&] { return run_rrt(world, {.planner = planner_named(name).value()}); }).cause,
                ::testing::HasSubstr("the player's moves"));
  }
}

}  // namespace
}  // namespace skulk::test
