#include "scene/set.hpp"
#include "skulk/base/scramble.hpp"
#include "skulk/geometry/overlay.hpp"

namespace noesc {
namespace {

using enum Material;
using play::kCeiling;
using play::RoomLook;

struct Style {
  Paint floor;
  Paint wall;
  Paint dado;
  std::uint32_t light;
  bool has_windows = false;
  bool has_posters = false;
};

/// By `RoomLook`.
constexpr std::array<Style, 8> kStyles{{
    {{0x9aa0a6, kTiles}, {0xd5d2c8, kPlaster}, {0x5f7d8c, kPlaster}, 0xfff4e0, false, true},
    {{0x8d9298, kTiles}, {0xc9cbc4, kPlaster}, {0x4f6a72, kPlaster}, 0xe8f0ff},
    {{0x5f7090, kCarpet}, {0xb9bcc0, kPlaster}, {0x7c838c, kPlaster}, 0xb4c8ff, false, true},
    {{0xa03038, kCarpet}, {0xd9c4a0, kPlaster}, {0x9a6238, kWood}, 0xffdcae, true, true},
    {{0xe6e0d2, kTiles}, {0xf0ece2, kPlaster}, {0x3a4652, kTiles}, 0xfff8ea, true, true},
    {{0x7d8a6a, kCarpet}, {0xd8ccb4, kPlaster}, {0xa57a4e, kWood}, 0xffd9a8, true, true},
    {{0xf0eee6, kChecks}, {0xf3dc9a, kPlaster}, {0x4fa39a, kTiles}, 0xffffff, true, true},
    {{0x8c98a2, kPlates}, {0x8794a0, kPlates}, {0x4a5560, kPlates}, 0x9fdcff},
}};

constexpr Paint kTrim{0x30343a};

class Builder {
 public:
  Builder(const play::Mission& mission, Set& set)
      : mission_(mission), level_(mission.level()), set_(set), mesh_(set.solid) {
    for (const Room& room : level_.rooms) rooms_.emplace_back(outline_of(room.shape));
  }

  void build() {
    Level shell = level_;
    shell.walls.clear();
    for (std::size_t i = 0; i < level_.walls.size(); ++i) {
      if (mission_.scenery().walls[i] == play::WallLook::kPlain) shell.walls.push_back(level_.walls[i]);
    }
    const Terrain terrain(shell);
    const Region& open = terrain.open_to_sight();
    for (const Segment& edge : open.outline()) add_wall(edge, open.bounds());
    add_floors(open.bounds());
    add_lamps(open.bounds(), std::nullopt);
    for (std::size_t room = 0; room < rooms_.size(); ++room) add_lamps(rooms_[room].bounds(), room);
    for (const Door& door : level_.doors) add_door_frame(door.span);
    add_exit(open);
  }

 private:
  [[nodiscard]] std::optional<std::size_t> room_at(Vec2 at) const {
    for (std::size_t room = rooms_.size(); room-- > 0;) {
      if (rooms_[room].bounds().contains({at, at}) && rooms_[room].encloses(at)) return room;
    }
    return std::nullopt;
  }
  [[nodiscard]] const Style& style_of(std::optional<std::size_t> room) const {
    return kStyles[room ? index(mission_.scenery().rooms[*room]) : 0];
  }

  void add_wall(const Segment& edge, const Box& building) {
    constexpr double kBay = 3.2;
    constexpr double kDado = 0.9;
    const int bays = std::max(1, static_cast<int>(length(edge.span()) / kBay));
    const Vec2 inward = left_of(unit(edge.span()));
    for (int bay = 0; bay < bays; ++bay) {
      const Segment foot{lerp(edge.from, edge.to, 1.0 * bay / bays), lerp(edge.from, edge.to, (bay + 1.0) / bays)};
      const Frame middle{lerp(foot.from, foot.to, 0.5), inward};
      const Style& style = style_of(room_at(middle.origin + inward * 0.2));
      mesh_.wall(foot, 0, 0.1, kTrim);
      mesh_.wall(foot, 0.1, kDado, style.dado);
      mesh_.wall(foot, kDado, kCeiling, style.wall);
      if (length(foot.span()) < kBay || distance(middle.origin, level_.goal.centre) < 2.6) continue;
      const Vec2 beyond = middle.origin - inward;
      const std::uint64_t whim = scrambled(static_cast<std::int64_t>(31 * middle.origin.x + 977 * middle.origin.y));
      if (style.has_windows && !building.contains({beyond, beyond})) {
        add_window(middle);
      } else if (style.has_posters && whim % 2 == 0) {
        add_poster(middle, whim / 2);
      }
    }
  }

  void add_window(const Frame& frame) {
    mesh_.box(frame, {0, -1.2, 1}, {0.02, 1.2, 2.55}, {0x8fb4ff, kCity, 1});
    for (const double y : {-1.2, 0.0, 1.2}) mesh_.box(frame, {0, y - 0.04, 1}, {0.06, y + 0.04, 2.55}, kTrim);
    for (const double z : {0.96, 2.55}) mesh_.box(frame, {0, -1.24, z}, {0.09, 1.24, z + 0.06}, kTrim);
    set_.lamps.push_back({frame.origin + frame.ahead * 0.6, 0x6f94ff, 3, 0.25, false});
  }

  void add_poster(const Frame& frame, std::uint64_t whim) {
    constexpr std::array<std::uint32_t, 6> kInks{0xc8503c, 0xe0b040, 0x2f7f9f, 0x3f8f5f, 0x26324a, 0xe8e2d4};
    mesh_.box(frame, {0, -0.6, 1.3}, {0.025, 0.6, 2.2}, kTrim);
    for (int stripe = 0; stripe < 4; ++stripe, whim /= 36) {
      const double left = -0.56 + 0.28 * stripe;
      const double split = 1.5 + 0.1 * static_cast<double>(whim / 6 % 6);
      mesh_.box(frame, {0, left, 1.34}, {0.035, left + 0.28, split}, {kInks[whim % 5]});
      mesh_.box(frame, {0, left, split}, {0.035, left + 0.28, 2.16}, {kInks[5]});
    }
  }

