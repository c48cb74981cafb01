#include "skulk/base/files.hpp"
#include "skulk/level/json_node.hpp"
#include "skulk/level/limits.hpp"
#include "skulk/level/read.hpp"

namespace skulk {
namespace {

/// Other keys beside `route` are left alone: they are the verdict and timings that came with it.
Route route_in(const JsonNode& holder) {
  Route route;
  for (const JsonNode& node : holder["route"].items(limits::kTicks + 1)) {
    node.allow({"tick", "at", "use", "take", "storey", "aim", "takedown"});
    Keyframe& keyframe = route.emplace_back(Keyframe{node["tick"].whole({-1e9, 1e9}), node["at"].point()});
    for (const JsonNode& use : node.items_of("use", limits::kJsonValues)) keyframe.use.push_back(use.text());
    if (const std::optional<JsonNode> link = node.find_unless_null("take")) keyframe.take = link->text();
    if (const std::optional<JsonNode> storey = node.find_unless_null("storey")) keyframe.storey = storey->text();
    if (const std::optional<JsonNode> aim = node.find_unless_null("aim")) keyframe.aim = aim->point();
    if (const std::optional<JsonNode> guard = node.find_unless_null("takedown")) keyframe.takedown = guard->text();
  }
  return route;
}

std::vector<Route> routes_in(std::string_view bytes, const std::filesystem::path& file, bool must_be_one) {
  const std::string name = file.string();
  const JsonValue document = parse_json(bytes, name);
  const JsonNode root(document, name);
  if (const std::optional<JsonNode> version = root.find("skulk")) check_version(*version);
  if (!root.find("route") && root.find("player")) root.fail("this is a level, not a route", "give the level first");
  if (must_be_one || root.find("route") || !root.find("routes")) return {route_in(root)};
  std::vector<Route> routes;
  for (const JsonNode& holder : root["routes"].items(limits::kJsonValues)) routes.push_back(route_in(holder));
  return routes;
}

}  // namespace

Route parse_route(std::string_view bytes, const std::filesystem::path& file) {
  return std::move(routes_in(bytes, file, true).front());
}

std::vector<Route> parse_routes(std::string_view bytes, const std::filesystem::path& file) {
  return routes_in(bytes, file, false);
}

std::optional<std::uint64_t> parse_route_seed(std::string_view bytes, const std::filesystem::path& file) {
  const std::string name = file.string();
  const JsonValue document = parse_json(bytes, name);
  const JsonNode root(document, name);
  // A seed with no "holds_for" beside it is some other program's own.
  if (!root.find("holds_for") || !root.find("seed")) return std::nullopt;
  return root["seed"].whole({0, limits::kSeed});
}

std::vector<Route> read_routes(const std::filesystem::path& file) { return parse_routes(read_file(file), file); }

Route read_route(const std::filesystem::path& file) { return parse_route(read_file(file), file); }

}  // namespace skulk
