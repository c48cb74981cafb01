#include <fmt/core.h>

#include <set>

#include "checks.hpp"
#include "field_reader.hpp"
#include "read_actions.hpp"
#include "read_guards.hpp"
#include "read_intent.hpp"
#include "read_map.hpp"
#include "read_player.hpp"
#include "read_squads.hpp"
#include "skulk/base/files.hpp"
#include "skulk/level/level_document.hpp"
#include "skulk/level/read.hpp"

namespace skulk {
namespace {

FieldReader read_header(const JsonNode& document) {
  // The version comes first: a later format may have keys that this one would call misspelt.
  const std::optional<JsonNode> version = document.find("skulk");
  if (version) check_version(*version);
  if (document.find("route")) document.fail("this is a route, not a level", "give the level's file here");
  FieldReader root(document, fields::table().level);
  if (!version) root.fail(R"("skulk", the format version, is missing)", R"(begin the level with "skulk": 1)");
  return root;
}

/// In metres. Storeys are laid out at a multiple of this, with at least as much solid between them.
constexpr double kBetweenStoreys = 4;

class LevelReader {
 public:
  /// Storeys are laid out `pitch` metres apart.
  LevelReader(const JsonNode& document, std::filesystem::path folder, double pitch)
      : root_(read_header(document)), folder_(std::move(folder)), pitch_(pitch), shapes_(root_, pitch), facts_(root_) {
    if (const std::optional<JsonNode> name = root_.find("name")) level_.name = name->text();
    read_clock();
    read_floor();
    read_walls();
    read_cover_and_shadows();
    read_loud_floors();
    level_.player = read_player(root_.object("player").value(), shapes_);
    read_actions(root_, level_, sources_, shapes_, facts_);
    read_guards(root_, level_, sources_, shapes_, facts_);
    read_squads(root_, level_, sources_, shapes_, facts_, folder_);
    find_carriers(level_, sources_);
    if (const std::optional<FieldReader> expect = root_.object("expect"))
      level_.expect = read_intent(*expect, level_, shapes_);
  }

  /// How far apart the storeys must be laid out, so that nothing reaches from one into the next.
  [[nodiscard]] double needed_pitch() const {
    if (shapes_.storeys().size() < 2) return 0;
    const double width = shapes_.extent().size().x;
    if (width > limits::kFloorSide) {
      root_["storeys"].fail(fmt::format("the shapes and areas span {:g} m, over the limit of {:g} m with storeys",
                                        width, limits::kFloorSide),
                            "shrink those that reach far beyond the floor");
    }
    return (std::ceil(width / kBetweenStoreys) + 1) * kBetweenStoreys;
  }

  Level checked() && {
    level_.storeys = shapes_.storeys();
    const Box& extent = shapes_.extent();
    for (Storey& storey : level_.storeys) storey.east = storey.offset.x + (extent.high.x + extent.low.x + pitch_) / 2;
    std::vector<Problem> problems = check_loops(level_, sources_);
    PlaceFindings places = check_places(level_, sources_);
    for (Problem& problem : places.problems) problems.push_back(std::move(problem));
    if (!problems.empty()) throw InputError(std::move(problems));
    level_.warnings = std::move(places.warnings);
    for (std::string& doubt : facts_.doubts(level_)) level_.warnings.push_back(std::move(doubt));
    return std::move(level_);
  }

 private:
  void read_clock() {
    level_.tick = root_.seconds("tick");
    level_.time_limit = root_.seconds("time_limit");
    level_.grace = root_.seconds("grace");
    if (level_.last_tick() > limits::kTicks) {
      root_[root_.find("time_limit") ? "time_limit" : "tick"].fail(
          fmt::format("{:.0f} ticks are over the limit of {}", level_.time_limit / level_.tick, limits::kTicks),
          R"(shorten "time_limit" or lengthen "tick")");
    }
  }

  void read_floor() {
    const std::optional<FieldReader> map = root_.object("map");
    if (map) read_map(*map);
    for (const FieldReader& shape : root_.objects("floor")) {
      level_.floor.push_back(shapes_.read(shape));
      check_extent(shape.node());
    }
    if (!map && level_.floor.empty()) {
      root_.fail("the level has no floor", R"(add "floor": [{"rect": [0, 0, 30, 20]}], or a "map")");
    }
  }

