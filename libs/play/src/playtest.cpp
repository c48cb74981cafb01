#include "skulk/play/playtest.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "bot.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"

namespace skulk::play {
namespace {

/// Bots that cannot work out what opens what, or lack a move, would lose for a reason that says nothing of the level.
void check_suits_bots(const Mission& mission) {
  const auto refuse = [&](const char* key, const std::string& what) {
    throw InputError(Problem{mission.script().file.string(), 0, key,
                             "bots do not " + what + ", so their win rate would mislead",
                             "use skulk sample for many players' routes, or play the level in noesc"});
  };
  const Rules& rules = mission.world().rules();
  if (rules.named_facts() != 0) refuse("", R"(understand "if" and "unless")");
  if (!mission.world().mobility().passages().empty()) refuse("links", "take links");
  if (rules.takedown() != nullptr) refuse("player", "take guards down");
  for (const Distraction& thing : mission.level().distractions) {
    if (thing.uses == 0) continue;
    if (thing.carried_by) refuse("keys", "pick pockets");
    if (thing.is_carried || thing.throw_range) refuse("distractions", "use what is carried or thrown");
  }
}

}  // namespace

std::vector<Trial> playtest(const Script& script, const Difficulty& difficulty, const PlaytestOptions& options) {
  const Mission first(script, difficulty, options.seed);
  check_suits_bots(first);
  const Wayfinder wayfinder(first.world());
  std::vector<Trial> trials(options.runs);
  tbb::task_arena(options.threads > 0 ? std::min(options.threads, tbb::info::default_concurrency())
                                      : tbb::task_arena::automatic)
      .execute([&] {
        tbb::parallel_for(0, options.runs, [&](int run) {
          // Guards with routines do the same with any seed.
          std::optional<Mission> own;
          if (first.level().has_tree_guards()) own.emplace(script, difficulty, options.seed + run);
          Game game(own ? *own : first);
          Bot bot(wayfinder, options.seed + run);
          while (game.outcome() == Outcome::kPlaying && game.time() < first.level().time_limit)
            game.step(bot.act(game));
          trials[run] = {game.outcome(), game.time(), game.player().at, game.objectives_left(), game.alerts()};
        });
      });
  return trials;
}

}  // namespace skulk::play
