#include "examples.hpp"

#include "fences.hpp"
#include "skulk/solve/polish.hpp"
#include "tuning.hpp"
#include "wary_routes.hpp"

namespace skulk::analysis {
namespace {

class ExampleMaker {
 public:
  ExampleMaker(const Inquirer& inquirer, const Wariness& wariness, const Kindred& kindred, double effort)
      : inquirer_(inquirer),
        wariness_(wariness),
        kindred_(kindred),
        strategy_(kindred.strategy),
        effort_(effort),
        deadline_(std::min(inquirer.level().last_tick(),
                           strategy_.best_arrival + inquirer.level().nearest_ticks(tuning::kExamplePatience))) {}

  Route run() {
    Route route = widened();
    if (!wins(wariness_.rungs()[1], route)) route = unglimpsed().value_or(route);
    Route wary = wary_route(inquirer_, wariness_, route, deadline_, effort_);
    const bool is_worse = !wins(wariness_.rungs()[1], wary) && wins(wariness_.rungs()[1], route);
    return kindred_.has(wary) && !is_worse ? wary : route;
  }

 private:
  [[nodiscard]] bool will_do(const Route& route) const {
    return !route.empty() && route.back().tick <= deadline_ && kindred_.has(route) && wins(inquirer_.world(), route);
  }

  /// Halves the range of comforts that the strategy may allow.
  [[nodiscard]] Route widened() const {
    Route best = strategy_.example;
    Comfort known = wariness_.comfort_of(best);
    Comfort most = wariness_.at_ease();
    if (known == most) return best;
    const Wariness confined(inquirer_.with([&](Level& level) { confine(level); }), wariness_);
    for (Comfort low = known; low < most && inquirer_.has_time();) {
      const Comfort middle = (low + most + 1) / 2;
      const bool has_margin = middle > 2;
      Route route = search(has_margin ? confined.stand_in_for(middle) : confined.rungs()[1]);
      Comfort comfort = route.empty() ? 0 : wariness_.comfort_of(route);
      if (has_margin && comfort == 1) {
        route = search(confined.rungs()[middle - 1]);
        comfort = route.empty() ? 0 : wariness_.comfort_of(route);
      }
      if (comfort > known) best = std::move(route);
      known = std::max(known, comfort);
      if (comfort == 0) most = middle - 1;
      if (comfort > 0) low = std::max(middle, comfort);
    }
    return best;
  }

  /// Makes the player go the way that the strategy does, with only what it uses.
  void confine(Level& level) const {
    const auto lacks = [](const auto& ids, std::size_t number) {
      return std::ranges::none_of(ids, [&](auto id) { return index(id) == number; });
    };
    level.time_limit = level.time_of(deadline_);
    for (std::size_t i = 0; i < level.distractions.size(); ++i) {
      if (!level.distractions[i].is_alarm && lacks(strategy_.uses, i)) level.distractions[i].uses = 0;
    }
    for (Link& link : level.links)
      link.takes_player = std::ranges::count(strategy_.example, link.id, &Keyframe::take) > 0;
    for (std::size_t i = 0; i < level.guards.size(); ++i) level.guards[i].is_immune = lacks(strategy_.takedowns, i);
    if (strategy_.takedowns.empty()) level.take_away(Ability::kTakedown);
    // Doors would change what guards who run trees do.
    if (level.has_tree_guards()) return;
    for (const Segment& fence : fences_beside(inquirer_.world(), kindred_.obstacles, strategy_.example))
      level.doors.push_back({"", fence, never_holds(level)});
  }

  [[nodiscard]] Route search(const World& rung) const {
    const auto work = static_cast<Work>(effort_ * tuning::kExampleWork);
    Route route = inquirer_.look_for_route(rung, work);
    if (route.empty() || will_do(route)) return route;
    // The solver leaves out what it can do without, unless it is told when to use it.
    const Rules& rules = inquirer_.world().rules();
    const std::vector<Occurrence> taken = rules.taken_by(route);
    for (const Occurrence use : rules.taken_by(strategy_.example)) {
      if (rules.objective_of(use.action) || std::ranges::count(taken, use.action, &Occurrence::action) > 0) continue;
      const std::set<Tick> ticks{use.tick + inquirer_.level().nearest_ticks(tuning::kWaryPause)};
      const auto id = static_cast<DistractionId>(use.action);
      for (const auto& [tick, timed] : solver::routes_using(rung, id, ticks, inquirer_.inquiry(work))) {
        if (will_do(timed)) return timed;
      }
      break;
    }
    return {};
  }

  /// The quickest of the strategy's other routes that is unseen between ticks.
  [[nodiscard]] std::optional<Route> unglimpsed() const {
    const World& continuous = wariness_.rungs()[1];
    std::vector<const Route*> routes = kindred_.routes;
    std::ranges::stable_sort(routes, {}, [](const Route* route) { return route->back().tick; });
    routes.resize(std::min(routes.size(), tuning::kMostRoutesTriedBetweenTicks));
    for (const Route* route : routes) {
      if (!inquirer_.has_time() || !wins(continuous, *route)) continue;
      Work meter = 0;
      planning::Timeline undisturbed(continuous, meter);
      Route taut = solver::polish(continuous, undisturbed, *route);
      if (will_do(taut) && wins(continuous, taut)) return taut;
      if (will_do(*route)) return *route;
    }
    return std::nullopt;
  }

  const Inquirer& inquirer_;
  const Wariness& wariness_;
  const Kindred& kindred_;
  const Strategy& strategy_;
  double effort_;
  Tick deadline_;
};

}  // namespace

Route example_of(const Inquirer& inquirer, const Wariness& wariness, const Kindred& kindred, std::size_t rank) {
  return ExampleMaker(inquirer, wariness, kindred, 2.0 / static_cast<double>(rank + 2)).run();
}

Route unglimpsed_route(const Inquirer& inquirer, const Wariness& wariness, const Route& known, Tick deadline,
                       Work work) {
  const World& continuous = wariness.rungs()[1];
  if (!inquirer.has_time() || wins(continuous, known)) return {};
  Level level = continuous.level();
  level.time_limit = level.time_of(deadline);
  Route route = inquirer.look_for_route(World(std::move(level), continuous), work);
  return !route.empty() && wins(wariness.rungs().front(), route) ? route : Route{};
}

Solution settle_between_ticks(const Inquirer& inquirer, const Wariness& wariness, std::vector<const Route*> routes) {
  const World& world = inquirer.world();
  // The rung has no grace, so that a proof about it would not be one about the level.
  const World continuous(world.level(), wariness.rungs()[1]);
  std::ranges::stable_sort(routes, {}, [](const Route* route) { return route->back().tick; });
  for (const Route* route : routes) {
    if (!inquirer.has_time()) return {};
    if (wins(continuous, *route)) return {Verdict::kSolved, *route, {}};
  }
  solver::Inquiry question = inquirer.inquiry(0);
  question.budget = inquirer.flat_budget(tuning::kLastUnglimpsedWork);
  Solution solution = inquire(continuous, question).solution;
  return solution.route.empty() || wins(world, solution.route) ? solution : Solution{};
}

Route wary_and_as_quick(const Inquirer& inquirer, const Wariness& wariness, const Route& route) {
  const Tick arrival = route.back().tick;
  const Route other = unglimpsed_route(inquirer, wariness, route, arrival, tuning::kExampleWork / 2);
  return wary_route(inquirer, wariness, other.empty() ? route : other, arrival);
}

}  // namespace skulk::analysis
