// No command may lose a user's work, or let a user's text steer the terminal.

#include <nlohmann/json.hpp>

#include "skulk/base/failure.hpp"
#include "skulk/base/files.hpp"
#include "skulk/base/text.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Words = std::vector<std::string>;

constexpr const char* kIdleTree = "<root BTCPP_format='4'><BehaviorTree ID='A'><AlwaysSuccess/></BehaviorTree></root>";
constexpr const char* kHallMap = "type octile\nheight 1\nwidth 5\nmap\n.....\n";

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

class Outputs : public ::testing::Test {
 protected:
  /// Each command that reads a level, up to the name of its output.
  [[nodiscard]] std::vector<Words> writers() const {
    return {{"draw", level, "-o"},
            {"simulate", level, "--seconds", "1", "-o"},
            {"playtest", level, "-n", "1", "-o"},
            {"check", level, "--junit"}};
  }
  [[nodiscard]] Words import() const { return {"import", map, "--start", "0,0", "--goal", "4,0", "-o"}; }

  std::string link(const char* name, const fs::path& target) const {
    fs::create_symlink(target, folder.path(name));
    return folder.path(name);
  }

  Folder folder;
  std::string map = folder.write("hall.map", kHallMap);
  std::string included = folder.write("included.xml", kIdleTree);
  std::string tree = folder.write("tree.xml", R"(<root BTCPP_format='4' main_tree_to_execute='M'>
      <include path='included.xml'/><BehaviorTree ID='M'><SubTree ID='A'/></BehaviorTree></root>)");
  std::string level = folder.write("level.json", R"({"skulk": 1, "map": {"file": "hall.map"}, "time_limit": 5,
      "player": {"start": [0.5, 0.5]}, "goal": {"at": [1.5, 0.5]},
      "guards": [{"id": "g", "at": [4.5, 0.5], "tree": "tree.xml"}]})");
};

TEST_F(Outputs, NoneReplacesAFileThatWasReadUnderAnyName) {
  for (const std::string& input : {level, map, tree, included}) {
    const std::string bytes = read_file(input);
    fs::create_hard_link(input, folder.path("hard"));
    for (const std::string& output : {link("soft", input), folder.path("./hard")}) {
      for (const Words& command : writers()) {
        const Ran ran = run_skulk(command + Words{output});
        EXPECT_EQ(ran.exit, 2) << command[0] << " over " << input;
        EXPECT_THAT(ran.err, HasSubstr("it would replace"));
        EXPECT_EQ(ran.out, "");
        EXPECT_EQ(read_file(output), bytes);
      }
      fs::remove(output);
    }
  }
}

TEST_F(Outputs, NoneReplacesARouteOrAnIncludeOfItsOwnCommand) {
  const std::string route = folder.write("route", R"({"skulk": 1, "route": []})");
  const std::string difficulties = folder.write("difficulties", read_file(kRoot / "tests/compat/difficulty-1.json"));
  const std::string include = link("include", included);
  for (const Words& command :
       std::vector<Words>{{"draw", level, route, "-o", route},
                          {"simulate", level, "--route", route, "-o", route},
                          {"playtest", level, "--difficulties", difficulties, "-o", difficulties},
                          {"tree", "draw", tree, "-o", include},
                          {"tree", "run", tree, "--trace", include}})
    EXPECT_THAT(run_skulk(command).err, HasSubstr("it would replace")) << command[0];
}

TEST_F(Outputs, JunitSparesTheTreeOfALevelThatIsDamagedOrInAnotherShard) {
  EXPECT_EQ(run_skulk({"check", level, "--shard", "2/2", "--junit", included}).exit, 2);
  folder.write("level.json", "{");
  EXPECT_EQ(run_skulk({"check", level, "--junit", included}).exit, 2);
  EXPECT_EQ(read_file(included), kIdleTree);
}