  void add_floors(const Box& bounds) {
    for (std::size_t room = 0; room < rooms_.size(); ++room)
      mesh_.slab(level_.rooms[room].shape, 0, style_of(room).floor);
    for (std::size_t i = 0; i < level_.cover.size(); ++i) {
      if (level_.cover_condition(i).is_always()) add_cover(level_.cover[i], mesh_);
    }
    // In parts, so that what is far off can be left out.
    const double part = std::max(16.0, length(bounds.size()) / 100);
    for (int row = 0; row * part < bounds.size().y; ++row) {
      for (int column = 0; column * part < bounds.size().x; ++column) {
        const Polygon square =
            Box{bounds.low + Vec2{1.0 * column, 1.0 * row} * part, bounds.low + Vec2{column + 1.0, row + 1.0} * part}
                .corners();
        set_.backdrop.slab(square, -0.01, kStyles[0].floor);
        set_.backdrop.slab(square, kCeiling, {0xffffff, Material::kPanels}, true);
      }
    }
  }

  void add_lamps(const Box& box, std::optional<std::size_t> room) {
    const double spacing = std::max(4.5, length(box.size()) / 200);
    const Terrain& terrain = mission_.world().terrain();
    const int columns = std::max(1, static_cast<int>(std::lround(box.size().x / spacing)));
    const int rows = std::max(1, static_cast<int>(std::lround(box.size().y / spacing)));
    for (int number = 0; number < columns * rows; ++number) {
      const int row = number / columns;
      const Vec2 at =
          box.low + Vec2{box.size().x * (number % columns + 0.5) / columns, box.size().y * (row + 0.5) / rows};
      if (room_at(at) != room || !terrain.open_to_sight().encloses(at)) continue;
      const bool is_off = terrain.shade_over({at, at}, 0) != nullptr;
      mesh_.box({at}, {-0.6, -0.2, kCeiling - 0.05}, {0.6, 0.2, kCeiling},
                is_off ? Paint{0x9098a8} : Paint{style_of(room).light, kPlain, 1});
      set_.lamps.push_back({at, style_of(room).light, 1.2 * spacing, 0.42});
    }
  }

  /// The lintel, the posts, and on each side the name of the room beyond.
  void add_door_frame(const Segment& span) {
    const double half = length(span.span()) / 2;
    for (const double side : {-1.0, 1.0}) {
      const Frame frame{lerp(span.from, span.to, 0.5), left_of(unit(span.span())) * side};
      mesh_.box(frame, {0, -half, kDoorHeight}, {0.15, half, kCeiling},
                style_of(room_at(frame.origin + frame.ahead * 0.5)).wall);
      mesh_.box(frame, {0, -half - 0.06, kDoorHeight - 0.02}, {0.18, half + 0.06, kDoorHeight + 0.07}, kTrim);
      for (const double y : {-half - 0.025, half + 0.025})
        mesh_.box(frame, {0, y - 0.035, 0}, {0.18, y + 0.035, kDoorHeight}, kTrim);
      const std::optional<std::size_t> beyond = room_at(frame.origin - frame.ahead * 0.5);
      if (!beyond) continue;
      std::string name = level_.rooms[*beyond].id;
      std::transform(name.begin(), name.end(), name.begin(), [](unsigned char letter) { return std::toupper(letter); });
      add_sign({frame.origin + frame.ahead * 0.15, frame.ahead, 2.5}, name, half, 0x16222c, 0xbfe6ff);
    }
  }

  void add_sign(const Frame& frame, std::string_view text, double half, std::uint32_t plate, std::uint32_t ink) {
    mesh_.box(frame, {0, -half, -0.14}, {0.04, half, 0.14}, {plate, kPlain, 1});
    set_.signs.letters({frame.origin + frame.ahead * 0.05, frame.ahead, frame.height}, text, 0.2, 2 * half - 0.1, ink);
  }

  void add_exit(const Region& open) {
    const Disc& goal = level_.goal;
    set_.lamps.push_back({goal.centre, 0x40ff80, 2.5, 0.25, false});
    const std::optional<Vec2> wall = open.nearest_on_outline(goal.centre, goal.radius + 1);
    if (!wall || *wall == goal.centre) {
      for (const double side : {-1.0, 1.0})
        add_sign({goal.centre, {side, 0}, kCeiling - 0.2}, "EXIT", 0.4, 0x0c7a3c, 0xffffff);
      return;
    }
    const Frame frame{*wall, unit(goal.centre - *wall)};
    mesh_.box(frame, {0, -1, 0}, {0.05, 1, 2.3}, kTrim);
    for (const double y : {-0.92, 0.04}) mesh_.box(frame, {0, y, 0.9}, {0.06, y + 0.88, 2.2}, {0x8fb4ff, kCity, 1});
    add_sign({frame.origin, frame.ahead, 2.55}, "EXIT", 0.4, 0x0c7a3c, 0xffffff);
  }

  const play::Mission& mission_;
  const Level& level_;
  Set& set_;
  Mesh& mesh_;
  std::vector<Region> rooms_;
};

}  // namespace

void add_cover(const Polygon& cover, Mesh& mesh) { mesh.slab(cover, 0.01, {0x4f9a58, kCarpet, 0.25F}); }

void add_building(const play::Mission& mission, Set& set) { Builder(mission, set).build(); }

}  // namespace noesc
