#include "needs.hpp"

#include "route_edits.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/glimpses.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"
#include "windows.hpp"

namespace skulk::analysis {
namespace {

using Kind = DistractionFinding::Kind;

Route without_using(const Rules& rules, DistractionId id, Route route) {
  for (Keyframe& keyframe : route) {
    std::erase(keyframe.use, rules[Rules::action_of(id)].id);
    drop_idle_aim(rules, keyframe);
  }
  return route;
}

/// A guard's notice goes at most this much further than its eyes: to the player's steps, or to a body at arm's length.
double reach_beyond_sight(const World& world) {
  const Player::Takedown* takedown = world.rules().takedown();
  return longest_earshot(world, Gait::kRunning) +
         (takedown != nullptr && takedown->leaves_bodies ? takedown->reach : 0);
}

void blame(GuardId id, const Route& route, const Violation& violation, GuardFinding& finding) {
  finding.kind = GuardFinding::Kind::kMatters;
  finding.route_stopped = route;
  finding.stop = {id, violation.tick, position_at(route, violation.tick)};
}

void note_glimpse(const Glimpse& glimpse, const Route& route, GuardFinding& finding) {
  if (finding.stop) return;
  finding.kind = GuardFinding::Kind::kUndecided;
  finding.route_stopped = route;
  finding.stop = {glimpse.guard, glimpse.tick, glimpse.at};
}

void look_between_ticks(const Inquirer& inquirer, GuardId id, const std::vector<Route>& routes, GuardFinding& finding) {
  for (const Route& route : routes) {
    if (finding.stop || !inquirer.has_time()) return;
    for (const Glimpse& glimpse : glimpses_of(inquirer.world(), route)) {
      if (glimpse.guard == id) note_glimpse(glimpse, route, finding);
    }
  }
}

}  // namespace

Route without_needless_uses(const World& world, Route route, Allowance& allowance) {
  for (std::size_t i = route.size(); i-- > 0;) {
    const auto attempt = [&](Keyframe leaner) {
      allowance.spend(work_to_verify(world, route));
      std::swap(route[i], leaner);
      if (!wins(world, route)) route[i] = std::move(leaner);
    };
    if (!route[i].takedown.empty()) {
      Keyframe gentle = route[i];
      gentle.takedown.clear();
      attempt(std::move(gentle));
    }
    for (std::size_t use = route[i].use.size(); use-- > 0;) attempt(without_use(world.rules(), route[i], use));
  }
  return route;
}

bool has_effect(const World& world, DistractionId id) {
  const Rules& rules = world.rules();
  return world.guards().is_heard(id) || (rules[Rules::action_of(id)].facts() & rules.named_facts()) != 0;
}

std::vector<DistractionFinding> first_findings(const World& world) {
  std::vector<DistractionFinding> findings(world.level().distractions.size());
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (!has_effect(world, static_cast<DistractionId>(i))) findings[i].kind = Kind::kUnheard;
  }
  return findings;
}

void test_need(const Inquirer& inquirer, DistractionId id, const Route& known, DistractionFinding& finding) {
  const World without = inquirer.without(id);
  finding.route_without = without_using(inquirer.world().rules(), id, known);
  if (wins(without, finding.route_without)) return;
  const Solution solution = inquirer.ask(without, tuning::kNeedWork);
  finding.route_without = solution.route;
  if (solution.verdict == Verdict::kImpossible) finding.kind = Kind::kNeeded;
}

DistractionFinding test_need(const Inquirer& inquirer, LinkId id, const Route& known) {
  const World without = inquirer.without(id);
  if (wins(without, known)) return {Kind::kOptional, known};
  Solution solution = inquirer.ask(without, tuning::kNeedWork);
  if (solution.verdict == Verdict::kSolved) return {Kind::kOptional, std::move(solution.route)};
  return {solution.verdict == Verdict::kImpossible ? Kind::kNeeded : Kind::kUndecided};
}

void learn_way_round(const World& without, const std::vector<const Route*>& routes, Allowance& allowance,
                     DistractionFinding& finding) {
  for (const Route* route : routes) {
    if (finding.kind == Kind::kNeeded || !arrives_sooner(*route, finding.route_without)) continue;
    allowance.spend(work_to_verify(without, *route));
    if (wins(without, *route)) finding.route_without = *route;
  }
}

