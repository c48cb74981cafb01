#include "scout/scout.hpp"

#include <bit>
#include <bitset>
#include <utility>

#include "scout/corner_graph.hpp"
#include "scout/hand_in.hpp"
#include "skulk/planning/costs.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

using Node = CornerGraph::Node;
using StateId = std::int16_t;
constexpr StateId kNoState = -1;

static_assert(2 * tuning::kScoutWork / cost::kScoutStep < std::numeric_limits<StateId>::max());

/// A safe interval at a node.
struct State {
  Node node = 0;
  Tick arrival = 0;
  Tick departure = 0;  ///< From the parent's node.
  StateId parent = kNoState;
  FutureId future{};          ///< If it is not the parent's, a distraction is used here.
  Tick safe_until = 0;        ///< As far as is known.
  bool is_cut_short = false;  ///< The player would be seen at the next tick.
  StateId next_at_node = kNoState;
};

struct Run {
  float rank = 0;
  StateId from = 0;
  Node to = 0;
  std::uint8_t tries = 0;
  Tick departure = 0;
  bool has_dodges = false;

  /// The best is the greatest, and the order is total.
  friend bool operator<(const Run& a, const Run& b) {
    return std::tie(b.rank, a.from, a.to) < std::tie(a.rank, b.from, b.to);
  }
};

/// Safe-interval A* from one state to one target.
struct Subgoal {
  StateId root = 0;
  FactSet done = 0;
  Node target = 0;
  std::optional<ActionId> action{};  ///< To take at the target. With none, the target is the goal.
  bool is_errand = false;            ///< The action is only for the guards to hear.
  int handicap = 0;
  int setbacks = 0;
  float left = 0;  ///< How near to the goal it has got or, on an errand, the subgoal that sent it had.
  float nearest = CornerGraph::kNoWay;
  const CornerGraph::Distances* distances = nullptr;  ///< Null until its first turn.
  Timeline* timeline = nullptr;
  std::bitset<CornerGraph::kMostNodes> errands{};  ///< By action: those that it has sent a subgoal to.
  std::array<StateId, CornerGraph::kMostNodes> last_at_node{};
  std::pmr::vector<Run> runs;
};

class Scout {
 public:
  explicit Scout(RouteBoard& board)
      : board_(board),
        level_(board.world().level()),
        rules_(board.world().rules()),
        mobility_(board.world().mobility()),
        graph_(board.world(), board.meter(), memory_),
        futures_(board.world(), board.undisturbed()),
        last_tick_(board.deadline()),
        retry_(static_cast<Tick>(std::clamp(tuning::kRetry / level_.tick, 1.0, 1e5))) {}

  void run() {
    if (graph_.size() == 0) return;
    states_.reserve(64);
    states_.emplace_back();
    head_on(0, 0, 0);
    const Work end = board_.meter() + tuning::kScoutWork;
    while (board_.meter() < end && board_.best().empty()) {
      Subgoal* const next = most_hopeful();
      if (next == nullptr) return;
      board_.meter() += cost::kScoutStep + 2 * std::ssize(subgoals_);
      if (next->distances == nullptr) {
        begin(*next);
      } else {
        step(*next);
      }
    }
  }

 private:
  /// Of equals, the newest.
  [[nodiscard]] Subgoal* most_hopeful() const {
    Subgoal* best = nullptr;
    double least = kInfinity;
    for (Subgoal* subgoal : subgoals_) {
      const double rank = subgoal->handicap + subgoal->setbacks + subgoal->left * level_.tick.count();
      if (rank > least || (subgoal->distances != nullptr && subgoal->runs.empty())) continue;
      best = subgoal;
      least = rank;
    }
    return best;
  }

  Subgoal& add_subgoal(StateId root, FactSet done, Node target, int handicap) {
    return *subgoals_.emplace_back(allocator_.new_object<Subgoal>(Subgoal{
        .root = root, .done = done, .target = target, .handicap = handicap, .runs = std::pmr::vector<Run>(&memory_)}));
  }

  /// Adds a subgoal to the nearest action that the goal still needs, or else to the goal.
  void head_on(StateId root, FactSet done, int handicap) {
    Subgoal& subgoal = add_subgoal(root, done, CornerGraph::kGoal, handicap);
    const auto gap = [&](Node node) { return distance_squared(graph_.place(states_[root].node), graph_.place(node)); };
    for (const ActionId id : rules_.required()) {
      const bool is_done = (rules_[id].facts() & ~done) == 0;
      if (is_done || (subgoal.action && gap(CornerGraph::node_of(id)) >= gap(subgoal.target))) continue;
      subgoal.action = id;
      subgoal.target = CornerGraph::node_of(id);
    }
  }

