#include "mounts.hpp"

#include <fmt/core.h>

#include <numbers>

#include "json_builder.hpp"
#include "skulk/level/field_table.hpp"
#include "skulk/level/level_document.hpp"
#include "skulk/level/terrain.hpp"
#include "tuning.hpp"

namespace skulk::import {
namespace {

/// Where the storey of one of a level's objects is laid out.
Vec2 offset_of(const JsonValue& object, const Level& level) {
  for (const JsonValue& member : object.children) {
    for (const Storey& storey : level.storeys) {
      if (member.key == "storey" && member.text == storey.name) return storey.offset;
    }
  }
  return {};
}

}  // namespace

std::optional<double> distance_to_edge(const Region& region, Vec2 from, Vec2 way, double most) {
  std::optional<double> nearest;
  region.edges_in(Segment{from, from + way * most}.bounds().padded(kTouching), [&](const Segment& edge) {
    const double slant = cross(way, edge.span());
    if (std::abs(slant) < kRoundingError) return;
    const double along = cross(edge.from - from, edge.span()) / slant;
    if (along > kTouching && along <= nearest.value_or(most + kTouching) &&
        distance_squared(edge, from + way * along) < kTouching * kTouching)
      nearest = along;
  });
  return nearest;
}

std::vector<std::string> mount_cameras(JsonValue& level, const std::map<std::string, std::string>& labels,
                                       const Frame& frame) {
  JsonValue rest = level;
  std::erase_if(rest.children, [](const JsonValue& part) { return part.key == "cameras" || part.key == "expect"; });
  const Level unwatched = level_from(rest, frame.file);
  const Terrain terrain(unwatched);
  std::vector<std::string> notes;
  std::vector<JsonValue>& cameras = json::member(level, "cameras", json::list()).children;
  for (std::size_t i = 0; i < cameras.size(); ++i) {
    const double facing = JsonNode(cameras[i], frame.file)
                              .number_or("facing", fields::table().camera["facing"].default_number(), kPixels) *
                          std::numbers::pi / 180;
    const Vec2 way{std::cos(facing), std::sin(facing)};
    std::vector<JsonValue>& place = json::member(cameras[i], "at", json::point({})).children;
    const Vec2 offset = offset_of(cameras[i], unwatched);
    const Vec2 at = Vec2{place[0].number, place[1].number} + offset;
    if (terrain.open_to_sight().covers(at)) continue;
    const std::optional<double> depth = distance_to_edge(terrain.open_to_sight(), at, way, kDeepestMount * frame.tile);
    if (!depth) continue;
    const Vec2 surface = at - offset + way * (*depth + kMountClearance * frame.tile);
    place[0].number = json::rounded(surface.x);
    place[1].number = json::rounded(surface.y);
    notes.push_back(
        fmt::format("moved {} by {:.2g} m, to the face of its wall", labels.at(fmt::format("cameras[{}]", i)), *depth));
  }
  return notes;
}

}  // namespace skulk::import
