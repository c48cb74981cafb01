#include "pitfalls.hpp"

#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::analysis {

bool expects_only_a_route(const Intent& intent) {
  const auto is_open = [](const Intent::Count& count) { return !count.at_least && !count.at_most; };
  return intent.solvable && intent.needs.empty() && !intent.fastest_at_least && !intent.fastest_at_most &&
         !intent.strategies && !intent.speed_slack && !intent.sight_slack && !intent.reaction_slack &&
         intent.never_reaches.empty() && intent.margin == 0 && intent.needs_links.empty() && intent.allows_dead_ends &&
         intent.needs_abilities.empty() && intent.wins_without.empty() && is_open(intent.takedowns) &&
         is_open(intent.throws) && intent.never_taken_down.empty() && intent.throw_works_from.empty();
}

Route straight_walk(const Inquirer& inquirer) {
  if (inquirer.level().guards.empty()) return {};
  const World unguarded = inquirer.with([](Level& level) {
    keep_only({}, level);
    for (const Ability ability : {Ability::kCrouch, Ability::kRun, Ability::kTakedown, Ability::kThrow})
      level.take_away(ability);
    // To pick a pocket is to take notice of a guard.
    for (Distraction& distraction : level.distractions)
      distraction.uses = distraction.carried_by ? 0 : distraction.uses;
  });
  return inquirer.ask_for_fastest(unguarded, tuning::kStraightWalkWork).route;
}

std::optional<Encounter> watch_on_start(const World& world) {
  const Level& level = world.level();
  const Vec2 start = level.player.start;
  const std::optional<Violation> fault = verify(world, {{0, start}, {level.last_tick(), start}});
  if (!fault || fault->rule != Rule::kSeen || !fault->guard || fault->tick == 0) return std::nullopt;
  return Encounter{*fault->guard, fault->tick, start};
}

bool needs_fine_timing(const Level& level, const Lateness& lateness) {
  return lateness.tightest && level.time_of(lateness.at_least + 1).count() <= tuning::kReactionTime.count() + 1e-9;
}

}  // namespace skulk::analysis
