#include <nlohmann/json.hpp>

#include "skulk/base/files.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string kMuseum = kRoot / "examples/museum.json";

/// A door exactly as wide as the player is too close a call for either a route or a proof.
constexpr const char* kUndecidable = R"("time_limit": 5000, "floor": [{"rect": [0, 0, 200, 200]}],
    "walls": [{"rect": [10, 0, 11, 7]}, {"rect": [10, 7.5, 11, 200]}], "routines": {"spin": [{"face": 0}, {"face": 90}]},
    "guards": [{"id": "g", "at": [5, 100], "patrol": "spin"}])";

TEST(SolveCommand, PrintsTheVerdictAndTheRouteInWords) {
  const Ran ran = run_skulk({"solve", kMuseum, "--timeout", "300"});
  EXPECT_EQ(ran.exit, 0);
  EXPECT_THAT(ran.out, StartsWith("solved: "));
  EXPECT_THAT(ran.out, ::testing::ContainsRegex("at [0-9.]+ s use fuse box\n"));
  EXPECT_EQ(ran.err, "");
}

TEST(SolveCommand, PrintsJsonThatVerifyAccepts) {
  const Ran ran = run_skulk(
      {"solve", kMuseum, "--json", "--solver", "complete", "--seed", "7", "--threads", "2", "--timeout", "300"});
  const Json answer = Json::parse(ran.out);
  EXPECT_EQ(answer["skulk"], 1);
  EXPECT_EQ(answer["status"], "solved");
  EXPECT_NEAR(answer["arrival"].get<double>(), 0.1 * answer["route"].back()["tick"].get<int>(), 1e-9);
  EXPECT_GT(answer["search_seconds"], 0);
  const Ran verified = run_skulk({"verify", kMuseum, "-", "--json"}, ran.out);
  EXPECT_EQ(verified.exit, 0);
  EXPECT_EQ(Json::parse(verified.out), (Json{{"legal", true}, {"arrival", answer["arrival"]}}));
}

TEST(SolveCommand, ExplainsWhatIsImpossible) {
  const Ran words = run_skulk({"solve", "--without", "fuse box", kMuseum, "--timeout", "300"});
  EXPECT_EQ(words.exit, 1);
  EXPECT_THAT(words.out, StartsWith("impossible: "));
  EXPECT_THAT(words.out, HasSubstr("One guard is enough to stop the player: sentry."));
  const Json answer =
      Json::parse(run_skulk({"solve", kMuseum, "--without", "all", "--json", "--explain", "--timeout", "300"}).out);
  EXPECT_EQ(answer["status"], "impossible");
  EXPECT_EQ(answer["route"], Json::array());
  EXPECT_EQ(answer["arrival"], nullptr);
  EXPECT_EQ(answer["explanation"]["guards"], Json::array({"sentry"}));
  EXPECT_EQ(answer["explanation"]["furthest"]["objective"], "diamond");
}

TEST(SolveCommand, PrintsALowerBoundBesideTheFastest) {
  const Folder folder;
  const std::string level = folder.write("level.json", room_json());
  EXPECT_THAT(run_skulk({"solve", level, "--fastest"}).out,
              HasSubstr("lower bound: no route arrives before 5.9 s, so this is the fastest"));
  EXPECT_EQ(Json::parse(run_skulk({"solve", level, "--fastest", "--json"}).out)["lower_bound"], 5.9);
}

TEST(SolveCommand, IsUndecidedWhenTimeRunsOut) {
  const Folder folder;
  const Ran ran =
      run_skulk({"solve", folder.write("level.json", room_json(kUndecidable)), "--timeout", "0.05", "--json"});
  EXPECT_EQ(ran.exit, 3);
  EXPECT_EQ(Json::parse(ran.out)["status"], "undecided");
}

