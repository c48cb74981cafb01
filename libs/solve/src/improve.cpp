#include "improve.hpp"

#include "portfolio.hpp"
#include "search/roadmap_search.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// The ticks that a route spends neither running nor holding an objective.
double idle_ticks(const World& world, const Route& route) {
  double idle = route.back().tick;
  for (std::size_t leg = 1; leg < route.size(); ++leg) {
    const Keyframe& from = route[leg - 1];
    idle -=
        from.take.empty() ? distance(from.at, route[leg].at) / world.mobility().stride() : route[leg].tick - from.tick;
  }
  for (const ActionId id : world.rules().required()) idle -= world.rules()[id].hold;
  return idle;
}

Work thrift_budget(RouteBoard& board) { return std::clamp(board.meter(), tuning::kLeastThrift, tuning::kMostThrift); }

/// Searches every roadmap anew. `arrival` is that of the route in hand.
void search_on(RouteBoard& board, const SolveOptions& options, Tick arrival, Work budget, bool stops_at_first) {
  const Work end = board.meter() + budget;
  Scheduler scheduler = roadmap_scheduler(board, false);
  while ((!stops_at_first || board.best().empty()) && !scheduler.finished() && board.meter() < end &&
         (!options.keep_going || options.keep_going({arrival})))
    scheduler.take_turn();
}

}  // namespace

void improve(RouteBoard& board, const SolveOptions& options) {
  const World& world = board.world();
  const Route& first = board.best();
  if (idle_ticks(world, first) < tuning::kIdleShare * first.back().tick) return;
  // A player who has drawn a guard off is mostly waiting for it to go, and to try other uses takes longer than that.
  const auto has_use = [](const Keyframe& keyframe) { return !keyframe.use.empty(); };
  if (board.meter() < tuning::kLeastImproving / 2 && std::any_of(first.begin(), first.end(), has_use)) return;
  board.most_takedowns = takedowns_in(first);
  board.most_throws = world.rules().throws_in(first);
  // The moment for a takedown is drawn by chance, so an earlier one takes a whole search to find.
  if (board.most_takedowns > 0) return search_on(board, options, first.back().tick, thrift_budget(board), false);
  const Work end = board.meter() + std::clamp(board.meter() / 2, tuning::kLeastImproving, tuning::kMostImproving);
  const std::unique_ptr<Job> search = make_roadmap_search(board, first_spacing(world), tuning::kGreedToImprove);
  while (!search->finished() && board.meter() < end &&
         (!options.keep_going || options.keep_going({board.best().back().tick})))
    search->run(tuning::kShortestRound);
}

void economise(RouteBoard& board, const SolveOptions& options) {
  const Rules& rules = board.world().rules();
  const Work budget = thrift_budget(board);
  const auto win_with = [&](int takedowns, int throws) {
    board.most_takedowns = takedowns;
    board.most_throws = throws;
    Route known = board.take_best();
    search_on(board, options, known.back().tick, budget, true);
    const bool has_found = !board.best().empty();
    if (!has_found) board.keep(std::move(known));
    return has_found;
  };
  const auto takedowns = [&] { return takedowns_in(board.best()); };
  const auto throws = [&] { return rules.throws_in(board.best()); };
  // None at all comes first, since a plan with one fewer may be much harder to find.
  if (takedowns() > 0 && !win_with(0, throws())) {
    while (takedowns() > 1 && win_with(takedowns() - 1, throws())) continue;
  }
  while (throws() > 0 && win_with(takedowns(), throws() - 1)) continue;
}

}  // namespace skulk::solver