  [[nodiscard]] TileMap read_map_file(const JsonNode& name, double tile) const {
    const std::filesystem::path file = file_named(name, folder_);
    return parse_map(read_file(file), tile, file);
  }

  void read_map(const FieldReader& map) {
    const bool has_rows = map.find("rows").has_value();
    if (has_rows && map.find("file")) map.fail(R"(a map has "file" or "rows", not both)", "remove one of them");
    const double tile = map.number("tile");
    TileMap tiles = has_rows ? read_rows(map, tile) : read_map_file(map["file"], tile);
    const Vec2 offset = shapes_.offset(map);
    for (const Vec2 corner : {Vec2{}, Vec2{tiles.walkable.columns * tile, tiles.walkable.rows * tile}})
      shapes_.place(corner, offset);
    check_extent(map.node());
    shapes_.count_vertices(map.node(), std::max(tiles.walkable.count_corners(), tiles.open_to_sight.count_corners()));
    if (offset == Vec2{}) {
      level_.map = std::make_shared<TileMap>(std::move(tiles));
    } else {
      add_as_shapes(tiles, offset, level_.floor, water_);
    }
  }

  void read_walls() {
    for (const FieldReader& wall : root_.objects("walls"))
      level_.walls.push_back({shapes_.read(wall), static_cast<Blocks>(wall.choice("blocks")), facts_.condition(wall)});
    for (Polygon& shape : water_) level_.walls.push_back({std::move(shape), Blocks::kMovement});
  }

  void read_cover_and_shadows() {
    for (const FieldReader& cover : root_.objects("cover")) {
      if (cover.flag("crouch")) {
        level_.low_cover.push_back({shapes_.read(cover), facts_.condition(cover)});
        continue;
      }
      level_.cover.push_back(shapes_.read(cover));
      const Condition condition = facts_.condition(cover);
      if (condition.is_always()) continue;
      level_.cover_conditions.resize(level_.cover.size());
      level_.cover_conditions.back() = condition;
    }
    std::set<double> sights;
    for (const FieldReader& shadow : root_.objects("shadows")) {
      level_.shadows.push_back({shapes_.read(shadow), shadow.number("sight"), facts_.condition(shadow)});
      sights.insert(level_.shadows.back().sight);
      if (sights.size() <= limits::kShades) continue;
      shadow.fail(fmt::format(R"(the shadows have more than the limit of {} values of "sight")", limits::kShades),
                  "round them to fewer values");
    }
  }

  void read_loud_floors() {
    std::set<double> ranges;
    for (const FieldReader& loud : root_.objects("loud")) {
      level_.loud.push_back({shapes_.read(loud), loud.number("heard")});
      ranges.insert(level_.loud.back().heard);
      if (ranges.size() <= limits::kShades) continue;
      loud.fail(fmt::format(R"(the loud floors have more than the limit of {} values of "heard")", limits::kShades),
                "round them to fewer values");
    }
  }

  void check_extent(const JsonNode& node) const {
    const Vec2 size = shapes_.extent().size();
    if (std::max(size.x, size.y) <= limits::kFloorSide) return;
    node.fail(fmt::format("the floor spans {:g} x {:g} m, over the limit of {:g} m a side", size.x, size.y,
                          limits::kFloorSide),
              "check that the units are metres, or split the level");
  }

  FieldReader root_;
  std::filesystem::path folder_;
  double pitch_;
  ShapeReader shapes_;
  FactReader facts_;
  Sources sources_{root_.node(), {}, {}, {}};
  Level level_;
  std::vector<Polygon> water_;
};

}  // namespace

Level level_from(const JsonValue& document, const std::filesystem::path& file) {
  const std::string name = file.string();
  const JsonNode root(document, name);
  LevelReader stacked(root, file.parent_path(), 0);
  // How wide a storey is shows only once all has been read.
  const double pitch = stacked.needed_pitch();
  return pitch == 0 ? std::move(stacked).checked() : LevelReader(root, file.parent_path(), pitch).checked();
}

Level parse_level(std::string_view bytes, const std::filesystem::path& file) {
  const std::string name = file.string();
  if (equal_ignoring_case(file.extension().string(), ".map")) {
    throw InputError(Problem{name, 0, "", "this is a map, not a level",
                             R"(open it with open_level, or write a level that names it under "map")"});
  }
  return level_from(parse_json(bytes, name), file);
}

Level read_level(const std::filesystem::path& file) { return parse_level(read_file(file), file); }

}  // namespace skulk
