#include "skulk/solve/solve.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "lanes.hpp"
#include "skulk/world/sight.hpp"

namespace skulk {
namespace {

using namespace solver;

bool is_seen_at_start(const World& world) {
  const Level& level = world.level();
  const std::vector<Pose> poses = poses_at(world, {}, 0);
  for (std::size_t i = 0; i < poses.size(); ++i) {
    if (sees(world.terrain(), level.guards[i].eyes, poses[i], level.player.start, kProofMargin)) return true;
  }
  return false;
}

/// Runs the route lane and the proof lane side by side.
///
/// A level has a route or a proof, never both, and the route lane takes no notice of the other. So however the two
/// are interleaved, the verdict is the same, and the route is the first that the route lane comes to.
class Race {
 public:
  Race(const World& world, const SolveOptions& options)
      : options_(options), routes_(world), proofs_(world), route_lane_(route_lane(routes_, options.fastest)), proof_lane_(proof_lane(proofs_)) {}

  Solution run() {
    if (is_seen_at_start(routes_.world())) return {Verdict::kImpossible, {}, {}};
    while (!is_settled() && !(route_lane_.finished() && proof_lane_.finished()) && keeps_going()) run_round();
    if (getenv("K_TRACE")) fprintf(stderr, "route meter %.2f job %d, proof meter %.2f\n", (double)route_lane_.spent() / 1e6, route_lane_.last_job, (double)proof_lane_.spent() / 1e6);
    if (routes_.best().empty()) return {is_settled() ? Verdict::kImpossible : Verdict::kUndecided, {}, {}};
    return {Verdict::kSolved, routes_.best(), options_.fastest ? std::optional(proofs_.lower_bound()) : std::nullopt};
  }

 private:
  [[nodiscard]] bool is_settled() const {
    return proofs_.lower_bound() > routes_.deadline() || (!options_.fastest && !routes_.best().empty());
  }

  [[nodiscard]] bool keeps_going() const {
    Progress progress{{}, proofs_.lower_bound()};
    if (!routes_.best().empty()) progress.arrival = routes_.best().back().tick;
    return !options_.keep_going || options_.keep_going(progress);
  }

  void run_round() {
    const Work slice = std::clamp((route_lane_.spent() + proof_lane_.spent()) / 8, 250 * kMicrosecond, 4 * kMillisecond);
    // The proof lane runs for as long as the route lane does if there is a thread to spare, and then on to `due`.
    const Tick deadline = routes_.deadline();
    std::atomic<Work> due = std::numeric_limits<Work>::max();
    const auto prove = [&] {
      while (proof_lane_.spent() < due && !proof_lane_.finished() && proofs_.lower_bound() <= deadline) proof_lane_.take_turn();
    };
    tbb::task_group group;
    group.run(prove);

    const Work begun = route_lane_.spent();
    const Tick nearest = routes_.ticks_to_win();
    try {
      while (route_lane_.spent() < begun + slice && !route_lane_.finished() && !is_settled()) route_lane_.take_turn();
    } catch (...) {
      due = 0;
      group.wait();
      throw;
    }
    // While the search for a route is getting somewhere, it has the first thread to itself.
    if (routes_.ticks_to_win() == nearest) proof_share_ += std::max(slice, route_lane_.spent() - begun);
    due = is_settled() ? 0 : proof_share_;
    group.wait();
  }

  const SolveOptions& options_;
  RouteBoard routes_;
  ProofBoard proofs_;
  Lane route_lane_;
  Lane proof_lane_;
  Work proof_share_ = 0;
};

}  // namespace

Solution solve(const World& world, const SolveOptions& options) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena arena(options.threads > 0 ? std::min(options.threads, cores) : cores);
  return arena.execute([&] { return Race(world, options).run(); });
}

Foothold furthest_foothold(const World& world) {
  RouteBoard board(world);
  if (is_seen_at_start(world)) return board.furthest();
  Lane lane = route_lane(board, false);
  constexpr Work kPatience = 10 * kMillisecond;
  Work last_gain = 0;
  tbb::task_arena(1).execute([&] {
    while (!lane.finished() && board.best().empty() && lane.spent() < kPatience + 2 * last_gain) {
      const Tick nearest = board.ticks_to_win();
      lane.take_turn();
      if (board.ticks_to_win() < nearest) last_gain = std::min(lane.spent(), 20 * kPatience);
    }
  });
  return board.furthest();
}

}  // namespace skulk
