#include "skulk/geometry/pathfinder.hpp"

#include <functional>
#include <queue>
#include <utility>

namespace skulk {
namespace {

constexpr std::size_t kMostDetoursKept = 1 << 16;
/// Settles ties between equally long paths, where rounding would otherwise decide.
constexpr double kLeftBonus = 1e-8;

/// Whether a line through a corner passes by its solid rather than into it.
bool grazes(const Corner& corner, Vec2 way) {
  return cross(way, corner.arriving) * cross(way, corner.leaving) <= kOnOutline * dot(way, way);
}

}  // namespace

std::optional<std::vector<Vec2>> Pathfinder::path(Vec2 from, Vec2 to) const {
  if (region_.covers(Segment{from, to})) return std::vector{to};
  return detour(from, to);
}

Vec2 Pathfinder::next_point(Vec2 from, Vec2 to) const {
  if (region_.covers(Segment{from, to})) return to;
  const std::optional<std::vector<Vec2>> way = detour(from, to);
  return way ? way->front() : from;
}

std::optional<std::vector<Vec2>> Pathfinder::detour(Vec2 from, Vec2 to) const {
  const std::array key{from.x, from.y, to.x, to.y};
  {
    const std::scoped_lock lock(detours_mutex_);
    if (const auto known = detours_.find(key); known != detours_.end()) return known->second;
  }
  std::call_once(corners_found_, [&] { corners_ = region_.corners(); });

  // Most detours are short, so look near the straight line before looking everywhere.
  std::optional<std::vector<Vec2>> way;
  const double everywhere = 2 * length(region_.bounds().size());
  for (double longest = 1.5 * distance(from, to) + 1; !way && longest < everywhere; longest *= 2) {
    way = search(from, to, longest);
  }
  if (!way) way = search(from, to, kInfinity);

  const std::scoped_lock lock(detours_mutex_);
  if (detours_.size() >= kMostDetoursKept) detours_.clear();
  return detours_[key] = way;
}

/// A* over the corners that a path no longer than `longest` could touch.
std::optional<std::vector<Vec2>> Pathfinder::search(Vec2 from, Vec2 to, double longest) const {
  struct Stop {
    Corner corner;  // With no directions for the two ends, so that every line grazes them.
    double left = 0;
    double walked = kInfinity;
    std::size_t previous = 0;
    bool settled = false;
  };
  std::vector<Stop> stops{{{from, {}, {}}, distance(from, to), 0}, {{to, {}, {}}}};
  for (const Corner& corner : corners_) {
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
      const double walked = here.walked + length(way) - (index == 0 && cross(to - from, way) > 0 ? kLeftBonus : 0);
      if (walked >= there.walked || walked + there.left > longest) continue;
      if (!region_.covers(Segment{here.corner.at, there.corner.at})) continue;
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
