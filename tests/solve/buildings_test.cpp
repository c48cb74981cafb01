// Levels as designers make them: sentries in doors, and bottles to draw them off.

#include <fmt/core.h>

#include "portfolio.hpp"
#include "skulk/solve/inquiry.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using planning::kMillisecond;

struct Suite {
  int doors = 1;
  double half_door = 0.7;
  Vec2 bottle{3, 1};  ///< In each room.
  int last_uses = 1;
};

/// Rooms 12 by 10 m in a row. Each door has a sentry, and the room before it a bottle.
Level suite_of_rooms(const Suite& suite) {
  std::string floors = R"({"rect": [0.2, 0, 11.8, 10]})";
  std::string guards;
  std::string bottles;
  for (int door = 1; door <= suite.doors; ++door) {
    const double x = 12.0 * door;
    const char* comma = door == 1 ? "" : ",";
    floors += fmt::format(R"(, {{"rect": [{}, 0, {}, 10]}}, {{"rect": [{}, {}, {}, {}]}})", x + 0.2, x + 11.8, x - 0.5,
                          5 - suite.half_door, x + 0.5, 5 + suite.half_door);
    guards += fmt::format(R"({}{{"id": "sentry {}", "at": [{}, 5], "facing": 180, "fov": 90, "range": 6, "touch": 1}})",
                          comma, door, x);
    bottles += fmt::format(R"({}{{"id": "bottle {}", "at": [{}, {}], "noise": {{"at": [{}, 9], "range": 8}}}})", comma,
                           door, x - 12 + suite.bottle.x, suite.bottle.y, x - 6);
  }
  Level level = room(
      fmt::format(R"("time_limit": {}, "floor": [{}], "guards": [{}], "distractions": [{}], "goal": {{"at": [{}, 5]}})",
                  30 * suite.doors, floors, guards, bottles, 12 * suite.doors + 6));
  level.distractions.back().uses = suite.last_uses;
  return level;
}

solver::Answer answer_for(const Level& level) { return solver::inquire(World(level), {.budget = 300 * kMillisecond}); }

/// What the roadmaps find without the scout, by default in the time that the coarsest needs.
solver::Answer search_roadmaps(const World& world, planning::Work budget = 2 * kMillisecond) {
  solver::RouteBoard board(world);
  solver::Scheduler scheduler = solver::roadmap_scheduler(board, false);
  while (board.best().empty() && !scheduler.finished() && board.meter() < budget) scheduler.take_turn();
  return {{board.best().empty() ? Verdict::kUndecided : Verdict::kSolved, board.best(), {}}, board.meter()};
}

TEST(Buildings, FourTimesTheDoorsCostLessThanSixteenTimesTheWork) {
  const auto work_for = [](int doors) {
    const World world(suite_of_rooms({.doors = doors}));
    const solver::Answer answer = search_roadmaps(world, 500 * kMillisecond);
    EXPECT_EQ(std::ssize(firings_of(world.level(), answer.solution.route)), doors);
    return answer.spent;
  };
  EXPECT_LT(work_for(12), 16 * work_for(3));
}

TEST(Buildings, TheOneDoorThatCannotBePassedIsFoundAmongMany) {
  Level level = suite_of_rooms({.doors = 8});
  // The last sentry hears this, and hardly moves.
  level.distractions.back().noise.value().earshot.centre = {95.9, 5};
  EXPECT_EQ(answer_for(level).solution.verdict, Verdict::kImpossible);
}

TEST(Buildings, ASentryIsPassedByHuggingTheJamb) {
  const World world(suite_of_rooms({.half_door = 1.25, .last_uses = 0}));
  EXPECT_EQ(search_roadmaps(world).solution.verdict, Verdict::kSolved);
  EXPECT_EQ(solve_for(with_margin(world, 0.1)).verdict, Verdict::kImpossible);
}

TEST(Buildings, ABottleIsReachedByTheSliverOfItThatIsUnseen) {
  // Its disc pokes 1 cm out of the side of the cone.
  const Vec2 bottle = Vec2{12, 5} + direction(Degrees{225}) * 3 + direction(Degrees{135}) * 0.49;
  EXPECT_EQ(search_roadmaps(World(suite_of_rooms({.bottle = bottle}))).solution.verdict, Verdict::kSolved);
}

TEST(Buildings, AConeIsCrossedUnderItsCamera) {
  // It sweeps too little to let anybody past, and reaches the far corner.
  const World world(room(R"("floor": [{"rect": [0, 0, 8, 8]}], "player": {"start": [0.5, 7]}, "goal": {"at": [7, 0.5]},
      "cameras": [{"id": "c", "at": [0.2, 0.2], "facing": 45, "fov": 50, "sweep": 4, "range": 12}])"));
  EXPECT_EQ(search_roadmaps(world).solution.verdict, Verdict::kSolved);
}

TEST(CloseCalls, GetAMarginAndAPlace) {
  // The edge of the cone runs just where the player's centre does when it hugs the wall.
  const World world(room(R"("time_limit": 4, "floor": [{"rect": [0, 0, 8, 2]}], "player": {"start": [1, 1]},
      "goal": {"at": [7, 1]}, "guards": [{"id": "g", "at": [4, 0.25], "facing": 90, "fov": 180, "range": 2, "touch": 0}])"));
  const Solution solution = solver::inquire(world, {.budget = 2000 * kMillisecond}).solution;
  EXPECT_EQ(solution.verdict, Verdict::kUndecided);
  const CloseCall call = solution.close_call.value_or(CloseCall{});
  EXPECT_GT(call.margin, 0);
  EXPECT_LE(call.margin, 0.1);
  EXPECT_NEAR(call.at.x, 2.3, 0.7);
  EXPECT_EQ(solve_for(with_margin(world, call.margin)).verdict, Verdict::kImpossible);
}

TEST(Designs, AFirstRouteThatIdlesIsImproved) {
  SKIP_WITHOUT_SHARED();
  const Solution solution = solve_for(World(read_level(kShared / "levels/designs/six-rooms.json")));
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_LE(solution.route.back().tick, 250);
}

TEST(Designs, AreSolved) {
  SKIP_WITHOUT_SHARED();
  for (const char* name : {"outpost.json", "dead-end-no-bell.json", "heist.json"})
    EXPECT_EQ(answer_for(read_level(kShared / "levels/designs" / name)).solution.verdict, Verdict::kSolved) << name;
}

}  // namespace
}  // namespace skulk::test
