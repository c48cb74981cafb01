#include <fmt/core.h>

#include <set>

#include "checks.hpp"
#include "ranges.hpp"
#include "read_guards.hpp"
#include "read_intent.hpp"
#include "read_map.hpp"
#include "read_squads.hpp"
#include "skulk/base/files.hpp"
#include "skulk/level/level_document.hpp"
#include "skulk/level/read.hpp"

namespace skulk {
namespace {

class LevelReader {
 public:
  LevelReader(Field root, std::filesystem::path folder) : root_(std::move(root)), folder_(std::move(folder)) {}

  Level read() {
    // The version comes first: a later format may have keys that this one would call misspelt.
    const std::optional<Field> version = root_.find("skulk");
    if (version) check_version(*version);
    if (root_.find("route")) root_.fail("this is a route, not a level", "give the level's file here");
    root_.allow({"skulk",   "name",       "tick",         "time_limit", "floor",    "map",    "walls",   "player",
                 "goal",    "objectives", "distractions", "alarms",     "routines", "guards", "cameras", "cover",
                 "shadows", "expect",     "squads",       "ai",         "rooms",    "doors",  "traps"});
    if (!version) root_.fail(R"("skulk", the format version, is missing)", R"(begin the level with "skulk": 1)");

    if (const std::optional<Field> name = root_.find_unless_null("name")) level_.name = name->text();
    read_clock();
    read_floor();
    read_walls();
    read_shades();
    read_player();
    read_targets();
    Sources sources{root_, std::move(distraction_fields_), {}, {}};
    read_guards(level_, sources);
    read_squads(level_, sources, shapes_, folder_);
    if (const std::optional<Field> expect = root_.find_unless_null("expect"))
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
    level_.tick = Seconds{root_.number_or("tick", level_.tick.count(), ranges::kTick)};
    level_.time_limit = Seconds{root_.number_or("time_limit", level_.time_limit.count(), ranges::kTimeLimit)};
    if (level_.last_tick() > limits::kTicks) {
      root_[root_.find("time_limit") ? "time_limit" : "tick"].fail(
          fmt::format("{:.0f} ticks are over the limit of {}", level_.time_limit / level_.tick, limits::kTicks),
          R"(shorten "time_limit" or lengthen "tick")");
    }
  }

  void read_floor() {
    const std::optional<Field> map = root_.find_unless_null("map");
    if (map) read_map(*map);
    for (const Field& shape : root_.items_of("floor", limits::kVertices)) {
      shape.allow({"rect", "polygon"});
      level_.floor.push_back(shapes_.read(shape));
      for (const Vec2 corner : level_.floor.back()) extent_.add(corner);
      check_extent(shape);
    }
    if (!map && level_.floor.empty()) {
      root_.fail("the level has no floor", R"(add "floor": [{"rect": [0, 0, 30, 20]}], or a "map")");
    }
  }

  [[nodiscard]] TileMap read_map_file(const Field& name, double tile) const {
    const std::filesystem::path file = file_named(name, folder_);
    return parse_map(read_file(file), tile, file);
  }

  void read_map(const Field& field) {
    field.allow({"file", "rows", "tile"});
    const std::optional<Field> rows = field.find("rows");
    if (rows && field.find("file")) field.fail(R"(a map has "file" or "rows", not both)", "remove one of them");
    const double tile = field.number_or("tile", 1, ranges::kSize);
    level_.map = std::make_shared<TileMap>(rows ? read_rows(*rows, tile) : read_map_file(field["file"], tile));
    const TileMask& tiles = level_.map->walkable;
    extent_.add(Box{{}, Vec2{tiles.columns * tile, tiles.rows * tile}});
    check_extent(field);
    shapes_.count_vertices(field, std::max(tiles.count_corners(), level_.map->open_to_sight.count_corners()));
  }

  void read_walls() {
    const Names kinds({"both", "movement", "sight"});
    for (const Field& field : root_.items_of("walls", limits::kVertices)) {
      field.allow({"rect", "polygon", "blocks"});
      Wall& wall = level_.walls.emplace_back(Wall{shapes_.read(field)});
      if (const std::optional<Field> blocks = field.find("blocks")) {
        wall.blocks = static_cast<Blocks>(blocks->pick(blocks->text(), kinds, "kind of wall"));
      }
    }
  }

