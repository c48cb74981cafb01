#include <nlohmann/json.hpp>

#include "skulk/base/files.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr const char* kBlockedHall = R"({"skulk": 1, // A hall.
  "map": {"file": "hall.map"}, "player": {"start": [1, 2]}, "goal": {"at": [11, 2]}, "time_limit": 20,
  "guards": [{"id": "g", "at": [6, 3.5], "facing": 270, "range": 4, "touch": 1}]
})";

class FixCommand : public ::testing::Test {
 protected:
  Folder folder;
  std::string map = folder.write(
      "hall.map", "type octile\nheight 4\nwidth 12\nmap\n............\n............\n............\n............\n");
  std::string level = folder.write("hall.json", kBlockedHall);
};

TEST_F(FixCommand, ListsEditsAndWritesTheOneThatIsAskedFor) {
  const Ran listed = run_skulk({"fix", level, "--json"});
  ASSERT_EQ(listed.exit, 0) << listed.err;
  const nlohmann::json answer = nlohmann::json::parse(listed.out);
  EXPECT_EQ(answer["status"], "fixable");
  const nlohmann::json& second = answer["edits"].at(1);
  const Ran applied = run_skulk({"fix", level, "--apply", "2", "-o", folder.path("new.json")});
  EXPECT_THAT(applied.out, AllOf(HasSubstr("2. " + second["words"].get<std::string>()), HasSubstr("with edit 2")));
  EXPECT_THAT(read_file(folder.path("new.json")), HasSubstr("// A hall."));
  EXPECT_EQ(run_skulk({"verify", folder.path("new.json"), "-", "--margin", "0.2"},
                      nlohmann::json{{"route", second["route"]}}.dump())
                .exit,
            0);
  EXPECT_EQ(read_file(level), kBlockedHall);
  EXPECT_THAT(run_skulk({"fix", folder.path("new.json")}).out, HasSubstr("needs no edit"));
  EXPECT_EQ(run_skulk({"fix", folder.path("new.json"), "--apply", "1", "-o", folder.path("newer.json")}).exit, 2);
}

TEST_F(FixCommand, InPlaceTheOldLevelIsKept) {
  ASSERT_EQ(run_skulk({"fix", level, "--apply", "1", "-o", level}).exit, 0);
  EXPECT_EQ(run_skulk({"check", level}).exit, 0);
  EXPECT_EQ(read_file(level + ".bak"), kBlockedHall);
}

TEST_F(FixCommand, InAnotherFolderTheLevelStillFindsItsMap) {
  std::filesystem::create_directory(folder.path("drafts"));
  ASSERT_EQ(run_skulk({"fix", level, "--apply", "1", "-o", folder.path("drafts/new.json")}).exit, 0);
  EXPECT_THAT(read_file(folder.path("drafts/new.json")), HasSubstr(R"("../hall.map")"));
  EXPECT_EQ(run_skulk({"check", folder.path("drafts/new.json")}).exit, 0);
}

TEST_F(FixCommand, WrongOptionsAreRefusedAndNothingIsWritten) {
  const std::string output = folder.path("new.json");
  for (const auto& [arguments, message] : std::vector<std::pair<std::vector<std::string>, const char*>>{
           {{"--keep", "gg"}, "did you mean"},
           {{"--apply", "1"}, "add -o"},
           {{"-o", output}, "add --apply"},
           {{"--apply", "0", "-o", output}, "out of range"},
           {{"--apply", "19", "-o", output}, "there is no edit 19"},
           {{"--apply", "1", "-o", map}, "hall.map"}}) {
    std::vector<std::string> command{"fix", level};
    command.insert(command.end(), arguments.begin(), arguments.end());
    const Ran ran = run_skulk(command);
    EXPECT_EQ(ran.exit, 2) << message;
    EXPECT_THAT(ran.err, HasSubstr(message));
  }
  EXPECT_FALSE(std::filesystem::exists(output));
}

TEST_F(FixCommand, ExitCodesTellWhyThereIsNoEdit) {
  EXPECT_EQ(run_skulk({"fix", folder.write("walled.json", room_json(R"("walls": [{"rect": [4, 0, 5, 10]}])"))}).exit,
            1);
  const Ran hurried = run_skulk({"fix", level, "--timeout", "0"});
  EXPECT_EQ(hurried.exit, 3);
  EXPECT_THAT(hurried.out, HasSubstr("--timeout"));
}

TEST_F(FixCommand, AnImpossibleVerdictEndsWithTheFirstEdit) {
  const std::string words = nlohmann::json::parse(run_skulk({"fix", level, "--json"}).out)["edits"][0]["words"];
  for (const char* command : {"solve", "analyze"}) {
    const Ran ran = run_skulk({command, level});
    EXPECT_EQ(ran.exit, 1);
    EXPECT_THAT(ran.out, ::testing::EndsWith(words + "\n"));
  }
  EXPECT_EQ(nlohmann::json::parse(run_skulk({"solve", level, "--json", "--explain"}).out)["edit"]["words"], words);
  EXPECT_THAT(run_skulk({"solve", level, "--without", "all"}).out, Not(HasSubstr("edit")));
}

TEST(FixDesigns, TheHeistOnlyNeedsALongerClock) {
  SKIP_WITHOUT_SHARED();
  const Ran ran = run_skulk({"solve", kShared / "levels/designs/heist-45s.json", "--timeout", "300"});
  EXPECT_THAT(ran.out, AllOf(HasSubstr("The cause is the clock"), HasSubstr("Set the time limit to")));
}

}  // namespace
}  // namespace skulk::test
