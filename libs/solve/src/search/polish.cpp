#include "skulk/solve/polish.hpp"

#include <set>

#include "job.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

bool unseen(Timeline& timeline, std::span<const Keyframe> keyframes) {
  const auto is_seen = [&](const Keyframe& a, const Keyframe& b) { return !timeline.unseen(a, b); };
  return std::adjacent_find(keyframes.begin(), keyframes.end(), is_seen) == keyframes.end();
}

/// Whether a route that has lost a use at one of its keyframes is still legal.
bool wins_still(const World& world, Timeline& undisturbed, const Route& route, std::size_t changed) {
  if (world.rules().named_facts() != 0 || world.rules().has_moves())
    return !verify(world, route, CloseCalls::kAgainstRoute);
  Timeline future = undisturbed.after(route);
  return unseen(future, std::span(route).subspan(changed));
}

/// Uses and links keep their ticks while a route is straightened. This takes the slack out from before them.
void close_up(const World& world, Route& route) {
  for (std::size_t leg = 1; leg < route.size(); ++leg) {
    const Keyframe& from = route[leg - 1];
    const Tick walk = world.mobility().ticks_for(distance(from.at, route[leg].at));
    const Tick spare = route[leg].tick - from.tick - walk;
    if (spare <= 0 || !from.take.empty() || (walk == 0 && (from.aim || !from.takedown.empty()))) continue;
    Route sooner = route;
    for (std::size_t later = leg; later < sooner.size(); ++later) sooner[later].tick -= spare;
    if (walk == 0) {
      sooner[leg].use.insert(sooner[leg].use.begin(), from.use.begin(), from.use.end());
      sooner.erase(sooner.begin() + static_cast<std::ptrdiff_t>(leg) - 1);
    }
    if (verify(world, sooner, CloseCalls::kAgainstRoute)) continue;
    route = std::move(sooner);
    leg -= walk == 0 ? 1 : 0;
  }
}

/// Neither of two flips can go alone, if what they undo is needed.
void drop_needless_flips(const World& world, Route& route) {
  const Rules& rules = world.rules();
  for (const Action& action : rules.actions()) {
    std::vector<std::size_t> flips;  // Keyframes.
    for (std::size_t i = 0; i < route.size() && action.toggles; ++i)
      flips.insert(flips.end(), std::ranges::count(route[i].use, action.id), i);
    for (std::size_t second = 1; second < flips.size(); ++second) {
      Route without = route;
      for (const std::size_t i : {flips[second - 1], flips[second]})
        without[i].use.erase(std::ranges::find(without[i].use, action.id));
      if (verify(world, without, CloseCalls::kAgainstRoute)) continue;
      route = std::move(without);
      ++second;
    }
  }
}

/// Returns whether it dropped any.
bool drop_needless_uses(const World& world, Timeline& undisturbed, Route& route) {
  bool has_dropped = false;
  for (std::size_t i = route.size(); i-- > 0;) {
    const auto keep_if_legal = [&](Keyframe lighter) {
      if (lighter.aim && world.rules().throws_in({&lighter, 1}) == 0) lighter.aim.reset();
      std::swap(route[i], lighter);
      if (!wins_still(world, undisturbed, route, i)) return std::swap(route[i], lighter);
      has_dropped = true;
    };
    for (std::size_t use = route[i].use.size(); use-- > 0;) {
      Keyframe lighter = route[i];
      lighter.use.erase(lighter.use.begin() + static_cast<std::ptrdiff_t>(use));
      keep_if_legal(std::move(lighter));
    }
    if (route[i].takedown.empty()) continue;
    Keyframe lighter = route[i];
    lighter.takedown.clear();
    keep_if_legal(std::move(lighter));
  }
  return has_dropped;
}

class Polisher {
 public:
  Polisher(const World& world, Timeline timeline, Route route)
      : rules_(world.rules()),
        level_(world.level()),
        mobility_(world.mobility()),
        slower_paces_(slower_paces(world)),
        timeline_(std::move(timeline)),
        route_(std::move(route)),
        shortest_wait_(static_cast<Tick>(std::ceil(tuning::kShortestWait / world.level().tick))) {}

