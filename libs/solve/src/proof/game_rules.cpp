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

/// How far a scripted guard can get in some ticks, whatever it hears.
double furthest_walk(const Level& level, GuardId guard, Tick ticks) {
  if (ticks == 0) return 0;
  if (std::ranges::any_of(level.links, &Link::takes_guards)) return kInfinity;
  const Guard& walker = level.guards[index(guard)];
  double speed = walker.speed;
  for (const StepId step : level.steps_of(walker)) speed = std::max(speed, level.steps[index(step)].speed.value_or(0));
  return speed * level.time_of(ticks).count();
}

GameRules::Lure lure_of(const World& world, const std::vector<GameRules::Watcher>& watchers, ActionId id) {
  const Level& level = world.level();
  const Action& action = world.rules()[id];
  GameRules::Lure lure{id};
  for (std::size_t i = 0; i < watchers.size(); ++i) {
    const Crew& crew = world.guards().crews()[index(watchers[i].crew)];
    if (!hears(crew, action)) continue;
    const GuardId guard = crew.guards.front();
    const double earshot = level.noise_of(action.stimulus().value())->earshot.radius +
                           (watchers[i].is_followed ? furthest_walk(level, guard, action.delay) : 0);
    // Guards that run trees hear by rules of their own.
    if (!level.guards[index(guard)].tree.empty() || has_own_reaction(level, guard, action) || earshot == kInfinity) {
      lure.from_anywhere.push_back(i);
    } else {
      lure.hearers.push_back({i, earshot});
    }
  }
  return lure;
}

std::vector<std::size_t> victims_in(const World& world, CrewId crew) {
  const std::vector<GuardId>& guards = world.guards().crews()[index(crew)].guards;
  std::vector<std::size_t> victims;
  for (std::size_t member = 0; member < guards.size() && world.rules().takedown() != nullptr; ++member) {
    if (world.level().guards[index(guards[member])].can_be_taken_down()) victims.push_back(member);
  }
  return victims;
}

std::vector<Pace> paces_in(const World& world, const Game& game) {
  if (!world.rules().has_moves()) return {};
  std::vector<Pace> paces = distinct_paces(world);
  if (!game.rigour.paces) paces.resize(1);
  return paces;
}

}  // namespace

Rigour full_rigour(const World& world, std::span<const CrewId> crews) {
  const Rules& rules = world.rules();
  if (!rules.has_moves()) return {};
  const bool has_victims = std::ranges::any_of(crews, [&](CrewId crew) { return !victims_in(world, crew).empty(); });
  const auto lures_some = [&](const Action& action) {
    return action.is_aimed &&
           std::ranges::any_of(crews, [&](CrewId crew) { return hears(world.guards().crews()[index(crew)], action); });
  };
  const Tick grace = world.level().grace_ticks();
  return {.counts = has_victims || std::ranges::any_of(rules.actions(), lures_some),
          .bodies = has_victims && crews.size() > 1 && rules.takedown()->leaves_bodies,
          .meter = !crews.empty() && grace > 0 && grace <= tuning::kMostGraceCounted,
          .paces = distinct_paces(world).size() > 1 && (!crews.empty() || !world.mobility().crawlways().empty())};
}

std::optional<std::size_t> GameRules::watcher_of(GuardId guard) const {
  const auto found = std::ranges::find(watchers, world.guards().crew_of(guard), &Watcher::crew);
  return found == watchers.end() ? std::nullopt : std::optional<std::size_t>(found - watchers.begin());
}

GameRules::GameRules(const World& world, const Game& game)
    : world(world),
      game(game),
      start(world.rules().opening().empty() ? world.rules().start()
                                            : world.rules().state_after(world.rules().opening())) {
  const GuardModel& guards = world.guards();
  const Rules& rules = world.rules();
  for (const CrewId crew : game.followed) watchers.push_back({crew, true, game.forgets && post_of(guards, crew)});
  for (const CrewId crew : game.undisturbed) watchers.push_back({crew});
  for (Watcher& watcher : watchers) watcher.victims = victims_in(world, watcher.crew);
  paces = paces_in(world, game);
  for (const ActionId id : rules.ids()) {
    Move& move = moves.emplace_back();
    if (rules[id].is_aimed) lures.push_back(lure_of(world, watchers, id));
    for (std::size_t i = 0; i < watchers.size() && !rules[id].is_aimed; ++i) {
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
