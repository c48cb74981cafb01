#include "search/roadmap_search.hpp"

#include <deque>
#include <queue>
#include <utility>

#include "search/targets.hpp"
#include "skulk/planning/costs.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// Where a plan has got to: the moment after a visit to a target.
struct Situation {
  const Situation* before = nullptr;
  Route way;  ///< From `before` to here.
  NodeId node = 0;
  Timeline* timeline = nullptr;
  FactSet done = 0;
  const Target* used = nullptr;
  double rank = 0;
  int uses = 0;
  std::optional<Tick> timed_use{};  ///< When the action that the board is timing was taken.
};

/// Subgoals to the same target, after the same facts and number of uses. They often stick at the same place.
struct Rivals {
  int count = 0;
  Tick nearest = Roadmap::kNoWay;
};

/// The search for the way from one situation to one target.
struct Subgoal {
  const Situation* from = nullptr;
  Target* target = nullptr;
  Remainder remainder;
  Tick nearest = 0;  ///< The least distance from the target so far.
  int steps = 0;
  double waste = 0;  ///< Steps since it last got nearer, and a share of those before.
  Rivals* rivals = nullptr;
  double cost = 1;  ///< Of its waste. It rises with the number of earlier rivals, unless it gets further than they did.
  std::unique_ptr<SafeIntervalSearch> search{};
  Tick first_arrival = -1;
  std::vector<bool> offered{};  ///< By tick from the situation's.
};

/// A visit to a target that may be followed up.
struct Visit {
  Subgoal* subgoal = nullptr;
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
        rules_(board.world().rules()),
        roadmap_(board.world(), spacing),
        mobility_(board.world().mobility()),
        setting_{roadmap_, mobility_, style} {
    board.meter() += cost::kNode * static_cast<Work>(roadmap_.size());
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
    roadmap_.link(budget / cost::kNode);
    board_.meter() += budget;
  }

  [[nodiscard]] double rank_of_distance(Tick ticks) const { return tuning::kRankPerNodeLeft * ticks / roadmap_.pace(); }

  void queue_subgoal(std::size_t number) {
    const Subgoal& subgoal = subgoals_[number];
    const Tick left = subgoal.nearest + subgoal.target->hold + subgoal.remainder.likely;
    queue_.push({subgoal.from->rank + (subgoal.target->is_errand() ? tuning::kRankPerUse : 0) +
                     subgoal.cost * subgoal.waste + rank_of_distance(left),
                 false, number});
  }

  static FactSet done_after(const Subgoal& subgoal) { return subgoal.from->done | subgoal.target->facts; }

  [[nodiscard]] int uses_left(const Situation* situation, const Target& errand) const {
    int left = rules_[*errand.action].uses;
    for (; situation != nullptr; situation = situation->before) left -= situation->used == &errand ? 1 : 0;
    return left;
  }

  /// Queues a subgoal to each target that is worth making for.
  void branch(const Situation& situation) {
    const auto add = [&](Target& target, Tick distance) {
      Subgoal subgoal{&situation, &target, {}, distance};
      subgoal.remainder = targets_->remainder(target, done_after(subgoal));
      if (subgoal.remainder.at_least >= Roadmap::kNoWay || distance >= Roadmap::kNoWay) return;
      subgoals_.push_back(std::move(subgoal));
      queue_subgoal(subgoals_.size() - 1);
      bytes_ += sizeof(Subgoal);
      board_.meter() += cost::kSearchStep;
    };
    for (Target* target : targets_->next_after(situation.done)) {
      const bool is_too_soon = board_.timing && !situation.timed_use && !target->action;
      if (!is_too_soon) add(*target, targets_->ticks_to(*target)[situation.node]);
    }
    for (Target& errand : targets_->errands()) {
      // A straight line will do until the subgoal's turn comes, which for most errands is never.
      const Tick guess = mobility_.ticks_for(distance(roadmap_.place(situation.node), errand.centre));
      if (uses_left(&situation, errand) > 0) add(errand, guess);
    }
  }