  Route run() {
    pin_visits();
    for (int pass = 0; pass < tuning::kPolishPasses; ++pass) {
      const std::pair before(route_.size(), route_.back().tick);
      pull_taut();
      hurry();
      if (before == std::pair(route_.size(), route_.back().tick)) break;
    }
    return std::move(route_);
  }

 private:
  /// Uses, links, forced actions, and both ends of each hold, stay where and when they are. Most areas are convex, so a
  /// hold can be straightened.
  void pin_visits() {
    const RouteHistory history = rules_.play(route_);
    for (std::size_t i = 0; i + 1 < route_.size(); ++i) {
      if (!route_[i].take.empty()) pins_.insert({route_[i].tick, route_[i + 1].tick});
    }
    if (!rules_.goal_condition().is_always()) pin(route_.back().tick);
    const auto pin_stay = [&](ActionId id, Tick done) {
      if (rules_[id].trigger != Trigger::kUse) pin(done - rules_[id].hold - 1);
      pin(done - rules_[id].hold);
      pin(done);
    };
    for (const Occurrence taken : history.taken) pin_stay(taken.action, taken.tick);
    pin_dealings_with_guards(history);
    for (std::size_t i = 0; i < history.done.size(); ++i) {
      if (const std::optional<Tick> done = history.done[i])
        pin_stay(rules_.action_of(static_cast<ObjectiveId>(i)), *done);
    }
    for (const ActionId id : rules_.required()) {
      if (rules_.has_consequences(id)) continue;
      const Area& area = rules_[id].area;
      const Tick hold = rules_[id].hold;
      // A stay that begins on a keyframe needs no new one.
      const auto stays = [&](const Keyframe& a, const Keyframe& b) {
        return rules_[id].condition.is_always() && well_inside(area, a.at) &&
               (hold == 0 || (a.take.empty() && well_inside(area, b.at) && b.tick - a.tick >= hold));
      };
      const auto stay = std::adjacent_find(route_.begin(), route_.end(), stays);
      const std::optional<Tick> first =
          stay != route_.end() ? stay->tick : rules_.first_hold(route_, id, -tolerance::kRouteMargin);
      if (!first) continue;
      pin(*first);
      pin(*first + hold);
    }
  }

  void pin_dealings_with_guards(const RouteHistory& history) {
    std::vector<TickRange> dealings;
    for (const Keyframe& keyframe : route_) {
      if (!keyframe.takedown.empty())
        dealings.push_back({keyframe.tick, keyframe.tick + level_.nearest_ticks(level_.player.takedown.value().time)});
    }
    for (const Occurrence taken : history.taken) {
      if (const auto& pocket = rules_[taken.action].pocket) dealings.push_back({taken.tick - pocket->hold, taken.tick});
    }
    for (const auto [first, last] : dealings) {
      pin(first);
      pin(last);
      for (const Keyframe& keyframe : route_) {
        if (keyframe.tick < first || keyframe.tick >= last) continue;
        pins_.insert(keyframe.tick);
        fixed_legs_.insert(keyframe.tick);
      }
    }
  }

  void pin(Tick tick) {
    if (tick < 0 || tick > route_.back().tick || is_in_link(route_, tick)) return;
    pins_.insert(tick);
    const auto next = std::find_if(route_.begin(), route_.end(), [&](const Keyframe& k) { return k.tick >= tick; });
    if (next->tick != tick) route_.insert(next, {tick, position_between(*(next - 1), *next, tick)});
  }

  [[nodiscard]] bool is_pinned(const Keyframe& keyframe) const { return pins_.contains(keyframe.tick); }
  [[nodiscard]] Tick ticks_between(const Keyframe& a, const Keyframe& b) const {
    return mobility_.ticks_for(distance(a.at, b.at));
  }

  /// The keyframes after `from` of a direct way to `to`, in the most natural timing that goes unseen.
  std::optional<Route> connect(const Keyframe& from, const Keyframe& to, bool may_be_early) {
    if (!from.take.empty() || fixed_legs_.contains(from.tick) || !mobility_.can_walk(from.at, to.at))
      return std::nullopt;
    if (std::optional<Route> way = walk_and_wait(from, to, ticks_between(from, to), may_be_early)) return way;
    for (const Pace& pace : slower_paces_) {
      const Tick walk = Mobility::ticks_for(distance(from.at, to.at), pace);
      if (std::optional<Route> way = walk_and_wait(from, to, walk, may_be_early)) return way;
    }
    if (clear(from, to)) return Route{to};
    return std::nullopt;
  }

