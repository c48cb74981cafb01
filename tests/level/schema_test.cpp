#include <cstdlib>
#include <functional>
#include <nlohmann/json.hpp>
#include <set>

#include "schema_writer.hpp"
#include "skulk/base/files.hpp"
#include "support/fixtures.hpp"
#include "support/program.hpp"

namespace skulk::test {
namespace {

using Json = nlohmann::json;

const std::filesystem::path kSchema = kRoot / "schema/level.schema.json";

Json read_json(const std::filesystem::path& file) { return Json::parse(read_file(file), nullptr, true, true); }

bool schema_accepts(const Json& level) {
  const Folder folder;
  return run_python({"-m", "jsonschema", "-i", folder.write("level.json", level.dump()), kSchema}).exit == 0;
}

/// The keys that the reader offers for an object, when it is given one that is like none of them.
std::set<std::string> keys_known_at(Json level, const std::string& pointer) {
  level[Json::json_pointer(pointer)]["zzzzzzzzzzzzzzzzzzzzzzzz"] = 0;
  try {
    parse_level(level.dump(), "level.json");
  } catch (const InputError& error) {
    const std::string list = error.problems().front().fix.substr(std::string_view("use one of").size());
    return Json::parse(std::string("[").append(list).append("]"));
  }
  return {};
}

Json level_of_every_object() {
  return read_json(kRoot / "fuzz/corpus/level/shorthand.json").patch(Json::parse(R"([
      {"op": "add", "path": "/routines", "value": {"lobby": [{"wait": 1}]}},
      {"op": "add", "path": "/player/crouch", "value": {"speed": 1}},
      {"op": "add", "path": "/player/run", "value": {"speed": 9}},
      {"op": "add", "path": "/player/takedown", "value": {"uses": 2}},
      {"op": "add", "path": "/loud", "value": [{"rect": [1, 1, 2, 2], "heard": 3}]},
      {"op": "add", "path": "/expect/throw_works_from", "value": [{"id": "a", "rect": [1, 1, 2, 2]}]},
      {"op": "add", "path": "/ai", "value": {}},
      {"op": "add", "path": "/squads", "value": {"guards": 0, "spawns": [[1, 1]]}},
      {"op": "add", "path": "/rooms", "value": [{"id": "r", "rect": [0, 0, 1, 1]}]},
      {"op": "add", "path": "/doors", "value": [{"id": "d", "from": [0, 0], "to": [1, 1]}]},
      {"op": "add", "path": "/traps", "value": [{"id": "t", "rect": [1, 1, 2, 2]}]},
      {"op": "add", "path": "/floor", "value": [{"rect": [0, 0, 1, 1]}]},
      {"op": "add", "path": "/walls", "value": [{"rect": [1, 1, 2, 2]}]},
      {"op": "add", "path": "/keys", "value": [{"id": "k", "at": [4, 1]}]},
      {"op": "add", "path": "/switches", "value": [{"id": "s", "at": [4, 1]}]},
      {"op": "add", "path": "/timers", "value": [{"id": "c", "on": [0, 1]}]},
      {"op": "add", "path": "/links", "value": [{"id": "l", "from": {"at": [4, 1]}, "to": [5, 1]}]},
      {"op": "add", "path": "/objectives", "value": [{"id": "o", "at": [4, 1]}]}])"));
}

/// Where each kind of object is in that level, and in the schema.
std::vector<std::pair<std::string, std::string>> places_of_objects() {
  std::vector<std::pair<std::string, std::string>> places{
      {"", ""},
      {"/ai", "/properties/ai"},
      {"/squads", "/properties/squads"},
      {"/rooms/0", "/properties/rooms/items"},
      {"/doors/0", "/properties/doors/items"},
      {"/traps/0", "/properties/traps/items"},
      {"/routines/lobby/0", "/properties/routines/additionalProperties/items"},
      {"/alarms/0/noise", "/properties/alarms/items/properties/noise"},
      {"/distractions/0/noise", "/properties/distractions/items/properties/noise"},
      {"/guards/0/patrol", "/properties/guards/items/properties/patrol/oneOf/2"},
      {"/links/0/from", "/properties/links/items/properties/from/oneOf/1"},
      {"/player/crouch", "/properties/player/properties/crouch"},
      {"/player/run", "/properties/player/properties/run"},
      {"/player/takedown", "/properties/player/properties/takedown"},
      {"/expect/throw_works_from/0", "/properties/expect/properties/throw_works_from/items"},
      {"/expect/slack", "/properties/expect/properties/slack"},
      {"/expect/never_reaches/0", "/properties/expect/properties/never_reaches/items"}};
  for (const std::string key : {"map", "player", "goal", "expect"})
    places.emplace_back("/" + key, "/properties/" + key);
  for (const std::string key : {"floor", "walls", "cover", "shadows", "objectives", "distractions", "alarms", "guards",
                                "cameras", "keys", "switches", "timers", "links", "loud"}) {
    places.emplace_back("/" + key + "/0", "/properties/" + key + "/items");
  }
  return places;
}

TEST(Schema, IsUpToDate) {
  if (std::getenv("SKULK_WRITE_SCHEMA") != nullptr) write_file(kSchema, level_schema());
  EXPECT_TRUE(decode_text(read_file(kSchema)) == level_schema())
      << "schema/level.schema.json does not match the table of fields. Write it again with\n"
         "  SKULK_WRITE_SCHEMA=1 build/tests/level_tests --gtest_filter=Schema.IsUpToDate";
}

TEST(Schema, AcceptsTheExampleAndRefusesMistakes) {
  EXPECT_TRUE(schema_accepts(read_json(kRoot / "examples/museum.json")));
  EXPECT_TRUE(schema_accepts(read_json(kRoot / "examples/starter.json")));
  EXPECT_TRUE(schema_accepts(read_json(kRoot / "examples/office.json")));
  EXPECT_TRUE(schema_accepts(read_json(kRoot / "examples/bank.json")));
  EXPECT_TRUE(schema_accepts(read_json(kRoot / "examples/manor.json")));
  EXPECT_TRUE(schema_accepts(read_json(kRoot / "tests/compat/player-level-1.json")));
  EXPECT_TRUE(schema_accepts(Json::parse(run_skulk({"import", kRoot / "examples/tiled/gallery.tmx"}).out)));
  EXPECT_FALSE(schema_accepts(Json::parse(room_json(R"("guards": [{"id": "g", "at": [1, 1], "rnage": 3}])"))));
  EXPECT_FALSE(schema_accepts(Json::parse(room_json(R"("routines": {"a": [{"wait": 1, "face": 2}]})"))));
}

TEST(Schema, HasExactlyTheKeysThatTheReaderKnows) {
  const Json schema = read_json(kSchema);
  const Json level = level_of_every_object();
  for (const auto& [in_level, in_schema] : places_of_objects()) {
    std::set<std::string> keys;
    for (const auto& property : schema.at(Json::json_pointer(in_schema + "/properties")).items())
      keys.insert(property.key());
    keys.erase("$schema");
    EXPECT_EQ(keys_known_at(level, in_level), keys) << in_level;
  }
}

/// Gives each key in turn to `spoil`, with its rule and the object that holds it, and expects the schema to accept just
/// those of the results that the reader does. Returns their places, one to a line.
std::string accepted_by_both(const std::function<bool(Json& object, const std::string& key, const Json& rule)>& spoil) {
  const Json schema = read_json(kSchema);
  Json level = level_of_every_object();
  level["expect"].erase("needs");  // So that the level can do without its distractions.
  level["guards"][0]["at"] = {0.5, 2.5};
  level["floor"][0]["rect"] = {0, 0, 6, 3};
  parse_level(level.dump(), "level.json");
  Json trials;
  std::string accepted;
  for (const auto& [in_level, in_schema] : places_of_objects()) {
    for (const auto& property : schema.at(Json::json_pointer(in_schema + "/properties")).items()) {
      if (property.key() == "$schema") continue;
      const std::string pointer = in_level + "/" + property.key();
      Json trial = level;
      if (!spoil(trial[Json::json_pointer(in_level)], property.key(), property.value())) continue;
      trials.push_back({pointer, trial});
      try {
        parse_level(trial.dump(), "level.json");
        accepted += pointer + "\n";
      } catch (const InputError&) {
        continue;
      }
    }
  }
  const Folder folder;
  const Ran ran = run_python({"-c", R"(
import json, jsonschema, sys
validator = jsonschema.Draft7Validator(json.load(open(sys.argv[1])))
for pointer, level in json.load(open(sys.argv[2])):
    if validator.is_valid(level): print(pointer))",
                              kSchema, folder.write("trials.json", trials.dump())});
  EXPECT_EQ(ran.out, accepted) << ran.err;
  EXPECT_GT(trials.size(), 30);
  return accepted;
}

TEST(Schema, AcceptsExactlyTheNullsThatTheReaderDoes) {
  EXPECT_THAT(accepted_by_both([](Json& object, const std::string& key, const Json& /*rule*/) {
                object[key] = nullptr;
                return true;
              }),
              ::testing::HasSubstr("/guards/0/patrol\n"));
  EXPECT_FALSE(schema_accepts(level_of_every_object().patch(R"([{"op": "add", "path": "/map", "value": null},
                                                                {"op": "add", "path": "/floor", "value": null}])"_json)));
}

TEST(Schema, RequiresExactlyTheKeysThatTheReaderDoes) {
  EXPECT_THAT(accepted_by_both(
                  [](Json& object, const std::string& key, const Json& /*rule*/) { return object.erase(key) > 0; }),
              ::testing::HasSubstr("/shadows/0/sight\n"));
}

// A row of the table that no line of the reader stores would pass any value.
TEST(Schema, HasNoKeyThatTheReaderIgnores) {
  EXPECT_EQ(accepted_by_both([](Json& object, const std::string& key, const Json& rule) {
              object[key] = rule.value("type", Json()) == "boolean" ? Json(1) : Json(true);
              return true;
            }),
            "");
}

TEST(Schema, AndTheReaderRefuseANumberJustOutOfRange) {
  for (const auto& [end, past] : {std::pair{"minimum", -1}, {"maximum", 1}}) {
    EXPECT_EQ(accepted_by_both([end = end, past = past](Json& object, const std::string& key, const Json& rule) {
                if (rule.contains(end)) object[key] = rule[end].get<double>() + past;
                return rule.contains(end);
              }),
              "");
  }
}

TEST(Schema, AcceptsTheSharedLevels) {
  SKIP_WITHOUT_SHARED();
  for (const char* file : {"levels/thesis/two-part.json", "levels/maps/lak303d.json", "public/mcgill/two-lures.json"}) {
    EXPECT_TRUE(schema_accepts(read_json(kShared / file))) << file;
  }
}

}  // namespace
}  // namespace skulk::test
