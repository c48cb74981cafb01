#include "staged/attempt.hpp"

#include <bit>

#include "staged/stage.hpp"
#include "tuning.hpp"

namespace skulk::rrt {
namespace {

/// One attempt at the whole level.
class Attempt {
 public:
  /// `number` counts attempts from 1. Later ones stray further from the shortest way, and some are more patient.
  Attempt(Trial& trial, std::vector<double> tolls, int number)
      : trial_(trial),
        site_(trial.site),
        tolls_(std::move(tolls)),
        patience_(number & -number),
        is_first_(number == 1),
        itinerary_(site_.itinerary(trial.random, number - 0.5)),
        tree_({site_.start.at, 0, {}, {}, site_.start.triangle}),
        frontier_(site_.mesh, trial.metres(tuning::kFrontierReach), nullptr),
        blame_(site_.world.guards().crews().size()) {}

  Route run() {
    const std::int64_t first = trial_.tally.effort.nodes;
    std::int64_t last_gain = first;
    std::pair<std::size_t, double> furthest(0, -kInfinity);
    while (milestones_.back().subgoal < itinerary_.size()) {
      // The more it cost to get this far, the longer it tries before starting again.
      const std::int64_t left = last_gain + (last_gain - first) + trial_.options.nodes - trial_.tally.effort.nodes;
      if (left <= 0 || !trial_.take_sample()) return {};
      const std::int64_t samples =
          std::int64_t{patience_} * (tuning::kFirstSamples + tuning::kSamplesPerFailure * failures_);
      if (!advance(static_cast<int>(std::min(samples, left - 1)))) {
        fall_back();
      } else if (!milestones_.back().errand && progress_of(milestones_.back()) > furthest) {
        furthest = progress_of(milestones_.back());
        // Only a whole stage's gain counts, or creeping up to one cone would go on for ever.
        furthest.second += trial_.metres(tuning::kShortestStage) / 2;
        failures_ = 0;
        last_gain = trial_.tally.effort.nodes;
      }
    }
    return tree_.extend({{0, site_.start.at}}, milestones_.back().node, site_.rules, trial_.futures);
  }

  [[nodiscard]] TriangleId stuck_at() const { return stuck_at_; }

  void draw() const {
    if (trial_.sketch == nullptr) return;
    trial_.sketch->tree.clear();
    trial_.sketch->distracted_tree.clear();
    trial_.sketch->midpoints.clear();
    trial_.draw(tree_);
    for (const Milestone& milestone : milestones_) {
      if (milestone.is_at_cut) trial_.sketch->midpoints.push_back(tree_[milestone.node].at);
    }
  }

 private:
  /// Where one stage ended and the next begins.
  struct Milestone {
    NodeId node = NodeId::kRoot;
    std::size_t subgoal = 0;  // Of the itinerary.
    std::optional<ActionId> errand{};
    bool is_at_cut = false;
  };

  const FlowField& flow_field_to(const Landmark& landmark) {
    const auto known = flow_fields_.find(&landmark);
    if (known != flow_fields_.end()) return known->second;
    const Spot& spot = is_first_ ? landmark.spots.front() : trial_.random.one_of(landmark.spots);
    return flow_fields_.try_emplace(&landmark, site_, spot, tolls_).first->second;
  }

  std::pair<std::size_t, double> progress_of(const Milestone& milestone) {
    if (milestone.subgoal == itinerary_.size()) return {milestone.subgoal, 0};
    const Node& node = tree_[milestone.node];
    return {milestone.subgoal, -flow_field_to(*itinerary_[milestone.subgoal]).cost(node.at, node.triangle)};
  }

  /// The last tick for being done with a landmark, if the rest from `subgoal` on were straight lines.
  [[nodiscard]] Tick deadline_for(const Landmark* landmark, std::size_t subgoal) const {
    Tick deadline = site_.last_tick;
    for (; subgoal < itinerary_.size() && deadline >= 0; landmark = itinerary_[subgoal++]) {
      const Landmark& next = *itinerary_[subgoal];
      if (&next == landmark) continue;
      const double gap = distance(landmark->area.centre, next.area.centre) - landmark->area.radius - next.area.radius;
      deadline -= site_.mobility.ticks_for(std::max(gap, 0.0)) + next.hold;
    }
    return deadline;
  }

  /// A long level must not spend all its spare time on its first stages. Each has a share, which grows as it fails.
  [[nodiscard]] double leisure_for(const Node& from, const Aim& aim, std::size_t subgoal) {
    double run = aim.flow_field.metres(from.at, from.triangle) / site_.mobility.stride();
    Tick holds = aim.landmark.hold;
    for (const Landmark* landmark = &aim.landmark; subgoal < itinerary_.size(); landmark = itinerary_[subgoal++]) {
      if (itinerary_[subgoal] == landmark) continue;
      // A new flow field is a search of the whole floor.
      if (!flow_fields_.contains(itinerary_[subgoal]) && !trial_.keep_going()) return 0;
      run += flow_field_to(*itinerary_[subgoal]).metres(landmark->spots[0].at, landmark->spots[0].triangle) /
             site_.mobility.stride();
      holds += itinerary_[subgoal]->hold;
    }
    const double share = (site_.last_tick - from.tick - holds - run) * trial_.ticks(tuning::kLongestStage) / (run + 1);
    return std::max<double>(trial_.ticks(tuning::kLeastLeisure), share) * (1 + failures_ / 4.0);
  }

