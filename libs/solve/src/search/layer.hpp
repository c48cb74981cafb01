#pragma once

#include <map>
#include <memory>

#include "search/safe_interval_search.hpp"
#include "search/targets.hpp"

namespace skulk::solver {

struct Cohort;

/// What stops a layer from getting nearer to winning.
struct Blockers {
  std::vector<Segment> way;   ///< The next edges of the shortest way on.
  std::vector<CrewId> crews;  ///< Those that watch it.
};

/// One copy of a roadmap: the search in one future of the guards, with some facts true. Actions lead from one to
/// another.
struct Layer {
  using StateId = SafeIntervalSearch::StateId;

  /// When the player can take one errand.
  struct Chances {
    std::vector<StateId> states;
    std::vector<bool> is_offered;  ///< By tick from the layer's first.
    Tick first = -1;               ///< The first that was found.
    bool is_waiting = false;       ///< For a milestone: the agenda has a chance for it.
  };

  Layer(const SafeIntervalSearch::Setting& setting, std::shared_ptr<Timeline> future, const Estimate& left,
        std::size_t& all_bytes)
      : timeline(std::move(future)), estimate(left), search(setting, *timeline, left.ticks), all_bytes_(all_bytes) {}
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  ~Layer() { all_bytes_ -= bytes_; }

  /// Brings its part of the total of memory up to date. `more` is what it has just made its timeline take.
  void count_bytes(std::size_t more);
  /// How often an action has been taken on the way here, since the outset.
  [[nodiscard]] int times_taken(ActionId id) const;
  /// The whole route, from the level's start to the arrival of a state.
  [[nodiscard]] Route route_to(StateId id, const Rules& rules, const Roadmap& roadmap) const;

  std::shared_ptr<Timeline> timeline;
  const Estimate& estimate;
  SafeIntervalSearch search;  ///< Its sources are numbered with the parent's states that they follow.

  std::shared_ptr<const Layer> parent;
  std::optional<ActionId> action;  ///< That led here, unless that was a takedown.
  bool is_improvised = false;      ///< Then `lead_in` says what was done.
  int takedowns = 0;               ///< On the way here.
  int throws = 0;
  std::optional<Tick> left_at;  ///< When the player left the parent, unless that was by a hold.
  Tick settling = 0;            ///< Ticks from the end of that hold to the sources.
  Route lead_in;                ///< Keyframes from the parent to the source, or before the root's.
  Tick first_tick = 0;
  Gains gains;
  int errands = 0;                ///< On the way here.
  std::optional<Tick> timed_use;  ///< When the action that the board is timing was taken.

  std::map<const Target*, Chances> chances;
  std::map<const Target*, std::weak_ptr<Layer>> after_holds;

  StateId front = 0;  ///< The state that is nearest to winning.
  std::optional<Blockers> blockers;
  std::vector<std::optional<GuardId>> marks;  ///< Against whom it has been offered chances to improvise.
  Tick stuck_at = Roadmap::kNoWay;            ///< Its `nearest` when it last was.

  // For the agenda.
  Cohort* cohort = nullptr;
  Tick nearest = Roadmap::kNoWay;  ///< The least estimate of any state so far.
  Tick promise = Roadmap::kNoWay;  ///< How near its ancestors got.
  int rank = 1;  ///< Among the layers of its cohort that got about as near, in the order that they did.
  int steps = 0;
  double waste = 0;  ///< Steps since it last got nearer, and a share of those before.
  bool is_queued = false;
  bool is_stopped = false;

 private:
  std::size_t& all_bytes_;
  std::size_t bytes_ = 0;
  std::size_t timeline_bytes_ = 0;
};

Blockers blockers_of(const Layer& layer, const Roadmap& roadmap);

}  // namespace skulk::solver
