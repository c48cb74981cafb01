#include "search/relaxed_plans.hpp"

#include <numeric>
#include <queue>

namespace skulk::solver {
namespace {

constexpr Tick kUnreached = Roadmap::kNoWay;

/// The least first.
template <class Place>
using Frontier = std::priority_queue<std::pair<Tick, Place>, std::vector<std::pair<Tick, Place>>, std::greater<>>;

}  // namespace

RelaxedPlans::RelaxedPlans(const World& world, const Roadmap& roadmap, const Target& goal,
                           const std::vector<const Target*>& gainers, Work& meter)
    : rules_(world.rules()),
      mobility_(world.mobility()),
      roadmap_(roadmap),
      meter_(meter),
      going_back_(world.level().nearest_ticks(tuning::kGoingBack)),
      access_(rules_.goal_needs() | rules_.goal_condition().facts()) {
  for (const TickTimer& timer : rules_.timers()) timers_ |= timer.fact;
  for (const Gate& gate : mobility_.gates()) access_ |= gate.condition.facts();
  for (const Passage& passage : mobility_.passages()) access_ |= passage.condition.facts();
  for (const Target* target : gainers) access_ |= rules_[target->action.value()].condition.facts();

  points_.push_back({goal.nodes, goal.nodes, &goal});
  for (const Target* target : gainers) {
    if ((target->facts & access_) != 0) points_.push_back({target->nodes, target->nodes, target});
  }
  targets_ = points_.size();
  for (const Gate& gate : mobility_.gates()) add_gate(gate);
  const PointId first_passage = points_.size();
  for (const Passage& passage : mobility_.passages()) points_.push_back({{}, {}, nullptr, nullptr, &passage});
  for (const Roadmap::Jump& jump : roadmap.jumps()) {
    Point& point = points_[first_passage + (jump.passage - mobility_.passages().data())];
    point.ways_in.push_back(jump.from);
    point.ways_out = {jump.to};
  }
  add_neighbours();
  std::vector<Source> sources;
  for (const NodeId node : goal.nodes) sources.push_back({node});
  at_least_ = flood(sources, Outlook{}.unsure_of(access_)).ticks;
}

void RelaxedPlans::add_gate(const Gate& gate) {
  std::vector<std::size_t>& gated = gated_edges_.emplace_back();
  std::vector<NodeId> beside;
  const Box near = gate.solid.bounds().padded(mobility_.clearance() + roadmap_.reach());
  for (NodeId node = 0; node < roadmap_.size(); ++node) {
    const Vec2 at = roadmap_.place(node);
    if (!near.overlaps({at, at})) continue;
    const std::size_t before = gated.size();
    std::size_t number = roadmap_.first_edge(node);
    for (const Roadmap::Edge& edge : roadmap_.edges(node)) {
      if (mobility_.meets(gate, {at, roadmap_.place(edge.to)}, -tolerance::kRouteMargin)) gated.push_back(number);
      ++number;
      meter_ += cost::kLink;
    }
    if (gated.size() > before) beside.push_back(node);
  }
  meter_ += static_cast<Work>(roadmap_.size());
  points_.push_back({beside, beside, nullptr, &gate});
}

void RelaxedPlans::add_neighbours() {
  for (PointId to = 0; to < points_.size(); ++to) {
    std::vector<Source> sources;
    for (const NodeId node : points_[to].ways_in) sources.push_back({node});
    const std::vector<Tick> ticks = flood(sources, std::nullopt).ticks;
    for (Point& from : points_) {
      Tick least = kUnreached;
      for (const NodeId node : from.ways_out) least = std::min(least, ticks[node]);
      if (least < kUnreached)
        from.neighbours.emplace_back(to, least + (from.passage != nullptr ? from.passage->ticks : 0));
    }
  }
}

Estimate RelaxedPlans::flood(const std::vector<Source>& sources, const std::optional<Outlook>& outlook) {
  std::vector<bool> is_barred(roadmap_.first_edge(static_cast<NodeId>(roadmap_.size())));
  for (std::size_t i = 0; i < gated_edges_.size(); ++i) {
    if (outlook && mobility_.gates()[i].may_be_open(*outlook)) continue;
    for (const std::size_t edge : gated_edges_[i]) is_barred[edge] = true;
  }
  Estimate found{std::vector(roadmap_.size(), kUnreached), 0, std::vector(roadmap_.size(), points_[kGoal].target)};
  Frontier<NodeId> frontier;
  const auto reach = [&](NodeId node, Tick ticks, const Target* target) {
    if (ticks >= found.ticks[node]) return;
    found.ticks[node] = ticks;
    found.next[node] = target;
    frontier.emplace(ticks, node);
  };
  for (const Source& source : sources) reach(source.node, source.ticks, source.target);
  meter_ += static_cast<Work>(roadmap_.size());
  while (!frontier.empty()) {
    const auto [ticks, node] = frontier.top();
    frontier.pop();
    if (ticks > found.ticks[node]) continue;
    meter_ += 2 * cost::kLink;
    std::size_t number = roadmap_.first_edge(node);
    for (const Roadmap::Edge& edge : roadmap_.edges(node)) {
      if (!is_barred[number++]) reach(edge.to, ticks + edge.ticks, found.next[node]);
    }
    for (const Roadmap::Jump& jump : roadmap_.jumps_to(node)) {
      if (outlook && outlook->may_hold(jump.passage->condition))
        reach(jump.from, ticks + jump.passage->ticks, found.next[node]);
    }
  }
  return found;
}

std::vector<Tick> RelaxedPlans::ticks_from(PointId from, const Outlook& outlook) {
  std::vector ticks(points_.size(), kUnreached);
  Frontier<PointId> frontier;
  frontier.emplace(ticks[from] = 0, from);
  while (!frontier.empty()) {
    const auto [so_far, id] = frontier.top();
    frontier.pop();
    if (so_far > ticks[id]) continue;
    meter_ += cost::kLookUp + cost::kListItem / 2 * std::ssize(points_[id].neighbours);
    for (const auto& [to, more] : points_[id].neighbours) {
      if (so_far + more >= ticks[to]) continue;
      ticks[to] = so_far + more;
      const Point& point = points_[to];
      if ((point.gate != nullptr && point.gate->may_be_open(outlook)) ||
          (point.passage != nullptr && outlook.may_hold(point.passage->condition)))
        frontier.emplace(ticks[to], to);
    }
  }
  return ticks;
}

bool RelaxedPlans::is_goal_open(const Outlook& outlook) const {
  return rules_.is_goal_open(outlook.may_be_true) && outlook.may_hold(rules_.goal_condition());
}

Outlook RelaxedPlans::after(PointId target, const Outlook& outlook) const {
  const Action& action = rules_[points_[target].target->action.value()];
  if (!outlook.may_hold(action.condition)) return outlook;
  return {outlook.may_be_true | action.facts(), outlook.may_be_false | (action.is_undone() ? action.facts() : 0)};
}

bool RelaxedPlans::can_win(PointId from, Outlook outlook, const Choice& choice) {
  for (;;) {
    const std::vector<Tick> ticks = ticks_from(from, outlook);
    if (ticks[kGoal] < kUnreached && is_goal_open(outlook)) return true;
    const Outlook before = outlook;
    for (PointId target = kGoal + 1; target < targets_; ++target) {
      if (choice[target] && ticks[target] < kUnreached) outlook = after(target, outlook);
    }
    if (outlook == before) return false;
  }
}

const RelaxedPlans::Plan& RelaxedPlans::plan_from(PointId from, const Outlook& outlook) {
  const auto [known, is_new] = plans_.try_emplace({from, outlook}, Plan{Choice(targets_, true)});
  Plan& plan = known->second;
  Choice& choice = plan.choice;
  if (!is_new || !can_win(from, outlook, choice)) return plan;
  // Of two keys that open the same way, the nearer is kept.
  const std::vector<Tick> ticks = ticks_from(from, outlook.unsure_of(access_));
  std::vector<PointId> order(targets_ - 1);
  std::iota(order.begin(), order.end(), kGoal + 1);
  std::stable_sort(order.begin(), order.end(), [&](PointId a, PointId b) { return ticks[a] > ticks[b]; });
  for (const PointId target : order) {
    if ((points_[target].target->facts & rules_.goal_needs()) != 0) continue;
    choice[target] = false;
    choice[target] = !can_win(from, outlook, choice);
  }
  plan.ticks = follow(from, outlook, choice);
  return plan;
}

/// Goes to the nearest target that opens something, time after time.
Tick RelaxedPlans::follow(PointId from, Outlook outlook, const Choice& choice) {
  Tick total = 0;
  for (PointId at = from; total < kUnreached;) {
    std::vector<Tick> ticks = ticks_from(at, outlook);
    if (at != from) {
      // The nearest may have been beyond a link that does not lead back.
      const std::vector<Tick> afresh = ticks_from(from, outlook);
      for (PointId to = kGoal; to < targets_; ++to)
        ticks[to] = ticks[to] < kUnreached ? ticks[to] : afresh[to] + going_back_;
    }
    if (ticks[kGoal] < kUnreached && is_goal_open(outlook)) return std::min(total + ticks[kGoal], kUnreached);
    std::optional<PointId> next;
    for (PointId target = kGoal + 1; target < targets_; ++target) {
      if (choice[target] && after(target, outlook) != outlook && ticks[target] < (next ? ticks[*next] : kUnreached))
        next = target;
    }
    if (!next) break;
    at = *next;
    total += ticks[at] + points_[at].target->hold;
    outlook = after(at, outlook);
  }
  return kUnreached;
}

Estimate RelaxedPlans::estimate(Gains gains) {
  const Outlook outlook = Outlook::exactly(gains.facts).unsure_of(gains.unsure | timers_);
  std::vector<Source> sources;
  for (PointId id = kGoal; id < targets_; ++id) {
    const Target& target = *points_[id].target;
    if (id == kGoal ? !is_goal_open(outlook) : after(id, outlook) == outlook) continue;
    const Tick rest = id == kGoal ? 0 : plan_from(id, after(id, outlook)).ticks;
    if (rest >= kUnreached) continue;
    // A target that is neither needed nor a short cut would only seem near.
    if (id != kGoal && !plan_from(id, outlook).choice[id] && target.hold + rest >= plan_from(id, outlook).ticks)
      continue;
    for (const NodeId node : target.nodes) sources.push_back({node, target.hold + rest, &target});
  }
  Estimate estimate = flood(sources, outlook);
  for (NodeId node = 0; node < roadmap_.size(); ++node) {
    if (estimate.ticks[node] < kUnreached)
      estimate.excess = std::max(estimate.excess, estimate.ticks[node] - at_least_[node]);
  }
  return estimate;
}

}  // namespace skulk::solver
