#pragma once

// What a map of a level shows, in what order and in what colours. It knows no renderer: the SVG, the report's page, the
// studio and the game paint its shapes by their styles. To draw something new, add its `Kind`, its row of `kStyles`
// and its line in `draw_list`.

#include <algorithm>
#include <array>
#include <cassert>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skulk/level/sight.hpp"

namespace skulk::drawing {

// clang-format off
/// In drawing order, from the bottom up.
enum class Kind {
  kSolid, kOpenToSight, kFloor,
  kCone, kShadow, kCover, kFence, kCurtain, kWall, kTrap, kDoor,
  kEarshot,
  kPatrol, kTrigger, kReaction, kTriangles, kTree, kTreeAfterUse, kDag, kSimplifiedDag, kSampledRoute, kCatch,
  kStep, kSpawn, kGoal, kObjective, kAlarm, kDistraction, kCamera, kGuard,
  kRoute, kWait, kStart, kPlayer, kMidpoint, kNote, kFault,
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
    {kTrap,          "trap",           "trap",             kTerrain,   kArea,  0xd8203078, 0,          0,   false, 0,   0,          0xff463cff},
    {kDoor,          "door",           "door",             kTerrain,   kLine,  0,          0xa8744aff, 3,   false, 0,   0,          0xbe8c5aff},
    {kEarshot,       "earshot",        "",                 kOnRequest, kDisc,  0,          0x9c3f86ff, 1.4, true,  6,   0,          0xe082ffff},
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
    {kAlarm,         "alarm",          "alarm",            kMarks,     kDisc,  0xc1121f33, 0xc1121fff, 2,   true,  6,   0xc1121fff, 0xff463cff},
    {kDistraction,   "distraction",    "distraction",      kMarks,     kDisc,  0xcc79a773, 0x9c3f86ff, 2,   false, 6,   0x9c3f86ff, 0xe082ffff},
    {kCamera,        "camera",         "camera",           kMarks,     kDisc,  0xffffffff, 0xd55e00ff, 2.5, false, 5.5, 0xb34700ff, 0},
    {kGuard,         "guard",          "guard",            kMarks,     kDisc,  0xd55e00ff, 0xffffffff, 1.2, false, 6,   0xb34700ff, 0},
    {kRoute,         "route",          "route",            kMarks,     kLine,  0,          0x0072b2ff, 2.6, false, 0,   0,          0x30b0ffff},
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

/// Something to draw, in metres.
struct Shape {
  Kind kind = Kind::kFloor;
  std::vector<Polygon> paths{};  ///< An area's rings, with its holes wound the other way; or else open lines.
  Disc disc{};
  std::string label{};
  std::size_t id = 0;      ///< Its place in the level's or the terrain's list, by which a game looks up its state.
  bool is_usable = false;  ///< The player can work it, and a route names it by its label.
  double opacity = 1;      ///< Fades its style's colours.

  [[nodiscard]] const Style& style() const { return style_of(kind); }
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

inline Kind kind_of(const Guard& guard) { return guard.is_camera ? Kind::kCamera : Kind::kGuard; }

/// All that a map shows of a level, in drawing order, on a background of `kSolid`.
/// `poses` has one for each guard, or none if the painter moves the guards itself.
inline std::vector<Shape> draw_list(const Level& level, const Terrain& terrain, std::span<const Pose> poses = {}) {
  assert(poses.empty() || poses.size() == level.guards.size());
  using enum Kind;
  std::vector<Shape> shapes{{kFloor, terrain.walkable().rings()},
                            {kStart, {}, {level.player.start, level.player.radius}, "start"},
                            {kGoal, {}, level.goal, "goal"}};
  const auto add_each = [&](const auto& things, auto shape_of) {
    for (std::size_t i = 0; i < things.size(); ++i) shapes.emplace_back(shape_of(things[i])).id = i;
  };
  if (&terrain.open_to_sight() != &terrain.walkable())
    shapes.push_back({kOpenToSight, terrain.open_to_sight().rings()});
  if (!terrain.curtains().empty()) shapes.push_back({kCurtain, terrain.curtains().rings()});
  add_each(terrain.shades(), [](const Shade& one) { return Shape{one.hides ? kCover : kShadow, one.area.rings()}; });
  add_each(level.traps, [](const Trap& one) { return Shape{kTrap, {one.shape}}; });
  add_each(level.doors, [](const Door& one) { return Shape{kDoor, as_paths({&one.span, 1})}; });
  add_each(level.objectives, [](const Objective& one) { return Shape{kObjective, {}, one.area, one.id}; });
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const Distraction& one = level.distractions[i];
    if (one.uses == 0) continue;
    const Kind kind = one.is_alarm ? kAlarm : kDistraction;
    shapes.push_back({kind, {}, one.area, one.id, i, kind == kDistraction});
    if (one.noise) shapes.push_back({kEarshot, {}, one.noise->earshot, "", i});
  }
  for (std::size_t i = 0; i < poses.size(); ++i) {
    const Guard& guard = level.guards[i];
    shapes.push_back({kCone, {visible_area(terrain, guard.eyes, poses[i])}, {}, "", i});
    shapes.push_back({kind_of(guard), {}, {poses[i].at, 0}, guard.id, i});
  }
  sort_shapes(shapes);
  return shapes;
}

}  // namespace skulk::drawing
