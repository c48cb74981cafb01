#include "skulk/analysis/explain.hpp"

#include "skulk/report/words.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// `north` and `south` together close the room. The other two are in the way, but can be passed.
constexpr const char* kCordon = R"("guards": [
    {"id": "idler", "at": [5, 8]}, {"id": "north", "at": [12, 7.5], "range": 0, "touch": 3},
    {"id": "loafer", "at": [17, 2]}, {"id": "south", "at": [12, 2.5], "range": 0, "touch": 3}])";

TEST(Explain, NamesGuardsThatAreEnoughWithNoneToSpare) {
  const World world(room(kCordon));
  const Explanation explanation = explain(world);
  EXPECT_EQ(explanation.cause, Cause::kGuards);
  EXPECT_THAT(explanation.guards, ElementsAre(GuardId{1}, GuardId{3}));
  EXPECT_TRUE(explanation.none_to_spare);
  EXPECT_LT(distance(explanation.furthest.value().at, {10.3, 5}), 1);
  EXPECT_THAT(describe(world.level(), explanation),
              HasSubstr("These 2 guards are enough to stop the player: north and south."));
}

TEST(Explain, FindsTheFewToBlameInACrowd) {
  Level level = room(kCordon);
  for (int i = 0; i < 40; ++i)
    level.guards.push_back({.id = std::to_string(i), .at = {0.2 + 0.1 * i, 9.9}, .facing = {90}});
  const Explanation explanation = explain(World(level));
  EXPECT_THAT(explanation.guards, ElementsAre(GuardId{1}, GuardId{3}));
  EXPECT_TRUE(explanation.none_to_spare);
}

TEST(Explain, OutOfTimeItClaimsNoMoreThanItKnows) {
  const World world(room(kCordon));
  const Explanation explanation = explain(world, [] { return false; });
  EXPECT_EQ(explanation.guards.size(), 4);
  EXPECT_FALSE(explanation.none_to_spare);
  EXPECT_THAT(describe(world.level(), explanation), HasSubstr("Fewer may do"));
}

TEST(Explain, BlamesTheWallsAndNamesWhatIsCutOff) {
  const World world(
      room(R"("walls": [{"rect": [8, 7, 12, 7.5]}, {"rect": [8, 7, 8.5, 10]}, {"rect": [11.5, 7, 12, 10]}],
      "objectives": [{"id": "desk", "at": [3, 3]}, {"id": "safe", "at": [10, 8.2]}], "guards": [{"id": "g", "at": [15, 1]}])"));
  const Explanation explanation = explain(world);
  EXPECT_EQ(explanation.cause, Cause::kWalls);
  EXPECT_EQ(explanation.furthest.value().making_for, ObjectiveId{1});
  EXPECT_LT(distance(explanation.furthest.value().at, {10, 6.75}), 1);
  EXPECT_THAT(describe(world.level(), explanation), HasSubstr("from objective safe"));
}

TEST(Explain, BlamesTheClockAndSaysHowLongItTakes) {
  const World world(room(R"("time_limit": 4, "guards": [{"id": "g", "at": [15, 1]}])"));
  const Explanation explanation = explain(world);
  EXPECT_EQ(explanation.cause, Cause::kClock);
  EXPECT_NEAR(explanation.furthest.value().at.x, 13, 0.3);
  EXPECT_THAT(describe(world.level(), explanation),
              HasSubstr("the time limit is 4 s, and even with no guards it takes about 5.9 s"));
}

TEST(Explain, AHoldLongerThanAnyLevelIsTheClocksFault) {
  EXPECT_EQ(explain(World(room(R"("objectives": [{"id": "safe", "at": [9, 5], "hold": 1e9}])"))).cause, Cause::kClock);
}

TEST(Explain, APlayerSeenAtTheStartGetsNowhere) {
  const World world(room(R"("guards": [{"id": "far", "at": [15, 1]}, {"id": "near", "at": [3, 5], "facing": 180}])"));
  const Explanation explanation = explain(world);
  EXPECT_THAT(explanation.guards, ElementsAre(GuardId{1}));
  EXPECT_THAT(describe(world.level(), explanation), HasSubstr("The player is seen at the start"));
}

TEST(Narrate, SaysWhatToDoAndWhen) {
  const Level level = room(
      R"("distractions": [{"id": "bell", "at": [4, 5]}], "objectives": [{"id": "safe", "at": [12, 6], "radius": 0.01, "hold": 1.5}])");
  EXPECT_EQ(narrate(level, {{0, {1, 5}}, {42, {4, 5}, {"bell"}}, {69, {12, 6}}, {84, {12, 6}}, {108, {19, 5}}}),
            "     at 0 s walk to (4, 5) at 0.71 m/s\n"
            "   at 4.2 s use bell\n"
            "   at 4.2 s run to (12, 6)\n"
            "   at 6.9 s wait 1.5 s at (12, 6)\n"
            "   at 8.4 s finish safe, held for 1.5 s\n"
            "   at 8.4 s run to (19, 5)\n"
            "  at 10.8 s reach the goal\n");
}

}  // namespace
}  // namespace skulk::test
