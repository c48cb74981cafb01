#include "thesis/search.hpp"

namespace skulk::rrt {
namespace {

std::optional<Dag> dag_for(const Site& site, const Improvements& improvements, const Node& root,
                           const Landmark& target) {
  if (!improvements.triangles || !improvements.frontier || !improvements.dag) return std::nullopt;
  return Dag(site.mesh, root.triangle, target.spots.front().triangle);
}

}  // namespace

Search::Search(Trial& trial, LineCasts* casts, const Route& so_far, const Landmark& target, Tick deadline)
    : trial_(trial),
      site_(trial.site),
      improvements_(trial.options.planner.improvements),
      casts_(casts),
      so_far_(so_far),
      target_(target),
      deadline_(deadline),
      root_{so_far.back().at, so_far.back().tick, {}, {}, site_.spot_at(so_far.back().at).triangle},
      metric_(root_, trial.tuning.time_weight * site_.mobility.stride()),
      dag_(dag_for(site_, improvements_, root_, target)),
      frontier_(site_.mesh, trial.metres(trial.tuning.frontier_reach), dag_ ? &*dag_ : nullptr),
      tree_(root_) {}

std::optional<Route> Search::attempt() {
  trial_.begin_attempt();
  root_.future = trial_.futures.of(so_far_);
  tree_ = Tree(root_);
  index_.clear();
  frontier_.clear();
  const bool has_frontier = improvements_.triangles && improvements_.frontier;
  if (improvements_.triangles && !has_frontier) frontier_.open_all();
  box_ = improvements_.distance_limit ? Box{} : site_.world.mobility().floor().bounds();
  latest_ = improvements_.distance_limit || has_frontier ? root_.tick : deadline_;
  note(root_);
  if (target_.has(root_.at)) {
    if (std::optional<Route> route = connect_to_target(NodeId::kRoot)) return route;
  }

  for (int drawn = 0; drawn < trial_.options.nodes && trial_.take_sample(); ++drawn) {
    const std::optional<Sample> sample = draw();
    const std::optional<NodeId> parent = sample ? parent_for(*sample) : std::nullopt;
    const std::optional<FutureId> future = sample && parent ? future_after(tree_[*parent], *sample) : std::nullopt;
    if (!sample || !parent || !future) continue;
    const Node node{sample->spot.at, sample->tick, *parent, *future, sample->spot.triangle};
    note(node);
    if (std::optional<Route> route = connect_to_target(tree_.add(node))) return route;
  }
  return std::nullopt;
}

std::optional<Search::Sample> Search::draw() {
  planning::Random& random = trial_.random;
  Sample sample;
  if (!site_.usable.empty() && random.chance(trial_.tuning.distraction_share)) {
    sample.distraction = random.one_of(site_.usable);
    sample.spot = site_.landmarks[index(*sample.distraction)].spots.front();
  } else if (improvements_.triangles) {
    sample.spot = frontier_.draw(random);
    if (improvements_.distance_limit && !box_.contains({sample.spot.at, sample.spot.at})) return std::nullopt;
  } else {
    sample.spot.at = random.point_in(box_);
    if (!site_.world.mobility().floor().encloses(sample.spot.at)) {
      ++trial_.tally.samples_in_walls;
      return std::nullopt;
    }
  }
  const Tick run = improvements_.reachable_times ? site_.mobility.ticks_for(distance(root_.at, sample.spot.at)) : 0;
  const Tick earliest = root_.tick + run;
  if (earliest > latest_) return std::nullopt;
  sample.tick = earliest + random.below(latest_ - earliest + 1);
  return sample;
}

std::optional<NodeId> Search::parent_for(const Sample& sample) const {
  const KdTree::Point point = metric_(sample.spot.at, sample.tick);
  if (!sample.distraction || !improvements_.stack_prevention)
    return static_cast<NodeId>(index_.nearest<1>(point)[0].number);
  for (const KdTree::Neighbour& neighbour : index_.nearest<3>(point)) {
    // Where there are too few nodes the number is the root's, and that has been looked at already.
    const auto id = static_cast<NodeId>(neighbour.number);
    if (tree_[id].at != sample.spot.at) return id;
  }
  return std::nullopt;
}

bool Search::can_walk(const Node& from, Vec2 to, Tick arrival) {
  if (arrival <= from.tick || arrival - from.tick < site_.mobility.ticks_for(distance(from.at, to))) return false;
  return casts_ != nullptr ? casts_->fits(from.at, to) : site_.mobility.can_walk(from.at, to);
}

bool Search::connects(const Node& from, Vec2 to, Tick arrival) {
  return can_walk(from, to, arrival) && trial_.futures.timeline(from.future).unseen(from.at, from.tick, to, arrival);
}

std::optional<FutureId> Search::future_after(const Node& from, const Sample& sample) {
  Futures& futures = trial_.futures;
  const bool is_use = sample.distraction && futures.can_take(from.future, *sample.distraction);
  const ActionId used = sample.distraction.value_or(ActionId{});
  if (is_use && site_.rules[used].is_forced()) {
    if (!can_walk(from, sample.spot.at, sample.tick)) return std::nullopt;
    return futures.after_entering(from.future, used, {from.tick, from.at}, {sample.tick, sample.spot.at});
  }
  if (!connects(from, sample.spot.at, sample.tick)) return std::nullopt;
  return is_use ? futures.after(from.future, {sample.tick, used}) : from.future;
}

void Search::note(const Node& node) {
  index_.add(metric_(node.at, node.tick));
  latest_ = std::min(std::max(latest_, node.tick + trial_.ticks(trial_.tuning.time_margin)), deadline_);
  if (improvements_.triangles && improvements_.frontier) frontier_.visit(node.triangle);
  if (improvements_.distance_limit) {
    const Box near = Disc{node.at, trial_.metres(trial_.tuning.box_margin)}.bounds();
    box_.add(near.clipped(site_.world.mobility().floor().bounds()));
  }
}

std::optional<Route> Search::connect_to_target(NodeId id) {
  const Node node = tree_[id];
  const bool is_there = target_.has(node.at);
  const Vec2 end = is_there ? node.at : target_.spots.front().at;
  const Tick arrival = node.tick + site_.mobility.ticks_for(distance(node.at, end));
  const Tick done = arrival + target_.hold;
  if (done > deadline_ || (!is_there && !connects(node, end, arrival))) return std::nullopt;
  if (!trial_.futures.timeline(node.future).unseen(end, arrival, end, done)) return std::nullopt;
  const NodeId arrived = tree_.add({end, arrival, id, node.future});
  return tree_.extend(so_far_, tree_.add({end, done, arrived, node.future}), trial_.futures);
}

}  // namespace skulk::rrt
