// A best-first search along a route's course, in which a second costs more the nearer it is spent to a guard's sight.
// The route itself is always among the candidates, so the search may be cut back anywhere and still end well.

#include "wary_routes.hpp"

#include <deque>
#include <queue>
#include <set>

#include "course.hpp"
#include "route_edits.hpp"
#include "skulk/planning/timeline.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

/// What the guards do after some errands, on each rung.
class Prospect {
 public:
  Prospect(std::deque<planning::Timeline>& undisturbed, Route opening, std::size_t kin, bool is_as_given)
      : undisturbed_(undisturbed),
        opening_(std::move(opening)),
        timelines_(undisturbed.size()),
        kin_(kin),
        is_as_given_(is_as_given) {}

  /// Those that differ only in the past have the same.
  [[nodiscard]] std::size_t kin() const { return kin_; }
  /// Whether it is the future of the route that is being improved.
  [[nodiscard]] bool is_as_given() const { return is_as_given_; }

  planning::Timeline& on(int rung) {
    std::optional<planning::Timeline>& timeline = timelines_[rung];
    if (!timeline) timeline.emplace(undisturbed_[rung].after(opening_));
    return *timeline;
  }

  bool has(Comfort comfort, const Keyframe& from, const Keyframe& to) {
    return comfort == 0 || to.tick == from.tick || on(comfort - 1).unseen(from, to);
  }

  /// Most legs are like the one before, so that is tried first.
  Comfort comfort_of(const Keyframe& from, const Keyframe& to, Comfort likely) {
    Comfort comfort = std::max(likely, 1);
    if (has(comfort, from, to)) {
      while (comfort < std::ssize(timelines_) && has(comfort + 1, from, to)) ++comfort;
      return comfort;
    }
    if (comfort == 1 || !has(1, from, to)) return 0;
    for (--comfort; comfort > 1 && !has(comfort, from, to);) --comfort;
    return comfort;
  }

 private:
  std::deque<planning::Timeline>& undisturbed_;
  Route opening_;
  std::vector<std::optional<planning::Timeline>> timelines_;
  std::size_t kin_;
  bool is_as_given_;
};

class WarySearch {
 public:
  WarySearch(const Inquirer& inquirer, const Wariness& wariness, const Route& route, Comfort comfort, Tick deadline,
             int visits)
      : inquirer_(inquirer),
        world_(wariness.rungs().front()),
        level_(world_.level()),
        course_(course_of(world_, route)),
        visits_(course_.size()),
        futures_tried_(course_.size()),
        deadline_(deadline),
        pause_(std::max(level_.nearest_ticks(tuning::kWaryPause), 1)),
        at_ease_(wariness.at_ease()),
        least_(comfort),
        most_visits_(
            std::clamp(visits / static_cast<int>(course_.size()), tuning::kFewestVisits, tuning::kMostVisits)) {
    for (const World& rung : wariness.rungs()) undisturbed_.emplace_back(rung, meter_);
    prospects_.emplace_back(undisturbed_, Route{{0, route.front().at}}, 0, true);
  }

  std::optional<Route> run() {
    push({.lane = course_.front().middle(), .comfort = at_ease_, .is_priced = true, .is_as_given = true});
    for (int turn = 0; !queue_.empty() && (turn % 64 != 0 || inquirer_.has_time()); ++turn) {
      const std::size_t number = queue_.top().second;
      queue_.pop();
      if (!is_wanted(steps_[number]) || (!steps_[number].is_priced && !price(number))) continue;
      const Step& step = steps_[number];
      closed_.insert(key_of(step));
      ++visits_[step.station];
      if (step.station + 1 == course_.size() && wins(world_, route_to(number))) return straightened(number);
      expand(number);
    }
    return std::nullopt;
  }

