#include <fmt/format.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "skulk/solve/inquiry.hpp"
#include "skulk/solve/polish.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

/// A hall with twelve keys, of which every third opens one of the doors that follow.
std::string hall_of_keys(std::string_view more) {
  std::vector<std::string> keys;
  std::vector<std::string> doors;
  for (int i = 0; i < 12; ++i) {
    keys.push_back(fmt::format(R"({{"id": "k{}", "at": [{}, {}]}})", i, 2 + i, i % 2 == 0 ? 1 : 9));
    const int x = i % 3 == 0 ? 15 + i / 3 : 0;
    doors.push_back(fmt::format(R"({{"id": "d{0}", "from": [{1}, 0], "to": [{1}, 10], "if": "k{0}"}})", i, x));
  }
  return fmt::format(R"("keys": [{}], "doors": [{}] {})", fmt::join(keys, ","), fmt::join(doors, ","), more);
}

int uses_in(const Route& route) {
  int uses = 0;
  for (const Keyframe& keyframe : route) uses += static_cast<int>(keyframe.use.size());
  return uses;
}

TEST(SolveFacts, DecidesTheSharedCasesWithAndWithoutAMarginOrLooksBetweenTicks) {
  SKIP_WITHOUT_SHARED();
  const std::filesystem::path folder = kShared / "cases/world";
  for (const auto& one : nlohmann::json::parse(std::ifstream(folder / "cases.json"))) {
    const Level level = read_level(folder / one["args"][1].get<std::string>());
    const Verdict known = one["expect"]["exit"] == 0 ? Verdict::kSolved : Verdict::kImpossible;
    EXPECT_EQ(solve_for(World(level)).verdict, known) << one["name"];
    EXPECT_EQ(solve_for(World(level, Looking::kContinuously, 0.05)).verdict, known) << one["name"];
  }
}

TEST(SolveFacts, FetchesOnlyTheKeysThatItNeeds) {
  const solver::Answer answer = solver::inquire(World(room(hall_of_keys(""))), {100 * planning::kMillisecond});
  ASSERT_EQ(answer.solution.verdict, Verdict::kSolved);
  EXPECT_EQ(uses_in(answer.solution.route), 4);
}

TEST(SolveFacts, ProvesWithoutTryingEachSetOfKeys) {
  const World world(room(hall_of_keys(R"(, "guards": [{"id": "g", "at": [19, 5], "touch": 2}])")));
  EXPECT_EQ(solver::inquire(world, {200 * planning::kMillisecond}).solution.verdict, Verdict::kImpossible);
}

TEST(SolveFacts, GoesRoundAnObjectiveThatWouldShutTheWay) {
  const World world(room(R"("objectives": [{"id": "loot", "at": [5, 5], "radius": 2}, {"id": "code", "at": [18, 5]}],
      "walls": [{"rect": [10, 0, 10.4, 10], "if": "loot"}], "goal": {"at": [1, 5]})"));
  EXPECT_EQ(solve_for(world).verdict, Verdict::kSolved);
}

TEST(SolveFacts, ProvesThatAnObjectiveCannotBeAvoided) {
  const auto verdict = [](std::string_view hold) {
    return solve_for(
               World(corridor(fmt::format(
                   R"("objectives": [{{"id": "loot", "rect": [4, -1, 6, 3], "hold": {}}}, {{"id": "code", "at": [18, 1]}}],
        "walls": [{{"rect": [10, 0, 10.4, 2], "if": "loot"}}], "goal": {{"at": [1, 1]}})",
                   hold))))
        .verdict;
  };
  EXPECT_EQ(verdict("0"), Verdict::kImpossible);
  EXPECT_EQ(verdict("2"), Verdict::kSolved);
}