TEST(SolveCommand, ShowsProgressOnATerminalAndStopsCleanlyOnCtrlC) {
  const Folder folder;
  const std::string level = folder.write("level.json", room_json(kUndecidable));
  const Ran ran = run_skulk_on_terminal({"solve", level, "--timeout", "500"}, "no route yet", "\x03");
  EXPECT_EQ(ran.exit, 3);
  EXPECT_THAT(ran.out, HasSubstr("\r\x1b[Kundecided: "));
  EXPECT_THAT(ran.out, HasSubstr("interrupted"));
}

TEST(VerifyCommand, NamesTheRuleTickAndGuard) {
  const Folder folder;
  const std::string level =
      folder.write("level.json", room_json(R"("guards": [{"id": "a \"b\"", "at": [10.1, 5], "facing": 180}])"));
  const std::string route =
      folder.write("route.json", R"({"route": [{"tick": 0, "at": [1, 5]}, {"tick": 60, "at": [19, 5]}]})");
  const Ran words = run_skulk({"verify", level, route});
  EXPECT_EQ(words.exit, 1);
  EXPECT_EQ(
      words.out,
      "not legal: at tick 14 (1.4 s), \"a \"b\"\" at (10.1, 5) sees the player at (5.2, 5) (rule 4, being seen)\n");
  const Json answer = Json::parse(run_skulk({"verify", level, route, "--json"}).out);
  EXPECT_EQ(answer["legal"], false);
  EXPECT_EQ(answer["rule"], "seen");
  EXPECT_EQ(answer["tick"], 14);
  EXPECT_EQ(answer["guard"], "a \"b\"");
}

TEST(DrawCommand, WritesAPictureAndKeepsTheOldOneIfItCannot) {
  const Folder folder;
  const std::string picture = folder.write("picture.svg", "old");
  EXPECT_EQ(run_skulk({"draw", folder.write("broken.json", "{"), "-o", picture}).exit, 2);
  EXPECT_EQ(read_file(picture), "old");
  EXPECT_EQ(run_skulk({"draw", kMuseum, "-o", picture, "--at", "3"}).exit, 0);
  EXPECT_THAT(read_file(picture), StartsWith("<svg "));
}

TEST(Usage, MistakesExitWithTwoAndSayHowToMendThem) {
  const Folder folder;
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{}, "give a command"},
      {{"slove", kMuseum}, R"(did you mean "solve"?)"},
      {{"solve"}, "LEVEL is required"},
      {{"solve", kMuseum, "--fatsest"}, R"(did you mean "--fastest"?)"},
      {{"solve", kMuseum, "extra"}, "unexpected argument"},
      {{"solve", kMuseum, "--without", "fusebox"}, R"(did you mean "fuse box"?)"},
      {{"solve", kMuseum, "--solver", "magic"}, R"("complete")"},
      {{"solve", kMuseum, "--timeout", "nan"}, "--timeout"},
      {{"solve", kMuseum, "--timeout", "soon"}, "--timeout"},
      {{"solve", kMuseum, "--threads", "-1"}, "--threads"},
      {{"solve", folder.path("missing.json")}, "missing.json: cannot be opened"},
      {{"solve", folder.path("")}, "cannot be read"},
      {{"solve", folder.write("floor.map", "type octile")}, "ends before the line"},
      {{"verify", kMuseum, kMuseum}, "a level, not a route"},
      {{"draw", kMuseum, "-o", folder.path("picture.png")}, ".svg"},
      {{"draw", kMuseum, "-o", folder.path("missing/picture.svg")}, "cannot be written"},
      {{"draw", kMuseum, "-o", folder.path("picture.svg"), "--at", "91"}, "from 0 to 90"},
  };
  for (const auto& [arguments, words] : cases) {
    const Ran ran = run_skulk(arguments);
    EXPECT_EQ(ran.exit, 2) << words;
    EXPECT_EQ(ran.out, "");
    EXPECT_THAT(ran.err, ::testing::AllOf(HasSubstr(words), HasSubstr("fix: ")));
  }
  EXPECT_THAT(run_skulk({"--help"}).out, HasSubstr("verify"));
}

}  // namespace
}  // namespace skulk::test
