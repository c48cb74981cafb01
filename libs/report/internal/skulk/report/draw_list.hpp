#pragma once

// What a map of a level shows, in what order and in what colours. It knows no renderer: the SVG, the report's page, the
// studio and the game paint its shapes by their styles. To draw something new, add its `Kind`, its row of `kStyles`
// and its line in `draw_list`.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "skulk/level/guard_ways.hpp"
#include "skulk/level/outlook.hpp"
#include "skulk/level/sight.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk::drawing {

// clang-format off
/// In drawing order, from the bottom up.
enum class Kind {
  kSolid, kOpenToSight, kFloor,
  kCone, kShadow, kCover, kFence, kCurtain, kWall, kScreen, kBarrier, kGate, kTrap, kDoor, kShutDoor, kLock,
  kEarshot,
  kLinkWay, kOneWay,
  kPatrol, kTrigger, kReaction, kTriangles, kTree, kTreeAfterUse, kDag, kSimplifiedDag, kSampledRoute, kCatch,
  kStep, kSpawn, kGoal, kObjective, kLink, kLinkExit, kAlarm, kDistraction, kSwitch, kKey, kCamera, kGuard,
  kRoute, kRouteInLink, kWait, kStart, kPlayer, kMidpoint, kNote, kFault,
};
// clang-format on

/// A run of kinds. Between two passes a painter may add what is its own, such as a heat map or a grid.
enum class Pass { kGround, kTerrain, kOnRequest, kMarks };

enum class Form { kArea, kLine, kArrow, kDisc };

/// 0xRRGGBBAA, as in CSS. With 0, nothing is painted.
using Rgba = std::uint32_t;

struct Style {
  Kind kind;
  std::string_view name;
  std::string_view legend;  ///< Empty for what has a label, or explains itself.
  Pass pass;
  Form form;
  Rgba fill;
  Rgba stroke;
  double stroke_pixels;
  bool is_dashed;
  double least_radius_pixels;  ///< Keeps a disc in sight on a large map.
  Rgba text;                   ///< Of its label, on white.
  Rgba glow;                   ///< In place of the stroke, on a dark ground. The game shows only kinds that have one.
};

