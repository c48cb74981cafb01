#include "portfolio.hpp"

#include "finer_ticks.hpp"
#include "plain_search.hpp"
#include "posts.hpp"
#include "proof/close_call.hpp"
#include "proof/core_search.hpp"
#include "proof/prover.hpp"
#include "search/roadmap_search.hpp"
#include "skulk/level/limits.hpp"
#include "tuning.hpp"
#include "wave/wave_search.hpp"

namespace skulk::solver {
namespace {

void add_roadmaps(Scheduler& scheduler, RouteBoard& board, bool fastest) {
  const Mobility& mobility = board.world().mobility();
  const Region& floor = board.world().mobility().floor();
  const double area = floor.area();
  const double perimeter = floor.perimeter();
  double spacing = first_spacing(board.world());
  for (int rung = 0;; ++rung, spacing /= 2) {
    // Nodes closer than a stride have more edges, and count for more.
    const double nodes =
        (area / square(spacing) + perimeter / spacing + static_cast<double>(floor.outline().size()) / 2) *
        square(std::clamp(mobility.stride() / spacing, 1.0, tuning::kMostNodesPerStride));
    if (rung > 0 && (spacing < std::min(mobility.stride() / tuning::kMostNodesPerStride, mobility.radius()) ||
                     nodes > tuning::kMostRoadmapNodes))
      return;
    const auto head_start = static_cast<Work>(tuning::kHeadStartPerNode * nodes);
    const bool has_grace = board.world().level().grace_ticks() > 0 && !board.has_lag();
    const double weight = board.world().rules().has_moves() && rung >= 2 ? tuning::kFineRoadmapWeight : 1;
    const auto add = [&](Work delay, int greed) {
      scheduler.add(
          {.head_start = delay, .weight = weight * (has_grace ? tuning::kNeverSeenWeight : 1), .starts_tasks = false},
          [&board, spacing, greed] { return make_roadmap_search(board, spacing, greed); });
      if (!has_grace) return;
      scheduler.add({.head_start = delay + tuning::kGraceHeadStart, .weight = weight, .starts_tasks = false},
                    [&board, spacing, greed] { return make_roadmap_search(board, spacing, greed, true); });
    };
    add(rung == 0 ? 0 : head_start, tuning::kGreedOnRoadmap);
    if (fastest) add(head_start, tuning::kGreedForFastest);
  }
}

void add_inner_waves(Scheduler& scheduler, RouteBoard& board, bool fastest) {
  const Level& level = board.world().level();
  const double area = board.world().mobility().floor().area();
  for (const Resolution resolution : resolutions(board.world(), Side::kInner)) {
    const double cells = area * square(resolution.cells_per_tick / board.world().mobility().stride());
    const auto half_a_wave = static_cast<Work>(cells / 32 * level.last_tick());
    scheduler.add(
        {.head_start = half_a_wave + tuning::kFallbackHeadStart, .weight = fastest ? 1 : tuning::kInnerWaveWeight},
        [&board, resolution] { return make_wave_search(board, resolution); });
  }
}

}  // namespace

double first_spacing(const World& world) {
  const Mobility& mobility = world.mobility();
  const Region& floor = world.mobility().floor();
  const double area = floor.area();
  const double perimeter = floor.perimeter();
  // A few body widths is enough for most levels. Small ones can afford more nodes, and huge ones fewer.
  double spacing =
      std::min(std::sqrt(area / tuning::kFewestNodes), 10 * std::max(mobility.radius(), mobility.stride()));
  while (area / square(spacing) + perimeter / spacing > tuning::kMostFirstNodes) spacing *= 1.25;
  // Among many small obstacles, long edges are mostly blocked and only waste time.
  const double between_corners = std::sqrt(area / static_cast<double>(floor.outline().size()));
  return std::min(spacing, std::max(2 * between_corners, 10 * mobility.radius()));
}

Scheduler roadmap_scheduler(RouteBoard& board, bool fastest) {
  Scheduler scheduler(board.meter());
  add_roadmaps(scheduler, board, fastest);
  return scheduler;
}

Scheduler route_scheduler(RouteBoard& board, bool fastest) {
  Scheduler scheduler = roadmap_scheduler(board, fastest);
  const World& world = board.world();
  // A wave knows nothing of the time between ticks, so its routes would only be thrown away.
  if (world.looking() != Looking::kAtTicks) return scheduler;
  if (is_fixed(world)) add_inner_waves(scheduler, board, fastest);
  if (!world.rules().has_moves() || !world.rules().opening().empty() || world.level().quarry) return scheduler;
  const auto add_plain = [&](double speed) {
    scheduler.add(tuning::kPlainSearch, [&board, speed, fastest] { return make_plain_search(board, speed, fastest); });
  };
  add_plain(world.level().player.speed);
  if (const std::optional<Player::Run>& run = world.level().player.run) add_plain(run->speed);
  return scheduler;
}

Scheduler inner_wave_scheduler(RouteBoard& board, bool fastest) {
  Scheduler scheduler(board.meter());
  if (is_fixed(board.world())) add_inner_waves(scheduler, board, fastest);
  return scheduler;
}

Scheduler proof_scheduler(ProofBoard& board, bool fastest) {
  if (!board.world().rules().allows_proofs()) return Scheduler(board.meter());
  Scheduler scheduler = proof_scheduler_at_ticks(board, fastest);
  if (!board.world().level().guards.empty()) {
    scheduler.add(tuning::kCloseCalls, [&board] { return make_close_call_prover(board, tuning::kCloseMargins); });
    scheduler.add(tuning::kWideCalls, [&board] { return make_close_call_prover(board, tuning::kWideMargins); });
  }
  if (board.world().looking() == Looking::kAtTicks || !can_cut_ticks(board.world())) return scheduler;
  for (const Tick parts : tuning::kTickParts) {
    if (board.world().level().last_tick() > limits::kTicks / parts) break;
    scheduler.add({parts * kMillisecond, 1}, [&board, parts] { return make_finer_prover(board, parts); });
  }
  return scheduler;
}

Scheduler proof_scheduler_at_ticks(ProofBoard& board, bool fastest) {
  Scheduler scheduler(board.meter());
  const World& world = board.world();
  const auto add = [&](const Scheduler::Terms& terms, const std::function<std::vector<Game>()>& games) {
    scheduler.add(terms, [&board, games] { return make_prover(board, games()); });
  };
  const std::vector<CrewId> crews = every_crew(world);
  const bool has_hearers = std::ranges::any_of(crews, [&](CrewId crew) { return is_worth_following(world, crew); });
  const bool has_many_holds = world.rules().required().size() > tuning::kFewHolds;
  const FactSet trackable = trackable_facts(world);
  const Scheduler::Terms if_fixed = has_hearers ? tuning::kUndisturbedGame : tuning::kDeafGame;
  add(trackable != 0 ? tuning::kLooseGame : if_fixed,
      [=, &world] { return with_more_rigour(world, {.undisturbed = crews, .tracks_holds = !has_many_holds}); });
  if (fastest && trackable != 0) add({}, [=] { return std::vector{Game{.undisturbed = crews, .tracked = trackable}}; });
  if (has_many_holds) add(tuning::kTrackedHolds, [=] { return std::vector{Game{.undisturbed = crews}}; });
  if (has_hearers)
    add(fastest ? Scheduler::Terms{} : tuning::kEveryCrew, [&world, crews] { return games_against(world, crews); });
  // No route may be found past a few sentries that a game still lets the player by, and then no core grows from them.
  std::vector<CrewId> sentries;
  if (world.rules().has_moves()) {
    for (const GuardId guard : sentries_of(world.level())) sentries.push_back(world.guards().crew_of(guard));
  }
  if (sentries.size() > 1 && sentries.size() < crews.size() && full_rigour(world, sentries).counts)
    add(tuning::kEverySentry, [&world, sentries] { return games_against(world, sentries); });
  if (crews.size() > 1 || trackable != 0) scheduler.add({}, [&board] { return make_core_search(board); });
  return scheduler;
}

}  // namespace skulk::solver
