#include "staged/expedition.hpp"

#include <bit>

#include "staged/stage.hpp"

namespace skulk::rrt {
namespace {

constexpr Seconds kShortestStage{3};
constexpr Seconds kLongestStage{12};
constexpr Seconds kFrontierReach{3};
constexpr Seconds kLongestLinger{16};
constexpr Seconds kLongestBiding{120};
constexpr Seconds kLeastLeisure{1};
constexpr int kFirstSamples = 24;
constexpr int kSamplesPerFailure = 8;
constexpr int kFailuresBeforeBiding = 8;
constexpr double kErrandChance = 0.6;

/// One attempt at the whole level.
class Expedition {
 public:
  /// `number` counts attempts from 1. Later ones stray further from the shortest way, and some are more patient.
  Expedition(Trial& trial, std::vector<double> tolls, int number)
      : trial_(trial),
        site_(trial.site),
        tolls_(std::move(tolls)),
        patience_(number & -number),
        is_first_(number == 1),
        itinerary_(site_.itinerary(trial.random, number - 0.5)),
        tree_({site_.start.at, 0, {}, {}, site_.start.triangle}),
        frontier_(site_.mesh, trial.metres(kFrontierReach), nullptr),
        blame_(site_.world.guards().crews().size()) {}

  Route run() {
    const std::int64_t first = trial_.tally.effort.nodes;
    std::int64_t last_gain = first;
    std::pair<std::size_t, double> furthest(0, -kInfinity);
    while (camps_.back().leg < itinerary_.size()) {
      // The more it cost to get this far, the longer it tries before starting again.
      const std::int64_t left = last_gain + (last_gain - first) + trial_.options.nodes - trial_.tally.effort.nodes;
      if (left <= 0 || !trial_.take_sample()) return {};
      const std::int64_t samples = std::int64_t{patience_} * (kFirstSamples + kSamplesPerFailure * failures_);
      if (!advance(static_cast<int>(std::min(samples, left - 1)))) {
        fall_back();
      } else if (!camps_.back().errand && progress_of(camps_.back()) > furthest) {
        furthest = progress_of(camps_.back());
        // Only a whole stage's gain counts, or creeping up to one cone would go on for ever.
        furthest.second += trial_.metres(kShortestStage) / 2;
        failures_ = 0;
        last_gain = trial_.tally.effort.nodes;
      }
    }
    return tree_.extend({{0, site_.start.at}}, camps_.back().node, site_.level, trial_.futures);
  }

  [[nodiscard]] TriangleId stuck_at() const { return stuck_at_; }

  void draw() const {
    if (trial_.sketch == nullptr) return;
    trial_.sketch->tree.clear();
    trial_.sketch->distracted_tree.clear();
    trial_.sketch->midpoints.clear();
    trial_.draw(tree_);
    for (const Camp& camp : camps_) {
      if (camp.is_at_cut) trial_.sketch->midpoints.push_back(tree_[camp.node].at);
    }
  }

 private:
  /// Where one stage ended and the next begins.
  struct Camp {
    NodeId node = NodeId::kRoot;
    std::size_t leg = 0;  // Of the itinerary.
    std::optional<DistractionId> errand{};
    bool is_at_cut = false;
  };

  const Compass& compass_to(const Landmark& landmark) {
    const auto known = compasses_.find(&landmark);
    if (known != compasses_.end()) return known->second;
    const Spot& spot = is_first_ ? landmark.spots.front() : trial_.random.one_of(landmark.spots);
    return compasses_.try_emplace(&landmark, site_, spot, tolls_).first->second;
  }

  std::pair<std::size_t, double> progress_of(const Camp& camp) {
    if (camp.leg == itinerary_.size()) return {camp.leg, 0};
    const Node& node = tree_[camp.node];
    return {camp.leg, -compass_to(*itinerary_[camp.leg]).cost(node.at, node.triangle)};
  }

  /// The last tick for being done with a landmark, if the rest from `leg` on were straight lines.
  [[nodiscard]] Tick deadline_for(const Landmark* landmark, std::size_t leg) const {
    Tick deadline = site_.last_tick;
    for (; leg < itinerary_.size() && deadline >= 0; landmark = itinerary_[leg++]) {
      const Landmark& next = *itinerary_[leg];
      if (&next == landmark) continue;
      const double gap = distance(landmark->area.centre, next.area.centre) - landmark->area.radius - next.area.radius;
      deadline -= site_.footing.ticks_for(std::max(gap, 0.0)) + next.hold;
    }
    return deadline;
  }

