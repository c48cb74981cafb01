#include "skulk/analysis/check.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "skulk/base/files.hpp"
#include "skulk/report/checks.hpp"
#include "skulk/world/verify.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using Json = nlohmann::json;
using Status = Outcome::Status;

/// The run takes 5.9 s, past a cone that reaches to 4 m from the far wall and guards a niche behind it.
Outcome last_outcome(const char* expect, const char* more = R"("name": "")") {
  const World world(room(fmt::format(R"("player": {{"start": [1, 1]}}, "goal": {{"at": [19, 1]}},
      "floor": [{{"rect": [0, 0, 20, 10]}}, {{"rect": [9.5, 9, 10.5, 14]}}],
      "guards": [{{"id": "g", "at": [10, 10], "facing": 270, "range": 6, "touch": 1}}], "expect": {{{}}}, {})",
                                     expect, more)));
  return check_intent(world, {.routes = 20}).back();
}

TEST(Intent, EachKindHoldsOrIsBroken) {
  for (const auto& [holds, broken] : std::vector<std::pair<const char*, const char*>>{
           {R"("solvable": true)", R"("solvable": false)"},
           {R"("fastest": [5.9, null])", R"("fastest": [6, null])"},
           {R"("fastest": [null, 5.9])", R"("fastest": [null, 5.8])"},
           {R"("strategies": 1)", R"("strategies": 2)"},
           {R"("slack": {"speed": 0.75})", R"("slack": {"speed": 0.85})"},
           {R"("slack": {"sight": 0.55})", R"("slack": {"sight": 0.7})"},
           {R"("never_reaches": [{"rect": [9, 12, 11, 14]}])",
            R"("never_reaches": [{"polygon": [[9, 12], [11, 12], [0.3, 9.6]]}])"}}) {
    EXPECT_EQ(last_outcome(holds).status, Status::kHolds) << holds;
    const Outcome outcome = last_outcome(broken);
    EXPECT_EQ(outcome.status, Status::kBroken) << broken;
    EXPECT_FALSE(outcome.route.empty()) << broken;
  }
}

TEST(Intent, WhatNoProofRulesOutIsUndecidedNotBroken) {
  EXPECT_EQ(last_outcome(R"("slack": {"reaction": 3})").status, Status::kHolds);
  EXPECT_EQ(last_outcome(R"("slack": {"reaction": 3})", R"("time_limit": 7)").status, Status::kUndecided);
  EXPECT_EQ(last_outcome(R"("strategies": 2)", R"("walls": [{"rect": [4, 0.8, 6, 1.6]}])").status, Status::kHolds);
  EXPECT_EQ(last_outcome(R"("strategies": 50)", R"("walls": [{"rect": [4, 0.8, 6, 1.6]}])").status, Status::kUndecided);
}

TEST(CheckCommand, CatchesTheTailingFlawWithTheRouteThatSkipsTheAlarm) {
  const Folder folder;
  Json level = Json::parse(read_file(kRoot / "examples/thesis/tailing.json"));
  level["expect"]["needs"] = {"alarm"};
  const std::string file = folder.write("tailing.json", level.dump());
  const Ran ran = run_skulk({"check", file});
  EXPECT_EQ(ran.exit, 1);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("needs alarm, but a route skips it"), HasSubstr("reach the goal")));
  const Json intent = Json::parse(run_skulk({"check", file, "--json"}).out)["levels"][0]["intents"][1];
  const Route route = parse_route(intent.dump(), "route.json");
  EXPECT_FALSE(verify(World(read_level(file)), route));
  EXPECT_TRUE(firings_of(read_level(file), route).empty());
}

