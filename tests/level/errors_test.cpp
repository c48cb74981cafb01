#include <fmt/core.h>

#include "skulk/level/limits.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using ::testing::HasSubstr;

Problem problem_in(const std::string& text) {
  return problem_from([&] { parse_level(text, "level.json"); });
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

struct Mistake {
  const char* members;
  const char* key;
  const char* cause;
  const char* fix = "";
};

void expect_problems(const std::vector<Mistake>& mistakes) {
  for (const Mistake& mistake : mistakes) {
    SCOPED_TRACE(mistake.members);
    const Problem problem = problem_in(room_json(mistake.members));
    EXPECT_EQ(problem.key, mistake.key);
    EXPECT_THAT(problem.cause, HasSubstr(mistake.cause));
    EXPECT_THAT(problem.fix, HasSubstr(mistake.fix));
    EXPECT_NE(problem.fix, "");
  }
}

TEST(LevelErrors, NameTheFileLineKeyCauseAndFix) {
  const Problem problem = problem_in(R"({"skulk": 1, "floor": [{"rect": [0, 0, 9, 9]}], /* a
    comment */ "player": {"start": [1, 1]}, "goal": {"at": [8, 8]},
    "guards": [{"id": "a", "at": [5, 5], "fov": 60
                }, {"id": "b", "at": [5, 5],
                "rnage": 4}]})");
  EXPECT_EQ(problem.text(), "level.json:5: guards[1].rnage: unknown key \"rnage\"\n  fix: did you mean \"range\"?");
}

TEST(LevelErrors, MisspeltNamesGetTheNearestRightOne) {
  expect_problems({
      {R"("timelimit": 3)", "timelimit", "unknown key", R"("time_limit"?)"},
      {R"("walls": [{"rect": [3, 3, 4, 4], "blocks": "site"}])", "walls[0].blocks", "no kind of wall", R"("sight")"},
      {R"("routines": {"round": [{"wait": 1, "next": "ronud"}]})", "routines.round[0].next", "no routine",
       R"("round"?)"},
      {R"("routines": {"a": [{"id": "door", "wait": 1, "next": "a.dor"}]})", "routines.a[0].next", "no step",
       R"("door"?)"},
      {R"("routines": {"a": [{"wait": 1, "next": "a.door"}]})", "routines.a[0].next", "has an id"},
      {R"("routines": {"post": [{"wait": 1, "next": "stpo"}]})", "routines.post[0].next", "no routine", R"("stop"?)"},
      {R"("guards": [{"id": "g", "at": [5, 5], "patrol": "round"}])", "guards[0].patrol", "no routine"},
      {R"("distractions": [{"id": "bell", "at": [2, 2]}], "guards": [{"id": "g", "at": [5, 5], "on": {"bel": null}}])",
       "guards[0].on.bel", "no distraction", R"("bell"?)"},
  });
}

TEST(LevelErrors, ThingsInWalls) {
  expect_problems({
      {R"("walls": [{"rect": [0, 4, 2, 6]}])", "player.start", "inside a wall, walls[0]", "nearest begins at"},
      {R"("player": {"start": [0.1, 5]})", "player.start", "0.1 m from a wall"},
      {R"("goal": {"at": [21, 5]})", "goal.at", "off the floor", "(20, 5)"},
      {R"("objectives": [{"id": "a", "at": [5, 12]}])", "objectives[0].at", "off the floor"},
      {R"("walls": [{"rect": [8, 0, 9, 3]}], "routines": {"a": [{"move": [8.5, 1], "next": "stop"}]})",
       "routines.a[0].move", "inside a wall"},
      {R"("walls": [{"rect": [8, 0, 9, 3]}], "guards": [{"id": "g", "at": [8.5, 1]}])", "guards[0].at",
       "inside a wall"},
      {R"("walls": [{"rect": [8, 0, 9, 10]}], "routines": {"a": [{"move": [12, 1], "next": "stop"}]},
          "guards": [{"id": "g", "at": [3, 1], "patrol": "a"}])",
       "routines.a[0].move", "cut the waypoint"},
      {R"("walls": [{"rect": [-1, -1, 30, 30]}])", "player.start", "inside a wall", "no floor"},
  });
}

