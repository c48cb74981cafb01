#include "proof/game_rules.hpp"

#include <utility>

#include "posts.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// Branches that differ only in a count are not equal, so a large count is dropped where that cannot hurt the player.
int counted_uses(const World& world, int uses, bool is_forced) {
  // A player need not make spare uses.
  if (!is_forced) return uses > tuning::kMostCountedUses ? kEndlessUses : uses;
  // What is forced leaves no choice, so it is endless only if nobody has time to wear it out. An entry takes two ticks
  // on foot, and one by a link.
  const Tick last = world.level().last_tick();
  const Tick most_entries = world.mobility().passages().empty() ? (last + 1) / 2 : last;
  return uses > most_entries ? kEndlessUses : std::min(uses, tuning::kMostCountedUses);
}

}  // namespace

GameRules::GameRules(const World& world, const Game& game)
    : world(world),
      game(game),
      start(world.rules().opening().empty() ? world.rules().start()
                                            : world.rules().state_after(world.rules().opening())) {
  const GuardModel& guards = world.guards();
  const Rules& rules = world.rules();
  for (const CrewId crew : game.followed) watchers.push_back({crew, true, game.forgets && post_of(guards, crew)});
  for (const CrewId crew : game.undisturbed) watchers.push_back({crew});
  for (const ActionId id : rules.ids()) {
    Move& move = moves.emplace_back();
    for (std::size_t i = 0; i < watchers.size(); ++i) {
      if (hears(guards.crews()[index(watchers[i].crew)], rules[id])) move.hearers.push_back(i);
    }
    move.is_forked = !move.hearers.empty() && watchers[move.hearers.front()].is_followed;
    move.is_forced = move.is_forked && game.forces && rules[id].is_forced();
    int& uses = start.uses_left[index(id)];
    const int counted = counted_uses(world, uses, move.is_forced);
    move.outlasts_count = counted < std::exchange(uses, counted);
    move.fact = rules[id].facts() & rules.named_facts();
    move.is_tracked = (move.fact & game.tracked) != 0;
    move.is_timed = move.is_tracked && (rules[id].delay > 0 || rules[id].lasts);
    if (!move.is_forced) Rules::leave(start, id);
  }
  for (const ActionId first : rules.ids()) {
    const auto overtakes = [&](ActionId second) {
      if (second == first || !(*this)[second].is_forked) return false;
      const Tick soonest = world.mobility().fewest_ticks_between(rules[first].area.disc(), rules[second].area.disc());
      // Within a tick actions are taken in the order in which they fire.
      if (rules[second].delay == rules[first].delay) return false;
      return Occurrence{soonest + rules[second].delay, second} < Occurrence{rules[first].delay, first};
    };
    moves[index(first)].can_be_overtaken =
        (*this)[first].is_forked && std::any_of(rules.ids().begin(), rules.ids().end(), overtakes);
  }
}

}  // namespace skulk::solver