TEST_F(Outputs, ABadPathIsFoundBeforeTheWorkWithItsCause) {
  fs::create_directory(folder.path("locked"));
  fs::permissions(folder.path("locked"), fs::perms::owner_read | fs::perms::owner_exec);
  fs::permissions(folder.write("kept", "mine"), fs::perms::owner_read);
  // Were it read first, this would be the error.
  fs::remove(level);
  for (const auto& [output, cause] : std::vector<std::pair<std::string, const char*>>{
           {"", "the name is empty"},
           {folder.path("locked"), "it is a folder"},
           {folder.path("new/"), "the name of a folder"},
           {folder.path("missing/deep/out"), "missing/deep does not exist"},
           {folder.path("hall.map/deep/out"), "hall.map is a file, not a folder"},
           {folder.path("locked/out"), "locked is read-only"},
           {folder.path("kept"), "it is read-only"},
           {link("to-kept", "kept"), "it is read-only"},
           {link("to-missing", "missing/out"), "missing does not exist"},
           {link("loop", "loop"), "form a loop"},
           {folder.path(std::string(300, 'n')), "too long"}}) {
    for (const Words& command : writers()) {
      const Ran ran = run_skulk(command + Words{output});
      EXPECT_EQ(ran.exit, 2);
      EXPECT_THAT(ran.err, HasSubstr(cause)) << command[0];
    }
  }
  EXPECT_EQ(read_file(folder.path("kept")), "mine");
}

TEST_F(Outputs, NoneReplacesALevelThatItDidNotRead) {
  const std::string other = folder.write("other.json", read_file(level));
  const std::string tiled = folder.write("tiled.json", R"({"tilewidth": 16, "layers": []})");
  const std::string bare = folder.write("bare", R"(<map tilewidth="16"/>)");
  const std::string idle = folder.write("idle.xml", kIdleTree);
  for (const Words& command : std::vector<Words>{{"tree", "run", tree, "--trace", other},
                                                 {"tree", "run", tree, "--trace", tiled},
                                                 {"draw", level, "-o", bare},
                                                 {"draw", level, "-o", link("level.svg", other)},
                                                 {"draw", level, "-o", link("tree.svg", idle)}}) {
    const std::string bytes = read_file(command.back());
    EXPECT_EQ(run_skulk(command).exit, 2) << command.back();
    EXPECT_EQ(read_file(command.back()), bytes);
  }
  const Words trace{"tree", "run", tree, "--trace", folder.path("trace.json")};
  EXPECT_EQ(run_skulk(trace).exit, 0);
  EXPECT_EQ(run_skulk(trace).exit, 0) << "a trace replaces the last";
}

TEST_F(Outputs, JunitHasAMapThatIsALevelInItsOwnWords) {
  folder.write("own.tmx", R"(<map orientation="orthogonal" width="9" height="3" tilewidth="10" tileheight="10">
      <objectgroup name="Things"><object type="Spawn" x="5" y="5"/><object type="Exit" x="85" y="5"/>
      <object type="Enemy" x="45" y="25"/></objectgroup></map>)");
  const Words check{"check", folder.path(""), "--junit", "-"};
  const Ran ran = run_skulk(check);
  EXPECT_EQ(ran.exit, 2);
  EXPECT_THAT(ran.out, AllOf(HasSubstr("Spawn=player"), HasSubstr("Exit=goal"), HasSubstr("Enemy=guard")));
  folder.write("skulk-names.json", R"({"skulk_names": 1, "as": {"own.tmx": "ignore"}})");
  EXPECT_EQ(run_skulk(check).exit, 0);
}

TEST_F(Outputs, ADanglingLinkIsFollowed) {
  fs::create_directory(folder.path("deep"));
  link("deep/second.svg", "../real.svg");
  const std::string first = link("first.svg", "deep/second.svg");
  EXPECT_EQ(run_skulk({"draw", level, "-o", first}).exit, 0);
  EXPECT_TRUE(fs::is_symlink(first));
  EXPECT_THAT(read_file(folder.path("real.svg")), StartsWith("<svg"));
}

TEST_F(Outputs, ADashIsStandardOutputWithNothingElseInIt) {
  std::vector<Words> commands = writers();
  commands.insert(commands.end(), {import(), {"new"}, {"tree", "draw", tree, "-o"}, {"tree", "run", tree, "--trace"}});
  for (const Words& command : commands) {
    const std::string file = folder.path("out");
    EXPECT_EQ(run_skulk(command + Words{file}).exit, 0);
    const Ran ran = run_skulk(command + Words{"-"});
    EXPECT_EQ(ran.exit, 0);
    if (command[0] == "check") {
      EXPECT_THAT(ran.out, AllOf(StartsWith("<?xml"), EndsWith("</testsuites>\n")));
    } else {
      EXPECT_EQ(ran.out, read_file(file)) << command[0];
    }
    fs::remove(file);
  }
  EXPECT_THAT(run_skulk({"check", level, "--json", "--junit", "-"}).err, HasSubstr("would both go"));
  EXPECT_EQ(run_skulk({"tree", "generate", tree, "-o", "-"}).exit, 2);
}

