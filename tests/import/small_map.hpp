#pragma once

#include <fmt/core.h>

#include "skulk/base/files.hpp"
#include "skulk/import/import.hpp"
#include "skulk/level/terrain.hpp"
#include "support/fixtures.hpp"

// A Tiled map of 12 by 3 tiles, each of 10 pixels, and parts for it.
namespace skulk::test::small_map {

inline constexpr const char* kEnds =
    R"(<objectgroup name="Ends"><object type="player" x="5" y="15"/><object type="goal" x="115" y="15"/></objectgroup>)";

inline std::string bare(std::string_view body, std::string_view head = R"(orientation="orthogonal")") {
  return fmt::format(R"(<map width="12" height="3" tilewidth="10" tileheight="10" {}>{}</map>)", head, body);
}

inline std::string map(const std::string& body) { return bare(body + kEnds); }

inline std::string tileset(std::string_view tiles, std::string_view attributes = R"(tilewidth="10" tileheight="10")") {
  return fmt::format(R"(<tileset firstgid="1" name="set" {}>{}</tileset>)", attributes, tiles);
}

/// A layer whose top row has these tiles from column 4 on.
inline std::string layer(std::string_view name, std::vector<std::uint32_t> gids, std::uint32_t rest = 0) {
  gids.insert(gids.begin(), 4, rest);
  gids.resize(36, rest);
  std::string csv;
  for (const std::uint32_t gid : gids) csv += fmt::format("{},", gid);
  return fmt::format(R"(<layer name="{}" width="12" height="3"><data encoding="csv">{}</data></layer>)", name, csv);
}

inline std::string objects(std::string_view body, std::string_view attributes = R"(name="Things")") {
  return fmt::format("<objectgroup {}>{}</objectgroup>", attributes, body);
}

inline std::string properties(std::string_view each) { return fmt::format("<properties>{}</properties>", each); }

/// At (6, 2.5).
inline std::string guard(std::string_view own = "", std::string_view attributes = R"(type="guard")") {
  return fmt::format(R"(<object id="1" x="60" y="5" {}>{}</object>)", attributes, properties(own));
}

inline std::string said(std::string_view name, std::string_view value, std::string_view type = "string") {
  return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
}

/// In the middle row.
inline std::string thing_at(int x, std::string_view attributes, std::string_view own = "") {
  return fmt::format(R"(<object x="{}" y="15" {}>{}</object>)", x, attributes, properties(own));
}

/// From wall to wall, at x = 6.
inline std::string across(std::string_view kind, std::string_view own) {
  return fmt::format(R"(<object type="{}" x="58" y="0" width="4" height="30">{}</object>)", kind, properties(own));
}

inline std::string on_storey(std::string_view name, std::string_view layers) {
  return fmt::format(R"(<group name="Plan">{}{}</group>)", properties(said("storey", name)), layers);
}

inline Verdict verdict_on(const Level& level) { return solve_for(World(level)).verdict; }

inline Level read(const std::string& body, std::vector<std::string> as = {}) {
  return open_level(map(body), "map.tmx", {.as = std::move(as)}).level;
}

/// The place is in tiles, as the editor shows it.
inline bool blocks(const Level& level, double column, double row) {
  return !Terrain(level).walkable().encloses({column, 3 - row});
}

inline std::vector<Vec2> stops(const Level& level) {
  std::vector<Vec2> points;
  for (const Step& step : level.steps) {
    if (const auto* move = std::get_if<Step::Move>(&step.action)) points.push_back(move->to);
  }
  return points;
}

}  // namespace skulk::test::small_map
