#include "skulk/play/playtest.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "bot.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"

namespace skulk::play {
namespace {

/// Bots that cannot work out what opens what would lose for a reason that says nothing of the level.
void check_suits_bots(const Mission& mission) {
  const bool has_conditions = mission.world().rules().named_facts() != 0;
  if (!has_conditions && mission.world().mobility().passages().empty()) return;
  throw InputError(Problem{mission.script().file.string(), 0, has_conditions ? "" : "links",
                           has_conditions
                               ? R"(bots do not understand "if" and "unless", so their win rate would mislead)"
                               : "bots do not take links, so their win rate would mislead",
                           "use skulk sample for many players' routes, or play the level in noesc"});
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