TEST(CheckCommand, RunsFoldersInShardsAndWritesJunit) {
  const Folder folder;
  std::filesystem::create_directories(folder.path("levels/deep/.hidden"));
  folder.write("levels/a.json", room_json());
  folder.write(
      "levels/deep/b <&\">.json",
      room_json(
          R"("distractions": [{"id": "]]><x \u0001\"", "at": [2, 2]}], "expect": {"needs": ["]]><x \u0001\""]})"));
  folder.write("levels/deep/c.JSON", room_json(R"("time_limit": 1, "expect": {"solvable": false})"));
  folder.write("levels/deep/.hidden/broken.json", "{");
  folder.write("levels/route.json", R"({"skulk": 1, "route": []})");
  folder.write("levels/package.json", R"({"name": "tools"})");
  const std::string levels = folder.path("levels");
  const Ran all = run_skulk({"check", levels, levels + "/a.json", "--junit", folder.path("out.xml")});
  EXPECT_EQ(all.exit, 1);
  EXPECT_THAT(all.out, HasSubstr("3 levels: 2 passed, 1 failed"));
  const Ran xml = run_python({"-c",
                              "import sys, xml.etree.ElementTree as E; r = E.parse(sys.argv[1]).getroot();"
                              "print(r.get('tests'), r.get('failures'), r.find('.//failure/..').get('name'))",
                              folder.path("out.xml")});
  EXPECT_EQ(xml.out, "4 1 needs ]]><x \\x01\"\n") << xml.err;
  EXPECT_THAT(run_skulk({"check", levels, "--shard", "1/2"}).out, HasSubstr("2 levels: 2 passed"));
  EXPECT_THAT(run_skulk({"check", levels, "--shard", "2/2"}).out, HasSubstr("1 level: 0 passed, 1 failed"));
  EXPECT_EQ(run_skulk({"check", levels, "--shard", "9/9"}).exit, 0);
  for (const char* shard : {"0/2", "3/2", "1", "1/2x"})
    EXPECT_EQ(run_skulk({"check", levels, "--shard", shard}).exit, 2) << shard;

  folder.write("levels/damaged.json", "{\"skulk\": 1,");
  const Ran damaged = run_skulk({"check", levels});
  EXPECT_EQ(damaged.exit, 2);
  EXPECT_THAT(damaged.out, HasSubstr("2 passed, 1 failed, 0 undecided, 1 unreadable"));
  EXPECT_THAT(damaged.err, HasSubstr("damaged.json:1"));
}

TEST(CheckCommand, NeverPassesWhatIsUndecidedOrEmpty) {
  const Folder folder;
  EXPECT_EQ(run_skulk({"check", folder.path("")}).exit, 2);
  const Ran ran =
      run_skulk({"check", folder.write("a.json", room_json()), "--timeout", "0", "--junit", folder.path("out.xml")});
  EXPECT_EQ(ran.exit, 3);
  EXPECT_THAT(read_file(folder.path("out.xml")), HasSubstr(R"(<failure type="undecided")"));
}

TEST(CheckCommand, FollowsLinkedFoldersOnceAndPassesOverNoneInSilence) {
  namespace fs = std::filesystem;
  const Folder folder;
  fs::create_directories(folder.path("levels/own"));
  fs::create_directories(folder.path("elsewhere/deep"));
  folder.write("levels/own/a.json", room_json());
  folder.write("elsewhere/a.json", room_json(R"("time_limit": 1)"));
  for (const auto& [link, target] : {std::pair{"levels/alias", "own"},
                                     {"levels/shared", "../elsewhere"},
                                     {"levels/up", ".."},
                                     {"levels/own/deep", "../../elsewhere/deep"},
                                     {"elsewhere/back", "../levels"}})
    fs::create_symlink(target, folder.path(link));
  const Ran ran = run_skulk({"check", folder.path("levels")});
  EXPECT_EQ(ran.exit, 1);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("own/a.json"), HasSubstr("shared/a.json"), HasSubstr("2 levels: 1 passed")));
  EXPECT_THAT(ran.err, HasSubstr("levels/up: note: skipped"));
  EXPECT_THAT(run_skulk({"check", folder.path("levels/own/a.json"), folder.path("levels/own/deep/../a.json")}).out,
              HasSubstr("2 levels: 1 passed, 1 failed"));

  fs::remove_all(folder.path("elsewhere"));
  const Ran dangling = run_skulk({"check", folder.path("levels")});
  EXPECT_EQ(dangling.exit, 2);
  EXPECT_THAT(dangling.err, HasSubstr("levels/shared: this may be a folder of levels"));
}

