#pragma once

#include <string>

#include "support/random_level.hpp"
#include "wave/prover.hpp"

namespace skulk::test {

/// What became of a legal route in an outer wave.
struct Fate {
  enum class Kind { kKept, kLost, kCutShort };

  Kind kind = Kind::kKept;
  Tick tick = 0;

  friend bool operator==(const Fate&, const Fate&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Fate& fate) {
    return out << std::array{"kept", "lost", "cut short"}[index(fate.kind)] << " at tick " << fate.tick;
  }
};
inline constexpr Fate kKept;

/// Tests the claim that proofs rest on: at every tick, some branch holds the player's cell, the objectives that are
/// done and the true poses of the guards. That a wave arrives would show far less, since some other route may take it
/// there.
class RouteFollower {
 public:
  /// `resolution` counts from the coarsest, and stops at the finest.
  RouteFollower(const World& world, Route route, std::size_t resolution);

  /// With `aims`, the wave drops what is too far from the goal.
  [[nodiscard]] Fate follow(const solver::WaveGame& rules, bool aims = true,
                            solver::Work budget = 10'000 * solver::kMillisecond) const;
  [[nodiscard]] const solver::RasterLevel& raster() const { return raster_; }
  [[nodiscard]] const solver::GoalDistance& goal_distance() const { return distance_; }

 private:
  [[nodiscard]] bool holds_player(const solver::Wave& wave) const;
  void thin_out(solver::Wave& wave) const;
  [[nodiscard]] bool may_lead_to_player(const solver::Wave& wave, const solver::Branch& branch) const;
  [[nodiscard]] bool may_be_true(CrewId crew, const solver::CrewStates& states, Tick tick) const;

  World world_;
  Route route_;
  std::vector<Firing> firings_;
  solver::Work meter_ = 0;
  solver::RasterLevel raster_;
  solver::GoalDistance distance_;
  std::vector<std::vector<Pose>> poses_;  // By crew, tick after tick.
  std::vector<Tick> done_at_;             // By objective.
};

solver::Cell cell_at(const solver::Grid& grid, Vec2 point);
/// The true game, in which every crew looks and everything that is heard is forked. With bundles, only two entries
/// of an alarm are counted.
solver::WaveGame true_game(const World& world, Tick bundle = 1);
/// The lower bound that a prover has reached after about so much work.
Tick bound_after(solver::ProofBoard& board, const std::unique_ptr<solver::Job>& prover, solver::Work budget);

}  // namespace skulk::test
