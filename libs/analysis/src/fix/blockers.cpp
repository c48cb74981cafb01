#include "fix/blockers.hpp"

#include <utility>

#include "fix/tuning.hpp"
#include "skulk/world/playback.hpp"

namespace skulk::fixing {

Obstacles obstacles_of(const Blockers& blockers) {
  Obstacles obstacles;
  obstacles.reserve(blockers.size());
  for (const Blocker& blocker : blockers) obstacles.push_back(blocker.obstacle);
  return obstacles;
}

Exposure exposure_to(const World& world, GuardId guard, const Route& route) {
  const CrewId crew_id = world.guards().crew_of(guard);
  const Crew& crew = world.guards().crews()[index(crew_id)];
  const Visibility& visibility = world.visibility();
  std::vector<Pose> poses((route.back().tick + std::size_t{1}) * crew.guards.size());
  Playback(world.guards(), crew_id).play(firings_of(world.level(), route), poses);
  Exposure exposure{{}, world.level().guards[index(guard)].at, kInfinity, route.front().at};
  for (Tick tick = 0; tick <= route.back().tick; ++tick) {
    const Pose& pose = poses[tick * crew.guards.size() + crew.member(guard)];
    const Vec2 at = position_at(route, tick);
    if (visibility.is_nowhere(pose.at) || is_in_link(route, tick)) continue;
    if (const double gap = distance(at, pose.at) - visibility.eyes(guard).reach(); gap < exposure.nearest) {
      exposure.nearest = gap;
      exposure.nearest_at = at;
    }
    if (!visibility.notices(guard, pose, at)) continue;
    if (exposure.places.empty()) exposure.guard = pose.at;
    exposure.places.push_back(at);
  }
  return exposure;
}

BlockerSearch::BlockerSearch(const Examiner& examiner, const Draft& draft, const Demand& demand)
    : examiner_(examiner), draft_(draft), demand_(demand), all_(obstacles_in(draft.level())) {}

std::optional<Blockers> BlockerSearch::next() {
  while (given_ == found_.size() && stage_ != Stage::kDone && examiner_.may_go_on()) {
    const Stage stage = std::exchange(stage_, static_cast<Stage>(index(stage_) + 1));
    if (stage == Stage::kAlone) find_those_that_stop_alone();
    if (stage == Stage::kTimes) {
      Obstacles times = all_but(all_, obstacles_of(alone_));
      std::erase_if(times, [](const Obstacle& one) { return one.kind == Obstacle::Kind::kGuard; });
      try_each(times, alone_);
    }
    if (stage == Stage::kGrowth) grow();
    if (stage == Stage::kNeighbours) try_neighbours();
  }
  return given_ < found_.size() ? std::optional(found_[given_++]) : std::nullopt;
}

Route BlockerSearch::route_without(const Obstacles& waived, Work work, std::vector<Route>& known) const {
  return examiner_.find_route(examiner_.world_for(draft_, demand_, waived), demand_.leeway, work, known);
}

void BlockerSearch::find_those_that_stop_alone() {
  const Work whole = examiner_.whole_work(draft_.level());
  std::vector<Route> known;
  free_route_ = route_without(all_, whole, known);
  if (free_route_.empty()) {
    stage_ = Stage::kDone;
    return;
  }
  std::vector<Route> routes(all_.size());
  examiner_.for_each(all_.size(), [&](std::size_t i) {
    std::vector<Route> own = known;
    routes[i] = route_without(all_but(all_, {all_[i]}), 3 * examiner_.work(tuning::kLocalWork), own);
  });
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (routes[i].empty()) alone_.push_back({all_[i], all_but(all_, {all_[i]}), free_route_});
  }
  if (alone_.empty()) return;
  const Route route = route_without(obstacles_of(alone_), whole, known);
  if (route.empty()) return;
  for (Blocker& blocker : alone_) blocker.stopped = route;
  found_.push_back(alone_);
  stage_ = Stage::kDone;
}

