#include "skulk/ai/navigator.hpp"

#include <functional>

#include "skulk/geometry/angle.hpp"
#include "tuning.hpp"

namespace skulk::ai {
namespace {

constexpr std::uint32_t kStart = UINT32_MAX;

struct PathNode {
  double estimate;
  double walked;
  std::uint32_t bend;
  std::uint32_t from;

  friend auto operator<=>(const PathNode&, const PathNode&) = default;
};

}  // namespace

Navigator::Navigator(const Region& floor, double radius) : floor_(floor), radius_(radius) {
  for (const Corner& corner : floor.corners()) {
    const auto add = [&](Vec2 a, Vec2 b) {
      const Vec2 way = (a + b) / (1 + dot(a, b));
      if (!fits(corner.at + way * (radius * tuning::kBendClearanceRadii))) return;
      bends_.push_back(corner.at + way * (radius * tuning::kBendClearanceRadii));
      outward_.push_back(unit(way));
    };
    const Vec2 before = left_of(corner.arriving);
    const Vec2 after = left_of(corner.leaving);
    if (dot(before, after) > tuning::kSharpCornerCosine) {
      add(before, after);
    } else {
      const Vec2 tip = unit(corner.arriving - corner.leaving);
      add(before, tip);
      add(tip, after);
    }
  }
  links_ = std::vector<Links>(bends_.size());
}

std::optional<Vec2> Navigator::footing_near(Vec2 at) const {
  if (fits(at)) return at;
  const bool is_on_floor = floor_.encloses(at);
  for (int ring = 1; ring <= tuning::kStandingRings; ++ring) {
    for (int way = 0; way < tuning::kStandingDirections; ++way) {
      const Vec2 near =
          at + direction({360.0 * way / tuning::kStandingDirections}) * (tuning::kStandingRingRadii * radius_ * ring);
      if (fits(near) && (!is_on_floor || floor_.covers(Segment{at, near}))) return near;
    }
  }
  return std::nullopt;
}

/// A short path passes by a corner. It never comes straight at it from the open.
bool Navigator::skirts(std::uint32_t bend, Vec2 other) const {
  const Vec2 way = other - bends_[bend];
  const double out = dot(way, outward_[bend]);
  return out <= 2 * radius_ || square(out) <= tuning::kHeadOnCosineSquared * dot(way, way);
}

const std::vector<std::uint32_t>& Navigator::links_of(std::uint32_t bend) const {
  Links& links = links_[bend];
  std::call_once(links.found, [&] {
    for (std::uint32_t other = 0; other < bends_.size(); ++other) {
      if (other != bend && skirts(bend, bends_[other]) && skirts(other, bends_[bend]) &&
          is_clear(bends_[bend], bends_[other]))
        links.to.push_back(other);
    }
  });
  return links.to;
}

std::optional<std::span<const Navigator::BendId>> Navigator::path(Vec2 from, Vec2 to) const {
  thread_local std::vector<BendId> path;
  thread_local std::vector<PathNode> open;
  thread_local std::vector<PathNode> best;
  path.clear();
  if (is_clear(from, to)) return path;

  // A*. Whether a bend can be seen from either end is tested only when its turn comes.
  open.clear();
  best.assign(bends_.size(), {kInfinity, kInfinity, 0, 0});
  for (std::uint32_t bend = 0; bend < bends_.size(); ++bend) {
    const double walked = distance(from, bends_[bend]);
    if (skirts(bend, from)) open.push_back({walked + distance(bends_[bend], to), walked, bend, kStart});
  }
  std::make_heap(open.begin(), open.end(), std::greater());
  while (!open.empty()) {
    std::pop_heap(open.begin(), open.end(), std::greater());
    const PathNode here = open.back();
    open.pop_back();
    const Vec2 at = bends_[here.bend];
    if (here.walked > best[here.bend].walked || (here.from == kStart && !is_clear(from, at))) continue;
    best[here.bend] = here;
    if (skirts(here.bend, to) && is_clear(at, to)) {
      for (std::uint32_t bend = here.bend; bend != kStart; bend = best[bend].from)
        path.push_back(static_cast<BendId>(bend));
      std::reverse(path.begin(), path.end());
      return path;
    }
    for (const std::uint32_t next : links_of(here.bend)) {
      const double walked = here.walked + distance(at, bends_[next]);
      if (walked >= best[next].walked) continue;
      open.push_back(best[next] = {walked + distance(bends_[next], to), walked, next, here.bend});
      std::push_heap(open.begin(), open.end(), std::greater());
    }
  }
  return std::nullopt;
}

}  // namespace skulk::ai
