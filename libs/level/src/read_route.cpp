#include "json_field.hpp"
#include "skulk/level/files.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/level/read.hpp"

namespace skulk {

Route parse_route(std::string_view bytes, const std::filesystem::path& file) {
  const std::string name = file.string();
  const JsonValue document = parse_json(bytes, name);
  const Field root(document, name);
  if (const std::optional<Field> version = root.find("skulk")) check_version(*version);
  if (!root.find("route") && root.find("player")) root.fail("this is a level, not a route", "give the level first");

  // Other keys at the top are left alone: they are the verdict and timings that came with the route.
  Route route;
  for (const Field& field : root["route"].items(limits::kTicks + 1)) {
    field.allow({"tick", "at", "use"});
    Keyframe& keyframe = route.emplace_back(Keyframe{field["tick"].whole({-1e9, 1e9}), field["at"].point()});
    for (const Field& use : field.items_of("use", limits::kJsonValues)) keyframe.use.push_back(use.text());
  }
  return route;
}

Route read_route(const std::filesystem::path& file) { return parse_route(read_file(file), file); }

}  // namespace skulk