  /// Runs one stage from the last milestone, and makes a new milestone if it succeeds.
  bool advance(int samples) {
    Milestone milestone = milestones_.back();
    if (!milestone.errand) milestone.errand = next_errand_;
    next_errand_.reset();
    const Landmark& landmark =
        milestone.errand ? site_.landmarks[index(*milestone.errand)] : *itinerary_[milestone.subgoal];
    const FlowField& flow_field = flow_field_to(landmark);
    const Node from = tree_[milestone.node];
    const std::optional<FlowField::Cut> cut = flow_field.next_choke_point(
        from.at, from.triangle, trial_.metres(tuning::kShortestStage), trial_.metres(tuning::kLongestStage));
    Aim aim{flow_field, landmark, cut, deadline_for(&landmark, milestone.subgoal)};
    aim.leisure = leisure_for(from, aim, milestone.subgoal);
    Stage stage(trial_, tree_, frontier_, blame_, aim, milestone.node);
    const std::optional<NodeId> reached = stage.grow(samples);
    if (!reached) {
      if (!milestone.errand && failures_ == 0) stuck_at_ = tree_[stage.best()].triangle;
      return false;
    }
    if (aim.cut) {
      milestones_.push_back({*reached, milestone.subgoal, milestone.errand, true});
    } else if (milestone.errand) {
      milestones_.push_back({use_at_best_time(*reached, *milestone.errand, milestone.subgoal), milestone.subgoal});
    } else {
      milestones_.push_back({*reached, milestone.subgoal + 1});
    }
    return true;
  }

  /// Gives up no milestone after every other failure, one after every fourth, two after every eighth, and so on.
  void fall_back() {
    const std::size_t lost = std::countr_zero(static_cast<unsigned>(++failures_));
    milestones_.resize(milestones_.size() - std::min(lost, milestones_.size() - 1));
    const bool takes_errand = trial_.random.chance(tuning::kErrandChance);
    if (takes_errand) next_errand_ = choose_errand(tree_[milestones_.back().node]);
    for (double& marks : blame_) marks /= 2;
    // Waiting comes after distractions, unless none would help.
    if (!next_errand_ && failures_ > (takes_errand ? 1 : tuning::kFailuresBeforeBiding)) bide_time();
  }

  /// A stage's waits are short, and a squad may hold a door for minutes. So this waits at the last milestone for a
  /// share of the time that can be spared.
  void bide_time() {
    Milestone milestone = milestones_.back();
    const Node node = tree_[milestone.node];
    const Landmark& landmark = *itinerary_[milestone.subgoal];
    const double run = flow_field_to(landmark).metres(node.at, node.triangle) / site_.mobility.stride();
    const double spare = std::min<double>(deadline_for(&landmark, milestone.subgoal) - node.tick - 2 * run,
                                          trial_.ticks(tuning::kLongestBiding));
    if (spare < 2 * trial_.ticks(tuning::kLongestStage)) return;
    Tick until = node.tick + static_cast<Tick>(spare * square(trial_.random.share()));
    if (const auto sighting = trial_.futures.timeline(node.future).first_sighting(node.at, node.tick, node.at, until))
      until = node.tick + trial_.random.below(sighting->tick - node.tick);
    if (until - node.tick < trial_.ticks(tuning::kShortestStage)) return;
    milestone.node = tree_.add({node.at, until, milestone.node, node.future, node.triangle});
    milestone.is_at_cut = false;
    milestones_.push_back(milestone);
  }

  /// The more that its hearers have been in the way, and the nearer it is, the likelier a distraction is.
  std::optional<ActionId> choose_errand(const Node& node) {
    const std::vector<Crew>& crews = site_.world.guards().crews();
    std::vector<double> marks(site_.landmarks.size());
    for (std::size_t crew = 0; crew < crews.size(); ++crew) {
      for (const DistractionId heard : crews[crew].hears) marks[index(Rules::action_of(heard))] += blame_[crew];
    }
    std::optional<ActionId> chosen;
    double total = 0;
    for (const ActionId id : site_.usable) {
      if (marks[index(id)] == 0 || !trial_.futures.can_take(node.future, id)) continue;
      const double way = distance(node.at, site_.landmarks[index(id)].area.centre);
      const double weight = marks[index(id)] / (way + trial_.metres(tuning::kLongestStage));
      if (trial_.random.between(0, total += weight) < weight) chosen = id;
    }
    return chosen;
  }

