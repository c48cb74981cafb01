#include "maps/spreads.hpp"

#include <map>
#include <set>

#include "maps/flood.hpp"
#include "needs.hpp"
#include "skulk/world/verify.hpp"

#include "skulk/level/sight.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

using Front = Flood::Front;
using Seeds = std::vector<Flood::Seed>;

/// Adds the times from a front's tick in each interval up to `last(interval)`.
template <class Last>
void record(Flood& flood, const Lattice& lattice, const Front& front, Timetable& timetable, Last last) {
  for (Flood::IntervalId id = 0; id < front.size(); ++id) {
    flood.spend(10);
    if (front[id] != Flood::kUnreached && last(id) >= front[id])
      timetable[lattice.nodes()[flood[id].node].cell].push_back({front[id], last(id)});
  }
}

bool begins_sooner(TickRange a, TickRange b) { return a.first < b.first; }

/// Joins those of some sorted times that touch.
void join(std::vector<TickRange>& stays) {
  std::size_t kept = 0;
  for (const TickRange ticks : stays) {
    if (kept == 0 || ticks.first > stays[kept - 1].last + 1) stays[kept++] = ticks;
    stays[kept - 1].last = std::max(stays[kept - 1].last, ticks.last);
  }
  stays.resize(kept);
}

void tidy(Flood& flood, Timetable& timetable) {
  for (std::vector<TickRange>& stays : timetable) {
    flood.spend(30 * std::ssize(stays));
    std::sort(stays.begin(), stays.end(), begins_sooner);
    join(stays);
  }
}

/// The part of a route between two things that it does.
struct Chapter {
  TickRange time;  // When a player may be in it: from one use to the next.
  TickRange own;   // When the route is.
  std::optional<ActionId> ends_with{};
  bool is_fixed = false;  // It is part of a hold that must end when the route's does, so there is no leaving the route.
  Front reached{};
};

std::vector<Chapter> chapters_of(const World& world, const Route& route) {
  const Level& level = world.level();
  const Rules& rules = world.rules();
  std::multimap<Tick, std::optional<ActionId>> events;
  std::set<Tick> uses{level.last_tick()};
  std::vector<Occurrence> timed = rules.taken_by(route);
  for (const ActionId id : rules.required()) {
    const Tick done = rules.first_hold(route, id, 0).value_or(0) + rules[id].hold;
    if (rules.has_consequences(id) || !rules[id].condition.is_always()) {
      timed.push_back({done, id});
    } else {
      events.emplace(done, id);
    }
  }
  for (const auto [tick, action] : timed) {
    for (const Tick end : {tick - rules[action].hold, tick}) {
      if (uses.insert(end).second) events.emplace(end, std::nullopt);
    }
  }
  events.emplace(route.back().tick, std::nullopt);
  std::vector<Chapter> chapters;
  Tick last_use = 0;
  for (const auto& [tick, held] : events) {
    const Tick begun = chapters.empty() ? 0 : chapters.back().own.last;
    const bool is_last = chapters.size() + 1 == events.size();
    chapters.push_back({{last_use, is_last ? level.last_tick() : *uses.lower_bound(tick)}, {begun, tick}, held});
    chapters.back().is_fixed = std::ranges::any_of(timed, [&, end = tick](Occurrence one) {
      return begun < end && one.tick - rules[one.action].hold <= begun && end <= one.tick;
    });
    if (!held) last_use = tick;
  }
  return chapters;
}

/// Places all along a route become nodes. A player can be at each at its tick and win from there, so a wave that is
/// too coarse for a tight spot carries on beyond it.
class RouteFlood {
 public:
  RouteFlood(const World& world, Lattice lattice, const Route& route, Allowance& allowance)
      : rules_(world.rules()),
        route_(route),
        lattice_(std::move(lattice)),
        future_(future_of(world, route)),
        chapters_(chapters_of(world, route)),
        footsteps_(lay_footsteps(route)),
        flood_(world, lattice_, future_, allowance) {
    flood_.fence_off_objectives(world, future_);
  }