  /// A long level must not spend all its spare time on its first stages. Each has a share, which grows as it fails.
  [[nodiscard]] double leisure_for(const Node& from, const Aim& aim, std::size_t leg) {
    double run = aim.compass.metres(from.at, from.triangle) / site_.level.stride();
    Tick holds = aim.landmark.hold;
    for (const Landmark* landmark = &aim.landmark; leg < itinerary_.size(); landmark = itinerary_[leg++]) {
      if (itinerary_[leg] == landmark) continue;
      // A new compass is a search of the whole floor.
      if (!compasses_.contains(itinerary_[leg]) && !trial_.keep_going()) return 0;
      run += compass_to(*itinerary_[leg]).metres(landmark->spots[0].at, landmark->spots[0].triangle) /
             site_.level.stride();
      holds += itinerary_[leg]->hold;
    }
    const double share = (site_.last_tick - from.tick - holds - run) * trial_.ticks(kLongestStage) / (run + 1);
    return std::max<double>(trial_.ticks(kLeastLeisure), share) * (1 + failures_ / 4.0);
  }

  /// Runs one stage from the last camp, and makes a new camp if it succeeds.
  bool advance(int samples) {
    Camp camp = camps_.back();
    if (!camp.errand) camp.errand = next_errand_;
    next_errand_.reset();
    const Landmark& landmark = camp.errand ? site_.distractions[index(*camp.errand)] : *itinerary_[camp.leg];
    const Compass& compass = compass_to(landmark);
    const Node from = tree_[camp.node];
    const std::optional<Compass::Cut> cut =
        compass.next_choke_point(from.at, from.triangle, trial_.metres(kShortestStage), trial_.metres(kLongestStage));
    Aim aim{compass, landmark, cut, deadline_for(&landmark, camp.leg)};
    aim.leisure = leisure_for(from, aim, camp.leg);
    Stage stage(trial_, tree_, frontier_, blame_, aim, camp.node);
    const std::optional<NodeId> reached = stage.grow(samples);
    if (!reached) {
      if (!camp.errand && failures_ == 0) stuck_at_ = tree_[stage.best()].triangle;
      return false;
    }
    if (aim.cut) {
      camps_.push_back({*reached, camp.leg, camp.errand, true});
    } else if (camp.errand) {
      camps_.push_back({use_at_best_time(*reached, *camp.errand, camp.leg), camp.leg});
    } else {
      camps_.push_back({*reached, camp.leg + 1});
    }
    return true;
  }

  /// Gives up no camp after every other failure, one after every fourth, two after every eighth, and so on.
  void fall_back() {
    const std::size_t lost = std::countr_zero(static_cast<unsigned>(++failures_));
    camps_.resize(camps_.size() - std::min(lost, camps_.size() - 1));
    const bool takes_errand = trial_.random.chance(kErrandChance);
    if (takes_errand) next_errand_ = choose_distraction(tree_[camps_.back().node]);
    for (double& marks : blame_) marks /= 2;
    // Waiting comes after distractions, unless none would help.
    if (!next_errand_ && failures_ > (takes_errand ? 1 : kFailuresBeforeBiding)) bide_time();
  }

  /// A stage's waits are short, and a squad may hold a door for minutes. So this waits at the last camp for a share of
  /// the time that can be spared.
  void bide_time() {
    Camp camp = camps_.back();
    const Node node = tree_[camp.node];
    const Landmark& landmark = *itinerary_[camp.leg];
    const double run = compass_to(landmark).metres(node.at, node.triangle) / site_.level.stride();
    const double spare =
        std::min<double>(deadline_for(&landmark, camp.leg) - node.tick - 2 * run, trial_.ticks(kLongestBiding));
    if (spare < 2 * trial_.ticks(kLongestStage)) return;
    Tick until = node.tick + static_cast<Tick>(spare * square(trial_.random.share()));
    if (const auto sighting = trial_.futures.timeline(node.future).first_sighting(node.at, node.tick, node.at, until))
      until = node.tick + trial_.random.below(sighting->tick - node.tick);
    if (until - node.tick < trial_.ticks(kShortestStage)) return;
    camp.node = tree_.add({node.at, until, camp.node, node.future, node.triangle});
    camp.is_at_cut = false;
    camps_.push_back(camp);
  }

  /// The more that its hearers have been in the way, and the nearer it is, the likelier a distraction is.
  std::optional<DistractionId> choose_distraction(const Node& node) {
    const std::vector<Crew>& crews = site_.world.guards().crews();
    std::vector<double> marks(site_.distractions.size());
    for (std::size_t crew = 0; crew < crews.size(); ++crew) {
      for (const DistractionId heard : crews[crew].hears) marks[index(heard)] += blame_[crew];
    }
    std::optional<DistractionId> chosen;
    double total = 0;
    for (const DistractionId id : site_.usable) {
      if (marks[index(id)] == 0 || !trial_.futures.can_use(node.future, id)) continue;
      const double way = distance(node.at, site_.distractions[index(id)].area.centre);
      const double weight = marks[index(id)] / (way + trial_.metres(kLongestStage));
      if (trial_.random.between(0, total += weight) < weight) chosen = id;
    }
    return chosen;
  }

