// Every header, type, field, enumerator and function that version 0.1 installed. It only has to compile and link.

#include <skulk/ai/bayes.hpp>
#include <skulk/ai/floorplan.hpp>
#include <skulk/ai/force.hpp>
#include <skulk/ai/navigator.hpp>
#include <skulk/ai/senses.hpp>
#include <skulk/ai/sound_selector.hpp>
#include <skulk/analysis/analyze.hpp>
#include <skulk/analysis/check.hpp>
#include <skulk/analysis/explain.hpp>
#include <skulk/analysis/maps.hpp>
#include <skulk/analysis/simulate.hpp>
#include <skulk/base/files.hpp>
#include <skulk/base/names.hpp>
#include <skulk/base/problem.hpp>
#include <skulk/base/scramble.hpp>
#include <skulk/base/text.hpp>
#include <skulk/behavior/blueprint.hpp>
#include <skulk/behavior/call.hpp>
#include <skulk/behavior/catalog.hpp>
#include <skulk/behavior/detail/inlined.hpp>
#include <skulk/behavior/detail/layout.hpp>
#include <skulk/behavior/detail/rules.hpp>
#include <skulk/behavior/detail/steps.hpp>
#include <skulk/behavior/document.hpp>
#include <skulk/behavior/generate.hpp>
#include <skulk/behavior/limits.hpp>
#include <skulk/behavior/trace.hpp>
#include <skulk/behavior/tree.hpp>
#include <skulk/behavior/value.hpp>
#include <skulk/geometry/angle.hpp>
#include <skulk/geometry/box_sieve.hpp>
#include <skulk/geometry/overlay.hpp>
#include <skulk/geometry/pathfinder.hpp>
#include <skulk/geometry/region.hpp>
#include <skulk/geometry/shapes.hpp>
#include <skulk/geometry/tile_mask.hpp>
#include <skulk/geometry/vec2.hpp>
#include <skulk/import/import.hpp>
#include <skulk/level/files.hpp>
#include <skulk/level/level.hpp>
#include <skulk/level/limits.hpp>
#include <skulk/level/names.hpp>
#include <skulk/level/pose.hpp>
#include <skulk/level/problem.hpp>
#include <skulk/level/read.hpp>
#include <skulk/level/route.hpp>
#include <skulk/level/sight.hpp>
#include <skulk/level/squads.hpp>
#include <skulk/level/tactics.hpp>
#include <skulk/level/terrain.hpp>
#include <skulk/level/units.hpp>
#include <skulk/play/difficulty.hpp>
#include <skulk/play/game.hpp>
#include <skulk/play/ghost.hpp>
#include <skulk/play/input.hpp>
#include <skulk/play/mission.hpp>
#include <skulk/play/playtest.hpp>
#include <skulk/play/replay.hpp>
#include <skulk/play/scenery.hpp>
#include <skulk/report/checks.hpp>
#include <skulk/report/draw.hpp>
#include <skulk/report/findings.hpp>
#include <skulk/report/json.hpp>
#include <skulk/report/playtest.hpp>
#include <skulk/report/simulation.hpp>
#include <skulk/report/tree_picture.hpp>
#include <skulk/report/words.hpp>
#include <skulk/rrt/planner.hpp>
#include <skulk/rrt/rrt.hpp>
#include <skulk/rrt/sample.hpp>
#include <skulk/rrt/sketch.hpp>
#include <skulk/solve/solve.hpp>
#include <skulk/world/alarms.hpp>
#include <skulk/world/guard_model.hpp>
#include <skulk/world/playback.hpp>
#include <skulk/world/sight.hpp>
#include <skulk/world/verify.hpp>
#include <skulk/world/world.hpp>

#include <cstddef>
#include <utility>

#pragma GCC diagnostic ignored "-Winvalid-offsetof"
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

struct Field {
  std::size_t offset;
  std::size_t size;
  std::size_t alignment;
};

/// Whether these are the first fields of a struct, in this order, with no other between them.
constexpr bool come_first(std::initializer_list<Field> fields) {
  std::size_t end = 0;
  for (const Field& field : fields) {
    if (field.offset != (end + field.alignment - 1) / field.alignment * field.alignment) return false;
    end = field.offset + field.size;
  }
  return true;
}

template <class Enum>
constexpr bool count_from_zero(std::initializer_list<Enum> values) {
  int number = 0;
  for (const Enum value : values) {
    if (static_cast<int>(value) != number++) return false;
  }
  return true;
}

// EACH(M, T, (a, b), (c, d)) is M(T, a, b) M(T, c, d).
#define SCAN(...) SCAN4(SCAN4(SCAN4(__VA_ARGS__)))
#define SCAN4(...) SCAN1(SCAN1(SCAN1(SCAN1(SCAN1(SCAN1(SCAN1(SCAN1(__VA_ARGS__))))))))
#define SCAN1(...) __VA_ARGS__
#define NO_ARGUMENTS ()
#define BARE(...) __VA_ARGS__
#define APPLY(M, ...) M(__VA_ARGS__)
#define EACH(M, T, ...) SCAN(EACH_STEP(M, T, __VA_ARGS__))
#define EACH_STEP(M, T, first, ...) APPLY(M, T, BARE first) __VA_OPT__(EACH_AGAIN NO_ARGUMENTS(M, T, __VA_ARGS__))
#define EACH_AGAIN() EACH_STEP

