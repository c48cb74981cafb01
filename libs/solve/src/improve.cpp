#include "improve.hpp"

#include "portfolio.hpp"
#include "search/roadmap_search.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// The ticks that a route spends neither running nor holding an objective.
double idle_ticks(const World& world, const Route& route) {
  double idle = route.back().tick;
  for (std::size_t leg = 1; leg < route.size(); ++leg) idle -= distance(route[leg - 1].at, route[leg].at) / world.mobility().stride();
  for (const ActionId id : world.rules().required()) idle -= world.rules()[id].hold;
  return idle;
}

}  // namespace

void improve(RouteBoard& board, const SolveOptions& options) {
  const World& world = board.world();
  if (KNOB(log, 0)) fprintf(stderr, "idle %.0f of %d after %ld\n", idle_ticks(world, board.best()), board.best().back().tick, board.meter());
  if (idle_ticks(world, board.best()) < KNOB(idle, 0.15) * board.best().back().tick + KNOB(idlesec, 0) * 10) return;
  const auto has_use = [](const Keyframe& keyframe) { return !keyframe.use.empty(); };
  if (static_cast<double>(board.meter()) < KNOB(iuse, 0.5) * 1e6 && std::any_of(board.best().begin(), board.best().end(), has_use)) return;
  const Work end = board.meter() + std::clamp(static_cast<Work>(static_cast<double>(board.meter()) * KNOB(ishare, 0.5)), static_cast<Work>(KNOB(imin, 1) * 1e6), 20 * kMillisecond);
  const std::unique_ptr<Job> search = make_roadmap_search(board, first_spacing(world) * KNOB(spacing, 0.7) * KNOB(ispacing, 1), {.greed = static_cast<int>(KNOB(igreed, 5)), .any_angle = KNOB(iany, 1) > 0});
  while (!search->finished() && board.meter() < end && (!options.keep_going || options.keep_going({board.best().back().tick})))
    search->run(tuning::kShortestRound);
}

}  // namespace skulk::solver
