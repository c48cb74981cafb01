// Keys, switches, conditions and storeys, in words, JSON and pictures.

#include <fmt/core.h>

#include "report/page.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/report/draw.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/words.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// The card upstairs opens the door below. The fuse blinds the eye, and the shutter is down until it is worked.
nlohmann::json house() {
  return nlohmann::json::parse(R"({"skulk": 1, "time_limit": 40, "storeys": ["ground", "upstairs"],
      "floor": [{"rect": [0, 0, 20, 4]}, {"rect": [0, 0, 20, 4], "storey": "upstairs"}],
      "player": {"start": [1, 1]}, "goal": {"rect": [18, 0, 20, 4]},
      "walls": [{"rect": [12, 0, 13, 4], "storey": "upstairs", "unless": "fuse"}],
      "doors": [{"id": "vault", "from": [10, 0], "to": [10, 4], "shut": true, "if": "red card"}],
      "keys": [{"id": "red card", "at": [7, 1], "storey": "upstairs"}],
      "switches": [{"id": "fuse", "at": [4, 1], "hold": 2, "lasts": 15}],
      "timers": [{"id": "pulse", "period": 4, "on": [0, 3]}],
      "links": [{"id": "stairs", "from": [4, 1], "to": {"at": [4, 1], "storey": "upstairs"}, "guards": true}],
      "cameras": [{"id": "eye", "at": [20, 2], "facing": 180, "sweep": 0, "range": 6, "unless": "fuse"},
                  {"id": "lens", "at": [16, 2], "storey": "upstairs", "facing": 180, "sweep": 0, "range": 6}]})");
}

const Route kThroughTheHouse{{0, {1, 1}},
                             {10, {4, 1}},
                             {30, {4, 1}, {"fuse"}, "stairs"},
                             {40, {4, 1}, {}, "", "upstairs"},
                             {50, {7, 1}, {"red card"}},
                             {60, {4, 1}, {}, "stairs"},
                             {70, {4, 1}, {}, "", "ground"},
                             {120, {19, 1}}};

World world_of(const nlohmann::json& level) { return World(parse_level(level.dump(), "level.json")); }

TEST(WorldInWords, ARouteTellsOfKeysHoldsAndLinks) {
  const World world = world_of(house());
  ASSERT_FALSE(verify(world, kThroughTheHouse));
  EXPECT_EQ(narrate(world.level(), kThroughTheHouse), R"(   at 0 s run to (4, 1) on "ground"
   at 1 s hold the fuse for 2 s; it then lasts 15 s
   at 3 s take the stairs to upstairs, and come out at (4, 1)
   at 4 s run to (7, 1) on "upstairs"
   at 5 s take the red card
   at 5 s run to (4, 1) on "upstairs"
   at 6 s take the stairs to ground, and come out at (4, 1)
   at 7 s run to (19, 1) on "ground"
  at 12 s reach the goal
)");
  EXPECT_THAT(summarise(world.level(), {kThroughTheHouse}),
              AllOf(HasSubstr("1 of 1 take red card"), HasSubstr("1 of 1 use fuse"), HasSubstr("1 of 1 take stairs")));
}

TEST(WorldInWords, AWaitSaysWhatItIsFor) {
  const Route route{{0, {1, 1}}, {30, {1, 1}}, {130, {29, 1}}};
  const auto told = [&](const std::string& members) {
    return narrate(corridor(members + R"(, "timers": [{"id": "pulse", "on": [0, 3]}, {"id": "lift", "on": [12, 20]}])"),
                   route);
  };
  EXPECT_THAT(told(R"("walls": [{"rect": [3, 0, 4, 2], "if": "pulse"}])"),
              HasSubstr("wait 3 s at (1, 1) for the pulse to be off\n"));
  EXPECT_THAT(told(R"("doors": [{"id": "gate", "from": [3, 0], "to": [3, 2], "unless": "pulse"}])"),
              HasSubstr(" for the gate to open\n"));
  EXPECT_THAT(told(R"("goal": {"at": [29, 1], "if": "lift"})"), HasSubstr(" for the lift to be on\n"));
  EXPECT_THAT(told(R"("walls": [{"rect": [25, 0, 26, 2], "if": "pulse"}])"), HasSubstr("wait 3 s at (1, 1)\n"));
}

