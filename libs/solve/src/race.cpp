#include "race.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "exact_bounds.hpp"
#include "lanes.hpp"

namespace skulk::solver {
namespace {

/// A search that gets nearer by fewer ticks than this is only edging up to the same cone.
constexpr Tick kLeastGain = 16;
constexpr Work kMostPerGain = kMillisecond / 2;
/// Many levels are solved with less work than it takes to start a thread.
constexpr Work kBeforeThreads = 400 * kMicrosecond;
/// Nearly all routes take less work than this, beyond that of getting to the hard part.
constexpr Work kBeforeProofs = 2 * kMillisecond;
/// The caller is asked between rounds. So if one long turn leaves the proof lane owed more, it is paid over several.
constexpr Work kMostProofInRound = 16 * kMillisecond;

/// Runs the route lane and the proof lane side by side.
///
/// A level has a route or a proof, never both, and the route lane takes no notice of the other. So however the two
/// are interleaved, the verdict is the same, and the route is the first that the route lane comes to.
class Race {
 public:
  Race(RouteBoard& routes, const SolveOptions& options, Work budget)
      : options_(options),
        budget_(budget),
        routes_(routes),
        proofs_(routes.world()),
        route_lane_(route_lane(routes_, options.fastest)),
        proof_lane_(proof_lane(proofs_)) {}

  Solution run() {
    const Level& level = routes_.world().level();
    proofs_.raise_lower_bound(is_seen_at_start(routes_.world()) ? level.last_tick() + 1 : straight_line_bound(level));
    if (is_open()) {
      const Work alone = options_.threads == 1 ? kBeforeProofs : kBeforeThreads;
      while (route_lane_.spent() < alone && route_lane_.next_is_serial() && !is_settled()) search();
    }
    if (is_open()) {
      const int cores = tbb::info::default_concurrency();
      tbb::task_arena(options_.threads > 0 ? std::min(options_.threads, cores) : cores).execute([&] {
        run_round();
        while (is_open()) run_round();
      });
    }
    check_bound(proofs_.lower_bound(), routes_.best());
    if (routes_.best().empty()) return {is_settled() ? Verdict::kImpossible : Verdict::kUndecided, {}, {}};
    return {Verdict::kSolved, routes_.best(), options_.fastest ? std::optional(proofs_.lower_bound()) : std::nullopt};
  }

  [[nodiscard]] Work spent() const { return route_lane_.spent() + proof_lane_.spent(); }

 private:
  [[nodiscard]] bool is_settled() const {
    return proofs_.lower_bound() > routes_.deadline() || (!options_.fastest && !routes_.best().empty());
  }

  [[nodiscard]] bool is_open() const {
    if (is_settled() || spent() >= budget_ || (route_lane_.finished() && proof_lane_.finished())) return false;
    Progress progress{{}, proofs_.lower_bound()};
    if (!routes_.best().empty()) progress.arrival = routes_.best().back().tick;
    return !options_.keep_going || options_.keep_going(progress);
  }

  void search() {
    route_lane_.take_turn();
    if (routes_.ticks_to_win() > nearest_ - kLeastGain) return;
    nearest_ = routes_.ticks_to_win();
    fruitful_ += std::min(route_lane_.spent() - last_gain_, kMostPerGain);
    last_gain_ = route_lane_.spent();
  }

  /// The work that the proof lane is owed by now. It waits while the search for a route is young or getting somewhere.
  /// A level that outlasts that is most often impossible, so proofs then get two thirds; and if no proof comes soon,
  /// half.
  [[nodiscard]] Work proof_share() const {
    const Work stuck_for = route_lane_.spent() - kBeforeProofs - fruitful_;
    return stuck_for + std::min(stuck_for, 100 * kMillisecond);
  }

  void run_round() {
    const Work slice = std::clamp(spent() / 8, 250 * kMicrosecond, 4 * kMillisecond);
    if (route_lane_.finished() || route_lane_.spent() > last_gain_ + last_gain_ / 4)
      proofs_.stuck_at = routes_.furthest();
    const Tick deadline = proofs_.deadline = routes_.deadline();
    const Work most_due = proof_lane_.spent() + kMostProofInRound;
    std::atomic<Work> due = proof_lane_.spent() + slice;
    const auto prove = [&] {
      while (proof_lane_.spent() < due && !proof_lane_.finished() && proofs_.lower_bound() <= deadline)
        proof_lane_.take_turn();
    };
    if (route_lane_.finished()) return prove();

    // With a thread to spare, the proof lane runs for as long as the route lane does, owed or not.
    due = std::numeric_limits<Work>::max();
    tbb::task_group group;
    group.run(prove);
    try {
      const Work end = route_lane_.spent() + slice;
      // Isolated, so that while it waits for a task of its own this thread cannot take up `prove`, which waits for it.
      tbb::this_task_arena::isolate([&] {
        while (route_lane_.spent() < end && !route_lane_.finished() && !is_settled()) search();
      });
      due = is_settled() ? 0 : std::min(proof_share(), most_due);
    } catch (...) {
      due = 0;
      group.wait();
      throw;
    }
    group.wait();
  }

  const SolveOptions& options_;
  Work budget_;
  RouteBoard& routes_;
  ProofBoard proofs_;
  Lane route_lane_;
  Lane proof_lane_;
  Tick nearest_ = std::numeric_limits<Tick>::max();
  Work last_gain_ = 0;
  Work fruitful_ = 0;  // The part of the route lane's work that got it nearer.
};

}  // namespace

Answer race(RouteBoard& routes, const SolveOptions& options, Work budget) {
  Race race(routes, options, budget);
  Solution solution = race.run();
  return {std::move(solution), race.spent()};
}

}  // namespace skulk::solver
