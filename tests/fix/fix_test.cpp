#include "skulk/analysis/fix.hpp"

#include <fmt/core.h>

#include <set>

#include "skulk/base/files.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::Field;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Kind = Change::Kind;

/// The cone reaches the far wall, and the guard's touch closes the near one.
constexpr const char* kWatcher = R"({"id": "watcher", "at": [10, 9.5], "facing": 270, "fov": 60, "range": 10})";

std::string watched(std::string_view more = R"("time_limit": 30)") {
  return room_json(fmt::format(R"("guards": [{}], {})", kWatcher, more));
}

/// Checks each fix afresh, from its text alone.
std::vector<Fix> fixes_of(const std::string& text, const FixOptions& options = {}) {
  std::vector<Fix> fixes = find_fixes(text, "level.json", options).fixes;
  const Level before = parse_level(text, "level.json");
  for (const Fix& fix : fixes) {
    const Level after = parse_level(fix.text, "level.json");
    EXPECT_THAT(check_intent(World(after), {.routes = 20}), Each(Field(&Outcome::status, Outcome::Status::kHolds)))
        << fix.words;
    EXPECT_GE(after.guards.size(), before.guards.size());
    if (!after.expect.solvable) continue;
    EXPECT_FALSE(verify(World(after, Looking::kAtTicks, fix.leeway.margin), fix.route)) << fix.words;
    EXPECT_LE(after.time_of(fix.route.back().tick), after.time_limit * (1 - fix.leeway.spare_time) + Seconds{1e-9});
  }
  return fixes;
}

std::vector<Kind> kinds_of(const std::vector<Fix>& fixes) {
  std::vector<Kind> kinds;
  for (const Fix& fix : fixes) {
    for (const Change& change : fix.changes) kinds.push_back(change.kind);
  }
  return kinds;
}

std::vector<std::string> words_of(const std::vector<Fix>& fixes) {
  std::vector<std::string> words;
  words.reserve(fixes.size());
  for (const Fix& fix : fixes) words.push_back(fix.words);
  return words;
}

TEST(Opening, ListsDifferentEditsWithRoundValuesAndRoomForAPerson) {
  const std::vector<Fix> fixes = fixes_of(watched());
  ASSERT_EQ(fixes.size(), 4U);
  const std::vector<Kind> kinds = kinds_of(fixes);
  EXPECT_EQ(std::set(kinds.begin(), kinds.end()).size(), 4U);
  // With 9.5 m the cone would still touch the wall, and a step is 1 m.
  EXPECT_THAT(words_of(fixes), Contains("Give watcher a range of 9 m (now 10 m)."));
  for (const Fix& fix : fixes) {
    EXPECT_EQ(fix.leeway.margin, 0.2);
    EXPECT_GE(fix.leeway.late, Seconds{0.299});
  }
}

TEST(Opening, AnEditThatLeavesNoRoomIsPassedOver) {
  // With a range of 9 m a route is 0.15 m from the cone.
  const std::string text =
      room_json(R"("guards": [{"id": "g", "at": [10, 9.4], "facing": 270, "range": 10, "touch": 1}])");
  EXPECT_THAT(words_of(fixes_of(text)), Contains("Give g a range of 8 m (now 10 m)."));
}

TEST(Opening, EachOfTwoGuardsInTheWayIsChanged) {
  const std::string text = room_json(R"("guards": [{"id": "a", "at": [7, 9.5], "facing": 270, "touch": 1, "range": 10},
      {"id": "idler", "at": [1, 9], "facing": 90}, {"id": "b", "at": [14, 0.5], "facing": 90, "touch": 1, "range": 10}])");
  const std::vector<Fix> fixes = fixes_of(text, {.count = 1});
  ASSERT_EQ(fixes.size(), 1U);
  EXPECT_THAT(fixes[0].changes, ElementsAre(Field(&Change::id, "a"), Field(&Change::id, "b")));
}

TEST(Opening, GuardsWhoStopThePlayerOnlyTogetherNeedOneChange) {
  const std::string text = room_json(R"("guards": [{"id": "a", "at": [10, 9.5], "facing": 270, "range": 5, "touch": 1},
      {"id": "b", "at": [10, 0.5], "facing": 90, "range": 5, "touch": 1}])");
  const std::vector<Fix> fixes = fixes_of(text, {.count = 2});
  ASSERT_EQ(fixes.size(), 2U);
  EXPECT_EQ(kinds_of(fixes).size(), 2U);
}

