#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "skulk/geometry/angle.hpp"
#include "skulk/geometry/shapes.hpp"
#include "skulk/geometry/tile_mask.hpp"
#include "skulk/level/facts.hpp"
#include "skulk/level/tactics.hpp"
#include "skulk/level/units.hpp"

namespace skulk {

/// The version of the level and route formats that this build writes.
inline constexpr int kFormatVersion = 1;
/// A count of uses that is never spent.
inline constexpr int kWithoutEnd = 1'000'000'000;

enum class Blocks {
  kBoth,
  kMovement,
  kSight,
  kLow,       ///< Movement, and the sight of a player who crouches.
  kStanding,  ///< Guards, and a player who does not crouch.
};

struct Wall {
  Polygon shape;
  Blocks blocks = Blocks::kBoth;
  Condition condition{};  ///< While it fails, the wall is not there.

  /// Whether it stops one who stands, and the sight of one.
  [[nodiscard]] bool blocks_movement() const { return blocks != Blocks::kSight; }
  [[nodiscard]] bool blocks_sight() const { return blocks == Blocks::kBoth || blocks == Blocks::kSight; }
};

/// The floor of a Moving AI map.
struct TileMap {
  TileMask walkable;
  TileMask open_to_sight;  ///< Water as well.
};

struct Player {
  struct Run {
    double speed = 6;
    double heard = 0;  ///< A guard this near hears it.
  };
  struct Takedown {
    double reach = 1.2;
    Seconds time{1};  ///< For which the player then stands still.
    int uses = kWithoutEnd;
    bool leaves_bodies = false;
  };

  Vec2 start;
  double speed = 3;
  double radius = 0.25;
  std::optional<double> crouch_speed{};
  std::optional<Run> run{};
  std::optional<Takedown> takedown{};
};

/// Something that a player may be able to do, and that a level can be asked to do without.
enum class Ability : std::uint8_t { kCrouch, kRun, kTakedown, kThrow };
inline constexpr std::array<std::string_view, 4> kAbilityWords{"crouch", "run", "takedown", "throw"};

struct Objective {
  std::string id;
  Disc area;
  Seconds hold{0};
  Polygon shape{};          ///< If there is one, it is the area. The disc then holds it, and is centred inside it.
  Condition condition{};    ///< While it fails, ticks spent here do not count.
  bool is_required = true;  ///< No file clears it: it is for asking what can be reached.
};

/// Guards in earshot walk to its centre, look round, and go back to what they were doing.
struct Noise {
  Disc earshot;
  Seconds look{3};
  SoundKind kind = SoundKind::kProp;  ///< These two matter only to guards that run a tree.
  double volume = 1;
  /// It is made at the aim of a throw, or else where the player stands, and `earshot` gives only its range.
  bool is_placed_by_use = false;

  [[nodiscard]] Noise made_at(Vec2 at) const { return {{at, earshot.radius}, look, kind, volume}; }
};

/// Anything that fires: a distraction, an alarm, a key or a switch.
struct Distraction {
  enum class Kind : std::uint8_t { kPlain, kKey, kSwitch };

  std::string id;
  Disc area;
  Seconds delay{0};
  int uses = 1;
  std::optional<Noise> noise{};
  bool is_alarm = false;  ///< The player cannot use it: it goes off whenever the player enters its area.
  Polygon shape{};        ///< As for an objective.
  Condition condition{};  ///< While it fails, it cannot be used, or is not armed.

  // For keys and switches.
  Kind kind = Kind::kPlain;
  FactSet fact = 0;
  Seconds hold{0};
  std::optional<Seconds> lasts{};
  bool toggles = false;

  bool is_carried = false;              ///< The player can use it anywhere, and `area` means nothing.
  std::optional<double> throw_range{};  ///< With one, a use needs an aim.
  std::optional<GuardId> carried_by{};  ///< A key whose area goes with a guard, so that only its radius counts.