TEST(WorldInWords, OnlyAThinArmedShapeIsSteppedOver) {
  const auto warnings = [](const std::string& alarm) {
    const World world(
        room(R"("keys": [{"id": "card", "at": [1, 1]}], "guards": [{"id": "g", "at": [10, 9], "range": 0.1}],
        "alarms": [{"id": "wire", "noise": {"range": 20}, )" +
             alarm + "}]"));
    return caveats_of(world, {{0, {1, 5}}, {60, {19, 5}}}).warnings;
  };
  EXPECT_THAT(warnings(R"("rect": [4.1, 0, 4.2, 10])"), ElementsAre(HasSubstr("steps over alarm wire")));
  EXPECT_THAT(warnings(R"("rect": [4.1, 0, 4.2, 10], "if": "card")"), IsEmpty());
  EXPECT_THAT(warnings(R"("rect": [4.1, 0, 5, 10])"), IsEmpty());
  EXPECT_THAT(warnings(R"("polygon": [[4.15, 5.05], [2.15, 3.05], [6.15, 3.05]])"), IsEmpty())
      << "it only cuts a corner";
}

TEST(WorldInJson, PlacesAreWithinTheirStoreys) {
  const Level level = world_of(house()).level();
  Solution solution;
  solution.route = laid_out(level, kThroughTheHouse);
  solution.close_call = {0.1, solution.route[4].at};
  const nlohmann::json json = nlohmann::json::parse(solution_json(level, solution, {}, nullptr));
  EXPECT_EQ(json["route"][5].dump(), R"({"at":[4,1],"storey":"upstairs","take":"stairs","tick":60})");
  EXPECT_EQ(json["tight_at"].dump() + json["tight_storey"].dump(), R"([7,1]"upstairs")");
}

TEST(WorldInPictures, ShowsEachStoreyAsItIsAtATick) {
  const World world = world_of(house());
  const auto cones_at = [&](Tick tick) {
    const std::string svg = draw_svg(world, kThroughTheHouse, tick);
    int count = -1;  // One is in the legend.
    for (std::size_t at = 0; (at = svg.find("#f0a020", at + 1)) != std::string::npos;) ++count;
    return count;
  };
  EXPECT_EQ(cones_at(30), 2);
  EXPECT_EQ(cones_at(31), 1);
  EXPECT_THAT(
      draw_svg(world, kThroughTheHouse, 30),
      AllOf(HasSubstr(">ground<"), HasSubstr(">upstairs<"), HasSubstr(">vault if red card<"),
            HasSubstr(">stairs to upstairs, at 3 s<"), HasSubstr(">player<"), HasSubstr("20 × 4 m · 2 storeys")));
  EXPECT_THAT(draw_svg(world, kThroughTheHouse, 35), Not(HasSubstr(">player<")));
}

TEST(WorldInPictures, TheReplayFollowsTheFacts) {
  const Folder folder;
  nlohmann::json level = house();
  level["guards"] =
      nlohmann::json::parse(R"([{"id": "porter", "at": [4, 2.5], "range": 0.1, "touch": 0, "if": "red card",
      "patrol": [{"at": [2, 3], "storey": "upstairs", "wait": 60}, [1, 3]]}])");
  const World world = world_of(level);
  Page browser(folder.write("report.html", report_html(world, solved_by(world, kThroughTheHouse))));
  browser.click("input[value=names]");
  browser.click("input[value=none]");
  const auto is_floor = [&](Tick tick, int storey, Vec2 at) {
    browser.go_to(tick);
    return browser.is_floor(at + world.level().storeys[storey].offset);
  };
  EXPECT_TRUE(!is_floor(30, 0, {16, 2}) && is_floor(31, 0, {16, 2})) << "the eye goes off";
  EXPECT_TRUE(is_floor(30, 1, {11, 2}) && !is_floor(31, 1, {11, 2})) << "the shutter no longer cuts the cone off";
  EXPECT_TRUE(is_floor(50, 0, {9.5, 3.82}) && !is_floor(51, 0, {9.5, 3.82})) << "the door swings open";
  browser.go_to(35);
  EXPECT_EQ(browser.text("status"), "The player is taking stairs. fuse fired at 3.0 s. True now: fuse.");
  EXPECT_EQ(
      browser.evaluate(
          "[1, 20, 100].map((tick) => posesAt(view.replay, tick)[data.guards.findIndex((one) => one.id === 'porter')])"
          ".map((pose) => (pose ? storeyAt(pose.x) : 'gone')).join()"),
      "0,gone,1");
  browser.choose("storeys", "upstairs");
  browser.point_at("#map");
  EXPECT_THAT(browser.evaluate("element('tip').textContent").get<std::string>(), HasSubstr("(10.0, 2.0) upstairs"));
  browser.go_to(20);
  browser.click("#follow");
  EXPECT_EQ(browser.chosen("storeys"), "ground") << "it follows the player from storey to storey";
  browser.go_to(50);
  EXPECT_EQ(browser.chosen("storeys"), "upstairs");
  EXPECT_THAT(browser.errors(), IsEmpty());
}