/// The colours stay apart for colour-blind readers, and marks that share a hue differ in shape.
inline constexpr auto kStyles = [] {
  using enum Kind;
  using enum Pass;
  using enum Form;
  // clang-format off
  return std::to_array<Style>({
    // kind          name              legend              pass        form    fill        stroke      px   dashed least text       glow
    {kSolid,         "solid",          "",                 kGround,    kArea,  0x39424fff, 0,          0,   false, 0,   0,          0},
    {kOpenToSight,   "open_to_sight",  "blocks movement",  kGround,    kArea,  0x8fa6baff, 0,          0,   false, 0,   0,          0},
    {kFloor,         "floor",          "",                 kGround,    kArea,  0xf6f3ecff, 0,          0,   false, 0,   0,          0},
    {kCone,          "cone",           "seen",             kTerrain,   kArea,  0xf0a02060, 0,          0,   false, 0,   0,          0},
    {kShadow,        "shadow",         "shadow",           kTerrain,   kArea,  0x0c142433, 0,          0,   false, 0,   0,          0},
    {kCover,         "cover",          "cover",            kTerrain,   kArea,  0x14966e60, 0,          0,   false, 0,   0,          0},
    {kFence,         "fence",          "blocks movement",  kTerrain,   kArea,  0x8fa6baff, 0,          0,   false, 0,   0,          0},
    {kCurtain,       "curtain",        "blocks sight",     kTerrain,   kArea,  0x7a8f5ca0, 0,          0,   false, 0,   0,          0},
    {kWall,          "wall",           "",                 kTerrain,   kArea,  0x39424fff, 0,          0,   false, 0,   0,          0},
    {kScreen,        "screen",         "screen at times",  kTerrain,   kArea,  0x7a8f5ca0, 0x4c6130ff, 1.5, true,  0,   0x4c6130ff, 0x9ac060ff},
    {kBarrier,       "barrier",        "barrier at times", kTerrain,   kArea,  0xe8506ea0, 0xd81b4aff, 2,   false, 0,   0xc1121fff, 0xff463cff},
    {kGate,          "gate",           "wall at times",    kTerrain,   kArea,  0x6a5acdd0, 0x43349cff, 2,   false, 0,   0x43349cff, 0x9c8cffff},
    {kTrap,          "trap",           "trap",             kTerrain,   kArea,  0xd8203078, 0,          0,   false, 0,   0,          0xff463cff},
    {kDoor,          "door",           "door",             kTerrain,   kLine,  0,          0xa8744aff, 3,   false, 0,   0,          0xbe8c5aff},
    {kShutDoor,      "shut_door",      "shut door",        kTerrain,   kLine,  0,          0x6b4423ff, 7,   false, 0,   0,          0xbe8c5aff},
    {kLock,          "lock",           "locked",           kTerrain,   kLine,  0,          0xe6a800ff, 3.5, false, 0,   0x8a6100ff, 0xffd23cff},
    {kEarshot,       "earshot",        "",                 kOnRequest, kDisc,  0,          0x9c3f86ff, 1.4, true,  6,   0,          0xe082ffff},
    {kLinkWay,       "link_way",       "",                 kMarks,     kLine,  0,          0x0e8a96b3, 1.5, true,  0,   0,          0x40e0e8b3},
    {kOneWay,        "one_way",        "one way",          kMarks,     kArrow, 0,          0x0e8a96ff, 1.5, false, 0,   0,          0x40e0e8ff},
    {kPatrol,        "patrol",         "patrol",           kMarks,     kLine,  0,          0xd55e00bf, 1.3, false, 0,   0,          0},
    {kTrigger,       "trigger",        "sets off",         kMarks,     kLine,  0,          0x9c3f8680, 1,   true,  0,   0,          0xe082ff80},
    {kReaction,      "reaction",       "distracted",       kMarks,     kLine,  0,          0x9c3f86ff, 1.6, true,  0,   0,          0xe082ffff},
    {kTriangles,     "triangles",      "triangles",        kMarks,     kLine,  0,          0x8a94a3ff, 0.8, false, 0,   0,          0},
    {kTree,          "tree",           "tree",             kMarks,     kLine,  0,          0x4b556399, 0.8, false, 0,   0,          0xffffff82},
    {kTreeAfterUse,  "tree_after_use", "tree after a use", kMarks,     kLine,  0,          0xb5549cb3, 0.8, false, 0,   0,          0xe082ffb3},
    {kDag,           "dag",            "DAG",              kMarks,     kArrow, 0,          0x2f8fc9ff, 1.3, false, 0,   0,          0},
    {kSimplifiedDag, "simplified_dag", "simplified DAG",   kMarks,     kArrow, 0,          0x1f2733ff, 1.6, false, 0,   0,          0},
    {kSampledRoute,  "sampled_route",  "routes",           kMarks,     kLine,  0,          0x0072b2b3, 1,   false, 0,   0,          0},
    {kCatch,         "catch",          "caught",           kMarks,     kDisc,  0xd55e0066, 0,          0,   false, 7,   0,          0},
    {kStep,          "step",           "",                 kMarks,     kDisc,  0xd55e00ff, 0,          0,   false, 2.5, 0,          0},
    {kSpawn,         "spawn",          "",                 kMarks,     kDisc,  0xd55e0046, 0xd55e00ff, 2,   false, 5,   0xb34700ff, 0},
    {kGoal,          "goal",           "",                 kMarks,     kDisc,  0x009e7359, 0x00785aff, 2,   false, 6,   0x00785aff, 0x50e68cff},
    {kObjective,     "objective",      "objective",        kMarks,     kDisc,  0x009e7326, 0x00785aff, 2,   true,  6,   0x00785aff, 0xffb840ff},
    {kLink,          "link",           "link",             kMarks,     kDisc,  0x35c4d080, 0x0a6c76ff, 2,   false, 7,   0x0a6c76ff, 0x40e0e8ff},
    {kLinkExit,      "link_exit",      "exit of a link",   kMarks,     kDisc,  0x35c4d01a, 0x0a6c76ff, 1.5, true,  7,   0x0a6c76ff, 0x40e0e880},
    {kAlarm,         "alarm",          "alarm",            kMarks,     kDisc,  0xc1121f33, 0xc1121fff, 2,   true,  6,   0xc1121fff, 0xff463cff},
    {kDistraction,   "distraction",    "distraction",      kMarks,     kDisc,  0xcc79a773, 0x9c3f86ff, 2,   false, 6,   0x9c3f86ff, 0xe082ffff},
    {kSwitch,        "switch",         "switch",           kMarks,     kDisc,  0x6a5acd66, 0x43349cff, 3,   false, 6,   0x43349cff, 0x9c8cffff},
    {kKey,           "key",            "key",              kMarks,     kDisc,  0xffc61ae6, 0x8a6100ff, 2,   false, 6,   0x8a6100ff, 0xffd23cff},
    {kCamera,        "camera",         "camera",           kMarks,     kDisc,  0xffffffff, 0xd55e00ff, 2.5, false, 5.5, 0xb34700ff, 0},
    {kGuard,         "guard",          "guard",            kMarks,     kDisc,  0xd55e00ff, 0xffffffff, 1.2, false, 6,   0xb34700ff, 0},
    {kRoute,         "route",          "route",            kMarks,     kLine,  0,          0x0072b2ff, 2.6, false, 0,   0,          0x30b0ffff},
    {kRouteInLink,   "route_in_link",  "",                 kMarks,     kLine,  0,          0x0072b2ff, 2,   true,  0,   0,          0},
    {kWait,          "wait",           "wait",             kMarks,     kDisc,  0xffffffff, 0x0072b2ff, 2,   false, 4,   0x0063a3ff, 0},
    {kStart,         "start",          "",                 kMarks,     kDisc,  0x0072b259, 0x0072b2ff, 2,   false, 6,   0x0063a3ff, 0},
    {kPlayer,        "player",         "player",           kMarks,     kDisc,  0x0072b2ff, 0xffffffff, 1.5, false, 7,   0x0063a3ff, 0},
    {kMidpoint,      "midpoint",       "midpoint",         kMarks,     kDisc,  0xf0e442ff, 0x1f2733ff, 2,   false, 6,   0,          0},
    {kNote,          "note",           "",                 kMarks,     kDisc,  0,          0x1f2733ff, 1.8, false, 13,  0x1f2733ff, 0},
    {kFault,         "fault",          "",                 kMarks,     kDisc,  0,          0xc1121fff, 3.5, false, 12,  0xc1121fff, 0},
  });
  // clang-format on
}();
static_assert(kStyles.size() == index(Kind::kFault) + 1 && std::ranges::is_sorted(kStyles, {}, &Style::kind) &&
                  std::ranges::adjacent_find(kStyles, {}, &Style::kind) == kStyles.end() &&
                  std::ranges::is_sorted(kStyles, {}, &Style::pass),
              "each kind has one row, in order, and no pass is split");