  [[nodiscard]] bool has_place() const { return !is_carried && !carried_by; }
};

/// A fact that is true while `from <= t < to`, with `t` taken modulo `period`.
struct Timer {
  std::string id;
  FactSet fact = 0;
  Seconds from{0};
  Seconds to{0};
  std::optional<Seconds> period{};
};

/// Stairs, a ladder, a vent, a drop or a lift.
struct Link {
  std::string id;
  Vec2 from;
  Vec2 to;
  double radius = 0.5;
  Seconds time{1};
  bool is_one_way = false;
  bool takes_guards = false;
  Condition condition{};     ///< While it fails, the player cannot take it.
  bool takes_player = true;  ///< No file clears it: it is for asking whether the link is needed.
};

/// A `Level` lays its storeys side by side in one plane, from west to east, with solid between them.
struct Storey {
  std::string name;
  Vec2 offset;      ///< Added to the coordinates that a file gives.
  double east = 0;  ///< All that is further east is on a later storey.
};

/// An area in which a player is seen only from a share of a guard's range.
struct Shadow {
  Polygon shape;
  double sight = 0.5;
  Condition condition{};
};

/// Cover that hides only a player who crouches.
struct LowCover {
  Polygon shape;
  Condition condition{};
};

/// Floor on which a player who moves, and does not crouch, is heard.
struct LoudFloor {
  Polygon shape;
  double heard = 0;
};

/// One entry of an `on`. With no step, the guard carries on.
struct Reaction {
  DistractionId to{};
  std::optional<StepId> step;
};

struct Step {
  struct Move {
    Vec2 to;
    bool strafe = false;
  };
  struct Face {
    Degrees toward;
  };
  struct Wait {
    Seconds time;
  };

  std::variant<Move, Face, Wait> action{Wait{}};
  std::string id{};
  std::optional<double> speed{};
  std::optional<double> turn_rate{};
  std::optional<StepId> next{};  ///< With none, the guard stops.
  std::vector<Reaction> on{};
};

/// A named stretch of `Level::steps`.
struct Routine {
  std::string name;
  StepId first{};
  std::size_t count = 0;
};

struct Eyes {
  Degrees fov{66};
  double range = 5;
  double touch = 0.5;

  [[nodiscard]] double reach() const { return std::max(range, touch); }
};

struct Guard {
  std::string id;
  Vec2 at;
  Degrees facing{};
  double speed = 1.5;
  double turn_rate = 180;  ///< Degrees a second.
  Eyes eyes{};
  std::optional<StepId> patrol{};
  std::vector<Reaction> on{};
  bool is_camera = false;  ///< It hears no noise.
  std::string tree{};      ///< In place of a routine: one of `kOwnTrees`, or the path of a file.
  std::string squad{};     ///< Guards with the same one start as a squad.
  Condition condition{};   ///< While it fails, the guard notices no player.

  std::optional<double> crouch_range{};  ///< In place of its range, for a player who crouches.
  bool is_immune = false;

  [[nodiscard]] bool can_be_taken_down() const { return !is_camera && !is_immune; }
};

/// Guards that are made by the dozen. `muster` adds them to a level.
struct Squads {
  int guards = 0;
  int size = 5;  ///< Of the largest squad.
  std::vector<Vec2> spawns;
  Guard pattern;
};

/// What a designer means a level to be like. It changes no verdict.
struct Intent {
  struct Area {
    std::string id;  ///< May be empty.
    Polygon shape;
  };
  /// Limits on the fewest of something with which the level can be won.
  struct Count {
    std::optional<int> at_least;
    std::optional<int> at_most;
  };

