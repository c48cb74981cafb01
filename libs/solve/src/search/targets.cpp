#include "search/targets.hpp"

#include <set>

#include "search/relaxed_plans.hpp"
#include "skulk/planning/forced_actions.hpp"
#include "skulk/world/reach.hpp"
#include "skulk/world/scenes.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// With more actions than this left, their best order is guessed rather than worked out. A level with many has too
/// many sets of the last few to work out long endings for them all.
std::size_t most_ordered(std::size_t actions) { return actions <= 10 ? 6 : 2; }

Tick sum(Tick a, Tick b) { return std::min(a + b, Roadmap::kNoWay); }

/// The nodes from which one edge or jump leads into an area.
std::vector<NodeId> doorsteps(const Roadmap& roadmap, const Area& area, const std::vector<NodeId>& inside) {
  std::set<NodeId> outside;
  for (const NodeId node : inside) {
    for (const Roadmap::Edge& edge : roadmap.edges(node)) {
      if (!area.contains(roadmap.place(edge.to), tolerance::kRouteMargin)) outside.insert(edge.to);
    }
    for (const Roadmap::Jump& jump : roadmap.jumps_to(node)) outside.insert(jump.from);
  }
  return {outside.begin(), outside.end()};
}

/// Whether something that depends on an action's fact is within a step of it.
bool is_felt_at_once(const World& world, const Action& action) {
  const Mobility& mobility = world.mobility();
  const Box near = action.area.bounds().padded(mobility.stride() + mobility.clearance());
  const auto is_felt = [&](const Condition& condition, const Box& box) {
    return (condition.facts() & action.facts()) != 0 && box.overlaps(near);
  };
  const Rules& rules = world.rules();
  return is_felt(rules.goal_condition(), rules.goal().bounds()) ||
         std::ranges::any_of(mobility.gates(),
                             [&](const Gate& one) { return is_felt(one.condition, one.solid.bounds()); }) ||
         std::ranges::any_of(mobility.passages(),
                             [&](const Passage& one) { return is_felt(one.condition, one.entry.bounds()); }) ||
         std::ranges::any_of(rules.actions(),
                             [&](const Action& one) { return is_felt(one.condition, one.area.bounds()); });
}

/// The nodes from which a guard that nobody disturbs is at some time a short dash away.
std::vector<NodeId> nodes_by_patrol(const World& world, const Roadmap& roadmap, GuardId guard, double reach,
                                    Work& meter) {
  std::vector<Vec2> path;
  const Tick last = std::min(world.level().last_tick(), tuning::kPatrolTicksSampled);
  for (const std::optional<Vec2>& at : places_of(world, {}, guard, {0, last})) {
    const auto is_near = [&](Vec2 known) { return distance(known, *at) < roadmap.reach() / 2; };
    if (at && std::none_of(path.rbegin(), path.rend(), is_near)) path.push_back(*at);
  }
  meter += cost::kListItem * last + std::ssize(path) * static_cast<Work>(roadmap.size());
  std::vector<NodeId> near;
  std::vector<NodeId> in_line;
  for (NodeId node = 0; node < roadmap.size(); ++node) {
    const Vec2 at = roadmap.place(node);
    const auto is_near = [&](Vec2 place) { return distance(place, at) <= reach + roadmap.reach(); };
    const auto is_in_line = [&](Vec2 place) {
      return is_near(place) && world.mobility().floor().covers(Segment{at, place});
    };
    if (std::ranges::any_of(path, is_near)) near.push_back(node);
    if (std::ranges::any_of(path, is_in_line)) in_line.push_back(node);
  }
  return in_line.empty() ? near : in_line;
}

/// A body may be found before a milestone is reached, so what changes who sees it cannot be done for all time.
bool affects_bodies(const World& world, const Action& action) {
  const Player::Takedown* takedown = world.rules().takedown();
  if (takedown == nullptr || !takedown->leaves_bodies) return false;
  FactSet facts = scene_facts(world);
  for (const Guard& guard : world.level().guards) facts |= guard.condition.facts();
  return (action.facts() & facts) != 0;
}

Target target_of(const World& world, const Roadmap& roadmap, ActionId id, Work& meter) {
  const Action& action = world.rules()[id];
  Target target{id, action.hold, action.facts(), roadmap.nodes_in(action.area), {}};
  meter += static_cast<Work>(roadmap.size());
  target.is_errand = is_heard(world.guards(), action) || is_sprung(world, id) || action.lasts || action.delay > 0 ||
                     action.pocket || (action.trigger == Trigger::kUse && affects_bodies(world, action));
  target.is_improvised = action.is_aimed || action.throw_range || action.pocket;
  if (target.is_improvised && action.area.is_everywhere()) target.nodes.clear();
  if (action.pocket) target.nodes = nodes_by_patrol(world, roadmap, action.pocket->guard, action.pocket->radius, meter);
  const bool is_named = (action.facts() & world.rules().named_facts()) != 0;
  target.settling = !target.is_errand && is_named && is_felt_at_once(world, action) ? 1 : 0;
  if (is_sprung(world, id)) target.nodes = doorsteps(roadmap, action.area, target.nodes);
  return target;
}

}  // namespace

Targets::~Targets() = default;

Targets::Targets(const World& world, const Roadmap& roadmap, Work& meter)
    : roadmap_(roadmap), meter_(meter), all_(world.rules().goal_needs()) {
  const Rules& rules = world.rules();
  goal_ = {std::nullopt, 0, 0, roadmap.nodes_in(rules.goal()), {}};
  meter += static_cast<Work>(roadmap.size());
  if (const std::optional<GuardId> quarry = world.level().quarry)
    goal_.nodes = nodes_by_patrol(world, roadmap, *quarry, 0, meter);
  for (const ActionId id : rules.ids()) {
    const Action& action = rules[id];
    const FactSet facts = action.facts() & (all_ | rules.named_facts());
    if (action.uses == 0 || (facts == 0 && !is_heard(world.guards(), action))) continue;
    ((facts & all_) != 0 ? required_ : optional_).push_back(target_of(world, roadmap, id, meter));
  }
  if (rules.named_facts() != 0 || !roadmap.jumps().empty()) {
    std::vector<const Target*> gainers;
    for (const std::vector<Target>* list : {&required_, &optional_}) {
      for (const Target& one : *list) {
        if (one.facts != 0) gainers.push_back(&one);
      }
    }
    plans_ = std::make_unique<RelaxedPlans>(world, roadmap, goal_, gainers, meter);
  }
  is_in_target_.resize(roadmap.size());
  const auto list = [&](const Target& added) {
    for (const NodeId node : added.nodes) {
      is_in_target_[node] = true;
      by_node_.emplace(node, &added);
    }
  };
  std::for_each(required_.begin(), required_.end(), list);
  std::for_each(optional_.begin(), optional_.end(), list);
  list(goal_);
  for (const Target& one : optional_) {
    if (one.is_improvised) improvised_.push_back(&one);
  }
}

const Estimate& Targets::estimate(Gains gains) {
  gains = plans_ ? plans_->what_matters(gains) : Gains{gains.facts & all_};
  const auto [known, is_new] = estimates_.try_emplace(gains);
  Estimate& estimate = known->second;
  if (!is_new) return estimate;
  if (plans_) return estimate = plans_->estimate(gains);
  const FactSet done = gains.facts;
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

const Target& Targets::next_from(NodeId node, Gains gains) {
  if (plans_) return *estimate(gains).next[node];
  const FactSet done = gains.facts & all_;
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
