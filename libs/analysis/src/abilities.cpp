#include "abilities.hpp"

#include "route_edits.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

bool is_counted(Ability ability) { return ability == Ability::kTakedown || ability == Ability::kThrow; }

bool is_empty_handed(const World& world, const Route& route) {
  return takedowns_in(route) == 0 && world.rules().throws_in(route) == 0;
}

void learn_takedown(const Inquirer& inquirer, const Route& route, Allowance& allowance, TakedownFinding& finding) {
  const auto frame = std::ranges::find(route, inquirer.level().guards[index(finding.guard)].id, &Keyframe::takedown);
  if (finding.verdict != Verdict::kUndecided || frame == route.end()) return;
  allowance.spend(work_to_verify(inquirer.world(), route));
  finding = {finding.guard, Verdict::kSolved, up_to(route, frame->tick)};
}

}  // namespace

int uses_of(const World& world, Ability ability, const Route& route) {
  if (is_counted(ability)) return ability == Ability::kThrow ? world.rules().throws_in(route) : takedowns_in(route);
  Level without = world.level();
  without.take_away(ability);
  return wins(World(std::move(without), world), route) ? 0 : 1;
}

Moves first_findings_of_moves(const World& world, const Route& known) {
  const Level& level = world.level();
  Moves moves;
  for (const Ability ability : {Ability::kCrouch, Ability::kRun, Ability::kTakedown, Ability::kThrow}) {
    if (level.has(ability)) moves.abilities.push_back({ability, 0, uses_of(world, ability, known), known});
  }
  if (!level.has(Ability::kTakedown)) return moves;
  if (level.has(Ability::kThrow)) moves.empty_handed.emplace();
  for (std::size_t i = 0; i < level.guards.size(); ++i) {
    const Guard& guard = level.guards[i];
    if (!guard.is_camera)
      moves.takedowns.push_back(
          {static_cast<GuardId>(i), guard.is_immune ? Verdict::kImpossible : Verdict::kUndecided});
  }
  return moves;
}

void test_ability(const Inquirer& inquirer, AbilityFinding& finding) {
  int left_open = 0;
  for (int most = 0; most < finding.at_most && left_open < tuning::kMostCountsLeftOpen; ++most) {
    Solution solution = inquirer.ask(inquirer.with_at_most(finding.ability, most), tuning::kAbilityWork);
    if (solution.verdict == Verdict::kImpossible) finding.at_least = most + 1;
    if (solution.verdict == Verdict::kUndecided) ++left_open;
    if (solution.verdict != Verdict::kSolved) continue;
    finding.at_most = uses_of(inquirer.world(), finding.ability, solution.route);
    finding.route = std::move(solution.route);
  }
}

Solution solve_empty_handed(const Inquirer& inquirer, const Route& known) {
  if (is_empty_handed(inquirer.world(), known)) return {Verdict::kSolved, known, {}};
  return inquirer.ask(inquirer.empty_handed(), tuning::kAbilityWork);
}

void test_takedown(const Inquirer& inquirer, TakedownFinding& finding) {
  if (finding.verdict != Verdict::kUndecided) return;
  Solution solution = inquirer.ask(inquirer.hunting(finding.guard), tuning::kQuarryWork);
  finding = {finding.guard, solution.verdict, std::move(solution.route)};
}

void learn_from(const Inquirer& inquirer, const std::vector<const Route*>& routes, Moves& moves) {
  const World& world = inquirer.world();
  Allowance allowance(inquirer.keeper());
  for (AbilityFinding& finding : moves.abilities) {
    if (finding.is_needed() && is_counted(finding.ability) && moves.empty_handed)
      moves.empty_handed = {Verdict::kImpossible, {}, {}};
    for (const Route* route : routes) {
      const bool is_faster = arrives_sooner(*route, finding.route);
      if (finding.at_least == finding.at_most && !is_faster) continue;
      allowance.spend(work_to_verify(world, *route));
      const int uses = uses_of(world, finding.ability, *route);
      if (uses < finding.at_most || (uses == finding.at_most && is_faster))
        finding = {finding.ability, finding.at_least, uses, *route};
    }
  }
  for (const Route* route : routes) {
    if (moves.empty_handed && arrives_sooner(*route, moves.empty_handed->route) && is_empty_handed(world, *route))
      moves.empty_handed = {Verdict::kSolved, *route, {}};
    for (TakedownFinding& finding : moves.takedowns) learn_takedown(inquirer, *route, allowance, finding);
  }
}

}  // namespace skulk::analysis
