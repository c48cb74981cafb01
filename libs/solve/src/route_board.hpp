#pragma once

#include <map>
#include <set>
#include <utility>

#include "job.hpp"
#include "skulk/planning/timeline.hpp"

namespace skulk::solver {

struct MarkedRoadmap;

/// A search, not for one route, but for one for each of some ticks at which an action is first taken.
struct Timing {
  ActionId action{};
  std::set<Tick> open;
  std::map<Tick, Route> won{};
};

/// What the jobs that look for a route share. They run one at a time, so it needs no lock.
class RouteBoard {
 public:
  /// With a `lag`, routes keep room for a player who is that many ticks late.
  explicit RouteBoard(const World& world, Tick lag = 0);
  /// For routes that only some crews must miss, which are neither polished nor verified. It shares the other's meter
  /// and roadmaps, and must not outlive it.
  RouteBoard(RouteBoard& whole, std::span<const CrewId> crews);
  RouteBoard(const RouteBoard&) = delete;
  RouteBoard& operator=(const RouteBoard&) = delete;
  ~RouteBoard() = default;

  [[nodiscard]] const World& world() const { return world_; }
  /// The guards' future if nothing is used.
  [[nodiscard]] Timeline& undisturbed() { return undisturbed_; }
  /// All effort so far.
  [[nodiscard]] Work& meter() { return whole_.meter_; }
  /// The roadmap of a spacing, which may not be connected yet.
  std::shared_ptr<MarkedRoadmap> roadmap(double spacing);
  [[nodiscard]] bool has_lag() const { return last_tick_ < world_.level().last_tick(); }
  [[nodiscard]] bool is_whole() const { return &whole_ == this; }

  /// The last tick at which an arrival is of any use: the time limit, or one tick before the best route's.
  [[nodiscard]] Tick deadline() const { return best_.empty() ? last_tick_ : best_.back().tick - 1; }
  [[nodiscard]] const Route& best() const { return best_; }
  /// Leaves none, so that any route will do again.
  Route take_best() { return std::exchange(best_, {}); }
  /// Keeps a route if it passes `verify` and beats the best. Returns whether it did.
  bool keep(Route route);
  /// The same, after polishing it. A route with a `timed_use` goes to `timing` instead, just as it is.
  bool submit(const Route& route, std::optional<Tick> timed_use = {});

  [[nodiscard]] bool is_timing(ActionId action) const { return timing && timing->action == action; }
  /// Whether a route with this `timed_use` would be news.
  [[nodiscard]] bool wants(std::optional<Tick> timed_use) const {
    return !timing || !timed_use || timing->open.contains(*timed_use);
  }

  [[nodiscard]] const Foothold& furthest() const { return furthest_; }
  [[nodiscard]] Tick ticks_to_win() const { return furthest_ticks_to_win_; }
  /// Keeps a place that the player can get to unseen, if it is the nearest yet to winning.
  void reached(const Foothold& foothold, Tick ticks_to_win) {
    if (ticks_to_win >= furthest_ticks_to_win_) return;
    furthest_ticks_to_win_ = ticks_to_win;
    furthest_ = foothold;
  }

  /// Only a roadmap search takes notice of these.
  std::optional<Timing> timing;
  int most_takedowns = kWithoutEnd;  ///< Besides the level's own limits.
  int most_throws = kWithoutEnd;

 private:
  RouteBoard& whole_ = *this;
  const World& world_;
  std::map<double, std::weak_ptr<MarkedRoadmap>> roadmaps_;
  std::vector<std::shared_ptr<MarkedRoadmap>> small_roadmaps_;  // Kept for later searches.
  Tick last_tick_;
  Work meter_ = 0;
  Timeline undisturbed_;
  Route best_;
  Foothold furthest_;
  Tick furthest_ticks_to_win_ = std::numeric_limits<Tick>::max();
};

/// How far down the queue a use belongs that comes `delay` ticks after the first chance, from 0 for none.
/// Times a few seconds apart come first, sooner before later, and then the times between them, down to single ticks.
double lateness_rank(const Level& level, Tick delay, bool after_gap);

}  // namespace skulk::solver
