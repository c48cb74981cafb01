#include <fmt/core.h>

#include "checks.hpp"
#include "ranges.hpp"
#include "read_guards.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/level/files.hpp"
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
    root_.allow({"skulk", "name", "tick", "time_limit", "floor", "map", "walls", "player", "goal", "objectives",
                 "distractions", "routines", "guards"});
    if (!version) root_.fail(R"("skulk", the format version, is missing)", R"(begin the level with "skulk": 1)");

    if (const std::optional<Field> name = root_.find_unless_null("name")) level_.name = name->text();
    read_clock();
    read_floor();
    read_walls();
    read_player();
    read_targets();
    const Sources sources{root_, read_guards(root_, level_)};

    std::vector<Problem> problems = check_loops(level_, sources);
    for (Problem& problem : check_places(level_, sources)) problems.push_back(std::move(problem));
    if (!problems.empty()) throw InputError(std::move(problems));
    return std::move(level_);
  }

 private:
  void read_clock() {
    level_.tick = Seconds{root_.number_or("tick", level_.tick.count(), ranges::kTick)};
    level_.time_limit = Seconds{root_.number_or("time_limit", level_.time_limit.count(), ranges::kDuration)};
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
      level_.floor.push_back(read_shape(shape));
      for (const Vec2 corner : level_.floor.back()) extent_.add(corner);
      check_extent(shape);
    }
    if (!map && level_.floor.empty()) {
      root_.fail("the level has no floor", R"(add "floor": [{"rect": [0, 0, 30, 20]}], or a "map")");
    }
  }

  void read_map(const Field& field) {
    field.allow({"file", "tile"});
    const Field name = field["file"];
    std::string relative = name.text();
    std::replace(relative.begin(), relative.end(), '\\', '/');  // As typed on Windows.
    const std::filesystem::path file = folder_ / relative;
    std::error_code ignored;
    if (!is_regular_file(file, ignored)) {
      name.fail("there is no file at " + file.string(), "give the map's path from the folder that the level is in");
    }
    const double tile = field.number_or("tile", 1, ranges::kSize);
    level_.map = std::make_shared<TileMap>(parse_map(read_file(file), tile, file));
    const TileMask& tiles = level_.map->walkable;
    extent_.add(Box{{}, Vec2{tiles.columns * tile, tiles.rows * tile}});
    check_extent(field);
    count_vertices(field, std::max(tiles.count_corners(), level_.map->open_to_sight.count_corners()));
  }

  void read_walls() {
    const Names kinds({"both", "movement", "sight"});
    for (const Field& field : root_.items_of("walls", limits::kVertices)) {
      field.allow({"rect", "polygon", "blocks"});
      Wall& wall = level_.walls.emplace_back(Wall{read_shape(field)});
      if (const std::optional<Field> blocks = field.find("blocks")) {
        wall.blocks = static_cast<Blocks>(blocks->pick(blocks->text(), kinds, "kind of wall"));
      }
    }
  }

  Polygon read_shape(const Field& field) {
    const std::optional<Field> rect = field.find("rect");
    const std::optional<Field> polygon = field.find("polygon");
    if (rect.has_value() == polygon.has_value()) {
      field.fail(R"(a shape needs exactly one of "rect" and "polygon")", R"(write it like {"rect": [x0, y0, x1, y1]})");
    }
    return rect ? read_rect(*rect) : read_polygon(*polygon);
  }

  Polygon read_rect(const Field& field) {
    const std::vector<Field> items = field.items(limits::kVertices);
    if (items.size() != 4) field.fail("a rect has four numbers", "give two opposite corners: [x0, y0, x1, y1]");
    const auto at = [&](std::size_t i) { return items[i].number({-limits::kCoordinate, limits::kCoordinate}); };
    const Box box = Segment{{at(0), at(1)}, {at(2), at(3)}}.bounds();
    if (std::min(box.size().x, box.size().y) < kThinnest) {
      field.fail("this rect has no area", "give two opposite corners, [x0, y0, x1, y1], not a corner and a size");
    }
    count_vertices(field, 4);
    return box.corners();
  }

  Polygon read_polygon(const Field& field) {
    Polygon polygon;
    for (const Field& corner : field.items(limits::kVertices)) polygon.push_back(corner.point());
    count_vertices(field, polygon.size());
    polygon.erase(std::unique(polygon.begin(), polygon.end()), polygon.end());
    if (polygon.size() > 1 && polygon.front() == polygon.back()) polygon.pop_back();
    if (polygon.size() < 3) field.fail("a polygon needs three different corners", "add corners");
    if (const std::optional<Vec2> at = find_self_crossing(polygon)) {
      field.fail("this polygon crosses or touches itself at " + show_point(*at),
                 "list the corners in order round the shape, or split it in two");
    }
    return polygon;
  }

  void count_vertices(const Field& field, std::size_t count) {
    vertices_ += count;
    if (vertices_ <= limits::kVertices) return;
    field.fail(fmt::format("the level has more than the limit of {} vertices", limits::kVertices),
               "simplify its shapes, or split it");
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
    for (const Field& field : root_.items_of("distractions", limits::kDistractions)) {
      field.allow({"id", "at", "radius", "delay", "uses"});
      const Seconds delay{field.number_or("delay", 0, ranges::kDuration)};
      const int uses = field.find("uses") ? field["uses"].whole(ranges::kUses) : 1;
      const Disc area = read_disc(field);
      level_.distractions.push_back({read_id(field, distractions), area, delay, uses});
    }
  }

  static constexpr double kThinnest = 1e-6;

  Field root_;
  std::filesystem::path folder_;
  Level level_;
  Box extent_;
  std::size_t vertices_ = 0;
};

}  // namespace

Level parse_level(std::string_view bytes, const std::filesystem::path& file) {
  const std::string name = file.string();
  if (equal_ignoring_case(file.extension().string(), ".map")) {
    throw InputError(Problem{name, 0, "", "this is a map, not a level",
                             R"(write a level that names it under "map": {"file": ...})"});
  }
  const JsonValue document = parse_json(bytes, name);
  return LevelReader(Field(document, name), file.parent_path()).read();
}

Level read_level(const std::filesystem::path& file) { return parse_level(read_file(file), file); }

}  // namespace skulk