TEST(LevelErrors, BadShapesAndValues) {
  expect_problems({
      {R"("walls": [{"polygon": [[4, 0], [6, 2], [6, 0], [4, 2]]}])", "walls[0].polygon", "itself at (5, 1)"},
      {R"("walls": [{"polygon": [[4, 0], [5, 0], [6, 0]]}])", "walls[0].polygon", "itself"},
      {R"("walls": [{"polygon": [[4, 0], [6, 2]]}])", "walls[0].polygon", "three"},
      {R"("walls": [{"rect": [4, 0, 4, 2]}])", "walls[0].rect", "no area"},
      {R"("walls": [{"blocks": "sight"}])", "walls[0]", "exactly one"},
      {R"("floor": [])", "", "no floor"},
      {R"("floor": {"rect": [0, 0, 9, 9]})", "floor", "expected a list"},
      {R"("player": {"start": [1, 5, 0]})", "player.start", "two numbers"},
      {R"("player": {"start": [1, 5], "radius": 0})", "player.radius", "out of range"},
      {R"("player": {"start": [1, 5], "speed": "3"})", "player.speed", "expected a number", "no quotes"},
      {R"("goal": {})", "goal", R"("at" is missing)"},
      {R"("tick": null)", "tick", "found null"},
      {R"("tick": -0.1)", "tick", "out of range"},
      {R"("distractions": [{"id": "a", "at": [2, 2], "uses": 1.5}])", "distractions[0].uses", "whole"},
      {R"("routines": {"a": [{"wait": 1, "face": 2}]})", "routines.a[0]", "exactly one"},
      {R"("routines": {"a": []})", "routines.a", "no steps"},
      {R"("skulk": 2, "lasers": [])", "skulk", "version 2", "update"},
      {R"("map": {"file": "nowhere.map"})", "map.file", "no file"},
  });
}

TEST(LevelErrors, Duplicates) {
  expect_problems({
      {R"("guards": [{"id": "g", "at": [5, 5]}, {"id": "g", "at": [6, 5]}])", "guards[1].id", "duplicate"},
      {R"("objectives": [{"id": "o", "at": [5, 5]}, {"id": "o", "at": [6, 5]}])", "objectives[1].id", "duplicate"},
      {R"("distractions": [{"id": "d", "at": [5, 5]}, {"id": "d", "at": [6, 5]}])", "distractions[1].id", "duplicate"},
      {R"("routines": {"a": [{"id": "s", "wait": 1}, {"id": "s", "wait": 1}]})", "routines.a[1].id", "duplicate"},
      {R"("tick": 0.1, "Tick": 0.2)", "Tick", "already given"},
  });
  EXPECT_THAT(problem_in("{\"skulk\": 1,\n\"skulk\": 1}").text(),
              HasSubstr("level.json:2: skulk: this key is already given on line 1"));
}

TEST(LevelErrors, LoopsThatTakeNoTime) {
  expect_problems({
      {R"("routines": {"a": [{"wait": 0}]})", "routines.a[0]", "takes no time"},
      {R"("routines": {"a": [{"move": [3, 3]}]})", "routines.a[0]", "takes no time", "stop"},
      {R"("routines": {"a": [{"move": [3, 3]}, {"face": 90}, {"face": 450}]})", "routines.a[0]", "takes no time"},
      {R"("routines": {"a": [{"wait": 5, "next": "b"}], "b": [{"face": 9, "next": "c"}], "c": [{"wait": 0, "next": "b"}]})",
       "routines.b[0]", "takes no time"},
      {R"("routines": {"a": [{"wait": 1e-12}]})", "routines.a[0]", "almost no time"},
  });
  EXPECT_NO_THROW(room(R"("routines": {"a": [{"face": 0}, {"face": 90}], "b": [{"move": [3, 3]}, {"move": [4, 3]}]})"));
}

