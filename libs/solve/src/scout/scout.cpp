#include "scout/scout.hpp"

#include <bit>
#include <bitset>
#include <utility>

#include "scout/corner_graph.hpp"
#include "scout/hand_in.hpp"

namespace skulk::solver {
namespace {

using Node = CornerGraph::Node;
using StateId = std::int16_t;
constexpr StateId kNoState = -1;

constexpr Work kMostWork = 800 * kMicrosecond;
constexpr Work kStepWork = 250;
static_assert(2 * kMostWork / kStepWork < std::numeric_limits<StateId>::max());

/// How many ticks of delay a leg accepts to get one stride nearer.
constexpr float kGreed = 3;
/// A run that failed is put off by at least this, and by more each time.
constexpr Seconds kRetry{0.4};
constexpr int kMostTries = 32;
/// These are counted in retries: the time between two uses that are tried, and how far down the queue a dodge goes.
constexpr int kBetweenVisits = 6;
constexpr int kDodgePenalty = 40;
/// How far a dodge steps aside, at a run.
constexpr Seconds kDodge{1.5};

// Legs compete by their setbacks, fewest first. A failed run is one, and so is each second still to run.
constexpr int kSetbacksOnceErrandIsOut = 6;
constexpr int kSetbacksPerVisit = 10;
constexpr int kSetbacksBeforeDodging = 6;

/// A stay at a node.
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
struct Leg {
  StateId root = 0;
  ObjectiveSet done = 0;
  Node target = 0;
  std::optional<ObjectiveId> objective{};
  std::optional<DistractionId> distraction{};
  int handicap = 0;
  int setbacks = 0;
  float left = 0;  ///< How near to the goal it has got or, on an errand, the leg that sent it had.
  float nearest = CornerGraph::kNoWay;
  const CornerGraph::Distances* distances = nullptr;  ///< Null until its first turn.
  Timeline* timeline = nullptr;
  std::bitset<CornerGraph::kMostNodes> errands{};  ///< By distraction: those that it has sent a leg to.
  std::array<StateId, CornerGraph::kMostNodes> last_at_node{};
  std::pmr::vector<Run> runs;
};

class Scout {
 public:
  explicit Scout(RouteBoard& board)
      : board_(board),
        level_(board.world().level()),
        footing_(board.world()),
        graph_(board.world(), footing_, board.meter(), memory_),
        futures_(board.world(), board.undisturbed()),
        last_tick_(board.deadline()),
        retry_(static_cast<Tick>(std::clamp(kRetry / level_.tick, 1.0, 1e5))) {}

  void run() {
    if (graph_.size() == 0) return;
    states_.reserve(64);
    states_.emplace_back();
    head_on(0, 0, 0);
    const Work end = board_.meter() + kMostWork;
    while (board_.meter() < end && board_.best().empty()) {
      Leg* const next = most_hopeful();
      if (next == nullptr) return;
      board_.meter() += kStepWork + 2 * std::ssize(legs_);
      next->distances == nullptr ? begin(*next) : step(*next);
    }
  }

 private:
  /// Of equals, the newest.
  [[nodiscard]] Leg* most_hopeful() const {
    Leg* best = nullptr;
    double least = kInfinity;
    for (Leg* leg : legs_) {
      const double rank = leg->handicap + leg->setbacks + leg->left * level_.tick.count();
      if (rank > least || (leg->distances != nullptr && leg->runs.empty())) continue;
      best = leg;
      least = rank;
    }
    return best;
  }

  Leg& add_leg(StateId root, ObjectiveSet done, Node target, int handicap) {
    return *legs_.emplace_back(allocator_.new_object<Leg>(Leg{
        .root = root, .done = done, .target = target, .handicap = handicap, .runs = std::pmr::vector<Run>(&memory_)}));
  }

  /// Adds a leg to the nearest objective that is not done, or else to the goal.
  void head_on(StateId root, ObjectiveSet done, int handicap) {
    Leg& leg = add_leg(root, done, CornerGraph::kGoal, handicap);
    const auto gap = [&](Node node) { return distance_squared(graph_.place(states_[root].node), graph_.place(node)); };
    for (ObjectiveSet left = all_objectives(level_) & ~done; left != 0; left &= left - 1) {
      const auto objective = static_cast<ObjectiveId>(std::countr_zero(left));
      if (leg.objective && gap(CornerGraph::node_of(objective)) >= gap(leg.target)) continue;
      leg.objective = objective;
      leg.target = CornerGraph::node_of(objective);
    }
  }

