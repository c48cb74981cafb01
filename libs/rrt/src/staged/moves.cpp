// How a stage uses paces, grace, throws, takedowns and pockets.

#include "skulk/world/visibility.hpp"
#include "staged/stage.hpp"
#include "tuning.hpp"

namespace skulk::rrt {
namespace {

/// A straight way at one pace.
struct Stretch {
  Stretch(const Node& from, Vec2 to, const Pace& pace)
      : start{from.tick, from.at}, end{from.tick + std::max(1, Mobility::ticks_for(distance(from.at, to), pace)), to} {}

  [[nodiscard]] Keyframe at(Tick tick) const { return {std::min(tick, end.tick), position_between(start, end, tick)}; }
  [[nodiscard]] Keyframe after(double metres, const Pace& pace) const {
    return at(start.tick + std::max(1, Mobility::ticks_for(metres, pace)));
  }

  Keyframe start;
  Keyframe end;
};

}  // namespace

std::optional<FutureId> after_use(Trial& trial, const Node& node, Occurrence use, std::optional<Vec2> mark) {
  const Site& site = trial.site;
  const Action& action = site.rules[use.action];
  const auto facts = [&] { return trial.futures.timeline(node.future).facts().at(use.tick); };
  if (!trial.futures.can_take(node.future, use.action) ||
      (!action.condition.is_always() && !action.condition.holds(facts())))
    return std::nullopt;
  if (!action.is_aimed) return trial.futures.after(node.future, use);
  Firing firing = site.rules.firing_of(use);
  const Disc range{node.at, action.throw_range.value_or(0)};
  const double earshot = site.level.noise_of(firing.distraction)->earshot.radius;
  const Box box = mark ? range.bounds().clipped(Disc{*mark, earshot}.bounds()) : range.bounds();
  for (int draw = 0; draw < tuning::kAimDraws && !box.empty(); ++draw) {
    const Vec2 aim = action.throw_range ? trial.random.point_in(box) : node.at;
    const bool is_clear =
        aim == node.at ||
        (well_inside(range, aim) && is_clear_throw(site.world, facts(), {node.at, aim}, -tolerance::kRouteMargin));
    if (!is_clear) continue;
    firing.at = aim;
    return trial.futures.after_firing(node.future, firing);
  }
  return std::nullopt;
}

std::optional<NodeId> Stage::run_by_paces(NodeId from, const Spot& to, bool is_dash) {
  std::optional<NodeId> last;
  std::size_t gear = 0;
  for (int count = 0; count < tuning::kMostStretches && !reached_; ++count) {
    const NodeId at = last.value_or(from);
    const Node node = tree_[at];
    const Pace& pace = site_.paces[gear];
    const Stretch stretch(node, to.at, pace);
    Keyframe end = gear == 0 ? stretch.end : stretch.after(trial_.metres(tuning::kBurst), pace);
    const auto sighting = timeline().first_sighting(node.at, node.tick, end.at, end.tick);
    if (sighting) {
      const Tick tick = sighting->tick - 1 - trial_.random.below(trial_.ticks(tuning::kCaution));
      end = stretch.at(std::max(tick, node.tick));
    }
    if (end.tick > node.tick) {
      const std::optional<NodeId> next = add(at, end.at == to.at ? to : spot_after(node, end.at), end.tick);
      if (!next) return last;
      last = next;
    }
    gear = sighting ? gear + 1 : 0;
    if (sighting && gear == site_.paces.size()) {
      if (is_dash && sighting->by != planning::Sighting::kNobody) blame_[index(sighting->by)] += 1;
      const std::optional<NodeId> next = run_on_grace(last.value_or(from), to);
      if (!next) return last;
      last = next;
      gear = 0;
    }
    if (last && tree_[*last].at == to.at) break;
  }
  return last;
}

std::optional<NodeId> Stage::run_on_grace(NodeId from, const Spot& to) {
  if (site_.level.grace_ticks() == 0) return std::nullopt;
  const Node node = tree_[from];
  for (const Pace& pace : site_.paces) {
    const Stretch stretch(node, to.at, pace);
    const Keyframe end = stretch.after(trial_.metres(tuning::kBurst), pace);
    if (const std::optional<Tick> meter = timeline().meter_after(stretch.start, end, node.meter()))
      return add(from, end.at == to.at ? to : spot_after(node, end.at), end.tick, *meter);
  }
  return std::nullopt;
}

std::optional<NodeId> Stage::go(NodeId from, Vec2 to, Tick arrival) {
  const Node node = tree_[from];
  if (arrival == node.tick) return from;
  if (arrival > aim_.deadline) return std::nullopt;
  const std::optional<Tick> meter =
      trial_.futures.timeline(node.future).meter_after({node.tick, node.at}, {arrival, to}, node.meter());
  if (!meter) return std::nullopt;
  const TriangleId triangle = to == node.at ? node.triangle : spot_after(node, to).triangle;
  return tree_.add({to, arrival, from, node.future, triangle, nullptr, arrival + *meter});
}

std::optional<Pose> Stage::place_of(GuardId guard, Tick tick) {
  if (tick > site_.last_tick) return std::nullopt;
  if (const std::optional<Vec2> body = timeline().body_of(guard, tick)) return Pose{*body, {}};
  const Pose pose = timeline().pose_of(guard, tick);
  return site_.world.visibility().is_nowhere(pose.at) ? std::nullopt : std::optional(pose);
}

std::optional<NodeId> Stage::stalk(GuardId guard, double reach) {
  planning::Random& random = trial_.random;
  const NodeId from = random.chance(0.5) ? promising_node() : random.one_of(nodes_);
  const Node node = tree_[from];
  const Pace& pace = random.one_of(site_.paces);
  const Tick ready = node.tick + (random.chance(0.5) ? any_wait() : 1);
  const std::optional<Pose> before = place_of(guard, ready);
  const Tick arrival = ready + (before ? Mobility::ticks_for(distance(node.at, before->at), pace) : 0);
  const std::optional<Pose> pose = place_of(guard, arrival);
  if (!before || !pose) return std::nullopt;
  // From the player's own side, or from behind.
  const Degrees side =
      random.chance(0.5) ? heading(node.at - pose->at) : pose->facing + Degrees{random.between(100, 260)};
  const Vec2 to = pose->at + direction(side) * (reach * random.between(0.8, 0.99));
  const Tick departure = arrival - std::max(1, Mobility::ticks_for(distance(node.at, to), pace));
  if (departure < node.tick || !aim_.ground.can_walk(node.at, to)) return std::nullopt;
  const std::optional<NodeId> waited = go(from, node.at, departure);
  return waited ? go(*waited, to, arrival) : std::nullopt;
}

std::optional<NodeId> Stage::take_down(GuardId guard) {
  const Player::Takedown& takedown = *site_.rules.takedown();
  const std::optional<NodeId> beside = stalk(guard, takedown.reach);
  if (!beside) return std::nullopt;
  const Node node = tree_[*beside];
  const Segment arm{node.at, timeline().pose_of(guard, node.tick).at};
  if (!is_clear_grab(site_.world, timeline().facts().at(node.tick), arm, Stance::kStanding, -tolerance::kRouteMargin))
    return std::nullopt;
  const FutureId future = trial_.futures.after_firing(node.future, Firing::takedown(node.tick, guard));
  return go(tree_.add({node.at, node.tick, *beside, future, node.triangle}), node.at,
            node.tick + site_.level.nearest_ticks(takedown.time));
}

std::optional<NodeId> Stage::lure(ActionId id, GuardId mark) {
  const NodeId from = trial_.random.chance(0.5) ? promising_node() : trial_.random.one_of(nodes_);
  // A tick later at least, since a keyframe has one aim.
  const Tick tick = tree_[from].tick + (trial_.random.chance(0.5) ? any_wait() : 1);
  const std::optional<NodeId> waited = go(from, tree_[from].at, tick);
  const std::optional<Pose> pose = waited ? place_of(mark, tick + site_.rules[id].delay) : std::nullopt;
  if (!waited || !pose) return std::nullopt;
  const Node node = tree_[*waited];
  const bool hears_anywhere = has_own_reaction(site_.level, mark, site_.rules[id]);
  const std::optional<FutureId> future =
      after_use(trial_, node, {tick, id}, hears_anywhere ? std::nullopt : std::optional(pose->at));
  if (!future || trial_.futures.timeline(*future).shares_all_crews(timeline())) return std::nullopt;
  return tree_.add({node.at, tick, *waited, *future, node.triangle});
}

std::optional<NodeId> Stage::improvise(GuardId mark) {
  if (timeline().body_of(mark, site_.last_tick)) return std::nullopt;
  const std::vector<Occurrence> history = trial_.futures.history_of(root_.future);
  const Player::Takedown* takedown = site_.rules.takedown();
  const auto takedowns = std::ranges::count(history, Futures::kTakedown, &Occurrence::action);
  const auto throws = std::ranges::count_if(
      history, [&](Occurrence one) { return one.action != Futures::kTakedown && site_.rules[one.action].throw_range; });
  std::vector<ActionId> choices;
  if (takedown != nullptr && takedowns < takedown->uses && site_.level.guards[index(mark)].can_be_taken_down())
    choices.push_back(Futures::kTakedown);
  const GuardModel& guards = site_.world.guards();
  std::ranges::copy_if(site_.carried, std::back_inserter(choices), [&](ActionId id) {
    return trial_.futures.can_take(root_.future, id) &&
           hears(guards.crews()[index(guards.crew_of(mark))], site_.rules[id]) &&
           (!site_.rules[id].throw_range || throws < site_.level.most_throws);
  });
  if (choices.empty()) return std::nullopt;
  const ActionId choice = trial_.random.one_of(choices);
  return choice == Futures::kTakedown ? take_down(mark) : lure(choice, mark);
}

/// For a hold, the player keeps its place beside the guard from tick to tick.
void Stage::pick_pocket(const Action::Pocket& pocket) {
  std::optional<NodeId> at = stalk(pocket.guard, pocket.radius);
  if (!at) return;
  const Vec2 offset = tree_[*at].at - place_of(pocket.guard, tree_[*at].tick).value().at;
  for (Tick held = 0; held < pocket.hold; ++held) {
    const Node node = tree_[*at];
    const std::optional<Pose> pose = place_of(pocket.guard, node.tick + 1);
    if (!pose) return;
    const bool can_stay = is_at_pocket(site_.level, pocket, node.at, pose->at, -tolerance::kRouteMargin);
    const Vec2 to = can_stay ? node.at : pose->at + offset;
    if (distance(node.at, to) > site_.mobility.stride() || !aim_.ground.can_walk(node.at, to)) return;
    at = go(*at, to, node.tick + 1);
    if (!at) return;
  }
  if (aim_.landmark.condition.holds(timeline().facts().at(tree_[*at].tick))) reached_ = at;
}

}  // namespace skulk::rrt