void test_use(const Inquirer& inquirer, DistractionId id, const std::vector<const Route*>& routes, Allowance& allowance,
              DistractionFinding& finding) {
  if (finding.kind == Kind::kUnheard) return;
  allowance.spend(kMicrosecond * std::ssize(inquirer.level().guards) + 100 * std::ssize(inquirer.level().steps));
  const World without = inquirer.without(id);
  const std::vector<TimedUse> uses = first_uses(inquirer.world(), id, routes, allowance);
  const bool helps = std::ranges::any_of(uses, [&](const TimedUse& use) {
    allowance.spend(work_to_verify(without, *use.route));
    return verify(without, without_using(inquirer.world().rules(), id, *use.route)).has_value();
  });
  find_windows(inquirer, id, uses, finding);
  if (finding.route_without.empty()) return;
  finding.kind = helps ? Kind::kOptional : inquirer.is_cut_short() ? Kind::kUndecided : Kind::kUnhelpful;
  if (!uses.empty() || !inquirer.has_time()) return;
  const World errand = inquirer.with([&](Level& level) {
    aim_at(inquirer.world(), Rules::action_of(id), level);
    level.distractions[index(id)].uses = 0;
  });
  if (inquirer.ask(errand, tuning::kReachWork).verdict == Verdict::kImpossible) finding.kind = Kind::kUnreachable;
}

GuardFinding test_guard(const Inquirer& inquirer, GuardId id, Route& quickest) {
  GuardFinding finding;
  Allowance allowance(inquirer.keeper());
  const World without = inquirer.without(id);
  std::vector<Route> unseen;
  const auto stops_any = [&](const std::vector<Route>& routes) {
    for (const Route& route : routes) {
      if (route.empty() || !inquirer.has_time()) continue;
      ++finding.routes_tried;
      const Route lean = without_needless_uses(without, route, allowance);
      const std::optional<Violation> violation = verify(inquirer.world(), lean);
      if (violation) {
        blame(id, lean, *violation, finding);
        return true;
      }
      if (arrives_sooner(lean, quickest) && wins(inquirer.world(), lean)) quickest = lean;
      unseen.push_back(lean);
    }
    return false;
  };
  const std::size_t samples = std::min<std::size_t>(tuning::kSamplesForGuards / inquirer.level().guards.size(), 32);
  if (stops_any({inquirer.ask(without, tuning::kReachWork).route})) return finding;
  if (samples >= tuning::kEnoughToTell && (stops_any(inquirer.sample(without, 4, 2 * index(id) + 100)) ||
                                           stops_any(inquirer.sample(without, samples, 2 * index(id) + 101))))
    return finding;
  if (finding.routes_tried < tuning::kEnoughToTell) return finding;
  look_between_ticks(inquirer, id, unseen, finding);
  if (!finding.stop && !inquirer.is_cut_short()) finding.kind = GuardFinding::Kind::kStopsNoRoute;

  for (const Crew& crew : inquirer.world().guards().crews()) {
    if (crew.guards != std::vector{id} || !crew.haunt || finding.kind != GuardFinding::Kind::kStopsNoRoute) continue;
    Level level = without.level();
    const double sight =
        std::max(inquirer.world().visibility().reach(crew.guards),
                 inquirer.level().guards[index(id)].crouch_range.value_or(0) + inquirer.world().margin());
    aim_at(crew.haunt->padded(sight + reach_beyond_sight(inquirer.world())).corners(), level);
    if (inquirer.ask(World(std::move(level), without), tuning::kReachWork).verdict == Verdict::kImpossible)
      finding.kind = GuardFinding::Kind::kOutOfReach;
  }
  return finding;
}

void learn_who_stops(const Inquirer& inquirer, const Route& route, std::vector<GuardFinding>& findings) {
  const std::optional<Violation> violation = route.empty() ? std::nullopt : verify(inquirer.world(), route);
  if (!violation || !violation->guard) return;
  const GuardId id = *violation->guard;
  GuardFinding& finding = findings[index(id)];
  if (finding.kind != GuardFinding::Kind::kMatters && !inquirer.is_cut_short() && wins(inquirer.without(id), route))
    blame(id, route, *violation, finding);
}

void learn_who_glimpses(const World& world, const Route& route, std::vector<GuardFinding>& findings) {
  if (std::ranges::count(findings, GuardFinding::Kind::kStopsNoRoute, &GuardFinding::kind) == 0) return;
  for (const Glimpse& glimpse : glimpses_of(world, route)) note_glimpse(glimpse, route, findings[index(glimpse.guard)]);
}

void drop_needless_uses(const World& world, std::vector<Route>& routes, Allowance& allowance) {
  std::vector<Route> lean;
  finishes([&] {
    for (Route& route : routes) lean.push_back(without_needless_uses(world, std::move(route), allowance));
  });
  routes = std::move(lean);
}

}  // namespace skulk::analysis
