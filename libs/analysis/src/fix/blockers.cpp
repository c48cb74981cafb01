#include "fix/blockers.hpp"

#include <utility>

#include "fix/tuning.hpp"
#include "skulk/world/playback.hpp"

namespace skulk::fixing {

Obstacles Blockers::obstacles() const {
  Obstacles obstacles;
  obstacles.reserve(members.size());
  for (const Blocker& blocker : members) obstacles.push_back(blocker.obstacle);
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
      Obstacles times = all_but(all_, alone_.obstacles());
      std::erase_if(times, [](const Obstacle& one) { return one.kind == Obstacle::Kind::kGuard; });
      try_each(times, alone_);
    }
    if (stage == Stage::kGrowth) grow();
    if (stage == Stage::kNeighbours) try_neighbours();
  }
  return given_ < found_.size() ? std::optional(found_[given_++]) : std::nullopt;
}

Way BlockerSearch::way_without(const Obstacles& waived, Work work, Ways& known) const {
  return examiner_.find_way(examiner_.world_for(draft_, demand_, waived), demand_.leeway, work, known);
}

void BlockerSearch::find_those_that_stop_alone() {
  const Work whole = examiner_.whole_work(draft_.level());
  const Work local = examiner_.work(tuning::kLocalWork);
  Ways known;
  free_way_ = way_without(all_, whole, known);
  if (free_way_.empty()) {
    stage_ = Stage::kDone;
    return;
  }
  Ways ways(all_.size());
  examiner_.for_each(all_.size(), [&](std::size_t i) {
    Ways own = known;
    ways[i] = way_without(all_but(all_, {all_[i]}), tuning::kPatience * (local + free_way_.spent), own);
  });
  for (std::size_t i = 0; i < all_.size(); ++i) {
    if (ways[i].empty()) alone_.members.push_back({all_[i], all_but(all_, {all_[i]}), local + 2 * free_way_.spent});
  }
  if (alone_.members.empty()) return;
  alone_.stopped = way_without(alone_.obstacles(), tuning::kPatience * whole, known);
  if (alone_.stopped.empty()) return;
  found_.push_back(alone_);
  stage_ = Stage::kDone;
}

void BlockerSearch::try_each(const Obstacles& options, const Blockers& others) {
  std::vector<Blockers> sets(options.size(), others);
  examiner_.for_each(options.size(), [&](std::size_t i) {
    Obstacles waived = others.obstacles();
    waived.push_back(options[i]);
    Ways known;
    Way way = way_without(waived, examiner_.whole_work(draft_.level()), known);
    if (way.empty()) return;
    sets[i].members.push_back(narrowed(options[i], way, others.obstacles()));
    sets[i].stopped = std::move(way);
  });
  for (Blockers& set : sets) {
    if (set.members.size() > others.members.size()) found_.push_back(std::move(set));
  }
}

/// Puts the obstacles back one by one, and leaves out each that then stops the player.
void BlockerSearch::grow() {
  Obstacles waived = all_;
  Ways known{free_way_};
  Obstacles order = all_but(all_, alone_.obstacles());
  // If the clock or a timer alone would do, that is known already, so they are put back first.
  if (!found_.empty())
    std::ranges::stable_sort(order, {}, [](const Obstacle& one) { return one.kind == Obstacle::Kind::kGuard; });
  Way way = free_way_;
  Obstacles left_out;
  for (const Obstacle& obstacle : order) {
    if (!examiner_.may_go_on()) return;
    Way past = way_without(all_but(waived, {obstacle}), examiner_.whole_work(draft_.level()) + 2 * way.spent, known);
    if (past.empty()) {
      left_out.push_back(obstacle);
      continue;
    }
    std::erase(waived, obstacle);
    way = std::move(past);
  }
  grown_ = {alone_.members, way};
  grown_.members.resize(waived.size());
  examiner_.for_each(left_out.size(), [&](std::size_t i) {
    grown_.members[alone_.members.size() + i] = narrowed(left_out[i], way, all_but(waived, {left_out[i]}));
  });
  const auto is_same = [&](const Blockers& set) { return set.obstacles() == grown_.obstacles(); };
  if (!waived.empty() && std::ranges::none_of(found_, is_same)) found_.push_back(grown_);
}

void BlockerSearch::try_neighbours() {
  if (grown_.members.size() <= alone_.members.size()) return;
  Blockers others = grown_;
  const Obstacle last = others.members.back().obstacle;
  others.members.pop_back();
  if (last.kind == Obstacle::Kind::kGuard)
    try_each(all_but(neighbours_of(last, grown_.stopped.route), others.obstacles()), others);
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

Blocker BlockerSearch::narrowed(const Obstacle& obstacle, const Way& stopped, const Obstacles& waived) const {
  const Work local = examiner_.work(tuning::kLocalWork);
  Blocker everywhere{obstacle, waived, 4 * local + 2 * stopped.spent};
  if (obstacle.kind != Obstacle::Kind::kGuard) return everywhere;
  const Obstacles few = all_but(neighbours_of(obstacle, stopped.route), waived);
  Ways known;
  const Way past_few = way_without(all_but(all_, few), everywhere.work / 2, known);
  if (past_few.empty()) return everywhere;
  Blocker near{obstacle, all_but(all_but(all_, few), {obstacle}), 2 * local + 2 * past_few.spent};
  return way_without(near.beside_the_point, tuning::kPatience * near.work, known).empty() ? near : everywhere;
}

}  // namespace skulk::fixing
