#include "search/targets.hpp"

#include <set>

#include "skulk/geometry/overlay.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// With more actions than this left, their best order is guessed rather than worked out. A level with many has too
/// many sets of the last few to work out long endings for them all.
std::size_t most_ordered(std::size_t actions) { return actions <= 10 ? 6 : 2; }

Tick sum(Tick a, Tick b) { return std::min(a + b, Roadmap::kNoWay); }

/// The nodes outside a disc that are linked to one of those inside it.
std::vector<NodeId> doorsteps(const Roadmap& roadmap, const Disc& disc, const std::vector<NodeId>& inside) {
  std::set<NodeId> outside;
  for (const NodeId node : inside) {
    for (const Roadmap::Link& link : roadmap.links(node)) {
      if (!disc.contains(roadmap.place(link.to), tolerance::kRouteMargin)) outside.insert(link.to);
    }
  }
  return {outside.begin(), outside.end()};
}

}  // namespace

Targets::Targets(const World& world, const Roadmap& roadmap, Work& meter)
    : roadmap_(roadmap), meter_(meter), all_(world.rules().goal_needs()) {
  const Level& level = world.level();
  const Rules& rules = world.rules();
  const auto target = [&](std::optional<ActionId> id, const Disc& area, Tick hold, FactSet facts) {
    meter += static_cast<Work>(roadmap.size());
    return Target{id, hold, facts, roadmap.nodes_in(area), {}};
  };
  goal_ = target(std::nullopt, level.goal, 0, 0);
  if (level.goal_shape) {
    const Region shape(outline_of(*level.goal_shape));
    std::erase_if(goal_.nodes, [&](NodeId node) { return !shape.covers(roadmap.place(node)); });
  }
  for (const ActionId id : rules.ids()) {
    const Action& action = rules[id];
    const bool is_required = (action.facts() & all_) != 0;
    if (!is_required && !is_heard(world.guards(), action)) continue;
    std::vector<Target>& list = is_required ? required_ : errands_;
    Target& added = list.emplace_back(target(id, action.area, action.hold, action.facts()));
    if (action.is_forced()) added.nodes = doorsteps(roadmap, action.area, added.nodes);
  }
  is_in_target_.resize(roadmap.size());
  const auto list = [&](const Target& added) {
    for (const NodeId node : added.nodes) {
      is_in_target_[node] = true;
      by_node_.emplace(node, &added);
    }
  };
  std::for_each(required_.begin(), required_.end(), list);
  std::for_each(errands_.begin(), errands_.end(), list);
  list(goal_);
}

const Estimate& Targets::estimate(FactSet done) {
  const auto [known, is_new] = estimates_.try_emplace(done);
  Estimate& estimate = known->second;
  if (!is_new) return estimate;
  estimate.ticks.assign(roadmap_.size(), Roadmap::kNoWay);
  for (Target* next : next_after(done)) {
    const Remainder rest = remainder(*next, done | next->facts);
    const Tick after = sum(next->hold, rest.likely);
    const std::vector<Tick>& there = ticks_to(*next);
    for (std::size_t node = 0; node < there.size(); ++node)
      estimate.ticks[node] = std::min(estimate.ticks[node], there[node] + after);
    estimate.excess = std::max(estimate.excess, rest.likely - rest.at_least);
    meter_ += std::ssize(there);
  }
  return estimate;
}

const Target& Targets::next_from(NodeId node, FactSet done) {
  const auto through = [&](Target* next) {
    return sum(ticks_to(*next)[node], sum(next->hold, remainder(*next, done | next->facts).likely));
  };
  const std::vector<Target*> choices = next_after(done);
  return **std::min_element(choices.begin(), choices.end(),
                            [&](Target* a, Target* b) { return through(a) < through(b); });
}

std::vector<Target*> Targets::next_after(FactSet done) {
  std::vector<Target*> next;
  for (Target& action : required_) {
    if ((done & action.facts) == 0) next.push_back(&action);
  }
  if (next.empty()) next.push_back(&goal_);
  return next;
}

const std::vector<Tick>& Targets::ticks_to(Target& target) {
  if (target.ticks_from.empty()) {
    target.ticks_from = roadmap_.ticks_to(target.nodes);
    meter_ += cost::kLink * static_cast<Work>(roadmap_.size());
  }
  return target.ticks_from;
}

Tick Targets::ticks_between(const Target& from, Target& to) {
  const auto [known, is_new] = distances_.try_emplace({&from, &to}, Roadmap::kNoWay);
  meter_ += cost::kLookUp;
  if (is_new) {
    const std::vector<Tick>& ticks = ticks_to(to);
    for (const NodeId node : from.nodes) known->second = std::min(known->second, ticks[node]);
    meter_ += std::ssize(from.nodes);
  }
  return sum(known->second, to.hold);
}

Remainder Targets::remainder(const Target& from, FactSet done) {
  if (done == all_) {
    const Tick ticks = &from == &goal_ ? 0 : ticks_between(from, goal_);
    return {ticks, ticks};
  }
  if (const auto known = remainders_.find({&from, done}); known != remainders_.end()) return known->second;

  const auto through = [&](Target& next) {
    const Tick there = ticks_between(from, next);
    const Remainder rest = remainder(next, done | next.facts);
    return Remainder{sum(there, rest.at_least), sum(there, rest.likely)};
  };
  const std::vector<Target*> choices = next_after(done);
  meter_ += 4 * cost::kLookUp * std::ssize(choices);
  Remainder best{Roadmap::kNoWay, Roadmap::kNoWay};
  if (choices.size() <= most_ordered(required_.size())) {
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
  if (remainders_.size() >= tuning::kMostRemaindersKept) remainders_.clear();
  return remainders_[{&from, done}] = best;
}

}  // namespace skulk::solver
