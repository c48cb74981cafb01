#include <nlohmann/json.hpp>

#include "skulk/report/checks.hpp"
#include "skulk/report/json.hpp"
#include "skulk/report/words.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

/// The player's centre can pass 0.75 m from the guard's cone.
std::string gap_json(const std::string& expect = "{}") {
  return room_json(R"("floor": [{"rect": [0, 0, 10, 2]}], "player": {"start": [1, 1]}, "goal": {"at": [9, 1]},
      "time_limit": 10, "guards": [{"id": "g", "at": [5, 2], "facing": 270, "range": 1}], "expect": )" +
                   expect);
}

TEST(MarginOption, ChangesTheVerdictAndSaysSo) {
  const Folder folder;
  const std::string level = folder.write("gap.json", gap_json());
  const Ran solved = run_skulk({"solve", level, "--margin", "0.3", "--json", "--timeout", "300"});
  EXPECT_EQ(solved.exit, 0);
  EXPECT_EQ(Json::parse(solved.out)["margin"], 0.3);
  const Ran legal = run_skulk({"verify", level, "-", "--margin", "0.3", "--json"}, solved.out);
  EXPECT_EQ(legal.exit, 0);
  EXPECT_EQ(Json::parse(legal.out)["margin"], 0.3);
  const Ran broken = run_skulk({"verify", level, "-", "--margin", "1"}, solved.out);
  EXPECT_EQ(broken.exit, 1);
  EXPECT_THAT(broken.out, HasSubstr("sees a point within 1 m of the player"));

  const char* proviso = "keeps 1 m clear of the guards";
  for (const char* command : {"solve", "analyze", "sample", "check"}) {
    const Ran ran = run_skulk({command, level, "--margin", "1", "--timeout", "300"});
    EXPECT_EQ(ran.exit, 1) << command;
    EXPECT_THAT(ran.out, HasSubstr(std::string(command) == "check" ? "at least 1 m clear" : proviso)) << command;
  }
  EXPECT_THAT(run_skulk({"report", level, "--margin", "1", "-o", "-"}).out, HasSubstr(proviso));
  EXPECT_FALSE(Json::parse(run_skulk({"solve", level, "--margin", "0", "--json"}).out).contains("margin"));
}

TEST(MarginOption, RefusesWhatIsNoDistance) {
  const Folder folder;
  const std::string level = folder.write("gap.json", gap_json());
  for (const char* bad : {"-0.1", "nan", "inf", "1e9", "wide"}) {
    for (const Ran& ran : {run_skulk({"solve", level, "--margin", bad}), run_skulk({"check", level, "--margin", bad}),
                           run_skulk({"verify", level, level, "--margin", bad})}) {
      EXPECT_EQ(ran.exit, 2) << bad;
      EXPECT_THAT(ran.err, HasSubstr("--margin")) << bad;
    }
  }
  EXPECT_THAT(run_skulk({"check", folder.write("bad.json", gap_json(R"({"margin": -1})"))}).err,
              HasSubstr("expect.margin"));
}

TEST(MarginIntent, AppliesToEveryIntentUnlessAWiderOneIsAsked) {
  const Folder folder;
  const std::string narrow = folder.write("narrow.json", gap_json(R"({"margin": 0.3})"));
  EXPECT_EQ(run_skulk({"check", narrow}).exit, 0);
  EXPECT_EQ(run_skulk({"check", narrow, "--margin", "1"}).exit, 1);
  EXPECT_EQ(run_skulk({"check", folder.write("shut.json", gap_json(R"({"margin": 1, "solvable": false})"))}).exit, 0);
  const std::string wide = folder.write("wide.json", gap_json(R"({"margin": 1})"));
  const Json checked = Json::parse(run_skulk({"check", wide, "--margin", "0.1", "--json"}).out);
  EXPECT_EQ(checked["status"], "failed");
  EXPECT_EQ(checked["margin"], 0.1);
  EXPECT_EQ(checked["levels"][0]["margin"], 1);
  EXPECT_EQ(checked["levels"][0]["intents"][0]["intent"], "is solvable with a margin of 1 m");
  EXPECT_EQ(run_skulk({"solve", wide}).exit, 0) << "an intent changes no verdict";
}

TEST(CloseCallOutput, GivesTheMarginAndThePlace) {
  const Solution solution{.route = {}, .lower_bound = {}, .close_call = CloseCall{0.1, {4.5, 2}}};
  const Json answer = Json::parse(solution_json(room(), solution, {}, nullptr));
  EXPECT_EQ(answer["status"], "undecided");
  EXPECT_EQ(answer["no_route_with_margin"], 0.1);
  EXPECT_EQ(answer["tight_at"], (Json{4.5, 2}));
  EXPECT_EQ(assurance(room(), solution),
            "It is proved that no route keeps 0.1 m clear of the guards' sight. The tight place is near (4.5, 2).");
  EXPECT_THAT(solution_json(room(), {}, {}, nullptr), Not(HasSubstr("margin")));
}

TEST(CertifyOutput, SaysSoOnlyOfAProofThatWasConfirmed) {
  Solution solution{Verdict::kImpossible, {}, {}};
  EXPECT_THAT(solution_json(room(), solution, {}, nullptr), Not(HasSubstr("certified")));
  EXPECT_EQ(assurance(room(), solution), "");
  solution.certified = true;
  EXPECT_EQ(Json::parse(solution_json(room(), solution, {}, nullptr))["certified"], true);
  EXPECT_THAT(assurance(room(), solution), HasSubstr("has confirmed"));

  const Outcome outcome{
      .key = "solvable", .intent = "is impossible", .status = Outcome::Status::kHolds, .certified = true};
  const CheckedLevel checked{.file = "a.json", .outcomes = {outcome}};
  EXPECT_EQ(Json::parse(checks_json({checked}))["levels"][0]["intents"][0]["certified"], true);
  EXPECT_THAT(describe(checked), HasSubstr("has confirmed that the level is impossible"));
}

TEST(CertifyOption, IsForTheCompleteSolver) {
  const Folder folder;
  const std::string level = folder.write("gap.json", gap_json(R"({"margin": 1, "solvable": false})"));
  const Ran ran = run_skulk({"solve", level, "--margin", "1", "--certify", "--timeout", "300"});
  EXPECT_EQ(ran.exit, 1);
  EXPECT_THAT(ran.out, HasSubstr("prover"));
  EXPECT_EQ(run_skulk({"check", level, "--certify"}).exit, 0);
  EXPECT_EQ(run_skulk({"solve", level, "--certify", "--solver", "rrt"}).exit, 2);
}

}  // namespace
}  // namespace skulk::test