  void begin(Leg& leg) {
    const bool is_in_plain_sight = leg.distraction && graph_.is_linked(states_[leg.root].node, leg.target);
    leg.distances = is_in_plain_sight ? &graph_.straight_distances_to(leg.target) : &graph_.distances_to(leg.target);
    leg.timeline = &futures_.timeline(states_[leg.root].future);
    leg.last_at_node.fill(kNoState);
    leg.runs.reserve(32);
    // A copy, since what is known of a stay belongs to one leg.
    const State root = states_[leg.root];
    enter(leg, {root.node, root.arrival, root.arrival, leg.root, root.future, root.arrival});
  }

  void queue(Leg& leg, Run run) const {
    const float strides = graph_.strides_from(states_[run.from].node)[run.to];
    const float left = (*leg.distances)[run.to];
    if (static_cast<float>(run.departure) + strides + left > static_cast<float>(last_tick_)) return;
    const int retries = run.tries + (run.to >= first_dodge_ ? kDodgePenalty : 0);
    run.rank = static_cast<float>(run.departure + retries * retry_) + strides + kGreed * left;
    push(leg, run);
  }

  static void push(Leg& leg, const Run& run) {
    leg.runs.push_back(run);
    std::push_heap(leg.runs.begin(), leg.runs.end());
  }

  void enter(Leg& leg, State state) {
    const auto id = static_cast<StateId>(states_.size());
    state.next_at_node = std::exchange(leg.last_at_node[state.node], id);
    states_.push_back(state);
    const CornerGraph::Distances& distances = *leg.distances;
    if (distances[state.node] < leg.nearest) {
      leg.nearest = distances[state.node];
      if (!leg.distraction) leg.left = leg.nearest;
      leg.setbacks /= 2;
    }
    if (state.node == leg.target) return arrive(leg, id);
    const float* const strides = graph_.strides_from(state.node);
    board_.meter() += 10 * static_cast<Work>(first_dodge_);
    for (Node to = 0; to < first_dodge_; ++to) {
      // A link that would beat the shortest way must go through a wall.
      const float through = strides[to] + distances[to];
      if (through < CornerGraph::kNoWay && through > 0.999F * distances[state.node])
        queue(leg, {0, id, to, 0, state.arrival});
    }
  }

  bool can_stay(Leg& leg, State& state, Tick until) const {
    if (until <= state.safe_until || state.is_cut_short) return until <= state.safe_until;
    const Vec2 at = graph_.place(state.node);
    const std::optional<Sighting> sighting = leg.timeline->first_sighting(at, state.safe_until, at, until);
    state.safe_until = sighting ? sighting->tick - 1 : until;
    state.is_cut_short = sighting.has_value();
    // Only now is it worth coming here later.
    if (sighting && states_[state.parent].node != state.node) {
      queue(leg, {0, state.parent, state.node, 1, state.departure + sighting->tick - state.arrival + retry_});
    }
    return !sighting;
  }

  /// Whether an earlier stay at a node can last until `tick`.
  bool is_covered(Leg& leg, Node node, Tick tick) {
    for (StateId id = leg.last_at_node[node]; id != kNoState; id = states_[id].next_at_node) {
      if (states_[id].arrival <= tick && can_stay(leg, states_[id], tick)) return true;
    }
    return false;
  }

  void step(Leg& leg) {
    std::pop_heap(leg.runs.begin(), leg.runs.end());
    const Run run = leg.runs.back();
    leg.runs.pop_back();
    const Node node = states_[run.from].node;
    const FutureId future = states_[run.from].future;
    if ((run.to != node && !graph_.is_linked(node, run.to)) || !can_stay(leg, states_[run.from], run.departure)) return;
    if (run.to == node) return enter(leg, {node, run.departure, run.departure, run.from, future, run.departure});
    const Vec2 from = graph_.place(node);
    const Vec2 to = graph_.place(run.to);
    const Tick arrival = run.departure + footing_.ticks_for(distance(from, to));
    if (is_covered(leg, run.to, arrival)) return;
    const std::optional<Sighting> sighting = leg.timeline->first_sighting(from, run.departure, to, arrival);
    if (!sighting) return enter(leg, {run.to, arrival, run.departure, run.from, future, arrival});
    turn_back(leg, run, position_between({run.departure, from}, {arrival, to}, sighting->tick), *sighting);
  }

