#pragma once

#include <limits>
#include <string_view>
#include <variant>

#include "skulk/level/outlook.hpp"
#include "skulk/level/timers.hpp"
#include "skulk/world/alarms.hpp"
#include "skulk/world/area.hpp"
#include "skulk/world/fact_history.hpp"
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
  kGrantToAll,    ///< Once any player could have caused it, every player has. Conditions may take it either way.
  kEitherWay,     ///< Once any player could have caused it, each condition takes the fact as suits the player.
};

struct Effect {
  /// Guards hear a distraction, or a fact changes.
  std::variant<DistractionId, FactSet> change;
  Relaxation relaxation = Relaxation::kNone;
};

/// Something that the player can do, or set off.
struct Action {
  /// Where a key that a guard carries can be taken.
  struct Pocket {
    GuardId guard{};
    double radius = 0;
    Tick hold = 0;
  };

  std::string_view id;
  std::string_view noun;  ///< What messages call it.
  Area area;
  Trigger trigger = Trigger::kUse;
  Tick hold = 0;   ///< From the first tick in its area to the one at which it is taken.
  Tick delay = 0;  ///< From then to its firing.
  int uses = 1;
  std::vector<Effect> effects{};
  Condition condition{};        ///< It can be taken only at ticks at which this holds.
  std::optional<Tick> lasts{};  ///< For how many ticks a firing makes its fact true, if not for good.
  bool toggles = false;         ///< A firing makes its fact false if it is true.
  std::optional<double> throw_range{};
  /// Whether its noise is made at the aim, or where the player stands. No two uses need then be alike.
  bool is_aimed = false;
  /// With one, its `area` is everywhere and it has no `hold`, since those would be of a place that moves.
  std::optional<Pocket> pocket{};

  /// What guards hear when it fires.
  [[nodiscard]] std::optional<DistractionId> stimulus() const;
  [[nodiscard]] FactSet facts() const;
  [[nodiscard]] bool is_forced() const { return trigger == Trigger::kEntry; }
  /// Whether its fact can become false again.
  [[nodiscard]] bool is_undone() const { return lasts || toggles; }
};

/// What comes of a route.
struct RouteHistory {
  /// Sorted: what it uses or is forced to take, and the objectives that it does which guards react to.
  std::vector<Occurrence> taken;
  FactHistory facts;
  /// By objective: the tick at which it is done. It is worked out only for those that have consequences.
  std::vector<std::optional<Tick>> done{};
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
  [[nodiscard]] std::span<const ActionId> required() const { return std::span(holds_).first(required_); }
  /// Those, then the other objectives, and then all else that must be held.
  [[nodiscard]] std::span<const ActionId> holds() const { return holds_; }
  [[nodiscard]] std::span<const ActionId> objectives() const {
    return std::span(holds_).first(level_->objectives.size());
  }
  /// Whether the objectives are done. The goal's condition must hold as well.
  [[nodiscard]] bool is_goal_open(FactSet facts) const { return (facts & goal_needs_) == goal_needs_; }
  [[nodiscard]] const Area& goal() const { return goal_; }
  [[nodiscard]] const Condition& goal_condition() const { return goal_condition_; }
  [[nodiscard]] FactSet goal_needs() const { return goal_needs_; }
  /// The facts that some condition names. With none, nothing in the level changes but its guards.
  [[nodiscard]] FactSet named_facts() const { return named_facts_; }
  /// Those of them that can make things worse for the player by becoming true.
  [[nodiscard]] FactSet harmful_facts() const { return harmful_facts_; }
  /// The timers among them.
  [[nodiscard]] const std::vector<TickTimer>& timers() const { return timers_; }
  [[nodiscard]] FactSet timer_facts(Tick tick) const;
  /// Whether an action does more than open the goal.
  [[nodiscard]] bool has_consequences(ActionId id) const {
    return (*this)[id].stimulus() || ((*this)[id].facts() & named_facts_) != 0;
  }
  /// Whether the level uses any of the player's moves besides walking: other paces and what they are for, grace, what
  /// is carried or thrown, and takedowns.
  [[nodiscard]] bool has_moves() const { return has_moves_; }
  /// Null unless the player has one left at the start.
  [[nodiscard]] const Player::Takedown* takedown() const {
    return level_->player.takedown && level_->has(Ability::kTakedown) ? &*level_->player.takedown : nullptr;
  }
  /// Whether every effect says how a proof may relax it.
  [[nodiscard]] bool allows_proofs() const;
  /// The same rules, but the player chooses when to take what is forced. Every route is then still possible.
  [[nodiscard]] Rules with_nothing_forced() const;
  /// Whether an objective is done as soon as it has been held, whether or not the player wants that.
  [[nodiscard]] bool forces_holds() const { return forces_holds_; }
  /// The same rules, for a player who has already followed a route that is legal so far, and is laid out.
  /// Searches and proofs are then only about the routes that go on from it.
  [[nodiscard]] Rules after(Route opening) const;
  /// Empty unless the rules were made so.
  [[nodiscard]] const Route& opening() const { return opening_; }
  /// The same rules with an action changed.
  [[nodiscard]] Rules with(ActionId id, Action action) const;