  Spread run() {
    Spread spread{future_.firings, Timetable(lattice_.grid().size()), Timetable(lattice_.grid().size())};
    Seeds seeds;
    for (Chapter& chapter : chapters_) {
      if (chapter.is_fixed) {
        record_route(chapter.own, spread);
        seeds.clear();
        continue;
      }
      sow_footsteps(chapter, seeds);
      chapter.reached = flood_.forward(seeds, chapter.time.last);
      record(flood_, lattice_, chapter.reached, spread.reachable, [&](auto id) { return last_in(chapter, id); });
      seeds = after_holding(chapter);
    }
    Front later;
    for (auto chapter = chapters_.rbegin(); chapter != chapters_.rend(); ++chapter) {
      if (chapter->is_fixed) {
        later.clear();
        continue;
      }
      seeds = chapter == chapters_.rbegin() ? at_goal(*chapter) : before_holding(*chapter, later);
      sow_footsteps(*chapter, seeds);
      later = flood_.backward(seeds, chapter->reached);
      record(flood_, lattice_, chapter->reached, spread.winning, [&](auto id) { return Flood::tick_in(later, id); });
    }
    tidy(flood_, spread.reachable);
    tidy(flood_, spread.winning);
    return spread;
  }

 private:
  void record_route(TickRange ticks, Spread& spread) const {
    for (Tick tick = ticks.first; tick <= ticks.last; ++tick) {
      const std::size_t cell = lattice_.grid().number_at(position_at(route_, tick));
      spread.reachable[cell].push_back({tick, tick});
      spread.winning[cell].push_back({tick, tick});
    }
  }

  std::map<Tick, NodeId> lay_footsteps(const Route& route) {
    std::set<Tick> ticks;
    for (const Chapter& chapter : chapters_) ticks.insert(chapter.own.last);
    for (std::size_t i = 0; i < route.size(); ++i) {
      const Keyframe& from = route[i == 0 ? 0 : i - 1];
      const double parts = std::max(1.0, std::ceil(distance(from.at, route[i].at) / lattice_.grid().cell));
      for (int part = 1; part <= parts; ++part)
        ticks.insert(from.tick + static_cast<Tick>((route[i].tick - from.tick) * part / parts));
    }
    std::map<Tick, NodeId> footsteps;
    std::optional<NodeId> previous;
    for (const Tick tick : ticks) {
      if (is_in_link(route, tick)) continue;
      const Vec2 at = position_at(route, tick);
      if (!previous || lattice_.nodes()[*previous].at != at) {
        const NodeId node = lattice_.add(at);
        if (previous) lattice_.link(*previous, node);
        previous = node;
      }
      footsteps[tick] = *previous;
    }
    return footsteps;
  }

  [[nodiscard]] Tick last_in(const Chapter& chapter, Flood::IntervalId id) const {
    return std::min(flood_[id].ticks.last, chapter.time.last);
  }
  [[nodiscard]] bool lies_in(const Area& area, Flood::IntervalId id) const {
    return well_inside(area, lattice_.nodes()[flood_[id].node].at);
  }

  void sow_footsteps(const Chapter& chapter, Seeds& seeds) {
    for (auto step = footsteps_.lower_bound(chapter.own.first); step != footsteps_.upper_bound(chapter.own.last);
         ++step)
      flood_.sow(step->second, step->first, seeds);
  }

  /// Seeds at `tick_for(interval)` in the intervals of an area, where the chapter has reached them by then.
  template <class TickFor>
  [[nodiscard]] Seeds seeds_in(const Area& area, const Chapter& chapter, TickFor tick_for) const {
    Seeds seeds;
    for (Flood::IntervalId id = 0; id < chapter.reached.size(); ++id) {
      if (chapter.reached[id] == Flood::kUnreached || !lies_in(area, id)) continue;
      const Tick tick = tick_for(id);
      if (chapter.reached[id] <= tick && tick <= last_in(chapter, id)) seeds.push_back({id, tick});
    }
    return seeds;
  }

  [[nodiscard]] Seeds after_holding(const Chapter& chapter) const {
    if (!chapter.ends_with) return {};
    const Tick hold = rules_[*chapter.ends_with].hold;
    return seeds_in(rules_[*chapter.ends_with].area, chapter, [&](auto id) { return chapter.reached[id] + hold; });
  }

  [[nodiscard]] Seeds before_holding(const Chapter& chapter, const Front& later) const {
    if (!chapter.ends_with) return {};
    const Tick hold = rules_[*chapter.ends_with].hold;
    return seeds_in(rules_[*chapter.ends_with].area, chapter,
                    [&](auto id) { return Flood::tick_in(later, id) - hold; });
  }