/// What `diff` says of a JSON patch to the house, if the same route is the fastest of both.
std::vector<std::string> changes_after(const char* patch) {
  const auto analysed = [](const World& world) {
    Analysis analysis;
    analysis.verdict = Verdict::kSolved;
    analysis.fastest = laid_out(world.level(), kThroughTheHouse);
    analysis.distractions.resize(world.level().distractions.size());
    analysis.guards.resize(world.level().guards.size());
    return analysis;
  };
  const World before = world_of(house());
  const World after = world_of(house().patch(nlohmann::json::parse(patch)));
  std::vector<std::string> words;
  for (const Finding& change : changes_between(before, analysed(before), after, analysed(after)))
    words.push_back(change.words);
  return words;
}

TEST(WorldInADiff, AWiderPlanMovesNothing) {
  EXPECT_THAT(changes_after(R"([{"op": "replace", "path": "/floor/0/rect/2", "value": 57.3}])"), IsEmpty());
}

TEST(WorldInADiff, EveryEditIsTold) {
  const std::vector<std::array<const char*, 3>> edits{
      {"/keys/0/storey", R"("ground")", R"(The key red card moved from "upstairs" to "ground".)"},
      {"/keys/0/radius", "0.6", "area was 0.5 m round (7, 1), and is now 0.6 m round (7, 1)."},
      {"/switches/0/lasts", "16", "The switch fuse: lasts was 15 s, and is now 16 s."},
      {"/switches/0/uses", "2", "uses was endless, and is now 2."},
      {"/timers/0/on", "[1, 3]", "The timer pulse: on was [0, 3], and is now [1, 3]."},
      {"/links/0/one_way", "true", "The link stairs: one_way was false, and is now true."},
      {"/links/0/to/at", "[5, 1]", R"(to was (4, 1) on "upstairs", and is now (5, 1) on "upstairs".)"},
      {"/doors/0/shut", "false", "The door vault: shut was true, and is now false."},
      {"/doors/0/unless", R"("pulse")", "condition was if red card, and is now if red card, unless pulse."},
      {"/cameras/1/if", R"("pulse")", "The camera lens: condition was none, and is now if pulse."},
      {"/walls/0/blocks", R"("sight")", R"((13, 4) on "upstairs": blocks was both, and is now sight.)"},
      {"/goal/rect", "[17, 0, 20, 4]", "and is now the rect from (17, 0) to (20, 4)."},
      {"/shadows", R"([{"rect": [0, 0, 2, 2], "if": "fuse"}])", R"((2, 2) on "ground" is new.)"},
      {"/timers", "[]", "The timer pulse is gone."},
      {"/storeys/-", R"("roof")", "The storey roof is new."}};
  for (const auto& [path, value, words] : edits) {
    const std::string patch = fmt::format(R"([{{"op": "add", "path": "{}", "value": {}}}])", path, value);
    EXPECT_THAT(changes_after(patch.c_str()), ::testing::Contains(HasSubstr(words))) << path;
  }
}

}  // namespace
}  // namespace skulk::test
