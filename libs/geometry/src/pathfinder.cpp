#include "skulk/geometry/pathfinder.hpp"

#include <functional>
#include <queue>
#include <utility>

#include "skulk/geometry/pinches.hpp"
#include "skulk/geometry/tolerances.hpp"

namespace skulk {
namespace {

constexpr std::size_t kMostDetoursKept = 1 << 16;

/// Whether a line through a corner passes by its solid rather than into it.
bool grazes(const Corner& corner, Vec2 way) {
  return cross(way, corner.arriving) * cross(way, corner.leaving) <= kOnOutline * dot(way, way);
}

}  // namespace

std::optional<std::vector<Vec2>> Pathfinder::path(Vec2 from, Vec2 to) const {
  if (is_clear({from, to}, Pinches::kShut)) return std::vector{to};
  return detour(from, to).points;
}

Vec2 Pathfinder::next_point(Vec2 from, Vec2 to) const {
  if (is_clear({from, to}, Pinches::kShut)) return to;
  const Detour way = detour(from, to);
  return way.points ? way.points->front() : from;
}

std::optional<Vec2> Pathfinder::pinch_on_path(Vec2 from, Vec2 to) const {
  return is_clear({from, to}, Pinches::kShut) ? std::nullopt : detour(from, to).pinch;
}

bool Pathfinder::is_clear(const Segment& leg, Pinches pinches) const {
  return region_.covers(leg) && (pinches == Pinches::kOpen || !find_pinch(region_, Solid::kOutside, leg, kOnOutline));
}

const std::vector<Corner>& Pathfinder::corners(Pinches pinches) const {
  const auto which = static_cast<std::size_t>(pinches);
  std::call_once(corners_found_[which], [&] {
    corners_[which] = pinches == Pinches::kOpen ? region_.corners() : corners_past_pinches(region_);
  });
  return corners_[which];
}

Pathfinder::Detour Pathfinder::detour(Vec2 from, Vec2 to) const {
  const std::array key{from.x, from.y, to.x, to.y};
  {
    const std::scoped_lock lock(detours_mutex_);
    if (const auto known = detours_.find(key); known != detours_.end()) return known->second;
  }
  Detour way{shortest(from, to, Pinches::kShut), {}};
  if (!way.points) {
    way.points = shortest(from, to, Pinches::kOpen);
    if (way.points) way.pinch = pinch_on(from, *way.points);
  }
  const std::scoped_lock lock(detours_mutex_);
  if (detours_.size() >= kMostDetoursKept) detours_.clear();
  return detours_[key] = way;
}

std::optional<Vec2> Pathfinder::pinch_on(Vec2 from, const std::vector<Vec2>& points) const {
  const std::vector<Corner>& plain = corners(Pinches::kShut);
  for (const Vec2 to : points) {
    if (const std::optional<Vec2> pinch = find_pinch(region_, Solid::kOutside, {from, to}, kOnOutline)) return pinch;
    const auto is_here = [&](const Corner& corner) { return corner.at == to; };
    if (to != points.back() && std::none_of(plain.begin(), plain.end(), is_here)) return to;
    from = to;
  }
  // What is left is a bend at the tips of two thin solids, which is a plain corner from their other side.
  return points.front();
}

std::optional<std::vector<Vec2>> Pathfinder::shortest(Vec2 from, Vec2 to, Pinches pinches) const {
  if (is_clear({from, to}, pinches)) return std::vector{to};
  // Most detours are short, so look near the straight line before looking everywhere.
  const double everywhere = 2 * length(region_.bounds().size());
  double longest = 1.5 * distance(from, to) + 1;
  while (longest < everywhere) {
    if (std::optional<std::vector<Vec2>> way = search(from, to, pinches, longest)) return way;
    longest *= 2;
  }
  return search(from, to, pinches, kInfinity);
}

/// A* over the corners that a path no longer than `longest` could touch.
std::optional<std::vector<Vec2>> Pathfinder::search(Vec2 from, Vec2 to, Pinches pinches, double longest) const {
  struct Stop {
    Corner corner;  // With no directions for the two ends, so that every line grazes them.
    double left = 0;
    double walked = kInfinity;
    std::size_t previous = 0;
    bool settled = false;
  };
  std::vector<Stop> stops{{{from, {}, {}}, distance(from, to), 0}, {{to, {}, {}}}};
  for (const Corner& corner : corners(pinches)) {
    const double there = distance(from, corner.at);
    const double left = distance(corner.at, to);
    if (there > kOnOutline && left > kOnOutline && there + left <= longest) stops.push_back({corner, left});
  }

  using Entry = std::pair<double, std::size_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  open.emplace(0, 0);
  while (!open.empty() && open.top().second != 1) {
    const std::size_t index = open.top().second;
    open.pop();
    Stop& here = stops[index];
    if (std::exchange(here.settled, true)) continue;
    for (std::size_t next = 1; next < stops.size(); ++next) {
      Stop& there = stops[next];
      const Vec2 way = there.corner.at - here.corner.at;
      if (there.settled || !grazes(here.corner, way) || !grazes(there.corner, way)) continue;
      const double walked =
          here.walked + length(way) - (index == 0 && cross(to - from, way) > 0 ? tolerance::kLeftBonus : 0);
      if (walked >= there.walked || walked + there.left > longest) continue;
      if (!is_clear({here.corner.at, there.corner.at}, pinches)) continue;
      there.walked = walked;
      there.previous = index;
      open.emplace(walked + there.left, next);
    }
  }
  if (open.empty()) return std::nullopt;

  std::vector<Vec2> points;
  for (std::size_t index = 1; index != 0; index = stops[index].previous) points.push_back(stops[index].corner.at);
  std::reverse(points.begin(), points.end());
  return points;
}

}  // namespace skulk
