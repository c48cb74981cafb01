#include "best_times.hpp"

#include "abilities.hpp"
#include "examples.hpp"
#include "needs.hpp"
#include "route_edits.hpp"
#include "tuning.hpp"

namespace skulk::analysis {

void BestTimes::learn(std::vector<const Route*> routes) {
  std::ranges::stable_sort(routes, {}, [](const Route* route) { return route->back().tick; });
  if (routes.empty()) return;
  if (arrives_sooner(*routes.front(), analysis_.fastest)) analysis_.fastest = *routes.front();
  solver::check_bound(analysis_.lower_bound, analysis_.fastest);
  finishes([&] { learn_from(inquirer_, routes, analysis_.moves); });
  Allowance allowance(inquirer_.keeper());
  const auto learn_without = [&](auto id, DistractionFinding& finding) {
    if (finding.kind == DistractionFinding::Kind::kNeeded || !arrives_sooner(*routes.front(), finding.route_without))
      return;
    allowance.spend(kMicrosecond * std::ssize(inquirer_.level().guards) + 100 * std::ssize(inquirer_.level().steps));
    learn_way_round(inquirer_.without(id), routes, allowance, finding);
  };
  finishes([&] {
    for (std::size_t i = 0; i < analysis_.distractions.size(); ++i)
      learn_without(static_cast<DistractionId>(i), analysis_.distractions[i]);
    for (std::size_t i = 0; i < analysis_.links.size(); ++i) {
      DistractionFinding& finding = analysis_.links[i];
      learn_without(static_cast<LinkId>(i), finding);
      if (!finding.route_without.empty()) finding.kind = DistractionFinding::Kind::kOptional;
    }
  });
}

std::vector<BestTimes::Rival> BestTimes::rivals() {
  std::vector<Rival> rivals;
  const auto add = [&](auto thing, Route& route, Tick& lower_bound, bool may_be_faster) {
    if (!route.empty())
      rivals.push_back({[this, thing] { return inquirer_.without(thing); }, &route, &lower_bound, may_be_faster});
  };
  for (std::size_t i = 0; i < analysis_.distractions.size(); ++i) {
    const auto id = static_cast<DistractionId>(i);
    const Action& action = inquirer_.world().rules()[Rules::action_of(id)];
    DistractionFinding& finding = analysis_.distractions[i];
    add(id, finding.route_without, finding.lower_bound_without,
        action.is_forced() && action.uses > 0 && has_effect(inquirer_.world(), id));
  }
  for (std::size_t i = 0; i < analysis_.links.size(); ++i)
    add(static_cast<LinkId>(i), analysis_.links[i].route_without, analysis_.links[i].lower_bound_without, false);
  for (AbilityFinding& finding : analysis_.moves.abilities) {
    if (finding.is_optional()) add(finding.ability, finding.route, finding.lower_bound_without, false);
  }
  return rivals;
}

void BestTimes::add_other_moves(std::vector<Rival>& rivals) {
  Moves& moves = analysis_.moves;
  for (AbilityFinding& finding : moves.abilities) {
    if (!finding.is_optional())
      rivals.push_back(
          {[this, &finding] { return inquirer_.with_at_most(finding.ability, finding.at_most); }, &finding.route});
  }
  if (moves.empty_handed && !moves.empty_handed->route.empty())
    rivals.push_back({[this] { return inquirer_.empty_handed(); }, &moves.empty_handed->route});
  const auto shown = std::ranges::find(moves.takedowns, Verdict::kSolved, &TakedownFinding::verdict);
  if (shown != moves.takedowns.end())
    rivals.push_back({[this, guard = shown->guard] { return inquirer_.hunting(guard); }, &shown->route});
}

std::vector<Route> BestTimes::learn_from_winners(std::vector<Route> routes) {
  std::erase_if(routes, [&](const Route& route) { return route.empty() || !wins(inquirer_.world(), route); });
  Allowance allowance(inquirer_.keeper());
  drop_needless_uses(inquirer_.world(), routes, allowance);
  std::vector<const Route*> pointers;
  pointers.reserve(routes.size());
  for (const Route& route : routes) pointers.push_back(&route);
  learn(std::move(pointers));
  return routes;
}

std::vector<Route> BestTimes::race() {
  std::vector<Route> winners;
  while (inquirer_.has_time()) {
    std::vector<Rival> runners = rivals();
    std::erase_if(runners, [&](const Rival& rival) {
      return std::ranges::count(raced_, rival.route) > 0 ||
             (!rival.may_be_faster && !arrives_sooner(analysis_.fastest, *rival.route));
    });
    if (runners.empty()) break;
    for (const Rival& rival : runners) raced_.push_back(rival.route);
    const Work work = std::min(tuning::kFastestWork, tuning::kRaceWork / std::ssize(raced_));
    std::vector<Route> found(runners.size());
    Jobs jobs;
    for (std::size_t i = 0; i < runners.size(); ++i) {
      jobs.emplace_back([&, i] {
        if (!inquirer_.has_time()) return;
        const Rival& rival = runners[i];
        Solution solution = inquirer_.ask_for_fastest(rival.world(), work);
        *rival.lower_bound = solution.lower_bound.value_or(0);
        if (!solution.route.empty() && arrives_sooner(solution.route, *rival.route)) *rival.route = solution.route;
        solver::check_bound(*rival.lower_bound, *rival.route);
        found[i] = std::move(solution.route);
      });
    }
    inquirer_.keeper().run_all(jobs);
    std::ranges::move(learn_from_winners(std::move(found)), std::back_inserter(winners));
  }
  return winners;
}

std::vector<Route> BestTimes::make_wary(const Wariness& wariness) {
  const Route fastest = analysis_.fastest;
  std::vector<Rival> all = rivals();
  add_other_moves(all);
  std::vector<Route> changed(all.size() + 1);
  Jobs jobs{[&] { changed.back() = analysis_.fastest = wary_and_as_quick(inquirer_, wariness, fastest); }};
  for (std::size_t i = 0; i < all.size(); ++i) {
    jobs.emplace_back([&, i] {
      Route& route = *all[i].route;
      if (route == fastest || !inquirer_.has_time()) return;
      changed[i] = route = wary_and_as_quick(inquirer_, Wariness(all[i].world(), wariness), route);
    });
  }
  inquirer_.keeper().run_all(jobs);
  for (const Rival& rival : all) {
    if (*rival.route == fastest && inquirer_.has_time() && wins(rival.world(), analysis_.fastest))
      *rival.route = analysis_.fastest;
  }
  return learn_from_winners(std::move(changed));
}

}  // namespace skulk::analysis
