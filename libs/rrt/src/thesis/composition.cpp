#include "thesis/composition.hpp"

#include "thesis/midpoints.hpp"
#include "thesis/search.hpp"

namespace skulk::rrt {
namespace {

/// With no limit on attempts, a part still gives up after the thesis's five, as what came before may be to blame.
constexpr int kAttemptsPerRound = 5;

class Composer {
 public:
  explicit Composer(Trial& trial) : trial_(trial), site_(trial.site), planner_(trial.options.planner) {
    if (planner_.improvements.line_casts) casts_.emplace(site_.world);
  }

  Route run() {
    for (int round = 0; trial_.keep_going() && (round == 0 || !trial_.options.attempts); ++round) {
      if (trial_.sketch != nullptr) trial_.sketch->midpoints.clear();
      trees_.clear();
      std::optional<Route> route = Route{{0, site_.start.at}};
      const std::vector<const Landmark*> itinerary = site_.itinerary(trial_.random, round);
      for (auto target = itinerary.begin(); target != itinerary.end() && route; ++target) {
        deadline_ = deadline_for(route->back(), {target, itinerary.end()});
        route = extend_to(*route, **target);
      }
      if (route && trial_.is_legal(*route)) return finish(*route);
    }
    return finish({});
  }

 private:
  /// A tree fills all the time that it is given, so each subgoal gets only a share: half by length, and half equally.
  [[nodiscard]] Tick deadline_for(const Keyframe& from, std::span<const Landmark* const> rest) const {
    if (rest.size() == 1) return site_.last_tick;
    const double first = distance(from.at, rest.front()->area.centre);
    double whole = first + site_.mobility.stride();
    double spare = site_.last_tick - from.tick - rest.front()->hold;
    for (std::size_t i = 1; i < rest.size(); ++i) {
      whole += distance(rest[i - 1]->area.centre, rest[i]->area.centre);
      spare -= rest[i]->hold;
    }
    const double share = (first / whole + 1 / static_cast<double>(rest.size())) / 2;
    return std::min(from.tick + rest.front()->hold + static_cast<Tick>(share * std::max(spare, 0.0)), site_.last_tick);
  }

  Route finish(Route route) {
    for (const Tree& tree : trees_) trial_.draw(tree);
    return route;
  }

  std::optional<Route> search(const Route& so_far, const Landmark& target) {
    Search search(trial_, casts_ ? &*casts_ : nullptr, so_far, target, deadline_);
    std::optional<Route> route;
    for (int left = trial_.options.attempts.value_or(kAttemptsPerRound); left > 0 && !route && !trial_.is_stopped;
         --left) {
      route = search.attempt();
    }
    if (trial_.sketch != nullptr) trees_.push_back(search.tree());
    return route;
  }

  std::vector<Spot> midpoints(const Route& so_far, const Landmark& target) {
    if (planner_.composition == Composition::kWhole) return {};
    const Dag dag(site_.mesh, site_.mesh.find(so_far.back().at), target.spots.front().triangle);
    if (dag.root() == dag.end()) return {};
    const Improvements& improvements = planner_.improvements;
    if (planner_.composition == Composition::kMultiMidpoint && improvements.dag) {
      return path_midpoints(site_, dag, improvements.simplified_dag);
    }
    std::vector<Spot> ties = halfway_spots(site_, dag, improvements.dag);
    if (planner_.composition == Composition::kMultiMidpoint || ties.empty()) return ties;
    return {trial_.random.one_of(ties)};
  }

  std::optional<Route> extend_to(const Route& so_far, const Landmark& target) {
    const std::vector<Spot> middles = midpoints(so_far, target);
    if (middles.empty()) return search(so_far, target);
    for (const Spot& middle : middles) {
      if (trial_.sketch != nullptr) trial_.sketch->midpoints.push_back(middle.at);
    }
    const auto earlier_trees = std::ssize(trees_);
    for (const Spot& middle : middles) {
      trees_.erase(trees_.begin() + earlier_trees, trees_.end());
      const std::optional<Route> half = search(so_far, {{middle.at, 0}, 0, {middle}});
      const Effort before = trial_.tally.effort;
      std::optional<Route> whole = half ? search(*half, target) : std::nullopt;
      trial_.tally.second_half.attempts += trial_.tally.effort.attempts - before.attempts;
      trial_.tally.second_half.nodes += trial_.tally.effort.nodes - before.nodes;
      if (whole || trial_.is_stopped) return whole;
    }
    return std::nullopt;
  }

  Trial& trial_;
  const Site& site_;
  const Planner& planner_;
  std::optional<LineCasts> casts_;
  Tick deadline_ = 0;        // Of the subgoal.
  std::vector<Tree> trees_;  // Kept only for a sketch.
};

}  // namespace

Route run_thesis(Trial& trial) { return Composer(trial).run(); }

}  // namespace skulk::rrt