TEST(Opening, AFaintNoiseIsMadeToCarry) {
  const std::string text = room_json(R"("time_limit": 60, "player": {"start": [1, 1]}, "goal": {"at": [19, 5]},
      "walls": [{"rect": [10, 0, 11, 4.5]}, {"rect": [10, 5.5, 11, 10]}],
      "distractions": [{"id": "bell", "at": [2, 1], "noise": {"at": [6, 9], "range": 5}}],
      "guards": [{"id": "g", "at": [10.5, 5], "facing": 180, "range": 3, "touch": 1}], "expect": {"needs": ["bell"]})");
  const std::vector<Fix> fixes = fixes_of(text, {.count = 1, .keep = {"g"}});
  EXPECT_THAT(words_of(fixes), ElementsAre("Have the noise of bell carry 6.5 m (now 5 m)."));
}

TEST(Opening, ASwitchLastsLongEnoughForALatePlayer) {
  const std::string text = room_json(R"("switches": [{"id": "button", "at": [1, 5], "lasts": 2}],
      "walls": [{"rect": [10, 0, 11, 10], "unless": "button"}])");
  // The far side of the gate is 9.75 m from the button's edge, which takes 3.25 s.
  EXPECT_THAT(words_of(fixes_of(text, {.count = 1})), ElementsAre("Have button last 4 s (now 2 s)."));
}

TEST(Opening, AClockThatIsFarTooShortIsRaised) {
  const std::string text = room_json(R"("time_limit": 2, "player": {"start": [1, 5], "speed": 0.2})");
  const std::vector<Fix> fixes = fixes_of(text);
  ASSERT_THAT(kinds_of(fixes), ElementsAre(Kind::kClock));
  EXPECT_LE(fixes[0].level.time_limit, Seconds{110});
  EXPECT_THAT(fixes_of(text, {.keep = {"clock"}}), IsEmpty());
}

TEST(Opening, CoverGoesOnTheRightStorey) {
  const std::string text = R"({"skulk": 1, "storeys": ["down", "up"], "time_limit": 30,
      "floor": [{"rect": [0, 0, 8, 4]}, {"rect": [0, 0, 8, 4], "storey": "up"}],
      "links": [{"id": "stairs", "from": [1, 3], "to": {"at": [1, 3], "storey": "up"}}],
      "player": {"start": [7, 1]}, "goal": {"at": [7, 1], "storey": "up"},
      "cameras": [{"id": "eye", "at": [4, 4], "facing": 270, "sweep": 0, "fov": 90, "storey": "up"}]})";
  const std::vector<Fix> fixes = fixes_of(text, {.keep = {"EYE"}});
  ASSERT_THAT(kinds_of(fixes), ElementsAre(Kind::kNewCover));
  EXPECT_THAT(fixes[0].changes[0].to, HasSubstr(R"("storey": "up")"));
}

TEST(Opening, ARoutineThatAKeptGuardSharesIsLeftAlone) {
  const std::string text = room_json(R"("time_limit": 20, "routines": {"stare": [{"face": 270}, {"wait": 5}]},
      "guards": [{"id": "a", "at": [10, 9.5], "facing": 270, "fov": 60, "range": 10, "patrol": "stare"},
                 {"id": "b", "at": [2, 1], "facing": 270, "range": 1, "patrol": "Stare"}])");
  EXPECT_THAT(kinds_of(fixes_of(text)), Contains(Kind::kFacing));
  EXPECT_THAT(kinds_of(fixes_of(text, {.keep = {"b"}})), Not(Contains(Kind::kFacing)));
}

TEST(Opening, AnyClockThatWouldDoIsNotBeyondEdits) {
  const std::string text = room_json(R"("objectives": [{"id": "vigil", "at": [9, 5], "hold": 2000}])");
  EXPECT_THAT(kinds_of(fixes_of(text)), ElementsAre(Kind::kClock));
}

TEST(Opening, NoGuardIsTurnedToTheWallAndNoCoverLeavesTheFloor) {
  const std::string text = room_json(R"("floor": [{"rect": [0, 4, 20, 6]}],
      "cameras": [{"id": "eye", "at": [10, 6], "facing": 270, "sweep": 0, "fov": 90, "range": 4}])");
  const std::vector<Fix> fixes = fixes_of(text, {.count = 9});
  ASSERT_THAT(kinds_of(fixes), Contains(Kind::kNewCover));
  for (const Fix& fix : fixes) {
    EXPECT_LT(direction(fix.level.guards[0].facing).y, 0.6) << fix.words;
    for (const Polygon& cover : fix.level.cover)
      EXPECT_TRUE((Box{{0, 4}, {20, 6}}.contains(bounds_of(cover)))) << fix.words;
  }
}

