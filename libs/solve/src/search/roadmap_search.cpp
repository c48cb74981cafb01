#include "search/roadmap_search.hpp"

#include <deque>
#include <queue>
#include <utility>

#include "search/targets.hpp"

namespace skulk::solver {
namespace {

// Legs compete by a rank that is counted in search steps, lowest first. Steps that get no nearer raise a leg's rank and
// progress lowers it, so a leg that is getting somewhere keeps running and one that is stuck gives way to others.
constexpr double kRankPerNodeLeft = 4;
constexpr double kRankPerObjectiveDone = -40;
constexpr double kRankPerUse = 20;
constexpr double kRankPerLateness = 60;
constexpr double kWasteKept = 0.2;
constexpr double kCostPerRival = 1;
constexpr int kStepsPerTurn = 16;
constexpr std::size_t kCacheBytes = 1 << 19;
constexpr Work kNodeWork = 200;  // To place one, and again to link it.
constexpr Work kLegStepWork = 160;

/// Where a plan has got to: the moment after a visit to a target.
struct Situation {
  const Situation* before = nullptr;
  Route leg;  ///< From `before` to here.
  NodeId node = 0;
  Timeline* timeline = nullptr;
  ObjectiveSet done = 0;
  const Target* used = nullptr;
  double rank = 0;
  int uses = 0;
  std::optional<Tick> timed_use{};  ///< When the distraction that the board is timing was used.
};

/// Legs to the same target, after the same objectives and number of uses. They often stick at the same place.
struct Rivals {
  int count = 0;
  Tick nearest = Roadmap::kNoWay;
};

/// The search for the way from one situation to one target.
struct LegUnderWay {
  const Situation* from = nullptr;
  Target* target = nullptr;
  Remainder remainder;
  Tick nearest = 0;  ///< The least distance from the target so far.
  int steps = 0;
  double waste = 0;  ///< Steps since it last got nearer, and a share of those before.
  Rivals* rivals = nullptr;
  double cost = 1;  ///< Of its waste. It rises with the number of earlier rivals, unless it gets further than they did.
  std::unique_ptr<LegSearch> search{};
  Tick first_arrival = -1;
  std::vector<bool> offered{};  ///< By tick from the situation's.
};

/// A visit to a target that may be followed up.
struct Visit {
  LegUnderWay* leg = nullptr;
  std::shared_ptr<const Route> way;
  NodeId node = 0;
  Tick tick = 0;
  double rank = 0;
};

class RoadmapSearch final : public Job {
 public:
  RoadmapSearch(RouteBoard& board, double spacing, SearchStyle style)
      : board_(board),
        level_(board.world().level()),
        roadmap_(board.world(), spacing),
        footing_(board.world()),
        setting_{roadmap_, footing_, style} {
    board.meter() += kNodeWork * static_cast<Work>(roadmap_.size());
  }

  [[nodiscard]] bool finished() const override {
    return (!situations_.empty() && queue_.empty()) || bytes_ + timeline_bytes_ > kJobBytes;
  }

  void run(Work budget) override {
    if (situations_.empty()) return prepare(budget);
    const Work end = board_.meter() + budget;
    const Tick deadline = board_.deadline();
    const std::size_t before = board_.undisturbed().family_bytes();
    while (!finished() && board_.meter() < end && board_.deadline() == deadline) {
      const Turn turn = queue_.top();
      queue_.pop();
      if (turn.is_visit) {
        follow_up(std::exchange(visits_[turn.number], {}));
      } else {
        advance(turn.number);
      }
    }
    timeline_bytes_ += board_.undisturbed().family_bytes() - before;
  }

 private:
  struct Turn {
    double rank = 0;
    bool is_visit = false;
    std::size_t number = 0;

    friend auto operator<=>(const Turn&, const Turn&) = default;
  };

  void prepare(Work budget) {
    if (roadmap_.is_linked()) {
      targets_ = std::make_unique<Targets>(board_.world(), roadmap_, board_.meter());
      return branch(situations_.emplace_back(
          Situation{nullptr, {{0, level_.player.start}}, roadmap_.start(), &board_.undisturbed()}));
    }
    roadmap_.link(budget / kNodeWork);
    board_.meter() += budget;
  }

  [[nodiscard]] double rank_of_distance(Tick ticks) const { return kRankPerNodeLeft * ticks / roadmap_.pace(); }

  void queue_leg(std::size_t number) {
    const LegUnderWay& leg = legs_[number];
    const bool to_distraction = std::holds_alternative<DistractionId>(leg.target->what);
    const Tick left = leg.nearest + leg.target->hold + leg.remainder.likely;
    queue_.push({leg.from->rank + (to_distraction ? kRankPerUse : 0) + leg.cost * leg.waste + rank_of_distance(left),
                 false, number});
  }

  static ObjectiveSet done_after(const LegUnderWay& leg) {
    const auto* objective = std::get_if<ObjectiveId>(&leg.target->what);
    return leg.from->done | (objective != nullptr ? only(*objective) : 0);
  }