  [[nodiscard]] Seeds at_goal(const Chapter& chapter) {
    return seeds_in(rules_.goal(), chapter, [&](auto id) {
      return last_holding(flood_.timeline().facts(), rules_.goal_condition(),
                          {chapter.reached[id], last_in(chapter, id)})
          .value_or(Flood::kUnreached);
    });
  }

  const Rules& rules_;
  const Route& route_;
  Lattice lattice_;
  Future future_;
  std::vector<Chapter> chapters_;
  std::map<Tick, NodeId> footsteps_;
  Flood flood_;
};

bool is_by_guard(const std::optional<planning::Sighting>& sighting) {
  return sighting && sighting->by != planning::Sighting::kNobody;
}

/// Floods a level from its start, and again from each distraction, key and switch.
class Prober {
 public:
  Prober(const World& world, Lattice lattice, Allowance& allowance)
      : world_(world),
        level_(world.level()),
        rules_(world.rules()),
        allowance_(allowance),
        lattice_(std::move(lattice)),
        start_(lattice_.add(level_.player.start)) {
    for (const Action& action : rules_.actions()) {
      if (!action.stimulus()) continue;
      const Vec2 at = action.area.centre;
      if (world.mobility().floor().encloses(at)) lattice_.add(at);
    }
    blame_.resize(lattice_.grid().size());
  }

  std::vector<Spread> run(std::vector<std::optional<GuardId>>& stopped_by) {
    Flood calm(world_, lattice_, {}, allowance_);
    calm.fence_off_objectives(world_, {});
    Seeds seeds;
    calm.sow(start_, 0, seeds);
    const Front reached = calm.forward(seeds, level_.last_tick());
    std::vector<Spread> spreads{finish(calm, reached, {{}, Timetable(blame_.size()), {}})};
    for (const ActionId id : rules_.ids()) {
      if (spreads.size() >= tuning::kMostSpreads || rules_.objective_of(id) || rules_[id].uses == 0 ||
          !has_effect(world_, static_cast<DistractionId>(id)))
        continue;
      const std::optional<Chance> chance = first_chance(calm, reached, rules_[id]);
      if (!chance) continue;
      Spread spread{{rules_.firing_of({chance->use, id})}, Timetable(blame_.size()), {}};
      record(calm, lattice_, reached, spread.reachable,
             [&](auto interval) { return std::min(calm[interval].ticks.last, chance->use); });
      Flood flood(world_, lattice_, {spread.firings}, allowance_);
      flood.fence_off_objectives(world_, {});
      seeds.clear();
      if (flood.timeline().unseen(chance->from.at, chance->from.tick, lattice_.nodes()[chance->node].at, chance->tick))
        flood.sow(chance->node, chance->tick, seeds);
      spreads.push_back(finish(flood, flood.forward(seeds, level_.last_tick()), std::move(spread)));
    }
    stopped_by = std::move(blame_);
    for (const Spread& spread : spreads) {
      for (std::size_t cell = 0; cell < stopped_by.size(); ++cell) {
        if (!spread.reachable[cell].empty()) stopped_by[cell].reset();
      }
    }
    return spreads;
  }

 private:
  /// A use at `use`, by a player who goes from `from` to be at `node` at `tick`.
  struct Chance {
    Tick use = 0;
    Keyframe from;
    NodeId node = 0;
    Tick tick = 0;
  };

  [[nodiscard]] std::optional<Chance> first_chance(Flood& flood, const Front& reached, const Action& action) const {
    std::optional<Chance> first;
    for (Flood::IntervalId interval = 0; interval < reached.size(); ++interval) {
      const Lattice::Node& node = lattice_.nodes()[flood[interval].node];
      flood.spend(20);
      const Keyframe here{reached[interval], node.at};
      if (here.tick == Flood::kUnreached || (first && here.tick >= first->use)) continue;
      const FactHistory& facts = flood.timeline().facts();
      if (!action.is_forced() && well_inside(action.area, node.at)) {
        const auto use = facts.first_holding(action.condition, here.tick + action.hold, flood[interval].ticks.last);
        if (use && (!first || *use < first->use)) first = {*use, {*use, node.at}, flood[interval].node, *use};
      }
      for (const Lattice::Link& link : action.is_forced() ? std::span(node.links) : std::span<const Lattice::Link>()) {
        const Keyframe there{here.tick + link.ticks, lattice_.nodes()[link.to].at};
        const std::optional<Tick> entry = link.passage != nullptr ? std::nullopt : entry_into(action.area, here, there);
        if (entry && action.condition.holds(facts.at(*entry)) && (!first || *entry < first->use))
          first = {*entry, here, link.to, there.tick};
      }
    }
    return first;
  }