  void turn_back(Leg& leg, Run run, Vec2 seen_at, const Sighting& sighting) {
    blame(leg, sighting.by);
    const bool is_a_dodge = std::max(states_[run.from].node, run.to) >= first_dodge_;
    if (!is_a_dodge && !run.has_dodges && (leg.setbacks >= kSetbacksBeforeDodging || leg.runs.empty())) {
      add_dodges(leg, run.from, seen_at);
      run.has_dodges = true;
    }
    // No later run can pass that place until it is safe again.
    run.departure += std::max(leg.timeline->ticks_watched(seen_at, sighting), retry_ * (1 + run.tries / 2));
    if (++run.tries < kMostTries) queue(leg, run);
  }

  /// Adds places short of where a run was seen, and to either side.
  void add_dodges(Leg& leg, StateId id, Vec2 seen_at) {
    const Vec2 from = graph_.place(states_[id].node);
    if (from == seen_at) return;
    const Vec2 ahead = unit(seen_at - from) * (kDodge.count() * level_.player.speed);
    for (const Vec2 offset : {ahead / -2, left_of(ahead), -left_of(ahead)}) {
      Vec2 at = seen_at + offset;
      if (!footing_.fits(from, at)) at = seen_at + offset / 2;
      const std::optional<Node> node = footing_.fits(from, at) ? graph_.add(at, length(ahead) / 2) : std::nullopt;
      if (node) queue(leg, {0, id, *node, 0, states_[id].arrival});
    }
  }

  void blame(Leg& leg, CrewId crew) {
    leg.setbacks += leg.errands.any() ? kSetbacksOnceErrandIsOut : 1;
    if (leg.distraction) return;
    for (const DistractionId heard : board_.world().guards().crews()[index(crew)].hears) {
      if (level_.distractions[index(heard)].is_alarm || leg.errands[index(heard)] ||
          !futures_.can_use(states_[leg.root].future, heard))
        continue;
      leg.errands[index(heard)] = true;
      Leg& errand = add_leg(leg.root, leg.done, graph_.node_of(heard), leg.handicap);
      errand.distraction = heard;
      errand.left = leg.left;
    }
  }

  void arrive(Leg& leg, StateId id) {
    if (!leg.objective && !leg.distraction) return hand_in(board_, futures_, trace(id), states_[id].future);
    const Tick done = states_[id].arrival + (leg.objective ? level_.hold_ticks(*leg.objective) : 0);
    if (done > last_tick_ || !can_stay(leg, states_[id], done)) return;
    const FutureId future =
        leg.distraction ? futures_.after(states_[id].future, {*leg.distraction, done}) : states_[id].future;
    states_.push_back({leg.target, done, done, id, future});
    head_on(static_cast<StateId>(states_.size() - 1), leg.done | (leg.objective ? only(*leg.objective) : 0),
            leg.handicap);
    leg.handicap += kSetbacksPerVisit;
    // Any time may be the right one for a distraction, so the next thing that this leg tries is to linger.
    if (leg.distraction) push(leg, {0, id, leg.target, 0, done + kBetweenVisits * retry_});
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
        route.back().use.insert(route.back().use.begin(),
                                level_.distractions[index(futures_.last_use(state.future))].id);
      }
      add(state.departure, states_[state.parent].node);
    }
    std::reverse(route.begin(), route.end());
    return route;
  }

  RouteBoard& board_;
  const Level& level_;
  Footing footing_;
  std::pmr::monotonic_buffer_resource memory_{32 << 10};  // Frees the legs, and all that they own.
  CornerGraph graph_;
  Futures futures_;
  Tick last_tick_;
  Tick retry_;
  Node first_dodge_ = graph_.size();
  std::pmr::polymorphic_allocator<> allocator_{&memory_};
  std::pmr::vector<Leg*> legs_{&memory_};
  std::pmr::vector<State> states_{&memory_};
};

}  // namespace

void scout(RouteBoard& board) {
  // One run can last as long as the level, and cannot be paused.
  constexpr std::int64_t kMostCrewSpans = 50'000;
  if (board.world().level().goal_shape) return;
  if (std::ssize(board.world().guards().crews()) * (board.deadline() / kSpan) <= kMostCrewSpans) Scout(board).run();
}

}  // namespace skulk::solver