 private:
  struct Step {
    std::size_t parent = 0;
    std::size_t station = 0;
    std::size_t lane = 0;
    Tick tick = 0;
    double cost = 0;  // In ticks.
    std::size_t prospect = 0;
    Comfort comfort = 0;
    Tick meter = 0;
    bool is_priced = false;    // Until then, its cost is that of a step at ease.
    bool is_as_given = false;  // It is where the route itself is at this tick, and in the same future.
  };
  using Key = std::tuple<std::size_t, std::size_t, std::size_t, Tick>;
  using Entry = std::pair<double, std::size_t>;

  [[nodiscard]] Keyframe frame_of(const Step& step) const {
    return {step.tick, course_[step.station].lanes[step.lane].value()};
  }
  [[nodiscard]] const Errand* errand_of(const Step& step) const {
    const std::size_t from = steps_[step.parent].station;
    const std::optional<Errand>& errand = course_[from].errand;
    return from != step.station && errand ? &*errand : nullptr;
  }
  [[nodiscard]] Key key_of(const Step& step) const {
    // A new future has no number until it is priced.
    const Errand* errand = step.is_priced ? nullptr : errand_of(step);
    const std::size_t kin = errand != nullptr && errand->is_timed ? prospects_.size() : prospects_[step.prospect].kin();
    return {step.station, step.lane, kin, step.is_as_given ? -1 : step.tick / pause_};
  }

  [[nodiscard]] bool is_wanted(const Step& step) const {
    return !closed_.contains(key_of(step)) && (step.is_as_given || visits_[step.station] < most_visits_);
  }

  void enqueue(std::size_t number) {
    queue_.emplace(steps_[number].cost + course_[steps_[number].station].least_to_go, number);
  }
  void push(const Step& step) {
    if (!step.is_as_given && step.tick + course_[step.station].least_to_go > deadline_) return;
    steps_.push_back(step);
    enqueue(steps_.size() - 1);
  }
  void offer(std::size_t parent, std::size_t station, std::size_t lane, Tick ticks, double bother,
             bool is_as_given = false) {
    const Step& from = steps_[parent];
    const Step step{parent, station, lane,  from.tick + ticks, from.cost + ticks + bother, from.prospect,
                    0,      0,       false, is_as_given};
    if (is_wanted(step)) push(step);
  }

  void offer_walks(std::size_t parent, std::size_t station, std::size_t lane) {
    if (lane >= course_[station].lanes.size()) return;
    const std::optional<Vec2> to = course_[station].lanes[lane];
    const Vec2 from = frame_of(steps_[parent]).at;
    if (!to || (from != *to && !world_.mobility().can_walk(from, *to))) return;
    const double bother = lane == steps_[parent].lane ? 0 : tuning::kCostOfSwerving / level_.tick;
    for (const Pace& pace : world_.mobility().paces()) {
      if (pace.stride > 0) offer(parent, station, lane, Mobility::ticks_for(distance(from, *to), pace), bother);
    }
  }

  /// The route may get through a tight place only on its own timetable.
  void offer_return(std::size_t number) {
    const Step& step = steps_[number];
    const Station& here = course_[step.station];
    if (step.lane == here.middle() && step.tick <= here.tick)
      return offer(number, step.station, step.lane, here.tick - step.tick, 0, true);
    const Station& next = course_[step.station + 1];
    const Vec2 from = frame_of(step).at;
    if (!here.errand && next.tick - step.tick >= world_.mobility().ticks_for(distance(from, next.at())) &&
        next.tick > step.tick && world_.mobility().can_walk(from, next.at()))
      offer(number, step.station + 1, next.middle(), next.tick - step.tick, 0, true);
  }