TEST(Opening, TheMarginFollowsThePlayersSize) {
  const std::string text = room_json(R"("floor": [{"rect": [0, 0, 2, 0.3]}], "goal": {"at": [1.9, 0.1], "radius": 0.05},
      "player": {"start": [0.1, 0.1], "radius": 0.025, "speed": 0.3},
      "guards": [{"id": "g", "at": [1, 0.29], "facing": 270, "range": 0.3, "touch": 0.1}])");
  EXPECT_THAT(fixes_of(text, {.count = 1}), ElementsAre(Field(&Fix::leeway, Field(&Leeway::margin, 0.02))));
}

TEST(Opening, WallsAreBeyondEdits) {
  const FixSearch search = find_fixes(watched(R"("walls": [{"rect": [4, 0, 5, 10]}])"), "level.json");
  EXPECT_TRUE(search.is_beyond_edits);
  EXPECT_THAT(search.fixes, IsEmpty());
}

TEST(Closing, TheWayThatSkipsADistractionIsShut) {
  const std::string text = room_json(R"("time_limit": 40, "player": {"start": [1, 5]},
      "distractions": [{"id": "bell", "at": [2, 5]}], "routines": {"away": [{"face": 90, "next": "stop"}]},
      "guards": [{"id": "g", "at": [10, 9.5], "facing": 270, "range": 8, "touch": 1, "on": {"bell": "away"}}],
      "expect": {"needs": ["bell"]})");
  EXPECT_THAT(words_of(fixes_of(text, {.count = 1})), ElementsAre("Give g a range of 10 m (now 8 m)."));
}

TEST(Closing, AnUnguardedDoorGetsASentry) {
  const std::string text = room_json(R"("time_limit": 60, "player": {"start": [1, 1]},
      "walls": [{"rect": [10, 0, 11, 4]}, {"rect": [10, 6, 11, 10]}],
      "distractions": [{"id": "bell", "at": [2, 1], "noise": {"at": [5, 9], "range": 9}}], "expect": {"needs": ["bell"]})");
  EXPECT_THAT(kinds_of(fixes_of(text, {.count = 1})), ElementsAre(Kind::kNewGuard));
  EXPECT_THAT(fixes_of(text, {.keep = {"guards"}, .is_quick = true}), IsEmpty());
}

TEST(Closing, CrouchingIsMadeNeeded) {
  const std::string text = room_json(R"("player": {"start": [1, 5], "crouch": {}}, "expect": {"needs": ["crouch"]},
      "guards": [{"id": "g", "at": [10, 9.5], "facing": 270, "range": 8, "touch": 1}])");
  EXPECT_THAT(words_of(fixes_of(text, {.count = 1})),
              ElementsAre("Give g a range of 10 m (now 8 m) with a crouch range of 8 m."));
}

TEST(Closing, OtherIntentsAreMetToo) {
  for (const char* expect : {R"("solvable": false)", R"("fastest": [6.3, null])", R"("slack": {"sight": 0.5})",
                             R"("never_reaches": [{"rect": [9.5, 2, 10.5, 3]}])"}) {
    const std::string text = room_json(fmt::format(R"("time_limit": 12, "expect": {{{}}}, "player": {{"start": [1, 3]}},
        "goal": {{"at": [19, 3]}}, "guards": [{{"id": "g", "at": [10, 9.5], "facing": 270, "range": 7, "touch": 1}}])",
                                                   expect));
    EXPECT_EQ(fixes_of(text, {.count = 1}).size(), 1U) << expect;
  }
}

TEST(Closing, TailingAGuardNoLongerSkipsTheAlarm) {
  SKIP_WITHOUT_SHARED();
  if (kIsSanitized) GTEST_SKIP();
  std::string text = read_file(kShared / "levels/tailing.json");
  text.insert(text.find('{') + 1, R"("expect": {"needs": ["alarm"]},)");
  const std::vector<Fix> fixes = fixes_of(text, {.count = 1});
  ASSERT_EQ(fixes.size(), 1U);
  Level without = fixes[0].level;
  without.distractions[0].uses = 0;
  EXPECT_TRUE(solve(World(without), {.certify = true}).certified);
}