TEST_F(Outputs, ADescriptorIsAddedToAndNotReplaced) {
  const std::string log = folder.write("log", "earlier\n");
  run_program({"/bin/sh", "-c", R"("$0" draw "$1" -o /dev/fd/3 3>>"$2")", SKULK_PROGRAM, level, log});
  EXPECT_THAT(read_file(log), StartsWith("earlier\n<svg"));
}

TEST_F(Outputs, ImportKeepsEveryLevelThatItReplaces) {
  const std::string out = folder.path("hall.json");
  for (int round = 0; round < 2; ++round) EXPECT_EQ(run_skulk(import() + Words{out}).exit, 0);
  EXPECT_FALSE(fs::exists(out + ".bak"));
  const std::string imported = read_file(out);
  for (const auto& [edit, copy] : {std::pair{"first", ".bak"}, {"second", ".bak2"}, {"first", ".bak"}}) {
    folder.write("hall.json", edit);
    fs::permissions(out, fs::perms::owner_read | fs::perms::owner_write);
    EXPECT_THAT(run_skulk(import() + Words{out}).err, HasSubstr("kept as " + out + copy + "\n"));
    EXPECT_EQ(read_file(out), imported);
    EXPECT_EQ(read_file(out + copy), edit);
    EXPECT_EQ(fs::status(out + copy).permissions(), fs::status(out).permissions());
  }
}

TEST(Terminal, ControlsAndOverridesAreSpeltOutAndLettersAreNot) {
  const std::string text = "\x1b\x7f\u0085\u009b\u061c\u200f\u2028\u202e\u202c\u2067\u2069\u00a0é守🙂";
  const std::string spelt = "\\u0085\\u009b\\u061c\\u200f\\u2028\\u202e\\u202c\\u2067\\u2069\u00a0é守🙂";
  EXPECT_EQ(printable(text), "\\x1b\\x7f" + spelt);
  EXPECT_EQ(printable("\x9b\xc2"), "\\x9b\\xc2");
  EXPECT_EQ(json_quoted(text), "\"\\u001b\\u007f" + spelt + "\"");
  EXPECT_EQ(nlohmann::json::parse(json_quoted(text)), text);
}

TEST(Terminal, NoCommandPrintsANameAsItIs) {
  const Folder folder;
  const std::string level = folder.write("l\u009b.json", room_json(R"("name": "n\u009b",
      "objectives": [{"id": "o\u009b", "at": [3, 5]}], "guards": [{"id": "g\u009b", "at": [10, 9]}])"));
  for (const Words& command : std::vector<Words>{{"solve", level},
                                                 {"check", level},
                                                 {"check", level + "x"},
                                                 {"simulate", level, "--seconds", "1", "-o", level + ".html"},
                                                 {"playtest", level, "-n", "1"},
                                                 {"solve", level, "--timeout", "\u009b"}}) {
    const Ran ran = run_skulk(command);
    EXPECT_THAT(ran.out + ran.err, AllOf(HasSubstr("\\u009b"), Not(HasSubstr("\u009b")))) << command[0];
  }
}

TEST(Failure, OfAnyKindNamesTheFile) {
  EXPECT_THAT(failure_in("a.json", std::runtime_error("\x1b")).what(), StartsWith("a.json: Skulk failed: \\x1b\n"));
  EXPECT_THAT(failure_in("a.json", std::bad_alloc()).what(), StartsWith("a.json: out of memory"));
  EXPECT_STREQ(failure_in("a.json", InputError(Problem{"", 0, "--start", "no", ""})).what(), "a.json: --start: no");
  EXPECT_STREQ(failure_in("a.json", InputError(Problem{"b.xml", 2, "", "no", ""})).what(), "b.xml:2: no");
}

}  // namespace
}  // namespace skulk::test