  void begin(Subgoal& subgoal) {
    const bool is_in_plain_sight = subgoal.is_errand && graph_.is_linked(states_[subgoal.root].node, subgoal.target);
    subgoal.distances =
        is_in_plain_sight ? &graph_.straight_distances_to(subgoal.target) : &graph_.distances_to(subgoal.target);
    subgoal.timeline = &futures_.timeline(states_[subgoal.root].future);
    subgoal.last_at_node.fill(kNoState);
    subgoal.runs.reserve(32);
    // A copy, since what is known of an interval belongs to one subgoal.
    const State root = states_[subgoal.root];
    enter(subgoal, {root.node, root.arrival, root.arrival, subgoal.root, root.future, root.arrival});
  }

  void queue(Subgoal& subgoal, Run run) const {
    const float strides = graph_.strides_from(states_[run.from].node)[run.to];
    const float left = (*subgoal.distances)[run.to];
    if (static_cast<float>(run.departure) + strides + left > static_cast<float>(last_tick_)) return;
    const int retries = run.tries + (run.to >= first_dodge_ ? tuning::kDodgePenalty : 0);
    run.rank = static_cast<float>(run.departure + retries * retry_) + strides + tuning::kScoutGreed * left;
    push(subgoal, run);
  }

  static void push(Subgoal& subgoal, const Run& run) {
    subgoal.runs.push_back(run);
    std::push_heap(subgoal.runs.begin(), subgoal.runs.end());
  }

  void enter(Subgoal& subgoal, State state) {
    const auto id = static_cast<StateId>(states_.size());
    state.next_at_node = std::exchange(subgoal.last_at_node[state.node], id);
    states_.push_back(state);
    const CornerGraph::Distances& distances = *subgoal.distances;
    if (distances[state.node] < subgoal.nearest) {
      subgoal.nearest = distances[state.node];
      if (!subgoal.is_errand) subgoal.left = subgoal.nearest;
      subgoal.setbacks /= 2;
    }
    if (state.node == subgoal.target) return arrive(subgoal, id);
    const float* const strides = graph_.strides_from(state.node);
    board_.meter() += cost::kListItem * static_cast<Work>(first_dodge_);
    for (Node to = 0; to < first_dodge_; ++to) {
      // A link that would beat the shortest way must go through a wall.
      const float through = strides[to] + distances[to];
      if (through < CornerGraph::kNoWay && through > 0.999F * distances[state.node])
        queue(subgoal, {0, id, to, 0, state.arrival});
    }
  }

  bool can_stay(Subgoal& subgoal, State& state, Tick until) const {
    if (until <= state.safe_until || state.is_cut_short) return until <= state.safe_until;
    const Vec2 at = graph_.place(state.node);
    const std::optional<Sighting> sighting = subgoal.timeline->first_sighting(at, state.safe_until, at, until);
    state.safe_until = sighting ? sighting->tick - 1 : until;
    state.is_cut_short = sighting.has_value();
    // Only now is it worth coming here later.
    if (sighting && states_[state.parent].node != state.node) {
      queue(subgoal, {0, state.parent, state.node, 1, state.departure + sighting->tick - state.arrival + retry_});
    }
    return !sighting;
  }

  /// Whether an earlier interval at a node can last until `tick`.
  bool is_covered(Subgoal& subgoal, Node node, Tick tick) {
    for (StateId id = subgoal.last_at_node[node]; id != kNoState; id = states_[id].next_at_node) {
      if (states_[id].arrival <= tick && can_stay(subgoal, states_[id], tick)) return true;
    }
    return false;
  }

  void step(Subgoal& subgoal) {
    std::pop_heap(subgoal.runs.begin(), subgoal.runs.end());
    const Run run = subgoal.runs.back();
    subgoal.runs.pop_back();
    const Node node = states_[run.from].node;
    const FutureId future = states_[run.from].future;
    if ((run.to != node && !graph_.is_linked(node, run.to)) || !can_stay(subgoal, states_[run.from], run.departure))
      return;
    if (run.to == node) return enter(subgoal, {node, run.departure, run.departure, run.from, future, run.departure});
    const Vec2 from = graph_.place(node);
    const Vec2 to = graph_.place(run.to);
    const Tick arrival = run.departure + mobility_.ticks_for(distance(from, to));
    if (is_covered(subgoal, run.to, arrival)) return;
    const std::optional<Sighting> sighting = subgoal.timeline->first_sighting(from, run.departure, to, arrival);
    if (!sighting) return enter(subgoal, {run.to, arrival, run.departure, run.from, future, arrival});
    turn_back(subgoal, run, position_between({run.departure, from}, {arrival, to}, sighting->tick), *sighting);
  }