  void advance(std::size_t number) {
    Subgoal& subgoal = subgoals_[number];
    if (!board_.wants(subgoal.from->timed_use)) return subgoal.search.reset();
    const std::vector<Tick>& ticks_left = targets_->ticks_to(*subgoal.target);
    if (!subgoal.search) {
      subgoal.nearest = ticks_left[subgoal.from->node];
      if (subgoal.nearest >= Roadmap::kNoWay) return;
      subgoal.search = std::make_unique<SafeIntervalSearch>(setting_, *subgoal.from->timeline, ticks_left,
                                                            subgoal.from->node, subgoal.from->way.back().tick);
      subgoal.rivals = &rivals_[{subgoal.target, subgoal.from->done, subgoal.from->uses}];
      subgoal.cost += tuning::kCostPerRival * subgoal.rivals->count++;
      bytes_ += subgoal.search->bytes();
      board_.meter() += 10 * cost::kSearchStep;
    }
    const Tick rest = subgoal.remainder.at_least;
    const Tick deadline =
        board_.deadline() - subgoal.target->hold - (setting_.style.any_angle ? rest - rest / 6 : rest);
    bytes_ -= subgoal.search->bytes();
    // Steps slow down as the search outgrows the cache.
    const Work step_work =
        bytes_ + subgoal.search->bytes() < tuning::kCacheBytes ? cost::kSearchStep : 2 * cost::kSearchStep;
    bool arrived = false;
    for (int step = 0; step < tuning::kStepsPerTurn && !arrived && !subgoal.search->exhausted(); ++step) {
      ++subgoal.steps;
      subgoal.waste += 1;
      board_.meter() += step_work;
      const std::optional<SafeIntervalSearch::StateId> id = subgoal.search->step(deadline);
      if (!id) continue;
      const SafeIntervalSearch::State& state = subgoal.search->state(*id);
      if (ticks_left[state.node] < subgoal.nearest) note_progress(subgoal, state, ticks_left[state.node]);
      if (ticks_left[state.node] == 0) arrived = arrive(subgoal, *id, deadline);
    }
    if (subgoal.search->exhausted()) return subgoal.search.reset();
    bytes_ += subgoal.search->bytes();
    queue_subgoal(number);
  }

  void note_progress(Subgoal& subgoal, const SafeIntervalSearch::State& state, Tick distance) {
    subgoal.nearest = distance;
    subgoal.waste = tuning::kWasteKept * subgoal.steps;
    if (distance + roadmap_.pace() < subgoal.rivals->nearest) {
      subgoal.rivals->nearest = distance;
      subgoal.cost = 1;
    }
    if (subgoal.target->is_errand()) return;
    const std::optional<ActionId> action = subgoal.target->action;
    board_.reached({state.arrival, roadmap_.place(state.node), action ? rules_.objective_of(*action) : std::nullopt},
                   distance + subgoal.target->hold + subgoal.remainder.likely);
  }

  /// Returns whether anything came of it.
  bool arrive(Subgoal& subgoal, SafeIntervalSearch::StateId id, Tick deadline) {
    const SafeIntervalSearch::State state = subgoal.search->state(id);
    const bool is_new_stay = !subgoal.search->is_wait(id);
    if (!subgoal.target->action) {
      return is_new_stay &&
             board_.submit(whole_route(subgoal.from, subgoal.search->trace(id)), subgoal.from->timed_use);
    }
    // What the goal needs is best done at once, but any tick may be the right one for an errand.
    const bool is_required = !subgoal.target->is_errand();
    const Vec2 at = roadmap_.place(state.node);
    const Tick hold = subgoal.target->hold;
    if (is_required && (!is_new_stay || !subgoal.from->timeline->unseen(at, state.arrival, at, state.arrival + hold))) {
      return false;
    }
    const Tick last = is_required ? state.arrival : std::min(state.until, deadline);
    const Tick start = subgoal.from->way.back().tick;
    if (subgoal.first_arrival < 0) subgoal.first_arrival = state.arrival;
    if (std::ssize(subgoal.offered) <= last - start) subgoal.offered.resize(last - start + 1);

    const bool is_timed = board_.is_timing(*subgoal.target->action) && !subgoal.from->timed_use;
    std::shared_ptr<const Route> way;
    for (Tick tick = state.arrival; tick <= last; ++tick) {
      if (subgoal.offered[tick - start]) continue;
      subgoal.offered[tick - start] = true;
      if (is_timed && !board_.wants(tick)) continue;
      if (is_timed) subgoal.waste = 0;
      const bool after_gap = !is_required && (tick == start || !subgoal.offered[tick - start - 1]);
      const double lateness = is_timed ? 0 : lateness_rank(level_, std::abs(tick - subgoal.first_arrival), after_gap);
      const double rank = subgoal.from->rank + (is_required ? tuning::kRankPerObjectiveDone : tuning::kRankPerUse) +
                          tuning::kRankPerLateness * lateness;
      if (!way) way = std::make_shared<Route>(subgoal.search->trace(id));
      visits_.push_back({&subgoal, way, state.node, tick + hold, rank});
      queue_.push({rank + rank_of_distance(subgoal.remainder.likely), true, visits_.size() - 1});
      bytes_ += sizeof(Visit) + sizeof(Turn);
      board_.meter() += cost::kSearchStep / 2;
    }
    if (way) bytes_ += way->size() * sizeof(Keyframe);
    return way != nullptr;
  }

