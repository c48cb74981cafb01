#include "skulk/level/guard_ways.hpp"

#include <utility>

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk {

bool GuardWays::has_links() const {
  return std::any_of(level_.links.begin(), level_.links.end(), [](const Link& link) { return link.takes_guards; });
}

double GuardWays::metres_between(Vec2 from, Vec2 to) const {
  if (storey_at(level_, from) != storey_at(level_, to)) return kInfinity;
  const std::optional<std::vector<Vec2>> points = terrain_.pathfinder().path(from, to);
  if (!points) return kInfinity;
  double metres = 0;
  for (const Vec2 point : *points) metres += distance(std::exchange(from, point), point);
  return metres;
}

/// Dijkstra's search, over the places at which a guard can come out of a link.
std::vector<GuardWays::Stage> GuardWays::stages(Vec2 from, Vec2 to, double speed) const {
  struct Stop {
    Vec2 entry;
    Stage stage;
    double metres = kInfinity;
    std::size_t previous = 0;
    bool is_settled = false;
  };
  std::vector<Stop> stops{{from, {from}, 0}, {to, {to}}};
  for (std::size_t i = 0; i < level_.links.size(); ++i) {
    const Link& link = level_.links[i];
    if (link.takes_guards) stops.push_back({link.from, {link.to, static_cast<LinkId>(i)}});
    if (link.takes_guards && !link.is_one_way) stops.push_back({link.to, {link.from, static_cast<LinkId>(i)}});
  }
  const auto is_nearer = [](const Stop& a, const Stop& b) {
    return std::tie(a.is_settled, a.metres) < std::tie(b.is_settled, b.metres);
  };
  for (std::size_t here = 0; here != 1;
       here = std::min_element(stops.begin(), stops.end(), is_nearer) - stops.begin()) {
    if (stops[here].metres == kInfinity) return {};
    stops[here].is_settled = true;
    const Vec2 at = stops[here].stage.to;
    for (Stop& stop : stops) {
      const double inside = stop.stage.link ? level_.time_of(level_.link_ticks(*stop.stage.link)).count() * speed : 0;
      const double besides = stops[here].metres + inside;
      if (stop.is_settled || besides + distance(at, stop.entry) >= std::min(stop.metres, stops[1].metres)) continue;
      const double metres = besides + metres_between(at, stop.entry);
      if (metres >= stop.metres) continue;
      stop.metres = metres;
      stop.previous = here;
    }
  }
  if (stops[1].metres == kInfinity) return {};
  std::vector<Stage> way{{to}};
  for (std::size_t stop = stops[1].previous; stop != 0; stop = stops[stop].previous)
    way.insert(way.end(), {stops[stop].stage, Stage{stops[stop].entry}});
  std::reverse(way.begin(), way.end());
  return way;
}

GuardWays::Stage GuardWays::next(Vec2 from, Vec2 to, double speed) const {
  if (!has_links()) return {terrain_.pathfinder().next_point(from, to)};
  const std::vector<Stage> way = stages(from, to, speed);
  if (way.empty()) return {from};
  if (way.size() > 1 && distance(from, way[0].to) < tolerance::kAlreadyThere) return way[1];
  return {terrain_.pathfinder().next_point(from, way[0].to)};
}

}  // namespace skulk