  bool clear(const Keyframe& a, const Keyframe& b) { return timeline_.unseen(a.at, a.tick, b.at, b.tick); }

  /// The same for a walk of so many ticks, if that leaves time to spare.
  std::optional<Route> walk_and_wait(const Keyframe& from, const Keyframe& to, Tick walk, bool may_be_early) {
    const Tick spare = to.tick - from.tick - walk;
    const Keyframe early{from.tick + walk, to.at};
    const Keyframe late{from.tick + spare, from.at};
    if (walk > 0 && spare > 0 && may_be_early && clear(from, early)) return Route{early};
    if (walk > 0 && spare >= std::max(shortest_wait_, walk / 4)) {
      if (clear(from, early) && clear(early, to)) return Route{early, to};
      if (clear(from, late) && clear(late, to)) return Route{late, to};
    }
    return std::nullopt;
  }

  void pull_taut() {
    Route taut{route_.front()};
    for (std::size_t from = 0; from + 1 < route_.size();) {
      std::size_t reached = from + 1;
      Route way{route_[reached]};
      for (std::size_t to = from + 1; to < route_.size() && to <= reached + tuning::kPolishPatience; ++to) {
        const bool is_end = to + 1 == route_.size() && !is_pinned(route_[to]);
        if (std::optional<Route> direct = connect(route_[from], route_[to], is_end)) {
          way = std::move(*direct);
          reached = to;
        }
        if (is_pinned(route_[to])) break;
      }
      for (Keyframe& keyframe : way) {
        const std::size_t count = taut.size();
        const bool waits_on = count > 1 && taut[count - 2].at == keyframe.at && taut.back().at == keyframe.at;
        if (waits_on && !is_pinned(taut.back())) taut.pop_back();
        taut.push_back(std::move(keyframe));
      }
      from = reached;
    }
    route_ = std::move(taut);
  }

  /// Takes each slow leg or wait at full speed, if the time saved can be spent in a later wait or shortens the route.
  void hurry() {
    for (std::size_t leg = 1; leg < route_.size(); ++leg) {
      const Tick spare = route_[leg].tick - route_[leg - 1].tick - ticks_between(route_[leg - 1], route_[leg]);
      // Keyframes from `leg` up to `end` move. The one at `end`, if any, is the end of a wait.
      std::size_t end = leg + 1;
      while (end < route_.size() && route_[end].at != route_[end - 1].at) ++end;
      const auto first = route_.begin() + static_cast<std::ptrdiff_t>(leg);
      const auto last = route_.begin() + static_cast<std::ptrdiff_t>(end);
      if (spare <= 0 || std::any_of(first, last, [&](const Keyframe& k) { return is_pinned(k); })) continue;

      for (auto moved = first; moved != last; ++moved) moved->tick -= spare;
      if (!unseen(timeline_, {first - 1, last == route_.end() ? last : last + 1})) {
        for (auto moved = first; moved != last; ++moved) moved->tick += spare;
      } else if (first->tick == (first - 1)->tick) {
        route_.erase(first);
        --leg;
      }
    }
  }

  const Rules& rules_;
  const Level& level_;
  const Mobility& mobility_;
  std::vector<Pace> slower_paces_;
  Timeline timeline_;
  Route route_;
  Tick shortest_wait_;
  std::set<Tick> pins_;
  std::set<Tick> fixed_legs_;  // By the tick at which they begin.
};

}  // namespace

Route polish(const World& world, Timeline& undisturbed, const Route& route) {
  Route lean = route;
  drop_needless_flips(world, lean);
  while (drop_needless_uses(world, undisturbed, lean) && world.rules().has_moves()) continue;
  do {
    Timeline timeline = undisturbed.after(lean);
    Route taut = Polisher(world, std::move(timeline), lean).run();
    // The meter is not followed while legs are straightened.
    if (world.rules().has_moves() && verify(world, taut, CloseCalls::kAgainstRoute)) break;
    lean = std::move(taut);
    if (!is_fixed(world)) close_up(world, lean);
  } while (world.rules().has_moves() && drop_needless_uses(world, undisturbed, lean));
  return lean;
}

}  // namespace skulk::solver