  void expand(std::size_t number) {
    const Step& step = steps_[number];
    const Step& before = steps_[step.parent];
    const bool is_waiting = number > 0 && before.station == step.station && before.lane == step.lane;
    offer(number, step.station, step.lane, pause_, is_waiting ? 0 : tuning::kCostOfStopping / level_.tick);
    const std::size_t next = step.station + 1;
    if (next == course_.size()) return;
    const Station& here = course_[step.station];
    if (step.is_as_given || here.errand)
      offer(number, next, here.middle(), course_[next].tick - here.tick, 0, step.is_as_given);
    if (!step.is_as_given && prospects_[step.prospect].is_as_given()) offer_return(number);
    if (here.errand) return;
    offer_walks(number, next, step.lane);
    // Where nobody is near there is no reason to leave the route.
    const bool is_calm = step.comfort == at_ease_ && is_calm_ahead(step);
    for (std::size_t lane = 0; lane < here.lanes.size(); ++lane) {
      const std::size_t apart = std::max(lane, step.lane) - std::min(lane, step.lane);
      const bool is_inward = lane == here.middle() || (lane < here.middle()) == (lane > step.lane);
      if (apart == 0 || (is_calm && !is_inward)) continue;
      if (apart <= 2 || lane == here.middle()) offer_walks(number, next, lane);
      if (apart == 1 && !is_calm) offer_walks(number, step.station, lane);
    }
  }

  bool is_calm_ahead(const Step& step) {
    const Keyframe from = frame_of(step);
    const Vec2 to = course_[step.station + 1].at();
    const Tick ticks = Mobility::ticks_for(distance(from.at, to), {Gait::kWalking, level_.stride()});
    return from.tick + ticks <= level_.last_tick() &&
           prospects_[step.prospect].has(at_ease_, from, {from.tick + ticks, to});
  }

  /// Works out what a step really costs. Returns whether that is as was hoped; if it is more, it goes back in the
  /// queue.
  bool price(std::size_t number) {
    Step& step = steps_[number];
    const double hoped = step.cost;
    const Errand* errand = errand_of(step);
    if (!(errand != nullptr ? price_errand(number, *errand) : price_walk(step))) return false;
    step.is_priced = true;
    if (step.cost > hoped) enqueue(number);
    return step.cost <= hoped;
  }

  void charge(const Keyframe& from, const Keyframe& to, Step& step) {
    const Comfort before = steps_[step.parent].comfort;
    step.comfort = to.tick == from.tick ? before : prospects_[step.prospect].comfort_of(from, to, before);
    step.cost += (to.tick - from.tick) * tuning::kCostsOfDiscomfort[step.comfort];
  }

  bool price_walk(Step& step) {
    const Step& before = steps_[step.parent];
    const Keyframe from = frame_of(before);
    const Keyframe to = frame_of(step);
    charge(from, to, step);
    step.meter = std::max(before.meter - (to.tick - from.tick), 0);
    const bool is_own_leg = step.is_as_given && before.is_as_given;
    if (to.tick == from.tick || step.comfort >= least_ || (step.comfort > 0 && is_own_leg)) return true;
    if (least_ > 1) return is_own_leg;
    const std::optional<Tick> meter =
        level_.grace_ticks() > 0 ? prospects_[step.prospect].on(0).meter_after(from, to, before.meter) : std::nullopt;
    step.meter = meter.value_or(0);
    return meter || is_own_leg;
  }

  [[nodiscard]] bool is_legal_so_far(const Route& route, const Errand& errand) const {
    const std::optional<Violation> fault = verify(world_, route, CloseCalls::kAgainstRoute);
    const auto is_done = [&](ActionId id) { return world_.rules().first_hold(route, id, 0).has_value(); };
    return (!fault || fault->rule == Rule::kObjective || fault->rule == Rule::kGoal) &&
           std::ranges::all_of(errand.objectives, is_done);
  }

  bool price_errand(std::size_t number, const Errand& errand) {
    Step& step = steps_[number];
    std::vector<Tick>& tried = futures_tried_[step.station];
    const auto is_near = [&](Tick tick) {
      return level_.time_of(std::abs(tick - step.tick)) < tuning::kBetweenFutures;
    };
    const bool is_one_more = errand.changes_future && !step.is_as_given;
    if (is_one_more && (std::ssize(tried) >= tuning::kMostFutures || std::ranges::any_of(tried, is_near))) return false;
    const Route route = route_to(number);
    if (!step.is_as_given && !is_legal_so_far(route, errand)) return false;
    if (is_one_more) tried.push_back(step.tick);
    if (errand.changes_future) {
      prospects_.emplace_back(undisturbed_, route,
                              errand.is_timed ? prospects_.size() : prospects_[step.prospect].kin(), step.is_as_given);
      step.prospect = prospects_.size() - 1;
    }
    step.comfort = steps_[step.parent].comfort;
    const std::span legs = std::span(route).last(errand.frames.size());
    for (std::size_t i = 1; i < legs.size(); ++i) charge(legs[i - 1], legs[i], step);
    return true;
  }