  [[nodiscard]] RuleState start() const;
  /// Moves a state on to a tick, at which what fired at the last one shows, and switches may lapse.
  void begin_tick(RuleState& state, Tick tick) const;
  /// What conditions see at that tick.
  [[nodiscard]] FactSet facts_at(const RuleState& state, Tick tick) const { return state.in_force | timer_facts(tick); }
  /// Whether the action has a use left. The player must also be in its area, and its condition must hold.
  [[nodiscard]] static bool can_take(const RuleState& state, ActionId id) { return state.uses_left[index(id)] > 0; }
  /// Spends a use and queues the firing. An objective is done at once.
  void take(RuleState& state, ActionId id, Tick tick) const;
  /// Only the first part of that.
  static void spend_use(RuleState& state, ActionId id);
  /// Takes out the next action that fires at a tick.
  static std::optional<ActionId> next_to_fire(RuleState& state, Tick tick);
  /// Changes the fact of an action that fires at a tick.
  void fire(RuleState& state, ActionId id, Tick tick) const;
  [[nodiscard]] static bool is_inside(const RuleState& state, ActionId id);
  static void enter(RuleState& state, ActionId id);
  static void leave(RuleState& state, ActionId id);
  /// Notes where the player is at a tick, and returns whether that forces the action to be taken.
  bool forces(RuleState& state, ActionId id, Vec2 player, Tick tick) const;

  /// Writes into a keyframe that the action is taken there, unless it goes without saying.
  void record(ActionId id, Keyframe& keyframe) const;

  // In rules_of_routes.cpp. Routes must be laid out, and names that the level does not have are left out.

  /// `slack` is how far outside an objective the player may be.
  [[nodiscard]] RouteHistory play(const Route& route, double slack = 0) const;
  /// The state at a route's last tick, before what is due then has fired.
  [[nodiscard]] RuleState state_after(const Route& route) const;
  /// What a route is forced to take, sorted.
  [[nodiscard]] std::vector<Occurrence> forced_by(const Route& route) const;
  [[nodiscard]] std::vector<Occurrence> taken_by(const Route& route) const { return play(route).taken; }
  /// What guards hear of an action, and when. It must have a stimulus. Of one that is aimed, it lacks the place.
  [[nodiscard]] Firing firing_of(Occurrence taken) const;
  [[nodiscard]] std::vector<Firing> firings_of(const Route& route) const { return firings_of(route, taken_by(route)); }
  /// The same, where it is known what the route takes.
  [[nodiscard]] std::vector<Firing> firings_of(const Route& route, const std::vector<Occurrence>& taken) const;
  [[nodiscard]] int throws_in(std::span<const Keyframe> keyframes) const;
  /// The tick at which a route begins the first hold that is long enough for an objective.
  [[nodiscard]] std::optional<Tick> first_hold(const Route& route, ActionId id, double slack) const;
  /// Whether a route is in an action's area for all of its hold, up to a tick.
  [[nodiscard]] bool has_held(const Route& route, ActionId id, Tick tick, double slack) const;

 private:
  void note_conditions();
  [[nodiscard]] std::optional<Tick> first_hold(const Route& route, ActionId id, double slack,
                                               const FactHistory& facts) const;
  void add_objectives(const Route& route, double slack, RouteHistory& history) const;
  void add_entries(const Route& route, RouteHistory& history) const;

  const Level* level_;
  Area goal_;
  Condition goal_condition_;
  bool has_moves_;
  std::vector<Action> actions_;
  std::vector<ActionId> ids_;
  std::vector<ActionId> holds_;
  std::size_t required_ = 0;
  FactSet goal_needs_ = 0;
  FactSet named_facts_ = 0;
  FactSet harmful_facts_ = 0;
  std::vector<TickTimer> timers_;
  bool forces_holds_ = true;
  Route opening_;
};

inline int takedowns_in(const Route& route) {
  return static_cast<int>(std::ranges::count_if(route, [](const Keyframe& one) { return !one.takedown.empty(); }));
}

/// Whether an action could change what a crew does.
inline bool hears(const Crew& crew, const Action& action) {
  const std::optional<DistractionId> stimulus = action.stimulus();
  return stimulus && crew.can_hear(*stimulus);
}
/// Whether an `on` may make a guard react to an action, and so from any distance.
bool has_own_reaction(const Level& level, GuardId guard, const Action& action);
inline bool is_heard(const GuardModel& guards, const Action& action) {
  return std::any_of(guards.crews().begin(), guards.crews().end(),
                     [&](const Crew& crew) { return hears(crew, action); });
}

/// The same level and guards under other rules, which must be made from that world's own.
World with_rules(const World& world, Rules rules);
/// The same world with another margin, which is checked as the constructor does. Nothing is worked out again.
World with_margin(const World& world, double metres);

}  // namespace skulk