  /// Waits at a node until `tick`, and then uses an action or steps into it. Failing that, it stays.
  NodeId set_off(ActionId errand, NodeId at, Tick tick) {
    const Node node = tree_[at];
    const Action& action = site_.rules[errand];
    if (!action.is_forced())
      return tree_.add({node.at, tick, at, trial_.futures.after(node.future, {tick, errand}), node.triangle});
    if (action.area.contains(node.at)) return at;
    const double depth = std::min(action.area.radius, site_.mobility.stride()) / 2;
    Vec2 inside = action.area.centre + unit(node.at - action.area.centre) * (action.area.radius - depth);
    if (!site_.mobility.can_walk(node.at, inside))
      inside = trial_.random.one_of(site_.landmarks[index(errand)].spots).at;
    if (!site_.mobility.can_walk(node.at, inside)) return at;
    const Tick arrival = tick + std::max(1, site_.mobility.ticks_for(distance(node.at, inside)));
    const auto future = trial_.futures.after_entering(node.future, errand, {tick, node.at}, {arrival, inside});
    if (!future) return at;
    const NodeId waited = tree_.add({node.at, tick, at, node.future, node.triangle});
    return tree_.add({inside, arrival, waited, *future, site_.mesh.follow(node.triangle, {node.at, inside})});
  }

  /// Rehearses a few times for a use, and takes the one after which a dash gets furthest.
  NodeId use_at_best_time(NodeId arrived, ActionId errand, std::size_t subgoal) {
    const Node node = tree_[arrived];
    const Landmark& landmark = *itinerary_[subgoal];
    const FlowField& flow_field = flow_field_to(landmark);
    const Tick spare = deadline_for(&site_.landmarks[index(errand)], subgoal) - node.tick;
    Tick last = node.tick + std::clamp(spare / 2, 0, patience_ * trial_.ticks(tuning::kLongestLinger));
    if (const auto sighting = trial_.futures.timeline(node.future).first_sighting(node.at, node.tick, node.at, last)) {
      last = sighting->tick - 1;
    }
    const double far = trial_.metres(tuning::kLongestStage);
    const Aim aim{flow_field, landmark, flow_field.next_choke_point(node.at, node.triangle, far, 2 * far),
                  deadline_for(&landmark, subgoal)};
    std::vector<double> unheeded(blame_.size());
    NodeId best = arrived;
    double least = kInfinity;
    for (int rehearsal = 0; rehearsal < 3; ++rehearsal) {
      const Tick tick = node.tick + static_cast<Tick>((last - node.tick) * square(square(trial_.random.share())));
      const NodeId used = set_off(errand, arrived, tick);
      Stage stage(trial_, tree_, frontier_, unheeded, aim, used);
      for (const double pause : {0, 2, 5}) stage.dash(used, tick + trial_.ticks(Seconds{pause}));
      const double cost = flow_field.cost(tree_[stage.best()].at, tree_[stage.best()].triangle);
      if (rehearsal > 0 && cost >= least) continue;
      least = cost;
      best = used;
    }
    return best;
  }

  Trial& trial_;
  const Site& site_;
  std::vector<double> tolls_;
  int patience_;
  bool is_first_;
  std::vector<const Landmark*> itinerary_;
  std::map<const Landmark*, FlowField> flow_fields_;
  Tree tree_;
  Frontier frontier_;
  std::vector<double> blame_;  // By crew.
  std::vector<Milestone> milestones_{Milestone{}};
  std::optional<ActionId> next_errand_;
  int failures_ = 0;  // Since it last got further.
  TriangleId stuck_at_ = kNoTriangle;
};

/// Tolls that differ from one district to the next, so that each attempt prefers ways of its own.
std::vector<double> tolls_for(Trial& trial, const std::vector<double>& setbacks) {
  const Box& bounds = trial.site.world.mobility().floor().bounds();
  const double district = std::min(trial.metres(tuning::kLongestStage), length(bounds.size()) / 6);
  const std::uint64_t seed = trial.random.bits();
  std::vector<double> tolls = setbacks;
  for (std::size_t i = 0; i < tolls.size(); ++i) {
    const Vec2 place = (trial.site.mesh.triangles()[i].centre() - bounds.low) / district;
    const std::uint64_t number = static_cast<std::uint64_t>(place.x) << 32 ^ static_cast<std::uint64_t>(place.y);
    tolls[i] += 1 + planning::Random(seed, number).share();
  }
  return tolls;
}

}  // namespace

Route run_attempts(Trial& trial) {
  std::vector<double> setbacks(trial.site.mesh.size());
  const int most = trial.options.attempts.value_or(std::numeric_limits<int>::max() - 1);
  for (int number = 0; number < most && trial.keep_going(); ++number) {
    trial.begin_attempt();
    Attempt attempt(trial, tolls_for(trial, setbacks), number % 64 + 1);
    Route route = attempt.run();
    attempt.draw();
    if (!route.empty() && trial.is_legal(route)) return route;
    for (double& setback : setbacks) setback *= 0.75;
    if (attempt.stuck_at() != kNoTriangle) setbacks[index(attempt.stuck_at())] += 4;
  }
  return {};
}

}  // namespace skulk::rrt