constexpr const Style& style_of(Kind kind) { return kStyles[index(kind)]; }

/// The share of its colour that a painter gives to a shape that is not active.
inline constexpr double kInactiveOpacity = 0.22;

/// Something to draw, in metres, in the plane in which the level lays out its storeys.
struct Shape {
  Kind kind = Kind::kFloor;
  std::vector<Polygon> paths{};  ///< An area's rings, with its holes wound the other way; or else open lines.
  Disc disc{};                   ///< For a shape with paths, only where its label goes.
  std::string label{};
  std::size_t id = 0;      ///< Its place in the level's or the terrain's list, by which a game looks up its state.
  bool is_usable = false;  ///< The player can work it, and a route names it by its label.
  double opacity = 1;      ///< Fades its style's colours.
  Condition condition{};
  std::string remark{};  ///< Follows the label, as in "to upstairs" or "unless fuse".

  [[nodiscard]] const Style& style() const { return style_of(kind); }
  /// Its style's, except that a mark with an outline is painted as an area.
  [[nodiscard]] Form form() const { return style().form == Form::kDisc && !paths.empty() ? Form::kArea : style().form; }
  /// Whether it is there, armed, watching or fit for use. A lock is there while its door's condition fails.
  [[nodiscard]] bool is_active(FactSet facts) const { return condition.holds(facts) != (kind == Kind::kLock); }
};

