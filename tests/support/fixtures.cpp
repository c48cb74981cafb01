#include "support/fixtures.hpp"

#include <fstream>
#include <nlohmann/json.hpp>

namespace skulk::test {
namespace {

std::string overlaid(std::string_view base, std::string_view members) {
  auto level = nlohmann::ordered_json::parse(base);
  level.update(nlohmann::ordered_json::parse(std::string("{").append(members).append("}"), nullptr, true, true));
  return level.dump();
}

}  // namespace

std::string room_json(std::string_view members) {
  return overlaid(R"({"skulk": 1, "time_limit": 30, "floor": [{"rect": [0, 0, 20, 10]}],
                      "player": {"start": [1, 5]}, "goal": {"at": [19, 5]}})",
                  members);
}

Level room(std::string_view members) { return parse_level(room_json(members), "room.json"); }

Level corridor(std::string_view members) {
  const char* base = R"({"skulk": 1, "time_limit": 30, "floor": [{"rect": [0, 0, 30, 2]}],
                         "player": {"start": [1, 1]}, "goal": {"at": [29, 1]}})";
  return parse_level(overlaid(base, members), "corridor.json");
}

Solution solve_for(const World& world, int rounds, SolveOptions options) {
  options.keep_going = [&](const Progress&) { return rounds-- > 0; };
  return solve(world, options);
}

Folder::Folder() {
  std::string name = std::filesystem::temp_directory_path() / "skulk-test-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make a temporary folder");
  path_ = name;
}

Folder::~Folder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

std::string Folder::write(std::string_view name, std::string_view bytes) const {
  std::ofstream(path(name), std::ios::binary) << bytes;
  return path(name);
}

}  // namespace skulk::test
