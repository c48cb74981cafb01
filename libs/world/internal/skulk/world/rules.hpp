#pragma once

#include <limits>
#include <string_view>
#include <variant>

#include "skulk/world/alarms.hpp"
#include "skulk/world/detail/rule_state.hpp"
#include "skulk/world/playback.hpp"

namespace skulk {

/// Ticks in a row, ends included. The API calls it `Stay`.
using TickRange = Stay;

/// What makes an action happen.
enum class Trigger {
  kUse,    ///< The player chooses to, in its area, and a route names it.
  kEntry,  ///< The player steps into its area, and has no choice.
  kHold,   ///< The player has been in its area for long enough.
};

/// What a proof may put in the place of an effect, when it does not follow each way in which the player can cause it.
/// That must never be worse for the player than the effect, whenever the effect comes and even if it never does.
enum class Relaxation {
  kNone,          ///< Nothing is known to be safe, so a level with this effect is never proved impossible.
  kBlindHearers,  ///< Guards who can hear it see nothing, from the first tick at which it could show.
  kGrantToAll,    ///< Once any player could have caused it, every player has.
};

struct Effect {
  /// Guards hear a distraction, or facts become true.
  std::variant<DistractionId, FactSet> change;
  Relaxation relaxation = Relaxation::kNone;
};

/// Something that the player can do, or set off.
struct Action {
  std::string_view id;
  std::string_view noun;  ///< What messages call it.
  Disc area;
  Trigger trigger = Trigger::kUse;
  Tick hold = 0;   ///< From the first tick in its area to the one at which it is taken.
  Tick delay = 0;  ///< From then to its firing.
  int uses = 1;
  std::vector<Effect> effects{};

  /// What guards hear when it fires.
  [[nodiscard]] std::optional<DistractionId> stimulus() const;
  [[nodiscard]] FactSet facts() const;
  [[nodiscard]] bool is_forced() const { return trigger == Trigger::kEntry; }
};

/// As a count of uses left, it is never spent.
inline constexpr int kEndlessUses = std::numeric_limits<int>::max();

/// What can be done in a level, and what follows. The level must outlive it.
class Rules {
 public:
  explicit Rules(const Level& level);

  /// In the order in which they act within one tick.
  [[nodiscard]] const std::vector<Action>& actions() const { return actions_; }
  [[nodiscard]] const std::vector<ActionId>& ids() const { return ids_; }
  const Action& operator[](ActionId id) const { return actions_[index(id)]; }
  [[nodiscard]] static ActionId action_of(DistractionId id) { return static_cast<ActionId>(id); }
  [[nodiscard]] ActionId action_of(ObjectiveId id) const;
  [[nodiscard]] std::optional<ObjectiveId> objective_of(ActionId id) const;
  /// The action that a route means by a name.
  [[nodiscard]] std::optional<ActionId> find(std::string_view name) const;
  /// The actions that must be taken before the goal counts.
  [[nodiscard]] std::span<const ActionId> required() const { return std::span(ids_).subspan(first_required_); }
  [[nodiscard]] bool is_goal_open(FactSet facts) const { return (facts & goal_needs_) == goal_needs_; }
  [[nodiscard]] FactSet goal_needs() const { return goal_needs_; }
  /// Whether every effect says how a proof may relax it.
  [[nodiscard]] bool allows_proofs() const;
  /// The same rules, but the player chooses when to take what is forced. Every route is then still possible.
  [[nodiscard]] Rules with_nothing_forced() const;
  /// The same rules with an action changed.
  [[nodiscard]] Rules with(ActionId id, Action action) const;

  [[nodiscard]] RuleState start() const;
  /// Whether the action has a use left. The player must also be in its area.
  [[nodiscard]] static bool can_take(const RuleState& state, ActionId id) { return state.uses_left[index(id)] > 0; }
  /// Spends a use, makes its facts true, and queues its firing.
  void take(RuleState& state, ActionId id, Tick tick) const;
  /// Only the first part of that.
  static void spend_use(RuleState& state, ActionId id);
  /// Takes out the next action that fires at a tick.
  static std::optional<ActionId> next_to_fire(RuleState& state, Tick tick);
  [[nodiscard]] static bool is_inside(const RuleState& state, ActionId id);
  static void leave(RuleState& state, ActionId id);
  /// Notes where the player is at a tick, and returns whether that forces the action to be taken.
  bool forces(RuleState& state, ActionId id, Vec2 player) const;

  /// Writes into a keyframe that the action is taken there, unless it goes without saying.
  void record(ActionId id, Keyframe& keyframe) const;
  /// What a route is forced to take, sorted.
  [[nodiscard]] std::vector<Occurrence> forced_by(const Route& route) const;
  /// What a route uses or is forced to take, sorted. Names that the level does not have are left out.
  [[nodiscard]] std::vector<Occurrence> taken_by(const Route& route) const;
  /// What guards hear of an action, and when. It must have a stimulus.
  [[nodiscard]] Firing firing_of(Occurrence taken) const;
  [[nodiscard]] std::vector<Firing> firings_of(const Route& route) const;
  /// The tick at which a route begins the first hold that is long enough for an action.
  [[nodiscard]] std::optional<Tick> first_hold(const Route& route, ActionId id, double slack) const;

 private:
  const Level* level_;
  std::vector<Action> actions_;
  std::vector<ActionId> ids_;
  std::size_t first_required_ = 0;
  FactSet goal_needs_ = 0;
};

/// Whether a point is in an area, given `slack` metres. An area with no room for a margin counts at its very centre.
inline bool is_within(const Disc& area, Vec2 point, double slack) {
  return point == area.centre || area.contains(point, slack);
}

/// Whether an action could change what a crew does.
inline bool hears(const Crew& crew, const Action& action) {
  const std::optional<DistractionId> stimulus = action.stimulus();
  return stimulus && crew.can_hear(*stimulus);
}
inline bool is_heard(const GuardModel& guards, const Action& action) {
  return std::any_of(guards.crews().begin(), guards.crews().end(),
                     [&](const Crew& crew) { return hears(crew, action); });
}

/// The same level and guards under other rules, which must be made from that world's own.
World with_rules(const World& world, Rules rules);
/// The same world with another margin, which is checked as the constructor does. Nothing is worked out again.
World with_margin(const World& world, double metres);

}  // namespace skulk
