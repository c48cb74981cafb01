#include "skulk/solve/solve.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include "exact_bounds.hpp"
#include "lanes.hpp"

namespace skulk {
namespace {

using namespace solver;

/// A search that gets nearer by fewer ticks than this is only edging up to the same cone.
constexpr Tick kLeastGain = 16;

/// Runs the route lane and the proof lane side by side.
///
/// A level has a route or a proof, never both, and the route lane takes no notice of the other. So however the two
/// are interleaved, the verdict is the same, and the route is the first that the route lane comes to.
class Race {
 public:
  Race(const World& world, const SolveOptions& options)
      : options_(options),
        routes_(world),
        proofs_(world),
        route_lane_(route_lane(routes_, options.fastest)),
        proof_lane_(proof_lane(proofs_)) {}

  Solution run() {
    if (is_seen_at_start(routes_.world())) return {Verdict::kImpossible, {}, {}};
    proofs_.raise_lower_bound(straight_line_bound(routes_.world().level()));
    const auto is_open = [&] {
      return !is_settled() && !(route_lane_.finished() && proof_lane_.finished()) && keeps_going();
    };
    // Most levels are solved in less time than it takes to start the threads.
    constexpr Work kAlone = 400 * kMicrosecond;
    if (is_open()) {
      while (route_lane_.spent() < kAlone && route_lane_.is_on_first_job() && !is_settled()) search(1);
    }
    if (is_open()) {
      const int cores = tbb::info::default_concurrency();
      tbb::task_arena(options_.threads > 0 ? std::min(options_.threads, cores) : cores).execute([&] {
        do run_round();
        while (is_open());
      });
    }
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

  [[nodiscard]] bool is_stuck() const {
    return route_lane_.finished() || route_lane_.spent() > last_gain_ + last_gain_ / 4;
  }

  [[nodiscard]] Work slice() const {
    return std::clamp((route_lane_.spent() + proof_lane_.spent()) / 8, 250 * kMicrosecond, 4 * kMillisecond);
  }

  /// Gives the route lane a slice of work, and returns how far the proof lane is then due to have got.
  Work search(Work slice) {
    const Work end = route_lane_.spent() + slice;
    while (route_lane_.spent() < end && !route_lane_.finished() && !is_settled()) {
      route_lane_.take_turn();
      if (routes_.ticks_to_win() > nearest_ - kLeastGain) continue;
      nearest_ = routes_.ticks_to_win();
      last_gain_ = route_lane_.spent();
    }
    if (is_settled()) return 0;
    // The lanes share a thread equally, but a search that has been getting somewhere is first given time to go on.
    return route_lane_.spent() - 2 * std::min(last_gain_, 50 * kMillisecond);
  }

  void run_round() {
    // With a thread to spare, the proof lane runs for as long as the route lane does, whatever is due.
    const Tick deadline = routes_.deadline();
    const Work work = slice();
    if (is_stuck()) proofs_.stuck_at = routes_.furthest();
    std::atomic<Work> due = route_lane_.finished() ? proof_lane_.spent() + work : std::numeric_limits<Work>::max();
    const auto prove = [&] {
      while (proof_lane_.spent() < due && !proof_lane_.finished() && proofs_.lower_bound() <= deadline)
        proof_lane_.take_turn();
    };
    if (route_lane_.finished()) return prove();
    tbb::task_group group;
    group.run(prove);
    try {
      due = search(work);
    } catch (...) {
      due = 0;
      group.wait();
      throw;
    }
    group.wait();
  }

  const SolveOptions& options_;
  RouteBoard routes_;
  ProofBoard proofs_;
  Lane route_lane_;
  Lane proof_lane_;
  Tick nearest_ = std::numeric_limits<Tick>::max();
  Work last_gain_ = 0;
};

}  // namespace

Solution solve(const World& world, const SolveOptions& options) { return Race(world, options).run(); }

}  // namespace skulk
