#pragma once

// What a map of a level shows, in what order and in what colours. It knows no renderer: the SVG, the report's page, the
// studio and the game paint its shapes by their styles. To draw something new, add its `Kind`, its row of `kStyles`
// in `draw_styles.hpp`, and its line in `draw_list`.

#include <algorithm>
#include <cassert>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "skulk/geometry/overlay.hpp"
#include "skulk/level/guard_ways.hpp"
#include "skulk/level/outlook.hpp"
#include "skulk/level/sight.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/report/draw_styles.hpp"
#include "skulk/world/reach.hpp"

namespace skulk::drawing {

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

inline Kind kind_of(const Wall& wall) {
  const bool is_fixed = wall.condition.is_always();
  if (wall.blocks == Blocks::kLow) return Kind::kLowWall;
  if (wall.blocks == Blocks::kStanding) return Kind::kCrawlway;
  if (wall.blocks == Blocks::kSight) return is_fixed ? Kind::kCurtain : Kind::kScreen;
  if (wall.blocks == Blocks::kMovement) return is_fixed ? Kind::kFence : Kind::kBarrier;
  return is_fixed ? Kind::kWall : Kind::kGate;
}

/// Of a stretch of a route.
inline Kind kind_of(Gait gait) {
  return gait == Gait::kCrouching ? Kind::kRouteCrouching : gait == Gait::kRunning ? Kind::kRouteRunning : Kind::kRoute;
}

/// How a throw is drawn: bowed to the north, as if seen from the side.
inline Polygon arc_of(const Segment& flight) {
  constexpr int kSteps = 12;
  const Vec2 rise = left_of(flight.span()) * (flight.span().x < 0 ? -0.6 : 0.6);
  Polygon arc;
  for (int step = 0; step <= kSteps; ++step) {
    const double share = 1.0 * step / kSteps;
    arc.push_back(lerp(flight.from, flight.to, share) + rise * (share * (1 - share)));
  }
  return arc;
}

/// Whether a guard's cone may be another for a player who crouches.
inline bool has_two_zones(const Level& level, const Guard& guard) {
  return level.has(Ability::kCrouch) && (guard.crouch_range.value_or(guard.eyes.range) != guard.eyes.range ||
                                         std::ranges::count(level.walls, Blocks::kLow, &Wall::blocks) > 0);
}

/// A cone in two zones, from the scenes of the two stances. The far one has the near one as a hole.
inline std::vector<Shape> zones_of(const Terrain& standing, const Terrain& crouching, const Eyes& eyes,
                                   std::optional<double> crouch_range, const Pose& pose) {
  const double range = crouch_range.value_or(eyes.range);
  const Polygon near = visible_area(crouching, {eyes.fov, range, eyes.touch}, pose);
  Polygon hole = range > eyes.range ? visible_area(crouching, eyes, pose) : near;
  std::ranges::reverse(hole);
  return {{Kind::kFarCone, {visible_area(standing, eyes, pose), std::move(hole)}}, {Kind::kCone, {near}}};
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
    // These may reach beyond their storey.
    if (shape.kind == Kind::kFootsteps && !shape.paths.empty()) {
      if (storey_at(level, shape.disc.centre) == storey) kept.push_back(std::move(shape));
      continue;
    }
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

  /// What is always there, and matters by the player's pace.
  void add_what_is_low_or_loud() {
    for (std::size_t i = 0; i < level_.walls.size(); ++i) {
      const Wall& wall = level_.walls[i];
      if (wall.condition.is_always() && (wall.blocks == Blocks::kLow || wall.blocks == Blocks::kStanding))
        add_outside_walls(kind_of(wall), wall.shape, i);
    }
    for (std::size_t i = 0; i < level_.low_cover.size(); ++i) {
      if (level_.low_cover[i].condition.is_always()) add_outside_walls(kLowCover, level_.low_cover[i].shape, i);
    }
    for (std::size_t i = 0; i < level_.loud.size(); ++i) {
      if (level_.loud[i].heard > 0) add_outside_walls(kLoudFloor, level_.loud[i].shape, i);
    }
  }

  /// The terrain leaves these out.
  void add_what_comes_and_goes() {
    const auto add_if_conditional = [&](Kind kind, const Polygon& outline, std::size_t id, const Condition& condition) {
      const Box box = bounds_of(outline);
      if (!condition.is_always()) add({kind, {outline}, {lerp(box.low, box.high, 0.5), 0}}, id, condition);
    };
    for (std::size_t i = 0; i < level_.walls.size(); ++i) {
      const Wall& wall = level_.walls[i];
      add_if_conditional(kind_of(wall), wall.shape, i, wall.condition);
    }
    for (std::size_t i = 0; i < level_.cover.size(); ++i)
      add_if_conditional(kCover, level_.cover[i], i, level_.cover_condition(i));
    for (std::size_t i = 0; i < level_.low_cover.size(); ++i)
      add_if_conditional(kLowCover, level_.low_cover[i].shape, i, level_.low_cover[i].condition);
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
      if (one.has_place())
        add(area(kind_of(one), one.area, one.shape, one.id), i, one.condition).is_usable = !one.is_alarm;
      if (one.noise && !one.noise->is_placed_by_use) add({kEarshot, {}, one.noise->earshot}, i);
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
    std::optional<Terrain> low_scene;
    if (std::ranges::any_of(level_.walls, [](const Wall& wall) { return !wall.condition.is_always(); }))
      scene.emplace(level_, terrain_, Outlook::exactly(facts), false);
    const Terrain& standing = scene ? *scene : terrain_;
    for (std::size_t i = 0; i < poses.size(); ++i) {
      const Guard& guard = level_.guards[i];
      if (GuardWays(level_, terrain_).is_nowhere(poses[i].at)) continue;
      add({kind_of(guard), {}, {poses[i].at, 0}, guard.id}, i, guard.condition);
      add_keys_of(static_cast<GuardId>(i), poses[i].at, facts);
      if (!guard.condition.holds(facts)) continue;
      if (!has_two_zones(level_, guard)) {
        add({kCone, {visible_area(standing, guard.eyes, poses[i])}}, i);
        continue;
      }
      if (!low_scene) low_scene.emplace(level_, terrain_, Outlook::exactly(facts), false, Stance::kCrouching);
      for (Shape& zone : zones_of(standing, *low_scene, guard.eyes, guard.crouch_range, poses[i]))
        add(std::move(zone), i);
    }
  }

  /// A body is shown only where the level has guards look at it. Its keys stay where it fell in any case.
  void add_bodies(std::span<const Body> bodies, FactSet facts) {
    for (const Body& body : bodies) {
      if (level_.player.takedown && level_.player.takedown->leaves_bodies)
        add({kBody, {}, {body.at, 0}, level_.guards[index(body.guard)].id}, index(body.guard));
      add_keys_of(body.guard, body.at, facts);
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

  /// Where it runs into a full wall, that is not to look like a way through.
  void add_outside_walls(Kind kind, const Polygon& outline, std::size_t id) {
    const Box box = bounds_of(outline);
    std::vector<Polygon> solids;
    for (const Wall& wall : level_.walls) {
      if (kind_of(wall) == kWall && bounds_of(wall.shape).overlaps(box)) solids.push_back(wall.shape);
    }
    std::vector<Polygon> rings{outline};
    if (!solids.empty()) rings = Region(overlay(nullptr, rings, solids)).rings();
    if (!rings.empty()) add({kind, std::move(rings), {lerp(box.low, box.high, 0.5), 0}}, id);
  }

  /// Those that have not been taken.
  void add_keys_of(GuardId guard, Vec2 at, FactSet facts) {
    for (std::size_t i = 0; i < level_.distractions.size(); ++i) {
      const Distraction& key = level_.distractions[i];
      if (key.carried_by == guard && key.uses > 0 && (facts & key.fact) == 0)
        add({kCarriedKey, {}, {at, key.area.radius}, key.id}, i, key.condition);
    }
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
/// `poses` has one for each guard, or none if the painter moves the guards itself. `facts` decide only their cones,
/// and which keys they still carry. `bodies` are of those who are down by then, and so are nowhere in `poses`.
inline std::vector<Shape> draw_list(const Level& level, const Terrain& terrain, std::span<const Pose> poses = {},
                                    FactSet facts = 0, std::span<const Body> bodies = {}) {
  assert(poses.empty() || poses.size() == level.guards.size());
  Lister lister(level, terrain);
  lister.add_ground();
  lister.add_what_is_low_or_loud();
  lister.add_what_comes_and_goes();
  lister.add_doors();
  lister.add_places();
  lister.add_links();
  if (!poses.empty()) lister.add_guards(poses, facts);
  lister.add_bodies(bodies, facts);
  return std::move(lister).sorted();
}

}  // namespace skulk::drawing