  /// Waits at a node until `tick`, and then uses a distraction or steps into an alarm. Failing that, it stays.
  NodeId set_off(DistractionId distraction, NodeId at, Tick tick) {
    const Node node = tree_[at];
    const Distraction& thing = site_.level.distractions[index(distraction)];
    if (!thing.is_alarm)
      return tree_.add({node.at, tick, at, trial_.futures.after(node.future, {distraction, tick}), node.triangle});
    if (thing.area.contains(node.at)) return at;
    const double depth = std::min(thing.area.radius, site_.level.stride()) / 2;
    Vec2 inside = thing.area.centre + unit(node.at - thing.area.centre) * (thing.area.radius - depth);
    if (!site_.footing.fits(node.at, inside))
      inside = trial_.random.one_of(site_.distractions[index(distraction)].spots).at;
    if (!site_.footing.fits(node.at, inside)) return at;
    const Tick arrival = tick + std::max(1, site_.footing.ticks_for(distance(node.at, inside)));
    const auto future = trial_.futures.after_entering(node.future, distraction, {tick, node.at}, {arrival, inside});
    if (!future) return at;
    const NodeId waited = tree_.add({node.at, tick, at, node.future, node.triangle});
    return tree_.add({inside, arrival, waited, *future, site_.mesh.follow(node.triangle, {node.at, inside})});
  }

  /// Rehearses a few times for a use, and takes the one after which a dash gets furthest.
  NodeId use_at_best_time(NodeId arrived, DistractionId distraction, std::size_t leg) {
    const Node node = tree_[arrived];
    const Landmark& landmark = *itinerary_[leg];
    const Compass& compass = compass_to(landmark);
    const Tick spare = deadline_for(&site_.distractions[index(distraction)], leg) - node.tick;
    Tick last = node.tick + std::clamp(spare / 2, 0, patience_ * trial_.ticks(kLongestLinger));
    if (const auto sighting = trial_.futures.timeline(node.future).first_sighting(node.at, node.tick, node.at, last)) {
      last = sighting->tick - 1;
    }
    const double far = trial_.metres(kLongestStage);
    const Aim aim{compass, landmark, compass.next_choke_point(node.at, node.triangle, far, 2 * far),
                  deadline_for(&landmark, leg)};
    std::vector<double> unheeded(blame_.size());
    NodeId best = arrived;
    double least = kInfinity;
    for (int rehearsal = 0; rehearsal < 3; ++rehearsal) {
      const Tick tick = node.tick + static_cast<Tick>((last - node.tick) * square(square(trial_.random.share())));
      const NodeId used = set_off(distraction, arrived, tick);
      Stage stage(trial_, tree_, frontier_, unheeded, aim, used);
      for (const double pause : {0, 2, 5}) stage.dash(used, tick + trial_.ticks(Seconds{pause}));
      const double cost = compass.cost(tree_[stage.best()].at, tree_[stage.best()].triangle);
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
  std::map<const Landmark*, Compass> compasses_;
  Tree tree_;
  Frontier frontier_;
  std::vector<double> blame_;  // By crew.
  std::vector<Camp> camps_{Camp{}};
  std::optional<DistractionId> next_errand_;
  int failures_ = 0;  // Since it last got further.
  TriangleId stuck_at_ = kNoTriangle;
};

/// Tolls that differ from one district to the next, so that each attempt prefers ways of its own.
std::vector<double> tolls_for(Trial& trial, const std::vector<double>& setbacks) {
  const Box& bounds = trial.site.world.terrain().walkable().bounds();
  const double district = std::min(trial.metres(kLongestStage), length(bounds.size()) / 6);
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

Route run_expeditions(Trial& trial) {
  std::vector<double> setbacks(trial.site.mesh.size());
  const int most = trial.options.attempts.value_or(std::numeric_limits<int>::max() - 1);
  for (int number = 0; number < most && trial.keep_going(); ++number) {
    trial.begin_attempt();
    Expedition expedition(trial, tolls_for(trial, setbacks), number % 64 + 1);
    Route route = expedition.run();
    expedition.draw();
    if (!route.empty() && trial.is_legal(route)) return route;
    for (double& setback : setbacks) setback *= 0.75;
    if (expedition.stuck_at() != kNoTriangle) setbacks[index(expedition.stuck_at())] += 4;
  }
  return {};
}

}  // namespace skulk::rrt