  [[nodiscard]] int uses_left(const Situation* situation, const Target& distraction) const {
    int left = level_.distractions[index(std::get<DistractionId>(distraction.what))].uses;
    for (; situation != nullptr; situation = situation->before) left -= situation->used == &distraction ? 1 : 0;
    return left;
  }

  /// Queues a leg to each target that is worth making for.
  void branch(const Situation& situation) {
    const auto add = [&](Target& target, Tick distance) {
      LegUnderWay leg{&situation, &target, {}, distance};
      leg.remainder = targets_->remainder(target, done_after(leg));
      if (leg.remainder.at_least >= Roadmap::kNoWay || distance >= Roadmap::kNoWay) return;
      legs_.push_back(std::move(leg));
      queue_leg(legs_.size() - 1);
      bytes_ += sizeof(LegUnderWay);
      board_.meter() += kLegStepWork;
    };
    for (Target* target : targets_->next_after(situation.done)) {
      const bool is_too_soon =
          board_.timing && !situation.timed_use && std::holds_alternative<Target::Goal>(target->what);
      if (!is_too_soon) add(*target, targets_->ticks_to(*target)[situation.node]);
    }
    for (Target& distraction : targets_->distractions()) {
      // A straight line will do until the leg's turn comes, which for most distractions is never.
      const Tick guess = footing_.ticks_for(distance(roadmap_.place(situation.node), distraction.centre));
      if (uses_left(&situation, distraction) > 0) add(distraction, guess);
    }
  }

  void advance(std::size_t number) {
    LegUnderWay& leg = legs_[number];
    if (!board_.wants(leg.from->timed_use)) return leg.search.reset();
    const std::vector<Tick>& ticks_left = targets_->ticks_to(*leg.target);
    if (!leg.search) {
      leg.nearest = ticks_left[leg.from->node];
      if (leg.nearest >= Roadmap::kNoWay) return;
      leg.search = std::make_unique<LegSearch>(setting_, *leg.from->timeline, ticks_left, leg.from->node,
                                               leg.from->leg.back().tick);
      leg.rivals = &rivals_[{leg.target, leg.from->done, leg.from->uses}];
      leg.cost += kCostPerRival * leg.rivals->count++;
      bytes_ += leg.search->bytes();
      board_.meter() += 10 * kLegStepWork;
    }
    const Tick rest = leg.remainder.at_least;
    const Tick deadline = board_.deadline() - leg.target->hold - (setting_.style.any_angle ? rest - rest / 6 : rest);
    bytes_ -= leg.search->bytes();
    // Steps slow down as the search outgrows the cache.
    const Work step_work = bytes_ + leg.search->bytes() < kCacheBytes ? kLegStepWork : 2 * kLegStepWork;
    bool arrived = false;
    for (int step = 0; step < kStepsPerTurn && !arrived && !leg.search->exhausted(); ++step) {
      ++leg.steps;
      leg.waste += 1;
      board_.meter() += step_work;
      const std::optional<LegSearch::StateId> id = leg.search->step(deadline);
      if (!id) continue;
      const LegSearch::State& state = leg.search->state(*id);
      if (ticks_left[state.node] < leg.nearest) note_progress(leg, state, ticks_left[state.node]);
      if (ticks_left[state.node] == 0) arrived = arrive(leg, *id, deadline);
    }
    if (leg.search->exhausted()) return leg.search.reset();
    bytes_ += leg.search->bytes();
    queue_leg(number);
  }

  void note_progress(LegUnderWay& leg, const LegSearch::State& state, Tick distance) {
    leg.nearest = distance;
    leg.waste = kWasteKept * leg.steps;
    if (distance + roadmap_.pace() < leg.rivals->nearest) {
      leg.rivals->nearest = distance;
      leg.cost = 1;
    }
    if (std::holds_alternative<DistractionId>(leg.target->what)) return;
    const auto* objective = std::get_if<ObjectiveId>(&leg.target->what);
    board_.reached(
        {state.arrival, roadmap_.place(state.node), objective != nullptr ? std::optional(*objective) : std::nullopt},
        distance + leg.target->hold + leg.remainder.likely);
  }

