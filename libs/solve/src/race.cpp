#include "race.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "certify/certify.hpp"
#include "exact_bounds.hpp"
#include "portfolio.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// Runs the route scheduler and the proof scheduler side by side.
///
/// A level has a route or a proof, never both, and the route scheduler takes no notice of the other. So however the two
/// are interleaved, the verdict is the same, and the route is the first that the route scheduler comes to.
class Race {
 public:
  Race(RouteBoard& routes, const SolveOptions& options, Work budget)
      : options_(options),
        budget_(budget),
        routes_(routes),
        proofs_(routes.world()),
        route_scheduler_(route_scheduler(routes_, options.fastest)),
        proof_scheduler_(proof_scheduler(proofs_, options.fastest)) {}

  Solution run() {
    if (const World& world = routes_.world(); world.rules().allows_proofs())
      proofs_.raise_lower_bound(is_seen_at_start(world) ? world.level().last_tick() + 1 : straight_line_bound(world));
    if (is_open()) {
      const Work alone = options_.threads == 1 ? tuning::kBeforeProofs : tuning::kBeforeThreads;
      while (route_scheduler_.spent() < alone && route_scheduler_.next_is_serial() && !is_settled()) search();
    }
    if (is_open()) {
      const int cores = tbb::info::default_concurrency();
      tbb::task_arena(options_.threads > 0 ? std::min(options_.threads, cores) : cores).execute([&] {
        run_round();
        while (is_open()) run_round();
      });
    }
    check_bound(proofs_.lower_bound(), routes_.best());
    check_bound(proofs_.lower_bound(), proofs_.spare_route);
    if (routes_.best().empty() && !proofs_.spare_route.empty()) routes_.keep(proofs_.spare_route);
    if (routes_.best().empty() && !is_settled()) return undecided();
    if (routes_.best().empty() && options_.certify)
      return certified_impossible(routes_.world(), proofs_.certificate(), options_.keep_going);
    if (routes_.best().empty()) return {Verdict::kImpossible, {}, {}};
    return {Verdict::kSolved, routes_.best(), options_.fastest ? std::optional(proofs_.lower_bound()) : std::nullopt};
  }

  [[nodiscard]] Work spent() const { return route_scheduler_.spent() + proof_scheduler_.spent(); }

 private:
  [[nodiscard]] Solution undecided() const {
    Solution solution{Verdict::kUndecided, {}, {}, proofs_.close_call};
    const auto gap = [&](const auto& lure) { return distance(lure.second.at, routes_.furthest().at); };
    if (const auto nearest = std::ranges::min_element(proofs_.lures, {}, gap); nearest != proofs_.lures.end())
      solution.open_lure = {nearest->first, routes_.world().rules()[nearest->second.action].stimulus().value()};
    return solution;
  }

  [[nodiscard]] bool is_settled() const {
    return proofs_.lower_bound() > routes_.deadline() || (!options_.fastest && !routes_.best().empty());
  }

  [[nodiscard]] bool is_proving() const {
    return !proof_scheduler_.finished() && (options_.fastest || !proofs_.has_route());
  }

  [[nodiscard]] bool is_open() const {
    if (is_settled() || spent() >= budget_ || (route_scheduler_.finished() && !is_proving())) return false;
    Progress progress{{}, proofs_.lower_bound()};
    if (!routes_.best().empty()) progress.arrival = routes_.best().back().tick;
    return !options_.keep_going || options_.keep_going(progress);
  }

  void search() {
    route_scheduler_.take_turn();
    if (routes_.ticks_to_win() > nearest_ - tuning::kLeastGain) return;
    nearest_ = routes_.ticks_to_win();
    fruitful_ += std::min(route_scheduler_.spent() - last_gain_, tuning::kMostPerGain);
    last_gain_ = route_scheduler_.spent();
  }

  /// The work that the proof scheduler is owed by now. It waits while the search for a route is young or getting
  /// somewhere. A level that outlasts that is often impossible, so proofs then get most; and if no proof comes soon, it
  /// is likelier to be tight, so routes do.
  [[nodiscard]] Work proof_share() const {
    const Work stuck_for = route_scheduler_.spent() - tuning::kBeforeProofs - fruitful_;
    const Work lead = std::min(stuck_for, tuning::kProofsLead);
    return tuning::kProofsFirstShare * lead + (stuck_for - lead) / tuning::kRoutesLaterShare;
  }

  void run_round() {
    const Work slice = std::clamp(spent() / 8, tuning::kShortestRound, tuning::kLongestRound);
    if (route_scheduler_.finished() || route_scheduler_.spent() > last_gain_ + last_gain_ / 4)
      proofs_.stuck_at = routes_.furthest();
    const Tick deadline = proofs_.deadline = routes_.deadline();
    const Work most_due = proof_scheduler_.spent() + tuning::kMostProofInRound;
    std::atomic<Work> due = proof_scheduler_.spent() + slice;
    const auto prove = [&] {
      while (proof_scheduler_.spent() < due && is_proving() && proofs_.lower_bound() <= deadline)
        proof_scheduler_.take_turn();
    };
    if (route_scheduler_.finished()) return prove();

    // With a thread to spare, the proof scheduler runs for as long as the route scheduler does, owed or not.
    due = std::numeric_limits<Work>::max();
    tbb::task_group group;
    group.run(prove);
    try {
      const Work end = route_scheduler_.spent() + slice;
      // Isolated, so that while it waits for a task of its own this thread cannot take up `prove`, which waits for it.
      tbb::this_task_arena::isolate([&] {
        while (route_scheduler_.spent() < end && !route_scheduler_.finished() && !is_settled()) search();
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
  Scheduler route_scheduler_;
  Scheduler proof_scheduler_;
  Tick nearest_ = std::numeric_limits<Tick>::max();
  Work last_gain_ = 0;
  Work fruitful_ = 0;  // The part of the route scheduler's work that got it nearer.
};

}  // namespace

Answer race(RouteBoard& routes, const SolveOptions& options, Work budget) {
  Race race(routes, options, budget);
  Solution solution = race.run();
  return {std::move(solution), race.spent()};
}

}  // namespace skulk::solver