  void turn_back(Subgoal& subgoal, Run run, Vec2 seen_at, const Sighting& sighting) {
    if (sighting.by != Sighting::kNobody) blame(subgoal, sighting.by);
    const bool is_a_dodge = std::max(states_[run.from].node, run.to) >= first_dodge_;
    if (!is_a_dodge && !run.has_dodges &&
        (subgoal.setbacks >= tuning::kSetbacksBeforeDodging || subgoal.runs.empty())) {
      add_dodges(subgoal, run.from, seen_at);
      run.has_dodges = true;
    }
    // No later run can pass that place until it is safe again.
    run.departure += std::max(subgoal.timeline->ticks_watched(seen_at, sighting), retry_ * (1 + run.tries / 2));
    if (++run.tries < tuning::kMostTries) queue(subgoal, run);
  }

  /// Adds places short of where a run was seen, and to either side.
  void add_dodges(Subgoal& subgoal, StateId id, Vec2 seen_at) {
    const Vec2 from = graph_.place(states_[id].node);
    if (from == seen_at) return;
    const Vec2 ahead = unit(seen_at - from) * (tuning::kDodge.count() * level_.player.speed);
    for (const Vec2 offset : {ahead / -2, left_of(ahead), -left_of(ahead)}) {
      Vec2 at = seen_at + offset;
      if (!mobility_.can_walk(from, at)) at = seen_at + offset / 2;
      const std::optional<Node> node = mobility_.can_walk(from, at) ? graph_.add(at, length(ahead) / 2) : std::nullopt;
      if (node) queue(subgoal, {0, id, *node, 0, states_[id].arrival});
    }
  }

  void blame(Subgoal& subgoal, CrewId crew) {
    subgoal.setbacks += subgoal.errands.any() ? tuning::kSetbacksOnceErrandIsOut : 1;
    if (subgoal.is_errand) return;
    for (const DistractionId heard : board_.world().guards().crews()[index(crew)].hears) {
      const ActionId id = Rules::action_of(heard);
      if (rules_[id].is_forced() || subgoal.errands[index(id)] || !futures_.can_take(states_[subgoal.root].future, id))
        continue;
      subgoal.errands[index(id)] = true;
      Subgoal& errand = add_subgoal(subgoal.root, subgoal.done, CornerGraph::node_of(id), subgoal.handicap);
      errand.action = id;
      errand.is_errand = true;
      errand.left = subgoal.left;
    }
  }

  void arrive(Subgoal& subgoal, StateId id) {
    if (!subgoal.action) return hand_in(board_, futures_, trace(id), states_[id].future);
    const Action& action = rules_[*subgoal.action];
    const Tick done = states_[id].arrival + action.hold;
    if (done > last_tick_ || !can_stay(subgoal, states_[id], done)) return;
    const FutureId future =
        action.stimulus() ? futures_.after(states_[id].future, {done, *subgoal.action}) : states_[id].future;
    states_.push_back({subgoal.target, done, done, id, future});
    head_on(static_cast<StateId>(states_.size() - 1), subgoal.done | action.facts(), subgoal.handicap);
    subgoal.handicap += tuning::kSetbacksPerVisit;
    // Any time may be the right one for a distraction, so the next thing that this subgoal tries is to linger.
    if (subgoal.is_errand) push(subgoal, {0, id, subgoal.target, 0, done + tuning::kBetweenVisits * retry_});
  }

  [[nodiscard]] Route trace(StateId id) const {
    Route route;
    route.reserve(16);
    const auto add = [&](Tick tick, Node node) {
      const Vec2 at = graph_.place(node);
      const bool waits_on = route.size() > 1 && route.back().at == at && route[route.size() - 2].at == at;
      if (waits_on && route.back().use.empty() && tick < route.back().tick) route.pop_back();
      if (route.empty() || tick < route.back().tick) route.push_back({tick, at});
    };
    for (; states_[id].parent != kNoState; id = states_[id].parent) {
      const State& state = states_[id];
      add(state.arrival, state.node);
      if (state.future != states_[state.parent].future) {
        rules_.record(futures_.last_action(state.future), route.back());
      }
      add(state.departure, states_[state.parent].node);
    }
    std::reverse(route.begin(), route.end());
    for (Keyframe& keyframe : route) std::reverse(keyframe.use.begin(), keyframe.use.end());
    return route;
  }

  RouteBoard& board_;
  const Level& level_;
  const Rules& rules_;
  const Mobility& mobility_;
  std::pmr::monotonic_buffer_resource memory_{32 << 10};  // Frees the subgoals, and all that they own.
  CornerGraph graph_;
  Futures futures_;
  Tick last_tick_;
  Tick retry_;
  Node first_dodge_ = graph_.size();
  std::pmr::polymorphic_allocator<> allocator_{&memory_};
  std::pmr::vector<Subgoal*> subgoals_{&memory_};
  std::pmr::vector<State> states_{&memory_};
};

}  // namespace

void scout(RouteBoard& board) {
  if (board.world().level().goal_shape || !is_fixed(board.world())) return;
  // One run can last as long as the level, and cannot be paused.

  if (std::ssize(board.world().guards().crews()) * (board.deadline() / kSpan) <= tuning::kScoutCrewSpans)
    Scout(board).run();
}

}  // namespace skulk::solver
