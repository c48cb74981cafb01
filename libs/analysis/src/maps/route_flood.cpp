#include "maps/route_flood.hpp"

#include <set>

#include "maps/timetables.hpp"
#include "route_edits.hpp"
#include "skulk/analysis/waves.hpp"

namespace skulk::analysis {
namespace {

std::string link_taken(const Lattice::Link* link) {
  return link != nullptr && link->passage != nullptr ? std::string(link->passage->id) : "";
}

/// Whether it matters when an objective is done.
bool is_timed(const Rules& rules, ActionId id) {
  return rules.has_consequences(id) || !rules[id].condition.is_always();
}

}  // namespace

std::vector<Appointment> appointments_of(const World& world, const Route& route) {
  const Level& level = world.level();
  const Rules& rules = world.rules();
  std::vector<Appointment> all;
  for (const auto [tick, id] : rules.taken_by(route)) {
    const std::optional<Action::Pocket>& pocket = rules[id].pocket;
    all.push_back({{tick - (pocket ? pocket->hold : rules[id].hold), tick}, std::string(rules[id].id)});
  }
  const Tick takedown_ticks = level.player.takedown ? level.nearest_ticks(level.player.takedown->time) : 0;
  for (const Keyframe& frame : route) {
    if (!frame.takedown.empty())
      all.push_back({{frame.tick, std::min(frame.tick + takedown_ticks, route.back().tick)}, frame.takedown, true});
  }
  for (const ActionId id : rules.required()) {
    if (const std::optional<Tick> begun = rules.first_hold(route, id, 0); begun && is_timed(rules, id))
      all.push_back({{*begun, *begun + rules[id].hold}, std::string(rules[id].id)});
  }
  std::ranges::stable_sort(all, {}, [](const Appointment& one) { return one.ticks.first; });
  return all;
}

std::vector<RouteFlood::Chapter> RouteFlood::chapters_of(const World& world, const Route& route) {
  const Level& level = world.level();
  const Rules& rules = world.rules();
  std::multimap<Tick, std::optional<ActionId>> events;
  std::set<Tick> uses{level.last_tick()};
  for (const ActionId id : rules.required()) {
    if (const std::optional<Tick> begun = rules.first_hold(route, id, 0); begun && !is_timed(rules, id))
      events.emplace(*begun + rules[id].hold, id);
  }
  const std::vector<Appointment> appointments = appointments_of(world, route);
  for (const Appointment& one : appointments) {
    for (const Tick end : {one.ticks.first, one.ticks.last}) {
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
    chapters.back().is_fixed = std::ranges::any_of(appointments, [&, end = tick](const Appointment& one) {
      return begun < end && one.ticks.first <= begun && end <= one.ticks.last;
    });
    if (!held) last_use = tick;
  }
  return chapters;
}

RouteFlood::RouteFlood(const World& world, Lattice lattice, const Route& route, Allowance& allowance)
    : world_(world),
      rules_(world.rules()),
      route_(route),
      lattice_(std::move(lattice)),
      future_(future_of(world, route)),
      chapters_(chapters_of(world, route)),
      footsteps_(lay_footsteps()),
      flood_(world, lattice_, future_, allowance) {
  flood_.fence_off_objectives(world, future_);
}

Spread RouteFlood::spread(bool route_wins) {
  flood_forward(0, chapters_.size(), {});
  if (route_wins) flood_backward(0, chapters_.size());
  Spread spread{future_.firings, Timetable(lattice_.grid().size()), Timetable(lattice_.grid().size())};
  for (const Chapter& chapter : chapters_) {
    // The route may be glimpsed where no wave goes.
    if (chapter.is_fixed || world_.level().grace_ticks() > 0) record_route(chapter.own, spread);
    record(flood_, lattice_, chapter.reached, spread.reachable, [&](auto id) { return last_in(chapter, id); });
    record(flood_, lattice_, chapter.reached, spread.winning,
           [&](auto id) { return Flood::tick_in(chapter.winning, id); });
  }
  if (!route_wins) spread.winning.clear();
  tidy(flood_, spread.reachable);
  tidy(flood_, spread.winning);
  return spread;
}

void RouteFlood::each_detour(Tick tick, const Route& rest, const std::function<bool(const Node&)>& wants,
                             const std::function<void(const Node&, Route)>& visit) {
  const auto before =
      std::ranges::find_if(chapters_, [&](const Chapter& one) { return one.own.last == tick && !one.ends_with; });
  const auto after = static_cast<std::size_t>(before - chapters_.begin()) + 1;
  if (after >= chapters_.size()) return;
  keeps_trails_ = true;
  // Every player is back on the route at the use before, and at the use after.
  std::size_t first = after - 1;
  while (first > 0 && chapters_[first - 1].ends_with) --first;
  std::size_t end = after + 1;
  while (chapters_[end - 1].ends_with) ++end;
  flood_forward(first, after, {});
  Seeds stands;
  for (IntervalId id = 0; id < before->reached.size(); ++id) {
    if (before->reached[id] != Flood::kUnreached && flood_[id].ticks.last >= tick && wants(node_of(id)))
      stands.push_back({id, tick});
  }
  if (stands.empty()) return;
  flood_forward(after, end, stands);
  flood_backward(after, end);
  for (const Flood::Seed& stand : stands) {
    if (Flood::tick_in(chapters_[after].winning, stand.interval) < tick) continue;
    Route way = way_in(rest, after - 1, stand.interval);
    append({tick, node_of(stand.interval).at}, way);
    add_way_on(rest, after, stand.interval, way);
    visit(node_of(stand.interval), std::move(way));
  }
}

void RouteFlood::flood_forward(std::size_t first, std::size_t end, Seeds seeds) {
  for (Chapter& chapter : std::span(chapters_).subspan(first, end - first)) {
    if (chapter.is_fixed) {
      seeds.clear();
      continue;
    }
    sow_footsteps(chapter, seeds);
    chapter.reached = flood_.forward(seeds, chapter.time.last, keeps_trails_ ? &chapter.way_in : nullptr);
    seeds = after_holding(chapter);
  }
}

void RouteFlood::flood_backward(std::size_t first, std::size_t end) {
  for (std::size_t i = end; i-- > first;) {
    Chapter& chapter = chapters_[i];
    if (chapter.is_fixed) continue;
    Seeds seeds = i + 1 == chapters_.size() ? at_goal(chapter) : before_holding(chapter, chapters_[i + 1].winning);
    sow_footsteps(chapter, seeds);
    chapter.winning = flood_.backward(seeds, chapter.reached, keeps_trails_ ? &chapter.way_on : nullptr);
  }
}

void RouteFlood::record_route(TickRange ticks, Spread& spread) const {
  for (Tick tick = ticks.first; tick <= ticks.last; ++tick) {
    if (is_in_link(route_, tick)) continue;
    const std::size_t cell = lattice_.grid().number_at(position_at(route_, tick));
    spread.reachable[cell].push_back({tick, tick});
    spread.winning[cell].push_back({tick, tick});
  }
}

std::map<Tick, NodeId> RouteFlood::lay_footsteps() {
  std::set<Tick> ticks;
  for (const Chapter& chapter : chapters_) ticks.insert(chapter.own.last);
  for (std::size_t i = 0; i < route_.size(); ++i) {
    const Keyframe& from = route_[i == 0 ? 0 : i - 1];
    const double parts = std::max(1.0, std::ceil(distance(from.at, route_[i].at) / lattice_.grid().cell));
    for (int part = 1; part <= parts; ++part)
      ticks.insert(from.tick + static_cast<Tick>((route_[i].tick - from.tick) * part / parts));
  }
  std::map<Tick, NodeId> footsteps;
  std::optional<NodeId> previous;
  for (const Tick tick : ticks) {
    if (is_in_link(route_, tick)) continue;
    const Vec2 at = position_at(route_, tick);
    if (!previous || lattice_.nodes()[*previous].at != at) {
      const NodeId node = lattice_.add(at);
      if (previous) lattice_.link(*previous, node);
      previous = node;
    }
    footsteps[tick] = *previous;
  }
  return footsteps;
}

void RouteFlood::sow_footsteps(const Chapter& chapter, Seeds& seeds) {
  for (auto step = footsteps_.lower_bound(chapter.own.first); step != footsteps_.upper_bound(chapter.own.last); ++step)
    flood_.sow(step->second, step->first, seeds);
}

bool RouteFlood::is_footstep(const Chapter& chapter, IntervalId id, Tick tick) const {
  const auto step = footsteps_.find(tick);
  return step != footsteps_.end() && step->second == flood_[id].node && chapter.own.first <= tick &&
         tick <= chapter.own.last;
}

template <class TickFor>
RouteFlood::Seeds RouteFlood::seeds_in(const Area& area, const Chapter& chapter, TickFor tick_for) const {
  Seeds seeds;
  for (IntervalId id = 0; id < chapter.reached.size(); ++id) {
    if (chapter.reached[id] == Flood::kUnreached || !well_inside(area, node_of(id).at)) continue;
    const Tick tick = tick_for(id);
    if (chapter.reached[id] <= tick && tick <= last_in(chapter, id)) seeds.push_back({id, tick});
  }
  return seeds;
}

RouteFlood::Seeds RouteFlood::after_holding(const Chapter& chapter) const {
  if (!chapter.ends_with) return {};
  const Tick hold = rules_[*chapter.ends_with].hold;
  return seeds_in(rules_[*chapter.ends_with].area, chapter, [&](auto id) { return chapter.reached[id] + hold; });
}

RouteFlood::Seeds RouteFlood::before_holding(const Chapter& chapter, const Front& later) const {
  if (!chapter.ends_with) return {};
  const Tick hold = rules_[*chapter.ends_with].hold;
  return seeds_in(rules_[*chapter.ends_with].area, chapter, [&](auto id) { return Flood::tick_in(later, id) - hold; });
}

RouteFlood::Seeds RouteFlood::at_goal(const Chapter& chapter) {
  return seeds_in(rules_.goal(), chapter, [&](auto id) {
    return last_holding(flood_.timeline().facts(), rules_.goal_condition(), {chapter.reached[id], last_in(chapter, id)})
        .value_or(Flood::kUnreached);
  });
}

/// A wave is sown on the route, or else where the chapter before has held an objective.
Route RouteFlood::way_in(const Route& rest, std::size_t chapter, IntervalId id) const {
  Route backward;
  for (;;) {
    const Tick arrival = chapters_[chapter].reached[id];
    const Flood::Origin origin = chapters_[chapter].way_in[id];
    backward.push_back({arrival, node_of(id).at});
    if (origin.link != nullptr) {
      backward.push_back({arrival - origin.link->ticks, node_of(origin.from).at, {}, link_taken(origin.link)});
      id = origin.from;
    } else if (is_footstep(chapters_[chapter], id, arrival)) {
      break;
    } else {
      --chapter;
    }
  }
  Route way = up_to(rest, backward.back().tick);
  for (auto frame = backward.rbegin(); frame != backward.rend(); ++frame) append(*frame, way);
  return way;
}

void RouteFlood::add_way_on(const Route& rest, std::size_t chapter, IntervalId id, Route& way) const {
  while (chapter < chapters_.size()) {
    const Tick departure = chapters_[chapter].winning[id];
    const Flood::Origin origin = chapters_[chapter].way_on[id];
    append({departure, node_of(id).at, {}, link_taken(origin.link)}, way);
    if (origin.link != nullptr) {
      id = origin.from;
      append({departure + origin.link->ticks, node_of(id).at}, way);
    } else if (is_footstep(chapters_[chapter], id, departure)) {
      for (Keyframe& frame : from_tick(rest, departure)) append(std::move(frame), way);
      return;
    } else {
      ++chapter;
    }
  }
}

}  // namespace skulk::analysis
