#pragma once

#include "fix/demands.hpp"
#include "fix/draft.hpp"

namespace skulk::fixing {

using analysis::Work;

/// Something that can stop a player, and that edits can weaken.
struct Obstacle {
  enum class Kind { kGuard, kTimer, kClock };

  Kind kind = Kind::kGuard;
  GuardId guard{};
  FactSet fact = 0;  ///< Of a timer or a switch.

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};
using Obstacles = std::vector<Obstacle>;

/// The guards, then the timers, and then the clock.
Obstacles obstacles_in(const Level& level);
Obstacles all_but(Obstacles all, const Obstacles& some);

/// A route, if one was found.
struct Way {
  Route route;
  /// How late a player may be on it. A search leaves room behind the player, and cannot tell whether a late noise
  /// would find a guard elsewhere, so this may be less than was asked for.
  Tick lag = 0;
  Work spent = 0;  ///< To find it.

  [[nodiscard]] bool empty() const { return route.empty(); }
};
using Ways = std::vector<Way>;

/// A draft that meets some demand, and the route that shows it, if one does.
struct Candidate {
  Draft draft;
  Way way{};
};

/// Asks the solver about drafts, with counted work. Any number of threads may ask.
class Examiner {
 public:
  explicit Examiner(const FixOptions& options);

  [[nodiscard]] const std::vector<std::string>& keep() const { return options_.keep; }
  [[nodiscard]] bool is_cut_short() const { return keeper_.is_cut_short(); }
  /// Whether to begin something new. Ask it only between jobs, where the answer is the same on any number of threads.
  [[nodiscard]] bool may_go_on() const { return spent_ < most_ && keeper_.has_time(); }
  [[nodiscard]] Work spent() const { return spent_; }
  void allow(Work more) { most_ = spent_ + more; }
  /// The most that the time limit is raised to.
  [[nodiscard]] Seconds longest_clock() const { return longest_clock_; }
  void set_longest_clock(Seconds limit) { longest_clock_ = limit; }
  void set_effort(double effort) { effort_ = effort; }
  /// Calls `job(i)` for each `i` below `count`, on all threads.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& job) const;

  /// The work to allow in this pass for what takes `usual` on a small level.
  [[nodiscard]] Work work(Work usual) const { return static_cast<Work>(static_cast<double>(usual) * effort_); }
  [[nodiscard]] Work whole_work(const Level& level) const;

  [[nodiscard]] std::optional<Draft> edited(const Draft& draft, const Edit& edit) const;
  /// The level that a demand is about, with some obstacles out of the way.
  [[nodiscard]] World world_for(const Draft& draft, const Demand& demand, const Obstacles& waived = {}) const;
  /// A route that leaves the leeway, or none. Those that are `known` are tried first, and a new one is added to them.
  [[nodiscard]] Way find_way(const World& world, const Leeway& leeway, Work work, Ways& known) const;
  /// Any route, or a proof.
  [[nodiscard]] Solution solve(const World& world, Work work) const;
  [[nodiscard]] std::vector<Outcome> check(const Draft& draft, Work most) const;

 private:
  [[nodiscard]] Lateness lateness_of(const World& world, const Route& route, Tick most) const;

  const FixOptions& options_;
  analysis::TimeKeeper keeper_;
  AnalysisOptions analysis_;
  double effort_ = 1;
  Seconds longest_clock_{0};
  Work most_ = std::numeric_limits<Work>::max();
  mutable std::atomic<Work> spent_ = 0;
};

inline bool all_hold(const std::vector<Outcome>& outcomes) {
  return std::ranges::all_of(outcomes, [](const Outcome& one) { return one.status == Outcome::Status::kHolds; });
}

/// The lowest rung from `first` to `top` that passes a test, as far as a few tests can tell.
std::optional<std::size_t> lowest_rung(const Ladder& ladder, std::size_t first, std::size_t top,
                                       const std::function<bool(std::size_t)>& passes);

}  // namespace skulk::fixing