/// Puts shapes in drawing order. Those of one kind stay as they were.
inline void sort_shapes(std::vector<Shape>& shapes) { std::ranges::stable_sort(shapes, {}, &Shape::kind); }

inline std::vector<Polygon> as_paths(std::span<const Segment> segments) {
  std::vector<Polygon> paths;
  paths.reserve(segments.size());
  for (const Segment& segment : segments) paths.push_back({segment.from, segment.to});
  return paths;
}

/// Lines that go round each polygon and back to its first corner.
inline std::vector<Polygon> as_loops(std::vector<Polygon> polygons) {
  for (Polygon& corners : polygons) {
    if (!corners.empty()) corners.push_back(corners.front());
  }
  return polygons;
}

/// How the lock of a door that is open may be drawn: as two leaves, swung aside.
inline std::vector<Polygon> open_leaves(const Shape& lock) {
  constexpr double kLongestLeaf = 0.9;
  const Segment span{lock.paths.front().front(), lock.paths.front().back()};
  const Vec2 along = span.span() * std::min(0.5, kLongestLeaf / length(span.span()));
  const Vec2 out = left_of(along) * 0.94;
  return {{span.from, span.from + out + along * 0.34}, {span.to, span.to + out - along * 0.34}};
}

inline Kind kind_of(const Guard& guard) { return guard.is_camera ? Kind::kCamera : Kind::kGuard; }

inline Kind kind_of(const Distraction& one) {
  if (one.kind == Distraction::Kind::kPlain) return one.is_alarm ? Kind::kAlarm : Kind::kDistraction;
  return one.kind == Distraction::Kind::kKey ? Kind::kKey : Kind::kSwitch;
}

/// Such as "if red card and fuse, unless pulse". It is empty for a condition that always holds.
inline std::string condition_words(const Level& level, const Condition& condition) {
  std::string words;
  const auto add = [&](FactSet facts, std::string_view first, std::string_view between) {
    std::vector<std::string> ids = level.ids_of_facts(facts);
    std::ranges::sort(ids);
    for (const std::string& id : ids) words.append(std::exchange(first, between)).append(id);
  };
  add(condition.all, "if ", " and ");
  add(condition.none, words.empty() ? "unless " : ", unless ", " or ");
  return words;
}

/// The part of the plane that shows one storey.
struct View {
  std::string name;  ///< Empty in a level that names no storeys.
  Box bounds;        ///< Of its floor.
  Vec2 offset;       ///< Taking it from a place gives the storey's own coordinates.
};

/// One for each storey, in the order of `StoreyId`, and at least one. A storey with no floor is framed as the start's.
inline std::vector<View> views_of(const Level& level, const Terrain& terrain) {
  if (level.storeys.empty()) return {{"", terrain.open_to_sight().bounds(), {}}};
  std::vector<View> views;
  views.reserve(level.storeys.size());
  for (const Storey& storey : level.storeys) views.push_back({storey.name, {}, storey.offset});
  for (const Segment& edge : terrain.open_to_sight().outline())
    views[index(storey_at(level, edge.from))].bounds.add(edge.from);
  const View first = views[index(storey_at(level, level.player.start))];
  for (View& view : views) {
    const Vec2 by = view.offset - first.offset;
    if (view.bounds.empty()) view.bounds = {first.bounds.low + by, first.bounds.high + by};
  }
  return views;
}