  void read_shades() {
    for (const Field& field : root_.items_of("cover", limits::kVertices)) {
      field.allow({"rect", "polygon"});
      level_.cover.push_back(shapes_.read(field));
    }
    std::set<double> sights;
    for (const Field& field : root_.items_of("shadows", limits::kVertices)) {
      field.allow({"rect", "polygon", "sight"});
      Shadow& shadow = level_.shadows.emplace_back(Shadow{shapes_.read(field)});
      sights.insert(shadow.sight = field.number_or("sight", shadow.sight, ranges::kShare));
      if (sights.size() <= limits::kShades) continue;
      field.fail(fmt::format(R"(the shadows have more than the limit of {} values of "sight")", limits::kShades),
                 "round them to fewer values");
    }
  }

  void check_extent(const Field& field) const {
    const Vec2 size = extent_.size();
    if (std::max(size.x, size.y) <= limits::kFloorSide) return;
    field.fail(fmt::format("the floor spans {:g} x {:g} m, over the limit of {:g} m a side", size.x, size.y,
                           limits::kFloorSide),
               "check that the units are metres, or split the level");
  }

  void read_player() {
    const Field field = root_["player"];
    field.allow({"start", "speed", "radius"});
    Player& player = level_.player;
    player = {field["start"].point(), field.number_or("speed", player.speed, ranges::kSpeed),
              field.number_or("radius", player.radius, ranges::kSize)};
  }

  static Disc read_disc(const Field& field) {
    return {field["at"].point(), field.number_or("radius", 0.5, ranges::kLength)};
  }

  void read_targets() {
    const Field goal = root_["goal"];
    goal.allow({"at", "radius"});
    level_.goal = read_disc(goal);

    Names objectives;
    for (const Field& field : root_.items_of("objectives", limits::kObjectives)) {
      field.allow({"id", "at", "radius", "hold"});
      const Seconds hold{field.number_or("hold", 0, ranges::kDuration)};
      const Disc area = read_disc(field);
      level_.objectives.push_back({read_id(field, objectives), area, hold});
    }
    Names distractions;
    for (const Field& field : root_.items_of("distractions", limits::kDistractions))
      read_distraction(field, distractions, false);
    for (const Field& field : root_.items_of("alarms", limits::kDistractions - level_.distractions.size()))
      read_distraction(field, distractions, true);
  }

  void read_distraction(const Field& field, Names& ids, bool is_alarm) {
    field.allow({"id", "at", "radius", "delay", "uses", "noise"});
    const Seconds delay{field.number_or("delay", 0, ranges::kDuration)};
    const int usual_uses = is_alarm ? static_cast<int>(ranges::kUses.most) : 1;
    const int uses = field.find("uses") ? field["uses"].whole(ranges::kUses) : usual_uses;
    const Disc area = read_disc(field);
    std::optional<Noise> noise;
    if (const std::optional<Field> heard = field.find_unless_null("noise")) {
      heard->allow({"range", "at", "look", "kind", "volume"});
      const Vec2 at = heard->find("at") ? (*heard)["at"].point() : area.centre;
      noise = Noise{{at, (*heard)["range"].number(ranges::kLength)}};
      noise->look = Seconds{heard->number_or("look", noise->look.count(), ranges::kDuration)};
      noise->volume = heard->number_or("volume", noise->volume, ranges::kShare);
      noise->kind = heard->find("kind") ? read_sound_kind((*heard)["kind"])
                    : is_alarm          ? SoundKind::kAlarm
                                        : noise->kind;
    }
    level_.distractions.push_back({read_id(field, ids), area, delay, uses, noise, is_alarm});
    distraction_fields_.push_back(field);
  }

  Field root_;
  std::filesystem::path folder_;
  Level level_;
  Box extent_;
  ShapeReader shapes_;
  std::vector<Field> distraction_fields_;
};

}  // namespace

Level level_from(const JsonValue& document, const std::filesystem::path& file) {
  const std::string name = file.string();
  return LevelReader(Field(document, name), file.parent_path()).read();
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