#define HAS_TYPE(T, name, ...) static_assert(std::is_same_v<decltype(T::name), __VA_ARGS__>, #T "::" #name);
#define PLACE(T, name, ...) Field{offsetof(T, name), sizeof(T::name), alignof(decltype(T::name))},
#define VALUE(T, name, ...) std::declval<__VA_ARGS__>(),
/// An aggregate that begins with these (name, type), and can be initialised from them alone.
#define FIELDS(T, ...)                                                                 \
  EACH(HAS_TYPE, T, __VA_ARGS__)                                                       \
  static_assert(std::is_aggregate_v<T> && sizeof(T{EACH(VALUE, T, __VA_ARGS__)}) > 0); \
  static_assert(come_first({EACH(PLACE, T, __VA_ARGS__)}), "the order of the fields of " #T)
#define ENUMERATORS(T, ...)                    \
  static_assert(                               \
      [] {                                     \
        using enum T;                          \
        return count_from_zero({__VA_ARGS__}); \
      }(),                                     \
      "the values of " #T)

/// The functions below are never run. Each expression in them must compile, give this type, and link.
template <class T>
void gives(const T& /*result*/) {}

using std::optional;
using std::size_t;
using std::span;
using std::string;
using std::string_view;
using std::uint64_t;
using std::vector;
using Path = std::filesystem::path;

namespace base_layer {
using namespace skulk;

FIELDS(Problem, (file, string), (line, int), (key, string), (cause, string), (fix, string));
static_assert(std::is_base_of_v<std::runtime_error, InputError>);
static_assert(scrambled(0) == 0 && scrambled(1) == 0x5692161d100b05e5);

void calls(const Path& path, string_view text, const Problem& problem, Names& names, const vector<Guard>& guards) {
  gives<string>(read_file(path));
  write_file(path, text);
  gives<string>(decode_text(text));
  gives<bool>(equal_ignoring_case(text, text));
  gives<Names>(Names(vector<string>{}));
  gives<Names>({});
  gives<bool>(names.add("a") && names.empty());
  gives<optional<size_t>>(names.find(text));
  gives<string>(names.advice(text));
  gives<Names>(ids_of(guards));
  gives<optional<size_t>>(find_id(guards, text));
  gives<string>(problem.text());
  gives<vector<Problem>>(InputError(problem).problems());
  gives<InputError>(InputError(vector{problem}));
  gives<string>(printable(text) + in_quotes(text) + joined(text, 1, 2.5, "a") + json_quoted(text));
  gives<string_view>(trimmed(text));
  gives<uint64_t>(checksum(text));
}
}  // namespace base_layer

namespace geometry_layer {
using namespace skulk;

FIELDS(Vec2, (x, double), (y, double));
FIELDS(Degrees, (value, double));
FIELDS(Box, (low, Vec2), (high, Vec2));
FIELDS(Disc, (centre, Vec2), (radius, double));
FIELDS(Segment, (from, Vec2), (to, Vec2));
FIELDS(Corner, (at, Vec2), (arriving, Vec2), (leaving, Vec2));
FIELDS(TileMask, (columns, int), (rows, int), (tile, double), (filled, vector<std::uint8_t>));
static_assert(std::is_same_v<Polygon, vector<Vec2>>);
static_assert(kInfinity > 1e308 && kOnOutline > 0 && BoxSieve::kMostSegments > 0);
static_assert(-(Vec2{1, 2} + Vec2{3, 4} * 2 - Vec2{2, 4} / 2) == Vec2{-6, -8});
static_assert(square(3) == 9 && dot({1, 2}, {3, 4}) == 11 && cross({1, 0}, {0, 1}) == 1);
static_assert(left_of({1, 0}) == Vec2{0, 1} && rotate({2, 0}, {0, 1}) == Vec2{0, 2});
static_assert(lerp(Vec2{0, 0}, Vec2{2, 4}, 0.5) == Vec2{1, 2} && distance_squared(Vec2{0, 0}, Vec2{3, 4}) == 25);
static_assert(Degrees{10} + Degrees{20} * 2 - Degrees{5} == Degrees{45} && Degrees{1} < Degrees{2});
static_assert(radians({180}) > 3.14 && radians({180}) < 3.15);

void calls(Vec2 at, Degrees angle, Box box, const Disc& disc, const Segment& line, const Polygon& polygon,
           const Region& region, const TileMask& tiles, vector<double>& xs) {
  gives<double>(length(at) + distance(at, at));
  gives<Vec2>(unit(at) + direction(angle));
  gives<Degrees>(normalized(angle) + heading(at) + turn_between(angle, angle));
  box.add(at);
  box.add(box);
  gives<bool>(box.empty() && box.overlaps(box) && box.contains(box));
  gives<Vec2>(box.size());
  gives<Box>(box.padded(1).clipped(bounds_of(polygon)));
  gives<Polygon>(box.corners());
  gives<bool>(disc.contains(at) && disc.contains(at, 1));
  gives<Box>(disc.bounds());
  gives<Box>(line.bounds());
  gives<Vec2>(line.span() + line.nearest(at));
  gives<double>(line.side(at) + distance_squared(line, at) + distance_squared(line, line));
  gives<bool>(straddles(line, line, 0) && crosses(line, line) && crosses(line, line, 1));
  gives<uint64_t>(BoxSieve(span(&line, 1), box).near(box) + BoxSieve().near(box));
  gives<vector<Segment>>(outline_of(polygon));
  gives<vector<Segment>>(overlay(&tiles, span(&polygon, 1), {}));
  gives<optional<Vec2>>(find_self_crossing(polygon));
  gives<optional<vector<Vec2>>>(Pathfinder(region).path(at, at));
  gives<Vec2>(Pathfinder(region).next_point(at, at));
  gives<Region>({});
  gives<Region>(Region(region.outline()));
  gives<Box>(region.bounds());
  gives<double>(region.area() + region.perimeter());
  gives<bool>(region.empty() && region.encloses(at) && region.covers(at) && region.covers(line));
  gives<bool>(region.keeps_clear(at, 1) && region.keeps_clear(line, 1));
  gives<optional<Vec2>>(region.nearest_on_outline(at, 1));
  region.crossings(1, xs);
  gives<vector<Corner>>(region.corners());
  gives<vector<Polygon>>(region.rings());
  region.edges_in(box, [](const Segment&) {});
  gives<bool>(region.any_edge_near(line, 1, [](const Segment&) { return true; }));
  gives<bool>(tiles.has(0, 0));
  gives<vector<Segment>>(tiles.outline());
  gives<size_t>(tiles.count_corners());
}
}  // namespace geometry_layer

namespace level_layer {
using namespace skulk;

static_assert(std::is_same_v<Tick, std::int32_t> && std::is_same_v<Seconds, std::chrono::duration<double>>);
static_assert(std::is_same_v<Route, vector<Keyframe>>);
static_assert(index(GuardId{1}) + index(DistractionId{2}) + index(ObjectiveId{3}) + index(StepId{4}) == 10);
static_assert(kFormatVersion >= 1 && kSoundKinds >= 3 && kOwnTrees[0] == "guard" && kOwnTrees[1] == "sentry");
// A limit may rise.
static_assert(limits::kFileBytes >= 32 << 20 && limits::kNesting >= 32 && limits::kJsonValues >= 2'500'000 &&
              limits::kVertices >= 200'000 && limits::kGuards >= 2'000 && limits::kSteps >= 100'000 &&
              limits::kGuardSteps >= 500'000 && limits::kDistractions >= 256 && limits::kObjectives >= 32 &&
              limits::kShades >= 16 && limits::kForbiddenAreas >= 256 && limits::kRooms >= 4'096 &&
              limits::kDoors >= 4'096 && limits::kTraps >= 256 && limits::kSeed >= 2'000'000'000 &&
              limits::kTicks >= 500'000 && limits::kMapSide >= 4'096 && limits::kFloorSide >= 10'000 &&
              limits::kCoordinate >= 100'000 && limits::kShortestLoopInTicks <= 1e-3);
ENUMERATORS(Blocks, kBoth, kMovement, kSight);
ENUMERATORS(SoundKind, kAlarm, kProp, kFootstep);
ENUMERATORS(Tactics::Selector, kPriority, kBayes);
FIELDS(Wall, (shape, Polygon), (blocks, Blocks));
FIELDS(TileMap, (walkable, TileMask), (open_to_sight, TileMask));
FIELDS(Player, (start, Vec2), (speed, double), (radius, double));
FIELDS(Objective, (id, string), (area, Disc), (hold, Seconds));
FIELDS(Noise, (earshot, Disc), (look, Seconds), (kind, SoundKind), (volume, double));
FIELDS(Distraction, (id, string), (area, Disc), (delay, Seconds), (uses, int), (noise, optional<Noise>),
       (is_alarm, bool));
FIELDS(Shadow, (shape, Polygon), (sight, double));
FIELDS(Reaction, (to, DistractionId), (step, optional<StepId>));
FIELDS(Step::Move, (to, Vec2), (strafe, bool));
FIELDS(Step::Face, (toward, Degrees));
FIELDS(Step::Wait, (time, Seconds));
// A step may come to have more kinds of action.
FIELDS(Step, (action, decltype(Step::action)), (id, string), (speed, optional<double>), (turn_rate, optional<double>),
       (next, optional<StepId>), (on, vector<Reaction>));
static_assert(decltype(Step::action)(Step::Move{}).index() == 0 && decltype(Step::action)(Step::Face{}).index() == 1 &&
              decltype(Step::action)(Step::Wait{}).index() == 2);
FIELDS(Routine, (name, string), (first, StepId), (count, size_t));
FIELDS(Eyes, (fov, Degrees), (range, double), (touch, double));
FIELDS(Guard, (id, string), (at, Vec2), (facing, Degrees), (speed, double), (turn_rate, double), (eyes, Eyes),
       (patrol, optional<StepId>), (on, vector<Reaction>), (is_camera, bool), (tree, string), (squad, string));
FIELDS(Squads, (guards, int), (size, int), (spawns, vector<Vec2>), (pattern, Guard));
FIELDS(Intent::Area, (id, string), (shape, Polygon));
FIELDS(Intent, (solvable, bool), (needs, vector<DistractionId>), (fastest_at_least, optional<Seconds>),
       (fastest_at_most, optional<Seconds>), (strategies, optional<int>), (speed_slack, optional<double>),
       (sight_slack, optional<double>), (reaction_slack, optional<Seconds>), (never_reaches, vector<Intent::Area>));
FIELDS(Tactics, (seed, uint64_t), (talk, double), (hearing, double), (search_radius, double), (radius, double),
       (run, double), (notice, double), (selector, Tactics::Selector), (tables, string));
FIELDS(Room, (id, string), (shape, Polygon), (is_hallway, bool));
FIELDS(Door, (id, string), (span, Segment));
FIELDS(Trap, (id, string), (shape, Polygon), (hold, Seconds));
FIELDS(Level, (name, string), (tick, Seconds), (time_limit, Seconds), (floor, vector<Polygon>),
       (map, std::shared_ptr<const TileMap>), (walls, vector<Wall>), (player, Player), (goal, Disc),
       (objectives, vector<Objective>), (distractions, vector<Distraction>), (steps, vector<Step>),
       (routines, vector<Routine>), (guards, vector<Guard>), (cover, vector<Polygon>), (shadows, vector<Shadow>),
       (expect, Intent), (goal_shape, optional<Polygon>), (ai, Tactics), (squads, Squads), (rooms, vector<Room>),
       (doors, vector<Door>), (traps, vector<Trap>));
FIELDS(Pose, (at, Vec2), (facing, Degrees));
FIELDS(Sweep, (member, size_t), (begin, double), (end, double), (from, Pose), (to, Pose));
FIELDS(Keyframe, (tick, Tick), (at, Vec2), (use, vector<string>));
FIELDS(Shade, (area, Region), (sight, double), (hides, bool));
FIELDS(TilePlace, (column, int), (row, int));
FIELDS(ImportOptions, (solid, vector<string>), (start, optional<TilePlace>), (goal, optional<TilePlace>),
       (level, optional<string>), (tile, optional<double>), (time_limit, optional<Seconds>));
FIELDS(OpenedLevel, (level, Level), (converted, string), (notes, vector<string>));

void calls(Level& level, const Path& path, string_view text, const Route& route, const Terrain& terrain,
           const Eyes& eyes, const Pose& pose, const Sweep& sweep, const Segment& walk, const ImportOptions& options) {
  gives<Tick>(level.last_tick() + level.delay_ticks(DistractionId{}) + level.hold_ticks(ObjectiveId{}));
  gives<Seconds>(level.time_of(1));
  gives<double>(level.stride() + eyes.reach());
  gives<bool>(level.has_tree_guards() && level.ai == level.ai && pose == pose && route == route);
  gives<vector<StepId>>(level.steps_of(level.guards[0]));
  gives<string>(show_point(pose.at));
  gives<Level>(read_level(path));
  gives<Level>(parse_level(text, path));
  gives<Route>(read_route(path));
  gives<Route>(parse_route(text, path));
  gives<vector<Route>>(read_routes(path));
  gives<vector<Route>>(parse_routes(text, path));
  gives<optional<uint64_t>>(parse_route_seed(text, path));
  gives<TileMap>(parse_map(text, 1, path));
  gives<Vec2>(position_between(route[0], route[1], 1) + position_at(route, 1));
  gives<bool>(sees(terrain, eyes, pose, pose.at) && sees(terrain, eyes, pose, pose.at, 0.1));
  gives<optional<double>>(glimpse(terrain, eyes, sweep, walk));
  gives<optional<double>>(glimpse(terrain, eyes, sweep, walk, 0.1));
  gives<Polygon>(visible_area(terrain, eyes, pose));
  gives<vector<int>>(squad_sizes(16, 5));
  muster(level, level.squads);
  gives<string_view>(name_of(SoundKind::kProp));
  gives<Region>(Terrain(level).walkable());
  gives<Region>(terrain.open_to_sight());
  gives<Region>(terrain.curtains());
  gives<vector<Shade>>(terrain.shades());
  gives<Eyes>(terrain.shade_over(walk, 0)->dim(eyes));
  gives<Pathfinder>(terrain.pathfinder());
  gives<bool>(parse_tile_place("1,2", "--start") == TilePlace{1, 2} && options == options);
  gives<OpenedLevel>(open_level(path));
  gives<OpenedLevel>(open_level(path, options));
  gives<OpenedLevel>(open_level(text, path, options));
  gives<vector<optional<string>>>(levels_in(path));
}
}  // namespace level_layer

namespace behavior_layer {
using namespace skulk::behavior;
using std::chrono::microseconds;

static_assert(limits::kNodes >= 200'000 && limits::kDepth >= 256 && limits::kFiles >= 1'000 &&
              limits::kAttributes >= 256 && limits::kScriptDepth >= 200 && limits::kAttributeBytes >= 32 << 20 &&
              limits::kStateBytes >= 16 << 20 && limits::kTextBytes >= 4'096 && limits::kInlinedNodes > 0 &&
              limits::kRoundsInTick > 0 && kStandInMemory > 0);
static_assert(std::is_same_v<State, vector<std::byte>> && std::is_enum_v<NodeId> && std::is_enum_v<EntryId>);
static_assert(Value().index() == 0 && Value(true).index() == 1 && Value(std::int64_t{}).index() == 2 &&
              Value(0.5).index() == 3 && Value(string_view()).index() == 4 && Value(Point{}).index() == 5);
ENUMERATORS(Status, kIdle, kRunning, kSuccess, kFailure, kSkipped);
ENUMERATORS(Type, kAny, kBool, kInt, kReal, kText, kPoint);
ENUMERATORS(Category, kAction, kCondition, kDecorator, kControl, kSubTree);
ENUMERATORS(Port::Direction, kInput, kOutput, kBoth);
ENUMERATORS(Port::Syntax, kValue, kEntry, kWatch, kScript, kStatus);
ENUMERATORS(Trace::Event::Kind, kChanged, kWrote, kFaulted);
FIELDS(Point, (x, float), (y, float));
FIELDS(Attribute, (name, string), (value, string));
FIELDS(Node, (kind, string), (attributes, vector<Attribute>), (children, vector<Node>), (line, int));
FIELDS(Definition, (id, string), (root, Node), (ports, vector<Port>), (file, string), (line, int));
FIELDS(Blueprint, (main, string), (trees, vector<Definition>), (models, vector<NodeKind>), (file, string));
FIELDS(Port, (name, string), (type, Type), (direction, Port::Direction), (fallback, optional<string>),
       (is_required, bool), (syntax, Port::Syntax));
FIELDS(NodeKind, (id, string), (category, Category), (ports, vector<Port>), (tick, Status (*)(Call&)),
       (halt, void (*)(Call&)), (memory, size_t), (keeps_memory, bool), (least_children, size_t),
       (most_children, size_t));
FIELDS(NodeCode, (tick, Status (*)(Call&)), (halt, void (*)(Call&)), (memory, std::uint32_t), (keeps_memory, bool));
FIELDS(Element::Written, (before, string), (open, string), (inside, string), (close, string), (tag, string),
       (attributes, vector<Attribute>));
FIELDS(Element, (tag, string), (attributes, vector<Attribute>), (children, vector<Element>), (line, int),
       (written, Element::Written));
FIELDS(Document, (root, Element), (after, string));
FIELDS(Generated, (written, vector<Path>), (new_stubs, vector<string>));
FIELDS(Trace::Event, (tick, int), (kind, Trace::Event::Kind), (node, NodeId), (entry, EntryId), (text, string));
FIELDS(NodeInfo, (kind, const NodeKind*), (name, string), (attributes, vector<Attribute>), (parent, optional<NodeId>),
       (children, vector<NodeId>), (definition, const Definition*), (line, int));
FIELDS(EntryInfo, (name, string), (type, Type));
FIELDS(Context, (world, void*), (step, microseconds), (observer, Observer*));
FIELDS(Agent, (state, span<std::byte>), (world, void*));
FIELDS(TreeOptions, (main, string), (text_bytes, size_t));

struct OwnObserver : Observer {
  void changed(NodeId, Status) override {}
  void wrote(EntryId, const Value&) override {}
  void faulted(NodeId, string_view) override {}
};

void calls(const Path& path, string_view text, const Blueprint& blueprint, Catalog& catalog, Call& call,
           const Tree& tree, State& state, const Value& value, const Document& document, Trace& trace) {
  gives<Blueprint>(read_blueprint(path));
  gives<Blueprint>(parse_blueprint(text, path));
  gives<vector<NodeKind>>(read_models(path));
  gives<vector<NodeKind>>(infer_kinds(blueprint, catalog));
  gives<NodeId>(call.node());
  gives<bool>(call.is_starting() && call.is_bound(0) && call.is_running(0) && call.may_loop());
  gives<microseconds>(call.step());
  call.remember(call.recall<int>() + call.world<int>());
  gives<Value>(call.get(0));
  gives<optional<bool>>(call.input<bool>(0));
  gives<optional<std::int64_t>>(call.input<std::int64_t>(0));
  gives<optional<double>>(call.input<double>(0));
  gives<optional<string_view>>(call.input<string_view>(0));
  gives<optional<Point>>(call.input<Point>(0));
  gives<bool>(call.set(0, value) && call.set(0, true) && call.set(0, std::int64_t{1}) && call.set(0, 0.5) &&
              call.set(0, Point{}) && call.set(0, text));
  gives<optional<bool>>(call.evaluate(0));
  gives<size_t>(call.child_count());
  gives<Status>(call.tick_child(0));
  call.halt_child(0);
  gives<Status>(call.fault(text));
  gives<Status>(undefined(call));
  gives<Status>(stand_in(call));
  catalog.add(kind_of("Own", Category::kAction, {}, {}));
  catalog.declare(Catalog().kinds());
  catalog.add_constant("ONE", 1);
  gives<const NodeKind*>(catalog.find(text));
  gives<bool>(catalog.is_built_in(text));
  gives<skulk::Names>(catalog.names());
  gives<std::int64_t>(catalog.constants().find(text)->second);
  gives<Document>(parse_document(text, "file"));
  gives<string>(to_xml(document));
  gives<const string*>(document.root.find(text));
  gives<Generated>(generate(blueprint, catalog, code_name_of(path), path));
  gives<Observer>(Trace(tree));
  gives<Observer>(OwnObserver());
  trace.next_tick();
  trace.changed({}, Status::kIdle);
  trace.wrote({}, value);
  trace.faulted({}, text);
  gives<bool>(trace.events() == trace.events() && Attribute{} == Attribute{} && Point{} == Point{});
  gives<string>(trace.to_json());
  gives<State>(Tree(blueprint, catalog).start());
  gives<string>(Tree(blueprint, catalog, TreeOptions{}).id());
  gives<Status>(tree.tick(state));
  gives<Status>(tree.tick(state, Context{}));
  tree.tick_all(vector<Agent>{});
  tree.tick_all(vector<Agent>{}, microseconds{1});
  tree.halt(state);
  tree.halt(state, Context{});
  gives<vector<NodeInfo>>(tree.nodes());
  gives<NodeInfo>(tree[NodeId{}]);
  gives<bool>(tree.is_running(state, NodeId{}) && tree.set(state, EntryId{}, value));
  gives<optional<NodeId>>(tree.active(state));
  gives<vector<EntryInfo>>(tree.entries());
  gives<optional<EntryId>>(tree.find_entry(text));
  gives<Value>(tree.get(state, EntryId{}));
  gives<string_view>(name_of(Status::kIdle));
  gives<string_view>(name_of(Type::kAny));
  gives<string_view>(name_of(Category::kAction));
  gives<optional<Status>>(status_named(text));
  gives<optional<Value>>(convert(value, Type::kInt));
  gives<string>(to_text(value));
}
}  // namespace behavior_layer

namespace ai_layer {
using namespace skulk;
using namespace skulk::ai;

static_assert(kMostSearchPoints > 0 && std::is_same_v<Force::State, vector<std::byte>>);
static_assert(std::is_same_v<Loudnesses, std::array<double, kSoundKinds>>);
ENUMERATORS(Order, kNone, kMeet, kPost, kSearch);
ENUMERATORS(Mood, kCalm, kSuspicious, kSearching, kAlert);
ENUMERATORS(Event::Kind, kHeard, kShouted, kSwung, kStruck, kTrapped, kTookOver, kSplit, kJoined, kLost);
FIELDS(Network::Variable, (id, string), (states, vector<string>), (parents, vector<size_t>), (table, vector<double>));
FIELDS(Network, (variables, vector<Network::Variable>));
FIELDS(Evidence, (variable, size_t), (likelihood, vector<double>));
FIELDS(Area, (name, string), (is_hallway, bool), (centre, Vec2), (size, double), (points, vector<Vec2>),
       (doors, vector<DoorwayId>));
FIELDS(Doorway, (joins, std::array<AreaId, 2>), (at, Vec2), (inside, std::array<Vec2, 2>));
FIELDS(Sound, (kind, SoundKind), (at, Vec2), (volume, double), (range, double), (through_walls, double));
FIELDS(Suspicion, (meter, float), (unseen, float), (mood, Mood));
FIELDS(Event, (kind, Event::Kind), (guard, Member), (sound, Sound));
FIELDS(Moment, (intruder, optional<Vec2>), (screens, span<const Segment>), (posts, span<const Pose>),
       (events, vector<Event>*), (observer, behavior::Observer*), (observed, Member));
FIELDS(Sentinel, (pose, Pose), (suspicion, Suspicion), (sees_intruder, bool), (is_trapped, bool), (is_running, bool),
       (walking_to, optional<Vec2>), (investigating, optional<Sound>), (leader, Member), (order, Order), (area, AreaId),
       (tree_state, span<const std::byte>));

void calls(const Path& path, string_view text, const Network& network, const Level& level, const Terrain& terrain,
           const Floorplan& plan, const Force& force, Force::State& state, Member guard, const Sound& sound, Vec2 at,
           const Navigator& navigator, vector<Event>& events) {
  gives<vector<double>>(posterior(read_network(path), {0}));
  gives<vector<double>>(posterior(parse_network(text, path), {0}, {Evidence{}}));
  gives<vector<Area>>(Floorplan(level, terrain).areas());
  gives<vector<Doorway>>(plan.doors());
  gives<Area>(plan[AreaId{}]);
  gives<Doorway>(plan[DoorwayId{}]);
  gives<optional<AreaId>>(plan.area_at(at));
  gives<double>(weight_of_sound(1, 2, 3));
  gives<behavior::Catalog>(guard_catalog());
  gives<string_view>(guard_trees());
  gives<vector<Guard>>(Force(level, terrain).guards());
  gives<Force::State>(Force(level, terrain, {{"guard", force.tree(guard)}}).start());
  gives<optional<Member>>(force.find(text));
  gives<Floorplan>(force.floorplan());
  gives<bool>(force.serves(level));
  force.step(state);
  force.step(state, Moment{});
  force.hear(state, sound);
  force.hear(state, sound, &events);
  force.point_out(state, guard, at);
  force.trap(state, guard, Seconds{1});
  force.trap(state, guard, Seconds{1}, &events);
  gives<Pose>(force.pose(state, guard));
  gives<Sentinel>(force.view(state, guard));
  gives<double>(force.weight(state, guard, AreaId{}));
  gives<bool>(Navigator(terrain.walkable(), 0.3).fits(at) && navigator.is_clear(at, at));
  gives<optional<Vec2>>(navigator.footing_near(at));
  gives<optional<span<const Navigator::BendId>>>(navigator.path(at, at));
  gives<Vec2>(navigator[Navigator::BendId{}]);
  gives<Sound>(sound_of(Noise{}));
  gives<double>(loudness(terrain, sound, at) + loudness(terrain, sound, at, 2) + plainness(terrain, {}, {}, at));
  gives<string_view>(name_of(Mood::kCalm));
  Suspicion().update(1, Seconds{1});
  gives<optional<SoundKind>>(SoundSelector().choose({}));
  gives<std::array<double, kSoundKinds + 1>>(SoundSelector(network).odds({}));
  gives<SoundSelector>(SoundSelector(network, "file"));
  gives<string_view>(sound_tables());
}
}  // namespace ai_layer

namespace world_layer {
using namespace skulk;

ENUMERATORS(Rule, kKeyframes, kSpeed, kWall, kUse, kSeen, kObjective, kGoal);
ENUMERATORS(CloseCalls, kForRoute, kAgainstRoute);
ENUMERATORS(Looking, kAtTicks, kContinuously);
FIELDS(Stay, (first, Tick), (last, Tick));
FIELDS(Trip, (tick, Tick), (alarm, DistractionId));
FIELDS(Glide, (member, size_t), (ticks, Tick), (origin, Pose), (step, Pose), (first, double));
FIELDS(Crew, (guards, vector<GuardId>), (hears, vector<DistractionId>), (haunt, optional<Box>));
FIELDS(Firing, (tick, Tick), (distraction, DistractionId));
FIELDS(Violation, (rule, Rule), (tick, Tick), (guard, optional<GuardId>), (message, string));

/// A model of someone else's needs no more than this.
struct OwnModel : GuardModel {
  const vector<Crew>& crews() const override { return all; }
  CrewState start(CrewId) const override { return {}; }
  void fire(CrewId, CrewState&, DistractionId) const override {}
  void look(CrewId, const CrewState&, span<Pose>) const override {}
  void advance(CrewId, CrewState&, span<Pose>) const override {}

  vector<Crew> all;
};

void calls(const Level& level, const World& world, const Route& route, const Disc& disc, CrewState& state, CrewId crew,
           vector<Pose>& poses, vector<Glide>& glides, vector<Sweep>& sweeps, const vector<Firing>& firings) {
  gives<optional<Stay>>(stay_in(disc, route[0], route[1]));
  gives<optional<Tick>>(entry_into(disc, route[0], route[1]));
  gives<bool>(grazes_rim(disc, route[0], route[1], 0.1) && Stay{} == Stay{} && Trip{} < Trip{} && Firing{} < Firing{});
  gives<vector<Trip>>(trips_of(level, route));
  gives<Pose>(glides[0].pose(0));
  state.store(state.load<int>());
  state.assign(std::as_const(state).bytes());
  gives<span<std::byte>>(state.bytes());
  gives<size_t>(state.size() + state.hash());
  gives<bool>(state == state && state < state);
  gives<GuardModel>(OwnModel());
  const GuardModel& model = world.guards();
  gives<bool>(model.crews()[0].can_hear(DistractionId{}) && model.is_heard(DistractionId{}));
  gives<CrewState>(model.start(crew));
  model.fire(crew, state, DistractionId{});
  model.look(crew, state, poses);
  model.advance(crew, state, poses);
  model.glide(crew, state, 1, glides);
  model.sweep(crew, state, sweeps);
  gives<vector<Firing>>(firings_of(level, route));
  Playback playback(model, crew);
  playback.play(firings, poses);
  playback.glide(firings, 1, glides);
  playback.sweep(firings, sweeps);
  gives<size_t>(Playback(playback).extra_bytes());
  gives<vector<Pose>>(poses_at(world, firings, 1));
  gives<optional<Violation>>(verify(world, route));
  gives<optional<Violation>>(verify(world, route, CloseCalls::kAgainstRoute));
  gives<optional<Tick>>(find_hold(level, route, ObjectiveId{}, 0));
  gives<Level>(World(level).level());
  gives<Looking>(World(level, Looking::kContinuously).looking());
  gives<Terrain>(World(level, world).terrain());
  gives<const ai::Force*>(World(world).force());
}
}  // namespace world_layer

namespace search_layers {
using namespace skulk;

ENUMERATORS(Verdict, kSolved, kImpossible, kUndecided);
ENUMERATORS(Composition, kWhole, kMidpoint, kMultiMidpoint, kChokePoints);
FIELDS(Progress, (arrival, optional<Tick>), (lower_bound, Tick));
FIELDS(SolveOptions, (fastest, bool), (threads, int), (keep_going, std::function<bool(const Progress&)>));
FIELDS(Foothold, (tick, Tick), (at, Vec2), (making_for, optional<ObjectiveId>));
FIELDS(Solution, (verdict, Verdict), (route, Route), (lower_bound, optional<Tick>));
FIELDS(Improvements, (reachable_times, bool), (line_casts, bool), (distance_limit, bool), (stack_prevention, bool),
       (triangles, bool), (frontier, bool), (dag, bool), (simplified_dag, bool));
FIELDS(Planner, (composition, Composition), (improvements, Improvements));
FIELDS(RrtOptions, (planner, Planner), (nodes, int), (attempts, optional<int>), (seed, uint64_t),
       (keep_going, std::function<bool()>));
FIELDS(Effort, (attempts, std::int64_t), (nodes, std::int64_t));
FIELDS(RrtResult, (route, Route), (effort, Effort));
FIELDS(SampleOptions, (count, size_t), (planner, Planner), (nodes, int), (attempts, int), (seed, uint64_t),
       (threads, int), (keep_going, std::function<bool(size_t)>), (most_failures, optional<size_t>));
FIELDS(Sketch, (triangles, vector<Polygon>), (dag, vector<Polygon>), (simplified_dag, vector<Polygon>),
       (tree, vector<Segment>), (distracted_tree, vector<Segment>), (midpoints, vector<Vec2>), (route, Route));

void calls(const World& world) {
  gives<Solution>(solve(world));
  gives<Solution>(solve(world, SolveOptions{}));
  gives<optional<Foothold>>(furthest_foothold(world));
  gives<bool>(Improvements{} == Improvements{});
  gives<vector<string>>(planner_names());
  gives<optional<Planner>>(planner_named("rrt"));
  gives<RrtResult>(run_rrt(world));
  gives<RrtResult>(run_rrt(world, RrtOptions{}));
  gives<vector<Route>>(sample_routes(world));
  gives<vector<Route>>(sample_routes(world, SampleOptions{}));
  gives<Sketch>(sketch_rrt(world));
  gives<Sketch>(sketch_rrt(world, RrtOptions{}));
}
}  // namespace search_layers

namespace analysis_layer {
using namespace skulk;

static_assert(std::is_same_v<Timetable, vector<vector<Stay>>>);
ENUMERATORS(Certainty, kProved, kBounded, kSampled);
ENUMERATORS(Cause, kWalls, kClock, kWallsOrClock, kGuards);
ENUMERATORS(DistractionFinding::Kind, kNeeded, kOptional, kUnheard, kUnreachable, kUnhelpful, kUndecided);
ENUMERATORS(GuardFinding::Kind, kMatters, kOutOfReach, kStopsNoRoute, kUndecided);
ENUMERATORS(Outcome::Status, kHolds, kBroken, kUndecided);
FIELDS(DistractionFinding, (kind, DistractionFinding::Kind), (route_without, Route), (windows, vector<Stay>),
       (window_step, Tick));
FIELDS(GuardFinding, (kind, GuardFinding::Kind), (route_stopped, Route), (routes_tried, int));
FIELDS(Slack, (at_least, double), (less_than, optional<double>));
FIELDS(Lateness::Slip, (moment, Keyframe), (caught, Keyframe), (by, optional<GuardId>));
FIELDS(Lateness, (at_least, Tick), (route, Route), (tightest, optional<Lateness::Slip>));
FIELDS(Strategy::Passage, (obstacle, Box), (side, Degrees));
FIELDS(Strategy, (example, Route), (uses, vector<DistractionId>), (passages, vector<Strategy::Passage>),
       (share, double), (nearest_guard, double), (near_misses, int));
FIELDS(Analysis, (verdict, Verdict), (is_cut_short, bool), (explanation, optional<Explanation>), (maps, Maps),
       (fastest, Route), (lower_bound, Tick), (distractions, vector<DistractionFinding>),
       (guards, vector<GuardFinding>), (speed_slack, Slack), (sight_slack, Slack), (lateness, Lateness),
       (strategies, vector<Strategy>), (routes_sampled, size_t));
FIELDS(AnalysisOptions, (routes, size_t), (effort, double), (seed, uint64_t), (threads, int),
       (keep_going, std::function<bool()>));
FIELDS(Outcome, (key, string), (intent, string), (status, Outcome::Status), (finding, string), (route, Route));
FIELDS(Explanation, (cause, Cause), (guards, vector<GuardId>), (none_to_spare, bool),
       (unguarded_arrival, optional<Tick>), (furthest, optional<Foothold>));
FIELDS(MapGrid, (corner, Vec2), (cell, double), (columns, int), (rows, int));
FIELDS(Spread::End, (tick, Tick), (at, Vec2), (seen_by, GuardId));
FIELDS(Spread, (firings, vector<Firing>), (reachable, Timetable), (winning, Timetable), (end, optional<Spread::End>),
       (strategy, optional<size_t>));
FIELDS(ChokePoint, (gate, Segment), (share, double));
FIELDS(Maps, (grid, MapGrid), (is_floor, vector<bool>), (watched, vector<float>), (is_safe, vector<bool>),
       (heat, vector<float>), (spreads, vector<Spread>), (winning, Timetable), (stopped_by, vector<optional<GuardId>>),
       (choke_points, vector<ChokePoint>));
FIELDS(SimulateOptions, (route, Route), (ticks, optional<Tick>), (records, bool));
FIELDS(Simulation::Coverage, (visits, int), (searches, int), (mean_wait, Tick), (longest_wait, Tick), (share, double),
       (most_guards, int));
FIELDS(Simulation::Incident, (guard, GuardId), (tick, Tick), (at, Vec2));
FIELDS(Simulation::Record, (poses, vector<Pose>), (activities, vector<std::pair<Tick, string>>),
       (heard, vector<std::pair<Tick, ai::Sound>>));
FIELDS(Simulation, (floorplan, ai::Floorplan), (ticks, Tick), (areas, vector<Simulation::Coverage>),
       (stuck, vector<Simulation::Incident>), (in_wall, vector<Simulation::Incident>),
       (seen, optional<Simulation::Incident>), (chased, optional<Simulation::Incident>),
       (struck, optional<Simulation::Incident>), (hash, uint64_t), (records, vector<Simulation::Record>));

void calls(const World& world, const MapGrid& grid) {
  gives<Analysis>(analyze(world));
  gives<Analysis>(analyze(world, AnalysisOptions{}));
  gives<vector<Outcome>>(check_intent(world));
  gives<vector<Outcome>>(check_intent(world, AnalysisOptions{}));
  gives<Explanation>(explain(world));
  gives<Explanation>(explain(world, [] { return true; }));
  gives<size_t>(grid.size() + grid.number_at(grid.centre(0)));
  gives<Simulation>(simulate(world));
  gives<Simulation>(simulate(world, SimulateOptions{}));
}
}  // namespace analysis_layer

namespace play_layer {
using namespace skulk;
using namespace skulk::play;
using play::Outcome;

static_assert(kEyeHeight > 0 && kCeiling > 0 && kFullHealth > 0 && kCloakTime > Seconds{0} &&
              kSprintTime > Seconds{0} && kNearOnMap > 0);
static_assert(Input::kFull == 32'000 && Input::kToDegrees == 360.0 / 65'536);
ENUMERATORS(Minimap, kAll, kNear, kNone);
ENUMERATORS(Outcome, kPlaying, kWon, kCaught);
ENUMERATORS(Prop::Kind, kBottle, kChair, kSpeaker);
ENUMERATORS(Prop::State, kResting, kHeld, kFlying, kPocketed, kBroken);
ENUMERATORS(Happening::Kind, kStep, kGuardStep, kSmash, kClatter, kMusic, kMachine, kAlarm, kDoor, kPickUp, kWonder,
            kShout, kSwing, kHurt, kCloak, kHacked, kFenced);
ENUMERATORS(Button, kSneak, kSprint, kHack, kUse, kDoor, kGrab, kCloak, kSpeaker, kPeekLeft, kPeekRight, kUnhurt,
            kUnseen);
ENUMERATORS(WallLook, kPlain, kPartition, kPillar, kShelf, kRack, kMachine, kTank, kDesk, kTable, kCounter, kSeats,
            kStage, kPlant, kChair);
ENUMERATORS(RoomLook, kPlain, kHallway, kCubicles, kAuditorium, kLobby, kOffice, kCafeteria, kVault);
FIELDS(Difficulty, (id, string), (guards, double), (squad_size, int), (sight, double), (fov, double), (hearing, double),
       (damage, double), (minimap, Minimap));
FIELDS(Avatar, (at, Vec2), (before, Vec2), (facing, Degrees), (lean, double), (walked, double), (health, double),
       (since_hurt, Seconds), (breath, Seconds), (is_winded, bool), (has_cloak, bool), (cloak, Seconds),
       (fenced, Seconds), (trap, optional<size_t>), (held, optional<PropId>), (hacking, optional<ObjectiveId>),
       (frames_hacked, int));
FIELDS(Prop, (kind, Prop::Kind), (at, Vec2), (state, Prop::State), (height, double), (velocity, Vec2), (rise, double),
       (playing, Seconds));
FIELDS(Hinge, (swing, double), (is_ajar, bool), (is_noticed, bool), (forgotten, Seconds));
FIELDS(Foe, (before, Pose), (pose, Pose), (walked, double), (suspicion, ai::Suspicion), (sees_player, bool),
       (is_investigating, bool), (is_trapped, bool), (since_swing, Seconds), (force, const ai::Force*),
       (member, ai::Member));
FIELDS(Happening, (kind, Happening::Kind), (at, Vec2), (range, double));
FIELDS(Input, (buttons, std::uint16_t), (ahead, std::int16_t), (left, std::int16_t), (yaw, std::int16_t),
       (pitch, std::int16_t));
FIELDS(PlaytestOptions, (runs, int), (seed, uint64_t), (threads, int));
FIELDS(Trial, (outcome, Outcome), (time, Seconds), (at, Vec2), (objectives_left, int), (alerts, int));
FIELDS(Script, (text, string), (file, Path));
FIELDS(Replay, (script, Script), (difficulty, Difficulty), (seed, uint64_t), (inputs, vector<Input>), (hash, uint64_t));
FIELDS(Scenery::Hint, (area, Disc), (text, string));
FIELDS(Scenery, (walls, vector<WallLook>), (rooms, vector<RoomLook>), (bottles, vector<Vec2>),
       (hints, vector<Scenery::Hint>), (briefing, string), (facing, optional<Degrees>));

void calls(const Path& path, const Script& script, const Difficulty& difficulty, const Mission& mission, Game& game,
           Input& input, const Foe& foe, Vec2 at, Ghost& ghost) {
  gives<vector<Difficulty>>(read_difficulties(path));
  gives<Difficulty>(pick_difficulty(read_difficulties(), "easy"));
  gives<Script>(Mission(script, difficulty, std::nullopt).script());
  gives<Difficulty>(Mission(script, difficulty, 1).difficulty());
  gives<Scenery>(mission.scenery());
  gives<World>(mission.world());
  gives<Level>(mission.level());
  gives<Region>(mission.ground());
  gives<const ai::Force*>(mission.sentries());
  gives<Seconds>(mission.frame() * mission.frames_in_tick() + game.time());
  Game(mission).step(input);
  gives<Mission>(Game(game).mission());
  gives<Outcome>(game.outcome());
  gives<int>(game.frame() + game.objectives_left() + game.alerts());
  gives<Avatar>(game.player());
  gives<vector<Prop>>(game.props());
  gives<Prop>(game.speaker());
  gives<vector<Hinge>>(game.doors());
  gives<vector<Foe>>(game.foes());
  gives<span<const std::byte>>(game.mind_of(foe));
  gives<bool>(game.is_hacked(ObjectiveId{}) && game.can_use(DistractionId{}) && game.is_in_view(at, at) &&
              game.is_on_minimap(foe));
  gives<double>(game.hack_progress());
  gives<vector<Happening>>(game.happenings());
  gives<uint64_t>(game.hash());
  gives<optional<ObjectiveId>>(game.objective_in_reach());
  gives<optional<DistractionId>>(game.switch_in_reach());
  gives<optional<DoorId>>(game.door_in_reach());
  gives<optional<PropId>>(game.prop_in_reach());
  gives<bool>(Ghost(Route{}).is_finished(game) && input.has(Button::kUse) && input == input);
  gives<Input>(ghost.act(game));
  input.press(Button::kUse);
  input.press(Button::kUse, false);
  input.look(input.facing());
  input.look(input.facing(), input.elevation());
  input.steer(input.way());
  gives<vector<Trial>>(playtest(script, difficulty));
  gives<vector<Trial>>(playtest(script, difficulty, PlaytestOptions{}));
  gives<Replay>(parse_replay(to_json(replay_of(game, {input})), path));
  gives<Scenery>(read_scenery(script, mission.level()));
}
}  // namespace play_layer

namespace report_layer {
using namespace skulk;

ENUMERATORS(CheckedLevel::Status, kPassed, kUndecided, kFailed, kUnreadable);
FIELDS(CheckedLevel, (file, string), (name, optional<string>), (level, Level), (outcomes, vector<Outcome>),
       (error, string), (time, Seconds));
FIELDS(Underlay, (routes, vector<Route>), (sketch, Sketch), (catches, vector<Vec2>));
FIELDS(Finding, (topic, string), (words, string), (certainty, optional<Certainty>));

void calls(const vector<CheckedLevel>& checked, const World& world, const Level& level, const Route& route,
           const Analysis& analysis, const vector<Finding>& findings, Seconds time, const Explanation& explanation,
           const optional<Violation>& violation, const play::Mission& mission, const vector<play::Trial>& trials,
           const Simulation& simulation, const behavior::Tree& tree) {
  gives<CheckedLevel::Status>(checked[0].status());
  gives<string>(describe(checked[0]) + checks_json(checked) + checks_junit(checked));
  gives<string>(draw_svg(world, route, 0) + draw_svg(world, route, 0, Underlay{}));
  gives<vector<Finding>>(findings_of(level, analysis));
  gives<vector<Finding>>(changes_between(world, analysis, world, analysis));
  gives<string>(describe(findings) + analysis_json(level, analysis, time) + changes_json(analysis, analysis, findings));
  gives<string>(report_html(world, analysis));
  gives<string>(solution_json(level, Solution{}, time, &explanation) + solution_json(level, Solution{}, time, nullptr));
  gives<string>(rrt_json(level, RrtResult{}, time) + samples_json(level, Verdict::kSolved, {route}, time));
  gives<string>(verdict_json(level, route, violation) + verdict_json(level, size_t{2}, violation));
  gives<string>(describe(mission, trials) + playtest_json(mission, trials) + playtest_svg(mission, trials));
  gives<string>(describe(level, simulation, route) + simulation_json(level, simulation));
  gives<string>(simulation_html(world, simulation, route) + draw_tree(tree));
  gives<string>(narrate(level, route) + narrate(level, route, "the end") + summarise(level, {route}));
  gives<string>(describe(level, explanation) + describe(level, *violation) + show_time(level, 1) + proviso(level));
}
}  // namespace report_layer
