#include "maps/flood.hpp"

#include <bit>
#include <queue>
#include <utility>

#include "deeds.hpp"

namespace skulk::analysis {

using planning::kSpan;

/// Dijkstra's search over intervals. Its times are ticks times `kWay`, so that both ways run from low to high.
template <int kWay>
class Flood::Wave {
 public:
  Wave(Flood& flood, Tick until, const Front* reached, Trail* trail)
      : flood_(flood), until_(until), reached_(reached), trail_(trail) {}

  Front run(const std::vector<Seed>& seeds) {
    for (const Seed& seed : seeds) {
      if (kWay * seed.tick <= span_of(seed.interval).last) reach(seed.interval, kWay * seed.tick, {});
    }
    while (!queue_.empty()) {
      const auto [time, id] = queue_.top();
      queue_.pop();
      flood_.spend(kStepWork);
      if (time == times_[id]) spread_from(id, time);
    }
    for (Tick& time : times_) time = time == kNever ? kUnreached : kWay * time;
    return std::move(times_);
  }

 private:
  static constexpr Tick kNever = std::numeric_limits<Tick>::max();
  static constexpr int kMostTries = 5;
  static constexpr Work kStepWork = 300;

  /// The times at which the wave may be in an interval. The first is after the last if there are none.
  [[nodiscard]] TickRange span_of(IntervalId id) const {
    const TickRange ticks = flood_[id].ticks;
    if constexpr (kWay > 0) return {ticks.first, std::min(ticks.last, until_)};
    const Tick earliest = tick_in(*reached_, id);
    return earliest == kUnreached ? TickRange{0, -kNever} : TickRange{-ticks.last, -earliest};
  }

  [[nodiscard]] Tick time_at(IntervalId id) const { return id < times_.size() ? times_[id] : kNever; }

  void reach(IntervalId id, Tick time, Origin origin) {
    if (time >= time_at(id)) return;
    if (times_.size() <= id) times_.resize(flood_.intervals_.size(), kNever);
    queue_.emplace(times_[id] = time, id);
    if (trail_ == nullptr) return;
    trail_->resize(times_.size());
    (*trail_)[id] = origin;
  }

  [[nodiscard]] bool goes_unseen(Vec2 from, Vec2 to, const Lattice::Link& link, Tick arrival) const {
    planning::Timeline& timeline = flood_.timeline_;
    const Tick ticks = link.ticks;
    if (link.passage != nullptr) {
      const Tick taken = kWay > 0 ? arrival - ticks : -arrival;
      return timeline.unseen({taken, link.passage->entry.centre, {}, std::string(link.passage->id)},
                             {taken + ticks, link.passage->exit});
    }
    if (flood_.is_unwatched_ || (ticks == 1 && timeline.only_ends_count(to))) return true;
    return kWay > 0 ? timeline.unseen(from, arrival - ticks, to, arrival)
                    : timeline.unseen(to, -arrival, from, ticks - arrival);
  }

  /// The first of some times of arrival for which a link's condition holds when it is taken, or one after the last.
  [[nodiscard]] Tick first_open(const Lattice::Link& link, Tick first, Tick last) const {
    const FactHistory& facts = flood_.timeline_.facts();
    if (first > last) return first;
    if constexpr (kWay > 0) {
      const auto open = facts.first_holding(link.passage->condition, first - link.ticks, last - link.ticks);
      return open ? *open + link.ticks : last + 1;
    }
    return -last_holding(facts, link.passage->condition, {-last, -first}).value_or(-last - 1);
  }

  /// Those of a node's intervals that overlap some of the wave's times. A long level has hundreds of others.
  std::pair<IntervalId, IntervalId> intervals_during(NodeId node, Tick first, Tick last) {
    const TickRange ticks = kWay > 0 ? TickRange{first, last} : TickRange{-last, -first};
    const auto [first_id, end_id] = flood_.intervals_of(node);
    const auto all = flood_.intervals_.begin();
    const auto from = std::partition_point(all + first_id, all + end_id,
                                           [&](const SafeInterval& r) { return r.ticks.last < ticks.first; });
    const auto to = std::find_if(from, all + end_id, [&](const SafeInterval& r) { return r.ticks.first > ticks.last; });
    return {static_cast<IntervalId>(from - all), static_cast<IntervalId>(to - all)};
  }

  void spread_from(IntervalId id, Tick time) {
    const std::vector<Lattice::Node>& nodes = flood_.lattice_.nodes();
    const Lattice::Node& here = nodes[flood_[id].node];
    const Tick last_departure = span_of(id).last;
    for (const Lattice::Link& link : here.links) {
      if (link.passage != nullptr && link.is_way_in != (kWay < 0)) continue;
      const auto [first, end] = intervals_during(link.to, time + link.ticks, last_departure + link.ticks);
      for (IntervalId other = first; other != end; ++other) {
        if (time_at(other) <= time + link.ticks) continue;
        const TickRange span = span_of(other);
        const Tick last = std::min({span.last, last_departure + link.ticks, time_at(other) - 1});
        // A cone that lies across a link tends to stay there, so later runs are tried ever more sparsely.
        Tick arrival = std::max(time + link.ticks, span.first);
        if (link.passage != nullptr) arrival = first_open(link, arrival, last);
        for (int tries = 0; tries < kMostTries && arrival <= last; arrival += 1 << (2 * tries++)) {
          if (!goes_unseen(here.at, nodes[link.to].at, link, arrival)) continue;
          reach(other, arrival, {id, &link});
          break;
        }
      }
    }
  }

