#include <set>

#include "skulk/rrt/sample.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// How many of so many seeds find a route within the default budget.
int seeds_that_solve(const World& world, int seeds) {
  int count = 0;
  for (int seed = 0; seed < seeds; ++seed) {
    const Route route = run_rrt(world, {.seed = static_cast<std::uint64_t>(seed)}).route;
    count += !route.empty() && !verify(world, route, CloseCalls::kAgainstRoute) ? 1 : 0;
  }
  return count;
}

TEST(RrtFacts, SolvesALevelOfEachKind) {
  for (
      const char* members :
      {// The short way is locked for good.
       R"("floor": [{"rect": [0, 0, 30, 8]}], "walls": [{"rect": [14, 2, 15, 6]}], "keys": [{"id": "k", "at": [25, 7]}],
              "doors": [{"id": "d", "from": [14.5, 0], "to": [14.5, 2], "if": "k"}], "goal": {"at": [29, 1], "unless": "k"})",
       R"("switches": [{"id": "s", "rect": [2, 0, 4, 1], "hold": 2, "delay": 1, "lasts": 2.5}],
              "walls": [{"rect": [10, 0, 11, 2], "unless": "s"}])",
       R"("switches": [{"id": "s", "at": [2, 1], "toggle": true, "delay": 3}],
              "walls": [{"rect": [8, 0, 8.4, 2], "unless": "s"}, {"rect": [12, 0, 12.4, 2], "if": "s"}])",
       R"("timers": [{"id": "t", "period": 5, "on": [0, 4.5]}],
              "walls": [{"rect": [8, 0, 8.1, 2], "if": "t"}, {"rect": [20, 0, 20.1, 2], "if": "t"}])",
       R"("timers": [{"id": "t", "on": [15, 18]}], "objectives": [{"id": "o", "at": [9, 1], "hold": 2, "if": "t"}])",
       R"("switches": [{"id": "s", "at": [3, 1]}],
              "cameras": [{"id": "c", "at": [30, 1], "facing": 180, "sweep": 0, "range": 20, "unless": "s"}])",
       R"("objectives": [{"id": "o", "polygon": [[20, 0], [23, 0], [20, 2]]}], "goal": {"rect": [0, 0, 0.6, 2]},
              "walls": [{"rect": [10, 0, 11, 2], "if": "o"}], "links": [{"id": "l", "from": [27, 1], "to": [4, 1], "one_way": true}])",
       R"("objectives": [{"id": "o", "at": [5, 1], "hold": 1}], "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [14, 0, 16, 9]}],
              "routines": {"away": [{"move": [15, 8]}, {"face": 90, "next": "stop"}]},
              "guards": [{"id": "g", "at": [15, 1], "touch": 1.2, "on": {"o": "away"}}])",
       R"("storeys": ["down", "up"], "floor": [{"rect": [0, 0, 30, 2]}, {"rect": [0, 0, 30, 2], "storey": "up"}],
              "guards": [{"id": "g", "at": [15, 1], "touch": 1.2}], "keys": [{"id": "k", "at": [12, 1], "storey": "up"}],
              "links": [{"id": "a", "from": [3, 1], "to": {"at": [3, 1], "storey": "up"}},
                        {"id": "b", "from": [27, 1], "to": {"at": [27, 1], "storey": "up"}, "if": "k"}])"})
    EXPECT_EQ(seeds_that_solve(World(corridor(members)), 4), 4) << members;
}

TEST(RrtFacts, SolvesTheBankAndTheManor) {
  for (const char* name : {"bank.json", "manor.json"})
    EXPECT_GE(seeds_that_solve(World(read_level(kRoot / "examples" / name)), 4), 3) << name;
}

TEST(RrtFacts, SolvesTheSharedCasesThatCanBeSolved) {
  SKIP_WITHOUT_SHARED();
  for (const auto& entry : std::filesystem::directory_iterator(kShared / "cases/world")) {
    if (entry.path().filename() == "cases.json") continue;
    const World world(read_level(entry.path()));
    if (solve_for(world).verdict != Verdict::kSolved) continue;
    EXPECT_EQ(seeds_that_solve(world, 5), 5) << entry.path();
  }
}

TEST(RrtFacts, GivesUpAtOnceWhenAKeyIsBehindItsDoor) {
  const RrtResult result = run_rrt(World(corridor(
      R"("keys": [{"id": "k", "at": [20, 1]}], "doors": [{"id": "d", "from": [10, 0], "to": [10, 2], "if": "k"}])")));
  EXPECT_TRUE(result.route.empty());
  EXPECT_EQ(result.effort.nodes, 0);
}

TEST(RrtFacts, SamplesDifferAndDoNotDependOnThreads) {
  const World world(room(R"("links": [{"id": "l", "from": [3, 5], "to": [17, 5], "seconds": 4}],
      "keys": [{"id": "k", "at": [2, 8]}], "goal": {"at": [19, 5], "if": "k"})"));
  const std::vector<Route> routes = sample_routes(world, {.count = 30, .threads = 1});
  EXPECT_EQ(sample_routes(world, {.count = 30, .threads = 2}), routes);
  std::set<bool> takes_link;
  for (const Route& route : routes)
    takes_link.insert(std::ranges::any_of(route, [](const Keyframe& keyframe) { return !keyframe.take.empty(); }));
  EXPECT_EQ(takes_link.size(), 2);
}

TEST(RrtFacts, TheThesisPlannersRefuseWhatTheyDoNotKnow) {
  const World world(corridor(R"("links": [{"id": "l", "from": [3, 1], "to": [27, 1]}])"));
  const Problem problem = problem_from([&] { run_rrt(world, {planner_named("rrt-full").value()}); });
  EXPECT_THAT(problem.cause, ::testing::HasSubstr("do not know links"));
}

}  // namespace
}  // namespace skulk::test