/// The shapes, and the paths of shapes, that begin and end on one storey.
inline std::vector<Shape> shapes_on(const Level& level, StoreyId storey, std::vector<Shape> shapes) {
  if (level.storeys.size() < 2) return shapes;
  std::vector<Shape> kept;
  for (Shape& shape : shapes) {
    const bool is_here = shape.form() == Form::kDisc && storey_at(level, shape.disc.centre) == storey;
    std::erase_if(shape.paths, [&](const Polygon& path) {
      return path.empty() || storey_at(level, path.front()) != storey || storey_at(level, path.back()) != storey;
    });
    if (is_here || !shape.paths.empty()) kept.push_back(std::move(shape));
  }
  return kept;
}

/// The parts of `draw_list`.
class Lister {
 public:
  Lister(const Level& level, const Terrain& terrain) : level_(level), terrain_(terrain) {}

  void add_ground() {
    shapes_.push_back({kFloor, terrain_.walkable().rings()});
    if (&terrain_.open_to_sight() != &terrain_.walkable())
      shapes_.push_back({kOpenToSight, terrain_.open_to_sight().rings()});
    if (!terrain_.thick_curtains().empty()) shapes_.push_back({kCurtain, terrain_.thick_curtains().rings()});
    for (std::size_t i = 0; i < terrain_.shades().size(); ++i) {
      const Shade& shade = terrain_.shades()[i];
      add({shade.hides ? kCover : kShadow, shade.area.rings()}, i);
    }
    for (std::size_t i = 0; i < level_.traps.size(); ++i) add({kTrap, {level_.traps[i].shape}}, i);
  }

  /// The terrain leaves these out.
  void add_what_comes_and_goes() {
    const auto add_if_conditional = [&](Kind kind, const Polygon& outline, std::size_t id, const Condition& condition) {
      const Box box = bounds_of(outline);
      if (!condition.is_always()) add({kind, {outline}, {lerp(box.low, box.high, 0.5), 0}}, id, condition);
    };
    for (std::size_t i = 0; i < level_.walls.size(); ++i) {
      const Wall& wall = level_.walls[i];
      const Kind kind = wall.blocks == Blocks::kBoth ? kGate : wall.blocks == Blocks::kSight ? kScreen : kBarrier;
      add_if_conditional(kind, wall.shape, i, wall.condition);
    }
    for (std::size_t i = 0; i < level_.cover.size(); ++i)
      add_if_conditional(kCover, level_.cover[i], i, level_.cover_condition(i));
    for (std::size_t i = 0; i < level_.shadows.size(); ++i)
      add_if_conditional(kShadow, level_.shadows[i].shape, i, level_.shadows[i].condition);
  }

  void add_doors() {
    for (std::size_t i = 0; i < level_.doors.size(); ++i) {
      const Door& door = level_.doors[i];
      const std::vector<Polygon> line = as_paths({&door.span, 1});
      add({door.is_shut ? kShutDoor : kDoor, line}, i);
      if (!door.condition.is_always())
        add({kLock, line, {lerp(door.span.from, door.span.to, 0.5), 0}, door.id}, i, door.condition);
    }
  }

  void add_places() {
    shapes_.push_back({kStart, {}, {level_.player.start, level_.player.radius}, "start"});
    add(area(kGoal, level_.goal, level_.goal_shape.value_or(Polygon()), "goal"), 0, level_.goal_condition);
    for (std::size_t i = 0; i < level_.objectives.size(); ++i) {
      const Objective& one = level_.objectives[i];
      add(area(kObjective, one.area, one.shape, one.id), i, one.condition);
    }
    for (std::size_t i = 0; i < level_.distractions.size(); ++i) {
      const Distraction& one = level_.distractions[i];
      if (one.uses == 0) continue;
      add(area(kind_of(one), one.area, one.shape, one.id), i, one.condition).is_usable = !one.is_alarm;
      if (one.noise) add({kEarshot, {}, one.noise->earshot}, i);
    }
  }