  Flood& flood_;
  Tick until_;
  const Front* reached_;
  Trail* trail_;
  Front times_;
  std::priority_queue<std::pair<Tick, IntervalId>, std::vector<std::pair<Tick, IntervalId>>, std::greater<>> queue_;
};

Future future_of(const World& world, const Route& route) {
  const Rules& rules = world.rules();
  const RouteHistory history = rules.play(route);
  Future future{rules.firings_of(route, history.taken)};
  for (std::size_t i = 0; i < history.done.size(); ++i) {
    if (const std::optional<Tick> done = history.done[i])
      future.objectives.push_back({*done, rules.action_of(static_cast<ObjectiveId>(i))});
  }
  return future;
}

std::optional<Tick> last_holding(const FactHistory& facts, const Condition& condition, TickRange ticks) {
  std::optional<Tick> found;
  facts.any_phase(ticks.first, ticks.last, condition.facts(), [&](Tick /*first*/, Tick last, FactSet then) {
    if (condition.holds(then)) found = last;
    return false;
  });
  return found;
}

Flood::Flood(const World& world, const Lattice& lattice, const Future& future, Allowance& allowance)
    : lattice_(lattice),
      allowance_(allowance),
      last_tick_(world.level().last_tick()),
      is_unwatched_(world.level().guards.empty() && world.rules().named_facts() == 0 && !world.rules().has_moves()),
      timeline_(world, meter_),
      by_node_(lattice.nodes().size()) {
  for (const Firing& firing : future.firings) {
    settle_up();
    timeline_ = timeline_.fork(firing);
  }
  for (const Occurrence done : future.objectives) {
    if (!world.rules()[done.action].stimulus()) timeline_ = timeline_.after(done);
  }
}

void Flood::fence_off_objectives(const World& world, const Future& future) {
  for (const ActionId id : world.rules().objectives()) {
    if (!planning::is_sprung(world, id)) continue;
    const Action& action = world.rules()[id];
    const std::optional<Tick> done = first_time_of(id, future.objectives);
    fences_.emplace_back(&action.area, done ? *done - action.hold : last_tick_ + 1);
  }
}

void Flood::settle_up() {
  if (timeline_.family_bytes() > 4 * planning::kJobBytes) throw Abandoned();
  allowance_.spend(std::exchange(meter_, 0));
}

std::pair<Flood::IntervalId, Flood::IntervalId> Flood::intervals_of(NodeId node) {
  std::optional<std::pair<IntervalId, IntervalId>>& known = by_node_[node];
  if (known) return *known;
  const auto first = static_cast<IntervalId>(intervals_.size());
  if (is_unwatched_) intervals_.push_back({node, {0, last_tick_}});
  Tick open = 0;
  for (const auto& [area, until] : fences_) {
    if (area->contains(lattice_.nodes()[node].at, tolerance::kRouteMargin)) open = std::max(open, until);
  }
  for (int span = open / kSpan; span <= last_tick_ / kSpan && !is_unwatched_; ++span) {
    spend(30);
    planning::TickBits safe = timeline_.safe_ticks(lattice_.nodes()[node].at, span);
    safe &= planning::tick_bits(std::max(open - span * kSpan, 0), kSpan - 1);
    for (safe &= planning::tick_bits(0, std::min(last_tick_ - span * kSpan, kSpan - 1)); safe != 0;) {
      const int bit = std::countr_zero(safe);
      const int run = std::countr_one(safe >> bit);
      safe &= ~planning::tick_bits(bit, bit + run - 1);
      const Tick tick = span * kSpan + bit;
      if (intervals_.size() == first || intervals_.back().ticks.last + 1 != tick)
        intervals_.push_back({node, {tick, tick}});
      intervals_.back().ticks.last = tick + run - 1;
    }
  }
  return known.emplace(first, static_cast<IntervalId>(intervals_.size()));
}

bool Flood::is_safe_after(NodeId node, Tick tick) {
  constexpr Tick kAtOnce = 16 * kSpan;
  const Vec2 at = lattice_.nodes()[node].at;
  for (; tick < last_tick_; tick += kAtOnce) {
    spend(300);
    if (!timeline_.unseen(at, tick, at, std::min(tick + kAtOnce, last_tick_))) return false;
  }
  return true;
}

void Flood::sow(NodeId node, Tick tick, std::vector<Seed>& seeds) {
  for (auto [id, end] = intervals_of(node); id != end; ++id) {
    if (intervals_[id].ticks.first <= tick && tick <= intervals_[id].ticks.last) seeds.push_back({id, tick});
  }
}

Flood::Front Flood::forward(const std::vector<Seed>& seeds, Tick until, Trail* trail) {
  return Wave<1>(*this, until, nullptr, trail).run(seeds);
}

Flood::Front Flood::backward(const std::vector<Seed>& seeds, const Front& reached, Trail* trail) {
  return Wave<-1>(*this, 0, &reached, trail).run(seeds);
}

}  // namespace skulk::analysis
