#include "fix/demands.hpp"

#include "intents.hpp"

namespace skulk::fixing {

std::vector<Demand> demands_of(const Level& level, const Leeway& leeway) {
  using analysis::Inquirer;
  const Intent& intent = level.expect;
  std::vector<Demand> demands{{intent.solvable, [](const Inquirer& of) { return of.world(); }, leeway}};
  const auto want = [&](std::function<World(const Inquirer&)> variant) {
    demands.push_back({true, std::move(variant)});
  };
  const auto forbid = [&](std::function<World(const Inquirer&)> variant) {
    demands.push_back({false, std::move(variant)});
  };

  if (!intent.wins_without.empty()) want([all = intent.wins_without](const Inquirer& of) { return of.without(all); });
  if (const std::optional<Seconds> most = intent.fastest_at_most)
    want([tick = analysis::last_tick_by(level, *most)](const Inquirer& of) { return of.ending_at(tick); });
  if (intent.speed_slack) want([share = *intent.speed_slack](const Inquirer& of) { return of.slower_by(share); });
  if (intent.sight_slack) want([share = *intent.sight_slack](const Inquirer& of) { return of.keener_by(share); });
  if (intent.reaction_slack) demands.push_back({true, demands.front().variant, {.late = *intent.reaction_slack}});

  for (const auto& [ability, count] :
       {std::pair(Ability::kTakedown, intent.takedowns), {Ability::kThrow, intent.throws}}) {
    const auto at_most = [which = ability](int most) {
      return [=](const Inquirer& of) { return of.with_at_most(which, most); };
    };
    if (count.at_most) want(at_most(*count.at_most));
    if (const int least = count.at_least.value_or(0); least > 0) forbid(at_most(least - 1));
  }

  for (const DistractionId id : intent.needs) forbid([id](const Inquirer& of) { return of.without(id); });
  for (const LinkId id : intent.needs_links) forbid([id](const Inquirer& of) { return of.without(id); });
  for (const Ability ability : intent.needs_abilities)
    forbid([ability](const Inquirer& of) { return of.without(ability); });
  if (const Tick tick = analysis::last_tick_before(level, intent.fastest_at_least.value_or(Seconds{0})); tick >= 0)
    forbid([tick](const Inquirer& of) { return of.ending_at(tick); });
  for (const Intent::Area& area : intent.never_reaches)
    forbid([shape = area.shape](const Inquirer& of) { return of.aimed_at(shape); });
  for (std::size_t i = 0; i < intent.never_taken_down.size(); ++i) {
    // A new guard changes the numbers of the cameras, so the number is the draft's own.
    if (level.has(Ability::kTakedown) && level.guards[index(intent.never_taken_down[i])].can_be_taken_down())
      forbid([i](const Inquirer& of) { return of.hunting(of.level().expect.never_taken_down[i]); });
  }
  return demands;
}

}  // namespace skulk::fixing