  bool solvable = true;
  std::vector<DistractionId> needs;
  std::optional<Seconds> fastest_at_least;
  std::optional<Seconds> fastest_at_most;
  std::optional<int> strategies;
  std::optional<double> speed_slack;  ///< As shares of the player's speed and of the guards' range.
  std::optional<double> sight_slack;
  std::optional<Seconds> reaction_slack;
  std::vector<Area> never_reaches;
  double margin = 0;  ///< In metres. All of the above is about routes that keep it.
  std::vector<LinkId> needs_links{};
  bool allows_dead_ends = true;
  std::vector<Ability> needs_abilities{};
  std::vector<Ability> wins_without{};  ///< All of them at once.
  Count takedowns{};
  Count throws{};
  std::vector<GuardId> never_taken_down{};
  std::vector<Area> throw_works_from{};
};

/// A level as its file describes it, with names resolved. `docs/level-format.md` gives the meaning of each part.
struct Level {
  std::string name;
  Seconds tick{0.1};
  Seconds time_limit{120};
  std::vector<Polygon> floor;
  std::shared_ptr<const TileMap> map;
  std::vector<Wall> walls;
  Player player;
  Disc goal{{}, 0.5};
  std::vector<Objective> objectives;
  std::vector<Distraction> distractions;
  std::vector<Step> steps;
  std::vector<Routine> routines;
  std::vector<Guard> guards;
  std::vector<Polygon> cover;
  std::vector<Shadow> shadows;
  Intent expect;
  /// Narrows the goal to the part of its disc in this shape.
  std::optional<Polygon> goal_shape;
  Tactics ai;
  Squads squads;  ///< They are among `guards` already.
  std::vector<Room> rooms;
  std::vector<Door> doors;
  std::vector<Trap> traps;  ///< Each is among `walls` too, as one that blocks movement.
  /// Reasons to doubt that this is the level that its author meant, a sentence each. Every verdict repeats them.
  std::vector<std::string> warnings{};
  Condition goal_condition{};
  std::vector<Condition> cover_conditions{};  ///< For the first so many of `cover`.
  std::vector<Timer> timers{};
  std::vector<Link> links{};
  std::vector<Storey> storeys{};  ///< Empty if the file names none.
  std::vector<LowCover> low_cover{};
  std::vector<LoudFloor> loud{};
  Seconds grace{0};
  // No file sets these two: they are for asking questions.
  /// Of all distractions together.
  int most_throws = kWithoutEnd;
  /// With one, a route wins by ending with that guard's takedown, and the goal and the objectives are not needed.
  std::optional<GuardId> quarry{};

  /// The last tick at which the goal counts.
  [[nodiscard]] Tick last_tick() const;
  /// Ticks from a use to its firing.
  [[nodiscard]] Tick delay_ticks(DistractionId distraction) const;
  /// Ticks from the first to the last that must be spent on an objective.
  [[nodiscard]] Tick hold_ticks(ObjectiveId objective) const;
  /// Ticks from taking a link to leaving it.
  [[nodiscard]] Tick link_ticks(LinkId link) const;
  /// A time in ticks: the nearest number, and the fewest that last as long.
  [[nodiscard]] Tick nearest_ticks(Seconds time) const;
  [[nodiscard]] Tick ticks_to_last(Seconds time) const;
  [[nodiscard]] Seconds time_of(Tick at) const { return tick * at; }
  /// The most that the meter may show.
  [[nodiscard]] Tick grace_ticks() const { return nearest_ticks(grace); }
  /// How far the player can walk in one tick.
  [[nodiscard]] double stride() const { return player.speed * tick.count(); }
  /// Whether a guard runs a tree, so that what the guards do depends on `ai.seed`.
  [[nodiscard]] bool has_tree_guards() const;
  /// Every step that a guard can come to, by `next` or by a distraction that can be used.
  [[nodiscard]] std::vector<StepId> steps_of(const Guard& guard) const;
  [[nodiscard]] Condition cover_condition(std::size_t number) const {
    return number < cover_conditions.size() ? cover_conditions[number] : Condition{};
  }
  /// The id of what a guard reacts to, which may be an objective.
  [[nodiscard]] const std::string& id_of(DistractionId stimulus) const;
  [[nodiscard]] bool can_fire(DistractionId stimulus) const;
  /// The noise that it makes, or null.
  [[nodiscard]] const Noise* noise_of(DistractionId stimulus) const;
  /// Whether the player has an ability, with a use left if it has uses.
  [[nodiscard]] bool has(Ability ability) const;
  void take_away(Ability ability);
  /// The ids of some facts.
  [[nodiscard]] std::vector<std::string> ids_of_facts(FactSet facts) const;
};

}  // namespace skulk