void BlockerSearch::try_each(const Obstacles& options, const Blockers& others) {
  std::vector<std::optional<Blocker>> blockers(options.size());
  examiner_.for_each(options.size(), [&](std::size_t i) {
    Obstacles waived = obstacles_of(others);
    waived.push_back(options[i]);
    std::vector<Route> known;
    const Route route = route_without(waived, examiner_.whole_work(draft_.level()), known);
    if (!route.empty()) blockers[i] = narrowed(options[i], route, obstacles_of(others));
  });
  for (std::optional<Blocker>& blocker : blockers) {
    if (!blocker) continue;
    Blockers& set = found_.emplace_back(others);
    set.push_back(std::move(*blocker));
    for (Blocker& member : set) member.stopped = set.back().stopped;
  }
}

/// Puts the obstacles back one by one, and leaves out each that then stops the player.
void BlockerSearch::grow() {
  Obstacles waived = all_;
  std::vector<Route> known{free_route_};
  Obstacles order = all_but(all_, obstacles_of(alone_));
  // If the clock or a timer alone would do, that is known already, so they are put back first.
  if (!found_.empty())
    std::ranges::stable_partition(order, [](const Obstacle& one) { return one.kind != Obstacle::Kind::kGuard; });
  Route route = free_route_;
  Obstacles left_out;
  for (const Obstacle& obstacle : order) {
    if (!examiner_.may_go_on()) return;
    Route past = route_without(all_but(waived, {obstacle}), examiner_.whole_work(draft_.level()), known);
    if (past.empty()) {
      left_out.push_back(obstacle);
      continue;
    }
    std::erase(waived, obstacle);
    route = std::move(past);
  }
  grown_ = alone_;
  grown_.resize(alone_.size() + left_out.size());
  examiner_.for_each(left_out.size(), [&](std::size_t i) {
    grown_[alone_.size() + i] = narrowed(left_out[i], route, all_but(waived, {left_out[i]}));
  });
  for (Blocker& blocker : grown_) blocker.stopped = route;
  const auto is_same = [&](const Blockers& known_set) { return obstacles_of(known_set) == obstacles_of(grown_); };
  if (!grown_.empty() && std::ranges::none_of(found_, is_same)) found_.push_back(grown_);
}

void BlockerSearch::try_neighbours() {
  if (grown_.size() <= alone_.size() || grown_.back().obstacle.kind != Obstacle::Kind::kGuard) return;
  const Blockers others(grown_.begin(), grown_.end() - 1);
  try_each(all_but(neighbours_of(grown_.back().obstacle, grown_.back().stopped), obstacles_of(others)), others);
}

Obstacles BlockerSearch::neighbours_of(const Obstacle& obstacle, const Route& stopped) const {
  const World& world = draft_.world();
  const Exposure exposure = exposure_to(world, obstacle.guard, stopped);
  // As if the player stood there all the while.
  const Route stay{{0, exposure.nearest_at}, {stopped.back().tick + 1, exposure.nearest_at}};
  std::vector<std::pair<double, GuardId>> gaps;
  for (const Obstacle& other : all_) {
    if (other.kind == Obstacle::Kind::kGuard && other != obstacle)
      gaps.emplace_back(exposure_to(world, other.guard, stay).nearest, other.guard);
  }
  std::ranges::sort(gaps);
  Obstacles nearest;
  for (std::size_t i = 0; i < std::min(gaps.size(), tuning::kNeighbours); ++i)
    nearest.push_back({.guard = gaps[i].second});
  return nearest;
}

Blocker BlockerSearch::narrowed(const Obstacle& obstacle, const Route& stopped, const Obstacles& waived) const {
  if (obstacle.kind == Obstacle::Kind::kGuard) {
    Obstacles few = all_but(neighbours_of(obstacle, stopped), waived);
    few.push_back(obstacle);
    std::vector<Route> known;
    Obstacles rest = all_but(all_, few);
    if (route_without(rest, 3 * examiner_.work(tuning::kLocalWork), known).empty())
      return {obstacle, std::move(rest), stopped};
  }
  return {obstacle, waived, stopped};
}

}  // namespace skulk::fixing