TEST(LevelErrors, BrokenJsonSaysWhereAndHowToMendIt) {
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"", 1, "empty"},
      {"{\"a\": 1\n\"b\": 2}", 2, "comma"},
      {"{\n'a': 1}", 2, "double quotes"},
      {"{\"a\": [1,,2]}", 1, "doubled comma"},
      {"{\"a\": [,]}", 1, "doubled comma"},
      {"{\n\"a\": [1, 2\n", 2, "missing ]"},
      {"{}\n}", 2, "more after"},
      {"{\n/* a\n\n", 2, "never ends"},
      {"{\"a\": \"b\n}", 1, "not closed"},
      {"{\"a\": \"caf\xe9\"}", 1, "UTF-8"},
      {"{\"a\": 1e999}", 1, "too large"},
      {R"({"a": "maps\den.map"})", 1, "backslash"},
      {"[1]", 1, "expected an object"},
      {R"({"route": []})", 1, "a route, not a level"},
  };
  for (const auto& [text, line, words] : cases) {
    const Problem problem = problem_in(text);
    EXPECT_EQ(problem.line, line) << text;
    EXPECT_THAT(problem.text(), HasSubstr(words)) << text;
  }
}

TEST(LevelErrors, AUsersTextCannotSteerTheTerminal) {
  EXPECT_THAT(problem_in(room_json(R"("\u001b[2J": 1)")).text(), ::testing::Not(HasSubstr("\x1b")));
}

TEST(LevelErrors, EveryLimitIsRefused) {
  const std::string frame =
      R"({"skulk": 1, "player": {"start": [1, 1]}, "goal": {"at": [1, 1]}, "floor": [{"rect": [0, 0, 9, 9]}], )";
  const auto with = [&](const char* key, std::string_view item, std::size_t count) {
    return fmt::format("{}\"{}\": [{}]}}", frame, key, repeated(item, count));
  };
  for (const std::string& text :
       {repeated("[", 100'000), with("guards", "{},", limits::kGuards + 1),
        with("objectives", "{},", limits::kObjectives + 1), with("distractions", "{},", limits::kDistractions + 1),
        with("walls", R"({"rect": [3, 3, 4, 4]},)", limits::kVertices / 4), with("_notes", "0,", limits::kJsonValues),
        room_json(R"("time_limit": 50000.1)"), room_json(R"("floor": [{"rect": [0, 0, 10001, 10]}])")}) {
    EXPECT_THAT(problem_in(text).cause, HasSubstr("limit of")) << text.substr(0, 200);
  }
  const Folder folder;
  std::filesystem::resize_file(folder.write("huge.json", ""), limits::kFileBytes + 1);
  EXPECT_THAT(problem_from([&] { read_level(folder.path("huge.json")); }).cause, HasSubstr("limit of 32 MiB"));
}

TEST(MapErrors, NameTheLine) {
  const std::vector<std::tuple<std::string, int, std::string>> cases{
      {"height 2\nwidth 3\nmap\n...\n..\n", 5, "2 tiles, not 3"},
      {"height 2\nwidth 3\nmap\n...\n", 4, "1 rows, not 2"},
      {"height 1\nwidth 3\nmap\n...\n...\n", 5, "more than 1 rows"},
      {"height 99999999999\n", 1, "limit of 4096"},
      {"height 1\nmap\n.\n", 2, "width"},
      {"height 1\nwidth 3\nmap\n.w.\n", 4, "could mean floor or a solid"},
      {"...\n", 1, "not part of a Moving AI header"},
  };
  for (const auto& [text, line, words] : cases) {
    const Problem problem = problem_from([&text = text] { parse_map(text, 1, "floor.map"); });
    EXPECT_EQ(problem.line, line) << text;
    EXPECT_THAT(problem.text(), HasSubstr(words));
  }
}

TEST(RouteErrors, NameTheKey) {
  const auto key_of = [](const char* text) { return problem_from([&] { parse_route(text, "route.json"); }).key; };
  EXPECT_EQ(key_of(R"({"route": [{"tick": 0.5, "at": [0, 0]}]})"), "route[0].tick");
  EXPECT_EQ(key_of(R"({"route": [{"tick": 0, "at": [0, 0], "uses": []}]})"), "route[0].uses");
  EXPECT_EQ(key_of(R"({"route": [{"tick": 0, "at": [0, 0], "use": "bell"}]})"), "route[0].use");
  EXPECT_EQ(key_of(R"({"skulk": 2, "route": []})"), "skulk");
}

}  // namespace
}  // namespace skulk::test