  /// A line joins ends that are on one storey. Others say where they lead.
  void add_links() {
    for (std::size_t i = 0; i < level_.links.size(); ++i) {
      const Link& link = level_.links[i];
      if (!link.takes_player && !link.takes_guards) continue;
      const bool is_level = storey_at(level_, link.from) == storey_at(level_, link.to);
      const auto add_end = [&](Kind kind, Vec2 at, Vec2 other) {
        std::string& remark = add({kind, {}, {at, link.radius}, link.id}, i, link.condition).remark;
        if (is_level) return;
        if (!remark.empty()) remark.insert(0, " ");
        remark.insert(0, (kind == kLink ? "to " : "from ") + level_.storeys[index(storey_at(level_, other))].name);
      };
      add_end(kLink, link.from, link.to);
      add_end(link.is_one_way ? kLinkExit : kLink, link.to, link.from);
      if (is_level) add({link.is_one_way ? kOneWay : kLinkWay, {{link.from, link.to}}}, i).condition = link.condition;
    }
  }

  void add_guards(std::span<const Pose> poses, FactSet facts) {
    std::optional<Terrain> scene;
    if (std::ranges::any_of(level_.walls, [](const Wall& wall) { return !wall.condition.is_always(); }))
      scene.emplace(level_, terrain_, Outlook::exactly(facts), false);
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const Guard& guard = level_.guards[i];
      if (GuardWays(level_, terrain_).is_nowhere(poses[i].at)) continue;
      if (guard.condition.holds(facts))
        add({kCone, {visible_area(scene ? *scene : terrain_, guard.eyes, poses[i])}}, i);
      add({kind_of(guard), {}, {poses[i].at, 0}, guard.id}, i, guard.condition);
    }
  }

  [[nodiscard]] std::vector<Shape> sorted() && {
    sort_shapes(shapes_);
    return std::move(shapes_);
  }

 private:
  using enum Kind;

  /// A disc that only bounds the outline is not drawn. A goal's may be smaller, and then narrows it.
  static Shape area(Kind kind, const Disc& disc, const Polygon& outline, std::string label) {
    const bool is_bound = std::ranges::all_of(outline, [&](Vec2 corner) { return disc.contains(corner, kOnOutline); });
    if (outline.empty() || !is_bound) return {kind, {}, disc, std::move(label)};
    return {kind, {outline}, {disc.centre, 0}, std::move(label)};
  }

  Shape& add(Shape shape, std::size_t id, const Condition& condition = {}) {
    shape.id = id;
    shape.condition = condition;
    shape.remark = condition_words(level_, condition);
    return shapes_.emplace_back(std::move(shape));
  }

  const Level& level_;
  const Terrain& terrain_;
  std::vector<Shape> shapes_;
};

/// All that a map shows of a level, in drawing order, on a background of `kSolid`. `terrain` is the one that leaves out
/// all that has a condition. Such things are listed whether or not they are there: see `Shape::is_active`.
/// `poses` has one for each guard, or none if the painter moves the guards itself. `facts` decide only their cones.
inline std::vector<Shape> draw_list(const Level& level, const Terrain& terrain, std::span<const Pose> poses = {},
                                    FactSet facts = 0) {
  assert(poses.empty() || poses.size() == level.guards.size());
  Lister lister(level, terrain);
  lister.add_ground();
  lister.add_what_comes_and_goes();
  lister.add_doors();
  lister.add_places();
  lister.add_links();
  if (!poses.empty()) lister.add_guards(poses, facts);
  return std::move(lister).sorted();
}

}  // namespace skulk::drawing
