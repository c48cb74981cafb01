#pragma once

#include <map>

#include "skulk/ai/floorplan.hpp"
#include "skulk/ai/senses.hpp"
#include "skulk/behavior/tree.hpp"

namespace skulk::ai {

/// A guard's place among those of a level that run trees.
enum class Member : std::uint32_t {};

enum class Order : std::uint32_t { kNone, kMeet, kPost, kSearch };

/// Something that a guard did or noticed, for a game to show.
struct Event {
  enum class Kind : std::uint8_t {
    kHeard,     ///< `sound` is as it was heard: its volume is the loudness.
    kShouted,   ///< It has become sure of the intruder.
    kSwung,     ///< It begins a blow,
    kStruck,    ///< which lands.
    kTrapped,   ///< `sound` is the alarm.
    kTookOver,  ///< From a leader who was trapped.
    kSplit,     ///< It leads half of its old squad.
    kJoined,    ///< It has given up leading, to join another squad.
    kLost,      ///< It has given up waiting for its leader.
  };

  Kind kind = Kind::kHeard;
  Member guard{};
  Sound sound{};
};

/// What a game tells the guards in a tick, and asks of them.
struct Moment {
  std::optional<Vec2> intruder{};      ///< Where the player is, unless it cannot be seen at all.
  std::span<const Segment> screens{};  ///< What blocks sight for now, such as shut doors.
  std::span<const Pose> posts{};       ///< By member, where `KeepPost` is to be after the tick, if not where it began.
  std::vector<Event>* events = nullptr;  ///< Added to.
  behavior::Observer* observer = nullptr;
  Member observed{};
  FactSet facts = 0;  ///< Those that are true after the tick. A guard whose condition fails sees no intruder.
  const Terrain* scene = nullptr;  ///< With the walls, cover and shadows that are there then, if any have a condition.
  Stance stance = Stance::kStanding;  ///< The intruder's. `scene` must be the one for it.
  bool forgives_glimpses = false;  ///< The game keeps a meter of its own, so a guard with no suspicion does not look.
};

/// One guard, as a state has it.
struct Sentinel {
  Pose pose;
  Suspicion suspicion;
  bool sees_intruder = false;
  bool is_trapped = false;
  bool is_running = false;
  std::optional<Vec2> walking_to;
  std::optional<Sound> investigating;
  Member leader{};
  Order order = Order::kNone;
  AreaId area{};  ///< That the order is about.
  std::span<const std::byte> tree_state;
};

/// The kinds of node that a guard's tree may use besides the built-in ones. `docs/guards.md` lists them.
behavior::Catalog guard_catalog();
/// The text of `data/guard.xml`.
std::string_view guard_trees();

/// All of a level's guards that run trees. It never changes, so any number of threads may share it. What changes is a
/// state: plain bytes, aligned for a double, which can be copied, compared, hashed and saved.
class Force {
 public:
  using State = std::vector<std::byte>;

  /// The terrain must outlive it. Throws InputError for a mistake in a tree or in the sound tables.
  /// `trees` stand in for those of the same names.
  Force(const Level& level, const Terrain& terrain, std::map<std::string, behavior::Tree> trees = {});
  Force(const Force&) = delete;
  Force& operator=(const Force&) = delete;
  ~Force();

  [[nodiscard]] const std::vector<Guard>& guards() const;
  [[nodiscard]] std::optional<Member> find(std::string_view id) const;
  [[nodiscard]] const behavior::Tree& tree(Member guard) const;
  [[nodiscard]] const Floorplan& floorplan() const;
  /// Whether it moves the tree-driven guards of another level with its terrain. That may have fewer, and other eyes.
  [[nodiscard]] bool serves(const Level& level) const;

  [[nodiscard]] const State& start() const;
  /// Moves on by one tick of the level. Guards look at the end of it.
  void step(std::span<std::byte> state, const Moment& moment = {}) const;
  /// Those in earshot act on it in the next step.
  void hear(std::span<std::byte> state, const Sound& sound, std::vector<Event>* events = nullptr) const;
  /// Has one guard go and look at a place, as it would for a faint sound.
  void point_out(std::span<std::byte> state, Member guard, Vec2 at) const;
  /// Makes one guard sure that the intruder is at a place. It shouts, as it would on seeing that.
  void alert(std::span<std::byte> state, Member guard, Vec2 at, std::vector<Event>* events = nullptr) const;
  /// Holds a guard where it is. If it leads a squad, another takes over.
  void trap(std::span<std::byte> state, Member guard, Seconds time, std::vector<Event>* events = nullptr) const;
  /// Leaves a guard where it is for good. It no longer thinks, sees, hears, talks or stands in the way, and another
  /// takes over its squad.
  void take_down(std::span<std::byte> state, Member guard, std::vector<Event>* events = nullptr) const;
  [[nodiscard]] bool is_down(std::span<const std::byte> state, Member guard) const;

  [[nodiscard]] Pose pose(std::span<const std::byte> state, Member guard) const;
  [[nodiscard]] Sentinel view(std::span<const std::byte> state, Member guard) const;
  /// How much a guard wants a room searched, in seconds unsearched.
  [[nodiscard]] double weight(std::span<const std::byte> state, Member guard, AreaId room) const;

 private:
  std::unique_ptr<const struct Setting> setting_;
  State start_;
};

}  // namespace skulk::ai