TEST(CheckCommand, JunitCasesAreDistinctTimedAndInAClassThatNamesTheLevel) {
  const Folder folder;
  const std::string twice = room_json(R"("expect": {"never_reaches": [{"id": "x", "rect": [30, 0, 31, 1]},
      {"id": "x", "rect": [32, 0, 33, 1]}, {"id": "x (2) ", "rect": [34, 0, 35, 1]}]})");
  for (const char* name : {"a.b.json", "a_b.json"}) folder.write(name, twice);
  folder.write("damaged.json", "{");
  run_skulk({"check", folder.path(""), "--junit", folder.path("out.xml")});
  const Ran xml = run_python({"-c", R"(
import sys, xml.etree.ElementTree as E
cases = list(E.parse(sys.argv[1]).iter('testcase'))
print(len(cases), len({(c.get('classname'), c.get('name')) for c in cases}), min(float(c.get('time')) for c in cases) >= 0)
print(*sorted({c.get('classname').rsplit('.')[-1].rsplit('/')[-1] for c in cases}), sep=', '))",
                              folder.path("out.xml")});
  EXPECT_EQ(xml.out, "9 9 True\na_b_json, a_b_json (2), damaged_json\n") << xml.err;
}

TEST(CheckCommand, SaysInEveryFormThatItWasContinuous) {
  const Folder folder;
  const std::string level = folder.write("a.json", room_json());
  EXPECT_THAT(run_skulk({"check", level}).out, ::testing::StartsWith("passed"));
  EXPECT_THAT(run_skulk({"check", level, "--continuous"}).out, HasSubstr("--continuous"));
  EXPECT_THAT(run_skulk({"check", level, "--continuous", "--junit", "-"}).out, HasSubstr("--continuous"));
  EXPECT_EQ(Json::parse(run_skulk({"check", level, "--continuous", "--json"}).out)["continuous"], true);
}

TEST(CheckReports, EachHasALevelsWarnings) {
  CheckedLevel checked{.file = "a.tmx", .outcomes = {{"solvable", "is solvable", Status::kHolds}}};
  checked.level.warnings = {"No <guard> was read.\x1b"};
  EXPECT_EQ(describe(checked), "passed     a.tmx\n  warning: No <guard> was read.\\x1b\n");
  EXPECT_EQ(Json::parse(checks_json({checked}))["levels"][0]["warnings"], Json(checked.level.warnings));
  EXPECT_THAT(checks_junit({checked}), HasSubstr("<system-out>warning: No &#60;guard&#62; was read.\\x1b\n"));
}

TEST(CheckCommand, PassesEveryExample) {
  const Ran ran = run_skulk({"check", kRoot / "examples", "--timeout", "500"});
  EXPECT_EQ(ran.exit, 0) << ran.out;
  EXPECT_THAT(ran.out, AllOf(HasSubstr("gallery.tmx"), HasSubstr("vault.ldtk (Vault)"), HasSubstr("starter.json")));
  // The value of an IntGrid has no properties.
  EXPECT_EQ(ran.err, "skulk: " + (kRoot / "examples/ldtk/depot.ldtk").string() +
                         ": note: took steps to be heard from 5 m on loud floor that has no heard\n");
}

TEST(NewCommand, WritesTheStarterAndNeverOverAFile) {
  const Folder folder;
  const std::string file = folder.path("first.json");
  EXPECT_EQ(run_skulk({"new", file}).exit, 0);
  EXPECT_EQ(read_file(file), read_file(kRoot / "examples/starter.json"));
  folder.write("first.json", "my work");
  EXPECT_EQ(run_skulk({"new", file}).exit, 2);
  EXPECT_EQ(read_file(file), "my work");
}

}  // namespace
}  // namespace skulk::test
