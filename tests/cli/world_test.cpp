#include <nlohmann/json.hpp>

#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kLoft = R"({"skulk": 1, "time_limit": 30, "storeys": ["ground", "loft"],
    "floor": [{"rect": [0, 0, 12, 3]}, {"rect": [0, 0, 12, 3], "storey": "loft"}],
    "player": {"start": [1, 1]}, "goal": {"at": [11, 1], "if": "lever"}, "distractions": [{"id": "bell", "at": [2, 2]}],
    "doors": [{"id": "vault", "from": [8, 0], "to": [8, 3], "if": "card"}],
    "keys": [{"id": "card", "at": [6, 1], "storey": "loft"}], "switches": [{"id": "lever", "at": [3, 1], "hold": 1}],
    "links": [{"id": "ladder", "from": [4, 2], "to": {"at": [4, 2], "storey": "loft"}}]})";

TEST(WorldCommands, WhatSolvePrintsIsARouteForTheOthers) {
  const Folder folder;
  const std::string level = folder.write("loft.json", kLoft);
  const std::string route = run_skulk({"solve", level, "--json", "--timeout", "600"}).out;
  const nlohmann::json answer = nlohmann::json::parse(route);
  for (const nlohmann::json& keyframe : answer.at("route"))
    EXPECT_TRUE(keyframe.contains("storey") && keyframe["at"][0] < 12) << keyframe;
  EXPECT_EQ(run_skulk({"verify", level, "-"}, route).exit, 0);
  EXPECT_THAT(run_skulk({"draw", level, "-", "-o", "-"}, route).out, HasSubstr("arrives unseen"));
}

TEST(WorldCommands, WithoutTakesAKeyASwitchOrALink) {
  const Folder folder;
  const std::string level = folder.write("loft.json", kLoft);
  const auto without = [&](const std::string& id) {
    return run_skulk({"solve", level, "--json", "--timeout", "600", "--without", id});
  };
  for (const std::string id : {"card", "lever", "ladder", "all"}) {
    const Ran ran = without(id);
    EXPECT_EQ(ran.exit, id == "all" ? 0 : 1) << id;
    EXPECT_EQ(nlohmann::json::parse(ran.out)["without"], nlohmann::json::array({id == "all" ? "bell" : id}));
  }
  const Ran misspelt = without("lader");
  EXPECT_EQ(misspelt.exit, 2);
  EXPECT_THAT(misspelt.err, HasSubstr(R"(did you mean "ladder"?)"));
}

TEST(WorldCommands, WithoutTakesAMoveUnlessSomethingHasThatId) {
  const Folder folder;
  const std::string level = folder.write("duct.json", room_json(R"(
      "walls": [{"rect": [9, 0, 10, 10], "blocks": "standing"}], "distractions": [{"id": "run", "at": [2, 2]}],
      "player": {"start": [1, 5], "crouch": {"speed": 1}, "run": {"speed": 6}})"));
  const auto without = [&](const std::string& id, const char* last = "--json") {
    return run_skulk({"solve", level, "--timeout", "600", "--without", id, last});
  };
  const Ran upright = without("crouch", "--explain");
  EXPECT_EQ(upright.exit, 1);
  EXPECT_THAT(upright.out, HasSubstr("This holds for the level without crouch."));
  for (const std::string id : {"crouch", "run", "all"})
    EXPECT_EQ(nlohmann::json::parse(without(id).out)["without"], nlohmann::json::array({id == "all" ? "run" : id}));
  EXPECT_EQ(without("all").exit, 0);
  EXPECT_THAT(without("croutch").err,
              ::testing::AllOf(HasSubstr("the player has no such move"), HasSubstr(R"(did you mean "crouch"?)")));
}

}  // namespace
}  // namespace skulk::test
