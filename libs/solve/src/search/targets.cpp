#include "search/targets.hpp"

#include <set>

#include "skulk/geometry/overlay.hpp"

namespace skulk::solver {
namespace {

/// With more objectives than this left, their best order is guessed rather than worked out. A level with many has too
/// many sets of the last few to work out long endings for them all.
std::size_t most_ordered(std::size_t objectives) { return objectives <= 10 ? 6 : 2; }

Tick sum(Tick a, Tick b) { return std::min(a + b, Roadmap::kNoWay); }

/// The nodes outside a disc that are linked to one of those inside it.
std::vector<NodeId> doorsteps(const Roadmap& roadmap, const Disc& disc, const std::vector<NodeId>& inside) {
  std::set<NodeId> outside;
  for (const NodeId node : inside) {
    for (const Roadmap::Link& link : roadmap.links(node)) {
      if (!disc.contains(roadmap.place(link.to), kRouteMargin)) outside.insert(link.to);
    }
  }
  return {outside.begin(), outside.end()};
}

}  // namespace

Targets::Targets(const World& world, const Roadmap& roadmap, Work& meter)
    : roadmap_(roadmap), meter_(meter), all_(all_objectives(world.level())) {
  const Level& level = world.level();
  const auto target = [&](auto what, const Disc& area, Tick hold) {
    meter += static_cast<Work>(roadmap.size());
    return Target{what, area.centre, hold, roadmap.nodes_in(area), {}};
  };
  goal_ = target(Target::Goal{}, level.goal, 0);
  if (level.goal_shape) {
    const Region shape(outline_of(*level.goal_shape));
    std::erase_if(goal_.nodes, [&](NodeId node) { return !shape.covers(roadmap.place(node)); });
  }
  for (std::size_t i = 0; i < level.objectives.size(); ++i) {
    const auto id = static_cast<ObjectiveId>(i);
    objectives_.push_back(target(id, level.objectives[i].area, level.hold_ticks(id)));
  }
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const auto id = static_cast<DistractionId>(i);
    if (!world.guards().is_heard(id)) continue;
    const Distraction& distraction = level.distractions[i];
    Target& added = distractions_.emplace_back(target(id, distraction.area, 0));
    if (distraction.is_alarm) added.nodes = doorsteps(roadmap, distraction.area, added.nodes);
  }
}

std::vector<Target*> Targets::next_after(ObjectiveSet done) {
  std::vector<Target*> next;
  for (Target& objective : objectives_) {
    if ((done & only(std::get<ObjectiveId>(objective.what))) == 0) next.push_back(&objective);
  }
  if (next.empty()) next.push_back(&goal_);
  return next;
}

const std::vector<Tick>& Targets::ticks_to(Target& target) {
  if (target.ticks_from.empty()) {
    target.ticks_from = roadmap_.ticks_to(target.nodes);
    meter_ += 60 * static_cast<Work>(roadmap_.size());
  }
  return target.ticks_from;
}

Tick Targets::ticks_between(const Target& from, Target& to) {
  const auto [known, is_new] = distances_.try_emplace({&from, &to}, Roadmap::kNoWay);
  meter_ += 50;
  if (is_new) {
    const std::vector<Tick>& ticks = ticks_to(to);
    for (const NodeId node : from.nodes) known->second = std::min(known->second, ticks[node]);
    meter_ += std::ssize(from.nodes);
  }
  return sum(known->second, to.hold);
}

Remainder Targets::remainder(const Target& from, ObjectiveSet done) {
  if (done == all_) {
    const Tick ticks = &from == &goal_ ? 0 : ticks_between(from, goal_);
    return {ticks, ticks};
  }
  if (const auto known = remainders_.find({&from, done}); known != remainders_.end()) return known->second;

  const auto through = [&](Target& next) {
    const Tick there = ticks_between(from, next);
    const Remainder rest = remainder(next, done | only(std::get<ObjectiveId>(next.what)));
    return Remainder{sum(there, rest.at_least), sum(there, rest.likely)};
  };
  const std::vector<Target*> choices = next_after(done);
  meter_ += 200 * std::ssize(choices);
  Remainder best{Roadmap::kNoWay, Roadmap::kNoWay};
  if (choices.size() <= most_ordered(objectives_.size())) {
    for (Target* next : choices) {
      const Remainder way = through(*next);
      best = {std::min(best.at_least, way.at_least), std::min(best.likely, way.likely)};
    }
  } else {
    const auto nearer = [&](Target* a, Target* b) { return ticks_between(from, *a) < ticks_between(from, *b); };
    best = {0, through(**std::min_element(choices.begin(), choices.end(), nearer)).likely};
    for (Target* next : choices) {
      best.at_least = std::max(best.at_least, sum(ticks_between(from, *next), ticks_between(*next, goal_)));
    }
  }
  constexpr std::size_t kMostKept = 1 << 20;
  if (remainders_.size() >= kMostKept) remainders_.clear();
  return remainders_[{&from, done}] = best;
}

}  // namespace skulk::solver