  /// Of a crew of several, the guard that would see a place, or else is nearest to it.
  [[nodiscard]] GuardId guard_of(const planning::Sighting& sighting, Vec2 at, const Spread& spread) {
    const std::vector<GuardId>& crew = world_.guards().crews()[index(sighting.by)].guards;
    if (crew.size() == 1) return crew.front();
    auto& [playback, poses] =
        crew_poses_
            .try_emplace({sighting.by, spread.firings}, Playback(world_.guards(), sighting.by), std::vector<Pose>())
            .first->second;
    const std::size_t known = poses.size();
    poses.resize(std::max(known, (sighting.tick + 1) * crew.size()));
    if (poses.size() > known) playback.play(spread.firings, std::span(poses).subspan(known));
    std::tuple<bool, double, GuardId> best{true, kInfinity, crew.front()};
    for (std::size_t member = 0; member < crew.size(); ++member) {
      const Pose& pose = poses[sighting.tick * crew.size() + member];
      best =
          std::min(best, {!world_.visibility().notices(crew[member], pose, at), distance(pose.at, at), crew[member]});
    }
    return std::get<GuardId>(best);
  }

  /// Adds a front to a spread, and notes who bounds it in space and in time.
  Spread finish(Flood& flood, const Front& reached, Spread spread) {
    record(flood, lattice_, reached, spread.reachable, [&](auto id) { return flood[id].ticks.last; });
    tidy(flood, spread.reachable);
    std::optional<Keyframe> last;
    for (Flood::IntervalId id = 0; id < reached.size(); ++id) {
      if (reached[id] == Flood::kUnreached) continue;
      flood.spend(30);
      const Lattice::Node& node = lattice_.nodes()[flood[id].node];
      if (!last || flood[id].ticks.last > last->tick) last = Keyframe{flood[id].ticks.last, node.at};
      for (const Lattice::Link& link : node.links) {
        const Lattice::Node& next = lattice_.nodes()[link.to];
        if (link.passage != nullptr || !spread.reachable[next.cell].empty() || blame_[next.cell] ||
            reached[id] + link.ticks > level_.last_tick())
          continue;
        const auto sighting = flood.timeline().first_sighting(node.at, reached[id], next.at, reached[id] + link.ticks);
        if (is_by_guard(sighting)) blame_[next.cell] = guard_of(*sighting, next.at, spread);
      }
    }
    if (last && last->tick < level_.last_tick()) {
      const auto sighting = flood.timeline().first_sighting(last->at, last->tick, last->at, last->tick + 1);
      if (is_by_guard(sighting)) spread.end = {last->tick, last->at, guard_of(*sighting, last->at, spread)};
    }
    return spread;
  }

  const World& world_;
  const Level& level_;
  const Rules& rules_;
  Allowance& allowance_;
  Lattice lattice_;
  NodeId start_;
  std::vector<std::optional<GuardId>> blame_;
  std::map<std::pair<CrewId, std::vector<Firing>>, std::pair<Playback, std::vector<Pose>>> crew_poses_;
};

}  // namespace

Spread spread_of(const World& world, Lattice lattice, const Route& route, Allowance& allowance) {
  allowance.spend(work_to_verify(world, route));
  return RouteFlood(world, std::move(lattice), route, allowance).run();
}

std::vector<Spread> spreads_without_route(const World& world, Lattice lattice, Allowance& allowance,
                                          std::vector<std::optional<GuardId>>& stopped_by) {
  return Prober(world, std::move(lattice), allowance).run(stopped_by);
}

Timetable united(const Timetable& a, const Timetable& b) {
  Timetable both(a.size());
  for (std::size_t cell = 0; cell < both.size(); ++cell) {
    both[cell].resize(a[cell].size() + b[cell].size());
    std::merge(a[cell].begin(), a[cell].end(), b[cell].begin(), b[cell].end(), both[cell].begin(), begins_sooner);
    join(both[cell]);
  }
  return both;
}

}  // namespace skulk::analysis