  /// Returns whether anything came of it.
  bool arrive(LegUnderWay& leg, LegSearch::StateId id, Tick deadline) {
    const LegSearch::State state = leg.search->state(id);
    const bool is_new_stay = !leg.search->is_wait(id);
    if (std::holds_alternative<Target::Goal>(leg.target->what)) {
      return is_new_stay && board_.submit(whole_route(leg.from, leg.search->trace(id)), leg.from->timed_use);
    }
    // An objective is best done at once, but any tick may be the right one for a distraction.
    const bool is_objective = std::holds_alternative<ObjectiveId>(leg.target->what);
    const Vec2 at = roadmap_.place(state.node);
    const Tick hold = leg.target->hold;
    if (is_objective && (!is_new_stay || !leg.from->timeline->unseen(at, state.arrival, at, state.arrival + hold))) {
      return false;
    }
    const Tick last = is_objective ? state.arrival : std::min(state.until, deadline);
    const Tick start = leg.from->leg.back().tick;
    if (leg.first_arrival < 0) leg.first_arrival = state.arrival;
    if (std::ssize(leg.offered) <= last - start) leg.offered.resize(last - start + 1);

    const auto* distraction = std::get_if<DistractionId>(&leg.target->what);
    const bool is_timed = distraction != nullptr && board_.is_timing(*distraction) && !leg.from->timed_use;
    std::shared_ptr<const Route> way;
    for (Tick tick = state.arrival; tick <= last; ++tick) {
      if (leg.offered[tick - start]) continue;
      leg.offered[tick - start] = true;
      if (is_timed && !board_.wants(tick)) continue;
      if (is_timed) leg.waste = 0;
      const bool after_gap = !is_objective && (tick == start || !leg.offered[tick - start - 1]);
      const double lateness = is_timed ? 0 : lateness_rank(level_, std::abs(tick - leg.first_arrival), after_gap);
      const double rank =
          leg.from->rank + (is_objective ? kRankPerObjectiveDone : kRankPerUse) + kRankPerLateness * lateness;
      if (!way) way = std::make_shared<Route>(leg.search->trace(id));
      visits_.push_back({&leg, way, state.node, tick + hold, rank});
      queue_.push({rank + rank_of_distance(leg.remainder.likely), true, visits_.size() - 1});
      bytes_ += sizeof(Visit) + sizeof(Turn);
      board_.meter() += kLegStepWork / 2;
    }
    if (way) bytes_ += way->size() * sizeof(Keyframe);
    return way != nullptr;
  }

  void follow_up(const Visit& visit) {
    const LegUnderWay& leg = *visit.leg;
    if (visit.tick > board_.deadline() || !board_.wants(leg.from->timed_use)) return;
    Situation next{leg.from, *visit.way, visit.node,     leg.from->timeline, done_after(leg),
                   nullptr,  visit.rank, leg.from->uses, leg.from->timed_use};
    if (visit.tick > next.leg.back().tick) next.leg.push_back({visit.tick, next.leg.back().at});
    const auto* id = std::get_if<DistractionId>(&leg.target->what);
    if (id == nullptr) return add_situation(std::move(next));
    next.used = leg.target;
    ++next.uses;
    if (board_.is_timing(*id) && !next.timed_use) next.timed_use = visit.tick;
    const Distraction& distraction = level_.distractions[index(*id)];
    if (distraction.is_alarm) return step_into(*id, next);
    next.leg.back().use.push_back(distraction.id);
    next.timeline = &timelines_.emplace_back(leg.from->timeline->fork({visit.tick + level_.delay_ticks(*id), *id}));
    add_situation(std::move(next));
  }

  /// Takes the shortest link into an alarm that goes unseen.
  void step_into(DistractionId alarm, Situation next) {
    const Disc& area = level_.distractions[index(alarm)].area;
    const Keyframe from{next.leg.back().tick, next.leg.back().at};
    std::vector<std::pair<Tick, NodeId>> ways;
    for (const Roadmap::Link& link : roadmap_.links(next.node)) {
      if (well_inside(area, roadmap_.place(link.to))) ways.emplace_back(link.ticks, link.to);
    }
    std::sort(ways.begin(), ways.end());
    for (const auto& [ticks, node] : ways) {
      const Keyframe to{from.tick + ticks, roadmap_.place(node)};
      const Tick entry = entry_into(area, from, to).value_or(to.tick);
      Timeline timeline = next.timeline->fork({entry + level_.delay_ticks(alarm), alarm});
      if (!timeline.unseen(from.at, from.tick, to.at, to.tick)) continue;
      next.leg.push_back(to);
      next.node = node;
      next.timeline = &timelines_.emplace_back(std::move(timeline));
      return add_situation(std::move(next));
    }
  }

  void add_situation(Situation situation) {
    bytes_ += sizeof(Situation) + situation.leg.size() * sizeof(Keyframe);
    branch(situations_.emplace_back(std::move(situation)));
  }

  static Route whole_route(const Situation* situation, Route route) {
    for (; situation != nullptr; situation = situation->before) {
      // Legs share their end keyframes, and what was used there.
      const Route& leg = situation->leg;
      route.front().use.insert(route.front().use.begin(), leg.back().use.begin(), leg.back().use.end());
      route.insert(route.begin(), leg.begin(), leg.end() - 1);
    }
    return route;
  }

  RouteBoard& board_;
  const Level& level_;
  Roadmap roadmap_;
  Footing footing_;
  LegSearch::Setting setting_;
  std::unique_ptr<Targets> targets_;  // Once the roadmap is linked.
  std::deque<Timeline> timelines_;
  std::deque<Situation> situations_;
  std::deque<LegUnderWay> legs_;
  std::map<std::tuple<const Target*, ObjectiveSet, int>, Rivals> rivals_;
  std::vector<Visit> visits_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue_;
  std::size_t bytes_ = 0;
  std::size_t timeline_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Job> make_roadmap_search(RouteBoard& board, double spacing, SearchStyle style) {
  return std::make_unique<RoadmapSearch>(board, spacing, style);
}

}  // namespace skulk::solver