  void follow_up(const Visit& visit) {
    const Subgoal& subgoal = *visit.subgoal;
    if (visit.tick > board_.deadline() || !board_.wants(subgoal.from->timed_use)) return;
    Situation next{subgoal.from, *visit.way, visit.node,         subgoal.from->timeline, done_after(subgoal),
                   nullptr,      visit.rank, subgoal.from->uses, subgoal.from->timed_use};
    if (visit.tick > next.way.back().tick) next.way.push_back({visit.tick, next.way.back().at});
    if (!subgoal.target->is_errand()) return add_situation(std::move(next));
    const ActionId id = *subgoal.target->action;
    next.used = subgoal.target;
    ++next.uses;
    if (board_.is_timing(id) && !next.timed_use) next.timed_use = visit.tick;
    if (rules_[id].is_forced()) return step_into(id, next);
    rules_.record(id, next.way.back());
    next.timeline = &timelines_.emplace_back(subgoal.from->timeline->after({visit.tick, id}));
    add_situation(std::move(next));
  }

  /// Takes the shortest link into a forced action's area that goes unseen.
  void step_into(ActionId action, Situation next) {
    const Disc& area = rules_[action].area;
    const Keyframe from{next.way.back().tick, next.way.back().at};
    std::vector<std::pair<Tick, NodeId>> ways;
    for (const Roadmap::Link& link : roadmap_.links(next.node)) {
      if (well_inside(area, roadmap_.place(link.to))) ways.emplace_back(link.ticks, link.to);
    }
    std::sort(ways.begin(), ways.end());
    for (const auto& [ticks, node] : ways) {
      const Keyframe to{from.tick + ticks, roadmap_.place(node)};
      const Tick entry = entry_into(area, from, to).value_or(to.tick);
      Timeline timeline = next.timeline->after({entry, action});
      if (!timeline.unseen(from.at, from.tick, to.at, to.tick)) continue;
      next.way.push_back(to);
      next.node = node;
      next.timeline = &timelines_.emplace_back(std::move(timeline));
      return add_situation(std::move(next));
    }
  }

  void add_situation(Situation situation) {
    bytes_ += sizeof(Situation) + situation.way.size() * sizeof(Keyframe);
    branch(situations_.emplace_back(std::move(situation)));
  }

  static Route whole_route(const Situation* situation, Route route) {
    for (; situation != nullptr; situation = situation->before) {
      // Ways share their end keyframes, and what was used there.
      const Route& way = situation->way;
      route.front().use.insert(route.front().use.begin(), way.back().use.begin(), way.back().use.end());
      route.insert(route.begin(), way.begin(), way.end() - 1);
    }
    return route;
  }

  RouteBoard& board_;
  const Level& level_;
  const Rules& rules_;
  Roadmap roadmap_;
  const Mobility& mobility_;
  SafeIntervalSearch::Setting setting_;
  std::unique_ptr<Targets> targets_;  // Once the roadmap is linked.
  std::deque<Timeline> timelines_;
  std::deque<Situation> situations_;
  std::deque<Subgoal> subgoals_;
  std::map<std::tuple<const Target*, FactSet, int>, Rivals> rivals_;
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