TEST(SolveFacts, UsesAKeyOrAnObjectiveToDrawAGuardOff) {
  for (const std::string_view list : {"keys", "objectives"}) {
    const World world(corridor(fmt::format(R"("floor": [{{"rect": [0, 0, 30, 2]}}, {{"rect": [19, 0, 21, 12]}}],
        "{}": [{{"id": "bait", "at": [5, 1], "hold": 1}}], "routines": {{"away": [{{"move": [20, 11], "next": "stop"}}]}},
        "guards": [{{"id": "g", "at": [20, 1], "touch": 2, "on": {{"bait": "away"}}}}])",
                                           list)));
    EXPECT_EQ(solve_for(world).verdict, Verdict::kSolved) << list;
  }
}

TEST(SolveFacts, KnowsThatAKeyInAPitIsOfNoUse) {
  const World world(corridor(R"("floor": [{"rect": [0, 0, 30, 2]}, {"rect": [0, 5, 4, 7]}],
      "links": [{"id": "drop", "from": [3, 1], "to": [1, 6], "one_way": true}], "keys": [{"id": "k", "at": [3, 6]}],
      "doors": [{"id": "d", "from": [9, 0], "to": [9, 2], "if": "k"}])"));
  EXPECT_EQ(solve_for(world).verdict, Verdict::kImpossible);
}

TEST(SolveFacts, ProvesThatATimedGateLeavesNoWayBackWhateverElseChanges) {
  const World world(corridor(R"("goal": {"at": [1, 1]}, "objectives": [{"id": "plans", "at": [28, 1], "hold": 2}],
      "keys": [{"id": "card", "at": [12, 1]}], "timers": [{"id": "pulse", "period": 4, "on": [0, 3]}],
      "switches": [{"id": "power", "at": [14, 1], "toggle": true}, {"id": "button", "at": [3, 1], "lasts": 4}],
      "doors": [{"id": "gate", "from": [10, 0], "to": [10, 2], "if": "button"},
                {"id": "lift", "from": [18, 0], "to": [18, 2], "if": ["card", "power"], "unless": "pulse"}])"));
  EXPECT_EQ(solver::inquire(world, {300 * planning::kMillisecond}).solution.verdict, Verdict::kImpossible);
}

TEST(SolveFacts, DropsTwoFlipsThatUndoEachOther) {
  const World world(corridor(R"("switches": [{"id": "s", "at": [1, 1], "toggle": true}],
      "doors": [{"id": "d", "from": [9, 0], "to": [9, 2], "if": "s"}])"));
  planning::Work meter = 0;
  planning::Timeline undisturbed(world, meter);
  EXPECT_EQ(uses_in(solver::polish(world, undisturbed, {{0, {1, 1}, {"s", "s", "s"}}, {100, {29, 1}}})), 1);
}

TEST(SolveFacts, GoesOnFromAnOpening) {
  const World world(corridor(R"("floor": [{"rect": [0, 0, 8, 2]}, {"rect": [12, 0, 30, 2]}],
      "links": [{"id": "drop", "from": [4, 1], "to": [13, 1], "one_way": true}], "keys": [{"id": "k", "at": [1, 1]}],
      "doors": [{"id": "d", "from": [20, 0], "to": [20, 2], "if": "k"}])"));
  Route opening{{0, {1, 1}}, {10, {4, 1}, {}, "drop"}, {20, {13, 1}}};
  EXPECT_EQ(solve_for(with_rules(world, world.rules().after(opening))).verdict, Verdict::kImpossible);
  opening.front().use = {"k"};
  const Solution solution = solve_for(with_rules(world, world.rules().after(opening)));
  ASSERT_EQ(solution.verdict, Verdict::kSolved);
  EXPECT_TRUE(std::equal(opening.begin(), opening.end(), solution.route.begin()));
}

TEST(SolveFacts, GivesTheExamplesTheSameRouteOnAnyThreadCount) {
  for (const char* name : {"bank.json", "manor.json"}) {
    const World world(read_level(kRoot / "examples" / name));
    const Solution alone = solve_for(world);
    ASSERT_EQ(alone.verdict, Verdict::kSolved) << name;
    EXPECT_FALSE(verify(world, alone.route)) << name;
    EXPECT_EQ(solve_for(world, 2000, {.threads = 2}).route, alone.route) << name;
  }
}

}  // namespace
}  // namespace skulk::test