TEST(Fixes, ALevelThatIsAsItExpectsNeedsNone) {
  const FixSearch search = find_fixes(room_json(), "level.json");
  EXPECT_TRUE(search.needs_no_edit());
  EXPECT_THAT(search.fixes, IsEmpty());
}

TEST(Fixes, TheListIsTheSameOnAnyThreadsAndAShorterOneBeginsIt) {
  const std::string text = watched();
  const std::vector<std::string> all = words_of(find_fixes(text, "level.json", {.threads = 1}).fixes);
  EXPECT_EQ(words_of(find_fixes(text, "level.json", {.threads = 2}).fixes), all);
  EXPECT_THAT(words_of(find_fixes(text, "level.json", {.count = 2}).fixes), ElementsAre(all.at(0), all.at(1)));
  for (const int asks : {0, 30, 100, 300}) {
    int left = asks;
    const FixSearch cut = find_fixes(text, "level.json", {.threads = 1, .keep_going = [&] { return left-- > 0; }});
    ASSERT_LE(cut.fixes.size(), all.size());
    for (std::size_t i = 0; i < cut.fixes.size(); ++i) EXPECT_EQ(cut.fixes[i].words, all[i]) << asks;
    EXPECT_TRUE(cut.is_cut_short || cut.fixes.size() == all.size());
  }
}

TEST(Fixes, OnlyTheValueChangesInTheText) {
  const std::string text =
      "\xef\xbb\xbf// The hall\r\n{\"skulk\": 1, \"floor\": [{\"rect\": [0, 0, 20, 10]},], # wide\r\n"
      "  \"player\": {\"start\": [1, 5]}, \"goal\": {\"at\": [19.00, 5]},\r\n  \"Guards\": [\r\n"
      "    {\"id\": \"g\", \"at\": [10, 9.5], \"facing\": 270, \"touch\": 1, \"RANGE\": /* far */ 10.0,},\r\n  "
      "],\r\n}\r\n";
  const std::vector<Fix> fixes = fixes_of(text);
  const auto range = std::ranges::find(fixes, Kind::kRange, [](const Fix& fix) { return fix.changes[0].kind; });
  ASSERT_NE(range, fixes.end());
  EXPECT_EQ(range->text, std::string(text).replace(text.find("10.0,"), 4, "9"));
  EXPECT_EQ(range->changes[0].key, "guards[0].range");
  EXPECT_EQ(range->changes[0].from, "10");
}

TEST(Fixes, CommentsInsideAValueStayAndNewLinesAreIndentedAsTheOthers) {
  const std::string text =
      "{\n\t\"skulk\": 1, \"floor\": [{\"rect\": [0, 0, 20, 10]}], \"player\": {\"start\": [1, 5]}, \"goal\": {\"at\": "
      "[19, 5]},\n"
      "\t\"guards\": [{\"id\": \"g\", \"at\": [10 /* x */, // why\n9.5], \"facing\": 270, \"touch\": 1, \"range\": "
      "10}],\n"
      "\t\"cover\": [ // none yet\n\t]\n}\n";
  const std::vector<Fix> fixes = fixes_of(text, {.count = 9});
  EXPECT_THAT(kinds_of(fixes), Contains(Kind::kWaypoint));
  EXPECT_THAT(fixes, Each(Field(&Fix::text, HasSubstr(" /* x */, // why\n"))));
  EXPECT_THAT(fixes, Contains(Field(&Fix::text, HasSubstr("[ // none yet\n\t\t{\"rect\""))));
}

TEST(Causes, AGuardWhoOnlyHoldsThePlayerUpIsNotBlamed) {
  const std::string text =
      room_json(R"("time_limit": 15, "routines": {"watch": [{"wait": 20}, {"face": 90, "next": "stop"}]},
      "guards": [{"id": "g", "at": [10, 9.5], "facing": 270, "range": 10, "patrol": "watch"}])");
  const Level level = parse_level(text, "level.json");
  const Explanation why = explain(World(level));
  EXPECT_EQ(why.cause, Cause::kClock);
  EXPECT_NEAR(why.late_arrival.value_or(0), 235, 15);
  EXPECT_THAT(describe(level, why), HasSubstr("The cause is the clock"));
  EXPECT_THAT(describe(level, why), Not(HasSubstr("as far as")));
  EXPECT_EQ(explain(World(parse_level(watched(), "level.json"))).cause, Cause::kGuards);
}

}  // namespace
}  // namespace skulk::test
