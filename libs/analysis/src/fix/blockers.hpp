#pragma once

#include "fix/examiner.hpp"

namespace skulk::fixing {

/// An obstacle that has to be weakened.
struct Blocker {
  Obstacle obstacle;
  /// It stops the player even with these out of the way. The more they are, the quicker an edit is tried.
  Obstacles beside_the_point;
  Work work = 0;  ///< Enough for a route past the rest.
};

/// With all of these out of the way, there is a route.
struct Blockers {
  std::vector<Blocker> members;
  Way stopped{};

  [[nodiscard]] Obstacles obstacles() const;
};

/// Finds sets of blockers for a demand that wants a route, one at a time, the quickest to find first.
/// "Stops" means only that a limited search finds no route.
class BlockerSearch {
 public:
  BlockerSearch(const Examiner& examiner, const Draft& draft, const Demand& demand);

  std::optional<Blockers> next();

 private:
  enum class Stage { kAlone, kTimes, kGrowth, kNeighbours, kDone };

  [[nodiscard]] Way way_without(const Obstacles& waived, Work work, Ways& known) const;
  void find_those_that_stop_alone();
  void try_each(const Obstacles& options, const Blockers& others);
  void grow();
  void try_neighbours();
  [[nodiscard]] Obstacles neighbours_of(const Obstacle& obstacle, const Route& stopped) const;
  [[nodiscard]] Blocker narrowed(const Obstacle& obstacle, const Way& stopped, const Obstacles& waived) const;

  const Examiner& examiner_;
  const Draft& draft_;
  const Demand& demand_;
  Obstacles all_;
  Stage stage_ = Stage::kAlone;
  Way free_way_;  // With every obstacle out of the way.
  Blockers alone_;
  Blockers grown_;
  std::vector<Blockers> found_;
  std::size_t given_ = 0;
};

/// Where a guard sees a route, a place for each tick, and where that guard is when it first does.
struct Exposure {
  std::vector<Vec2> places;
  Vec2 guard;
  double nearest = kInfinity;  ///< How near the route comes to the guard's range, and where.
  Vec2 nearest_at;
};
Exposure exposure_to(const World& world, GuardId guard, const Route& route);

}  // namespace skulk::fixing
