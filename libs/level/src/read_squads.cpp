#include "read_squads.hpp"

#include "ranges.hpp"
#include "read_guards.hpp"
#include "skulk/base/text.hpp"
#include "skulk/level/squads.hpp"

namespace skulk {
namespace {

namespace fs = std::filesystem;

/// A tree thinks ten times a second, so a longer tick would be a great deal of work.
constexpr Seconds kLongestTick{10};

std::string read_tree(const Field& field, const fs::path& folder) {
  if (field.text().find('.') != std::string::npos) return file_named(field, folder).string();
  for (const std::string_view own : kOwnTrees) {
    if (equal_ignoring_case(field.text(), own)) return std::string(own);
  }
  field.fail(joined("Skulk has no tree called ", in_quotes(field.text())),
             R"(use "guard", "sentry", or a file such as "mine.xml")");
}

void read_own_tree(const Field& field, const fs::path& folder, Guard& guard) {
  const std::optional<Field> tree = field.find_unless_null("tree");
  const std::optional<Field> squad = field.find_unless_null("squad");
  if (squad && !tree) squad->fail("only a guard that runs a tree can be in a squad", R"(add "tree": "guard")");
  if (!tree) return;
  if (guard.patrol || !guard.on.empty())
    tree->fail(R"(a guard has a tree or a routine, not both)", R"(remove either this, or "patrol" and "on")");
  guard.tree = read_tree(*tree, folder);
  if (squad) guard.squad = squad->text();
}

Tactics read_tactics(const Field& field, const fs::path& folder) {
  field.allow({"seed", "talk", "hearing", "search_radius", "radius", "run", "notice", "selector", "tables"});
  constexpr Range kFactor{0, 100};
  Tactics ai;
  if (field.find("seed")) ai.seed = static_cast<std::uint64_t>(field["seed"].whole({0, limits::kSeed}));
  ai.talk = field.number_or("talk", ai.talk, ranges::kLength);
  ai.hearing = field.number_or("hearing", ai.hearing, kFactor);
  ai.search_radius = field.number_or("search_radius", ai.search_radius, {0.5, 1e3});
  ai.radius = field.number_or("radius", ai.radius, {0.01, 10});
  ai.run = field.number_or("run", ai.run, {1, 10});
  ai.notice = field.number_or("notice", ai.notice, kFactor);
  const std::optional<Field> tables = field.find_unless_null("tables");
  if (tables) ai.tables = file_named(*tables, folder).string();
  ai.selector = tables ? Tactics::Selector::kBayes : ai.selector;
  if (const std::optional<Field> selector = field.find("selector"))
    ai.selector =
        static_cast<Tactics::Selector>(selector->pick(selector->text(), Names({"priority", "bayes"}), "selector"));
  if (tables && ai.selector != Tactics::Selector::kBayes)
    tables->fail("the priority list has no tables", R"(remove this, or say "selector": "bayes")");
  return ai;
}

void add_squads(const Field& field, const fs::path& folder, Level& level, Sources& sources) {
  field.allow({"guards", "size", "spawns", "tree", "speed", "turn_rate", "fov", "range", "touch"});
  Squads squads;
  squads.guards = field["guards"].whole({0, static_cast<double>(limits::kGuards - level.guards.size())});
  if (squads.guards == 1)
    field["guards"].fail("there is no squad of one", R"(ask for two or more, or list the one under "guards")");
  if (field.find("size")) squads.size = field["size"].whole({2, limits::kGuards});
  const std::vector<Field> spawns = field["spawns"].items(limits::kGuards);
  if (spawns.empty()) field["spawns"].fail("the squads have nowhere to start", "add a point, such as [[2, 3]]");
  for (const Field& spawn : spawns) squads.spawns.push_back(spawn.point());
  Guard& guard = squads.pattern;
  guard.tree = field.find("tree") ? read_tree(field["tree"], folder) : "guard";
  guard.speed = field.number_or("speed", guard.speed, ranges::kSpeed);
  guard.turn_rate = field.number_or("turn_rate", guard.turn_rate, ranges::kTurnRate);
  guard.eyes = {{field.number_or("fov", guard.eyes.fov.value, ranges::kFov)},
                field.number_or("range", guard.eyes.range, ranges::kLength),
                field.number_or("touch", guard.eyes.touch, ranges::kLength)};

  Names ids = ids_of(level.guards);
  muster(level, squads);
  for (std::size_t i = sources.guards.size(); i < level.guards.size(); ++i) {
    const Guard& added = level.guards[i];
    if (!ids.add(added.id))
      field.fail(joined("one of these guards is called ", in_quotes(added.id), ", as another is"), "rename the other");
    sources.guards.push_back(
        spawns[std::find(squads.spawns.begin(), squads.spawns.end(), added.at) - squads.spawns.begin()]);
  }
}

void read_places(const Field& root, ShapeReader& shapes, Level& level) {
  Names rooms;
  for (const Field& field : root.items_of("rooms", limits::kRooms)) {
    field.allow({"id", "rect", "polygon", "hallway"});
    level.rooms.push_back(
        {read_id(field, rooms), shapes.read(field), field.find("hallway") && field["hallway"].boolean()});
  }
  Names doors;
  for (const Field& field : root.items_of("doors", limits::kDoors)) {
    field.allow({"id", "from", "to"});
    level.doors.push_back({read_id(field, doors), {field["from"].point(), field["to"].point()}});
    if (length(level.doors.back().span.span()) < 1e-3)
      field.fail("the door has no width", "put its ends on the two door posts");
  }
  Names traps;
  for (const Field& field : root.items_of("traps", limits::kTraps)) {
    field.allow({"id", "rect", "polygon", "hold"});
    Trap& trap = level.traps.emplace_back(Trap{read_id(field, traps), shapes.read(field)});
    trap.hold = Seconds{field.number_or("hold", trap.hold.count(), {0, 1e4})};
    level.walls.push_back({trap.shape, Blocks::kMovement});
  }
}

}  // namespace

void read_squads(Level& level, Sources& sources, ShapeReader& shapes, const fs::path& folder) {
  const Field& root = sources.root;
  for (std::size_t i = 0; i < level.guards.size(); ++i) read_own_tree(sources.guards[i], folder, level.guards[i]);
  if (const std::optional<Field> ai = root.find_unless_null("ai")) level.ai = read_tactics(*ai, folder);
  if (const std::optional<Field> squads = root.find_unless_null("squads")) add_squads(*squads, folder, level, sources);
  read_places(root, shapes, level);
  if (level.tick > kLongestTick && level.has_tree_guards())
    root["tick"].fail(joined("guards that run trees need a tick of at most ", kLongestTick.count(), " s"),
                      "shorten it");
}

SoundKind read_sound_kind(const Field& field) {
  const std::size_t kind = field.pick(field.text(), Names({"alarm", "prop", "footstep", "bottle"}), "kind of sound");
  return kind < kSoundKinds ? static_cast<SoundKind>(kind) : SoundKind::kProp;
}

fs::path file_named(const Field& name, const fs::path& folder) {
  std::string relative = name.text();
  std::replace(relative.begin(), relative.end(), '\\', '/');  // As typed on Windows.
  fs::path file = folder / relative;
  std::error_code ignored;
  if (!is_regular_file(file, ignored))
    name.fail("there is no file at " + file.string(), "give its path from the folder that the level is in");
  return file;
}

}  // namespace skulk
