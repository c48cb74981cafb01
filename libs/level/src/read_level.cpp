#include <fmt/core.h>

#include <set>

#include "checks.hpp"
#include "field_reader.hpp"
#include "read_guards.hpp"
#include "read_intent.hpp"
#include "read_map.hpp"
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

Disc read_disc(const FieldReader& object) { return {object.point("at"), object.number("radius")}; }

Noise read_noise(const FieldReader& noise, Vec2 source) {
  const std::size_t kind = noise.choice("kind");
  return {.earshot = {noise.find("at") ? noise.point("at") : source, noise.number("range")},
          .look = noise.seconds("look"),
          .kind = kind < kSoundKinds ? static_cast<SoundKind>(kind) : SoundKind::kProp,
          .volume = noise.number("volume")};
}

class LevelReader {
 public:
  LevelReader(const JsonNode& document, std::filesystem::path folder)
      : root_(read_header(document)), folder_(std::move(folder)) {}

  Level read() {
    if (const std::optional<JsonNode> name = root_.find("name")) level_.name = name->text();
    read_clock();
    read_floor();
    read_walls();
    read_cover_and_shadows();
    read_player();
    read_targets();
    Sources sources{root_.node(), std::move(distraction_nodes_), {}, {}};
    read_guards(root_, level_, sources);
    read_squads(root_, level_, sources, shapes_, folder_);
    if (const std::optional<FieldReader> expect = root_.object("expect"))
      level_.expect = read_intent(*expect, level_, shapes_);

    std::vector<Problem> problems = check_loops(level_, sources);
    PlaceFindings places = check_places(level_, sources);
    for (Problem& problem : places.problems) problems.push_back(std::move(problem));
    level_.warnings = std::move(places.warnings);
    if (!problems.empty()) throw InputError(std::move(problems));
    return std::move(level_);
  }

 private:
  void read_clock() {
    level_.tick = root_.seconds("tick");
    level_.time_limit = root_.seconds("time_limit");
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
      for (const Vec2 corner : level_.floor.back()) extent_.add(corner);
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
    level_.map = std::make_shared<TileMap>(has_rows ? read_rows(map, tile) : read_map_file(map["file"], tile));
    const TileMask& tiles = level_.map->walkable;
    extent_.add(Box{{}, Vec2{tiles.columns * tile, tiles.rows * tile}});
    check_extent(map.node());
    shapes_.count_vertices(map.node(), std::max(tiles.count_corners(), level_.map->open_to_sight.count_corners()));
  }

  void read_walls() {
    for (const FieldReader& wall : root_.objects("walls"))
      level_.walls.push_back({shapes_.read(wall), static_cast<Blocks>(wall.choice("blocks"))});
  }

  void read_cover_and_shadows() {
    for (const FieldReader& cover : root_.objects("cover")) level_.cover.push_back(shapes_.read(cover));
    std::set<double> sights;
    for (const FieldReader& shadow : root_.objects("shadows")) {
      level_.shadows.push_back({shapes_.read(shadow), shadow.number("sight")});
      sights.insert(level_.shadows.back().sight);
      if (sights.size() <= limits::kShades) continue;
      shadow.fail(fmt::format(R"(the shadows have more than the limit of {} values of "sight")", limits::kShades),
                  "round them to fewer values");
    }
  }

  void check_extent(const JsonNode& node) const {
    const Vec2 size = extent_.size();
    if (std::max(size.x, size.y) <= limits::kFloorSide) return;
    node.fail(fmt::format("the floor spans {:g} x {:g} m, over the limit of {:g} m a side", size.x, size.y,
                          limits::kFloorSide),
              "check that the units are metres, or split the level");
  }

  void read_player() {
    const FieldReader player = root_.object("player").value();
    level_.player = {player.point("start"), player.number("speed"), player.number("radius")};
  }

  void read_targets() {
    level_.goal = read_disc(root_.object("goal").value());
    Names objectives;
    for (const FieldReader& objective : root_.objects("objectives"))
      level_.objectives.push_back({objective.id(objectives), read_disc(objective), objective.seconds("hold")});
    Names distractions;
    for (const FieldReader& distraction : root_.objects("distractions"))
      read_distraction(distraction, distractions, false);
    for (const FieldReader& alarm : root_.objects("alarms", level_.distractions.size()))
      read_distraction(alarm, distractions, true);
  }

  void read_distraction(const FieldReader& object, Names& ids, bool is_alarm) {
    const bool is_endless = is_alarm && !object.find("uses");
    Distraction distraction{.id = object.id(ids),
                            .area = read_disc(object),
                            .delay = object.seconds("delay"),
                            .uses = is_endless ? static_cast<int>(fields::kUses.most) : object.whole("uses"),
                            .is_alarm = is_alarm};
    if (const std::optional<FieldReader> noise = object.object("noise"))
      distraction.noise = read_noise(*noise, distraction.area.centre);
    level_.distractions.push_back(std::move(distraction));
    distraction_nodes_.push_back(object.node());
  }

  FieldReader root_;
  std::filesystem::path folder_;
  Level level_;
  Box extent_;
  ShapeReader shapes_;
  std::vector<JsonNode> distraction_nodes_;
};

}  // namespace

Level level_from(const JsonValue& document, const std::filesystem::path& file) {
  const std::string name = file.string();
  return LevelReader(JsonNode(document, name), file.parent_path()).read();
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