  [[nodiscard]] std::vector<const Step*> steps_to(std::size_t number) const {
    std::vector<const Step*> steps{&steps_[number]};
    while (steps.back() != &steps_.front()) steps.push_back(&steps_[steps.back()->parent]);
    std::ranges::reverse(steps);
    return steps;
  }

  void add_step(const Step& step, Route& route) const {
    const Errand* errand = errand_of(step);
    if (errand == nullptr) return append(frame_of(step), route);
    for (Keyframe frame : errand->frames) {
      frame.tick += step.tick - errand->frames.back().tick;
      append(std::move(frame), route);
    }
  }

  [[nodiscard]] Route route_to(std::size_t number) const {
    Route route;
    for (const Step* step : steps_to(number)) add_step(*step, route);
    return route;
  }

  /// Whether one leg does for several steps, and is nowhere less comfortable. The first is where it begins.
  bool can_join(std::span<const Step* const> steps) {
    const Keyframe from = frame_of(*steps.front());
    const Keyframe to = frame_of(*steps.back());
    if (from.at != to.at && !world_.mobility().can_walk(from.at, to.at)) return false;
    for (std::size_t i = 1; i < steps.size(); ++i) {
      const Step& step = *steps[i];
      const Tick began = steps[i - 1]->tick;
      const bool waits = frame_of(step).at == frame_of(*steps[i - 1]).at;
      if (errand_of(step) != nullptr) return false;
      if (step.tick == began) continue;
      if (step.comfort == 0 || waits != (from.at == to.at) ||
          !prospects_[step.prospect].has(step.comfort, {began, position_between(from, to, began)},
                                         {step.tick, position_between(from, to, step.tick)}))
        return false;
    }
    return true;
  }

  Route straightened(std::size_t last) {
    const std::vector<const Step*> steps = steps_to(last);
    Route route{frame_of(*steps.front())};
    for (std::size_t from = 0; from + 1 < steps.size();) {
      std::size_t reached = from + 1;
      for (std::size_t to = from + 2; to < steps.size() && to <= reached + tuning::kStraighteningPatience; ++to) {
        if (can_join(std::span(steps).subspan(from, to + 1 - from))) reached = to;
      }
      add_step(*steps[reached], route);
      from = reached;
    }
    return wins(world_, route) ? route : route_to(last);
  }

  const Inquirer& inquirer_;
  const World& world_;
  const Level& level_;
  std::vector<Station> course_;
  std::vector<int> visits_;                       // By station, as is the next.
  std::vector<std::vector<Tick>> futures_tried_;  // When the errand before it ended.
  Tick deadline_;
  Tick pause_;
  Comfort at_ease_;
  Comfort least_;  // No step is taken that is worse than the worst of the route.
  int most_visits_;
  Work meter_ = 0;
  std::deque<planning::Timeline> undisturbed_;  // By rung.
  std::deque<Prospect> prospects_;
  std::deque<Step> steps_;
  std::set<Key> closed_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
};

}  // namespace

Route wary_route(const Inquirer& inquirer, const Wariness& wariness, const Route& route, Tick deadline, double effort) {
  if (!inquirer.has_time() || wariness.rungs().front().level().guards.empty()) return route;
  const Comfort comfort = wariness.comfort_of(route);
  if (comfort == wariness.at_ease()) return route;
  const int visits = inquirer.tries(static_cast<int>(effort * tuning::kVisits));
  const std::optional<Route> wary = WarySearch(inquirer, wariness, route, comfort, deadline, visits).run();
  return wary && wins(wariness.rungs()[comfort - 1], *wary) ? *wary : route;
}

}  // namespace skulk::analysis
