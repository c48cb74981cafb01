#pragma once

#include <map>
#include <string>

#include "proof/exploration.hpp"
#include "proof/prover.hpp"
#include "support/random_level.hpp"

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

/// Tests the claims that proofs rest on against a legal route. The deadline is always the route's own arrival, and
/// whatever cannot win by then is dropped. The world must outlive it.
class RouteFollower {
 public:
  static constexpr solver::Work kAmple = 2000 * solver::kMillisecond;

  RouteFollower(const World& world, Route route, solver::Resolution resolution);
  /// `resolution` counts from the coarsest, and stops at the finest.
  RouteFollower(const World& world, Route route, std::size_t resolution);

  /// Looks for a line of branches that holds, at every tick, the player's cell, the objectives that are done and the
  /// true poses of the guards. That a wave arrives would show far less, since some other route may take it there.
  [[nodiscard]] Fate follow(const solver::Game& game, solver::Work budget = kAmple);
  /// Plays every branch. This also skips what has been visited, after which only some route as good need be left.
  [[nodiscard]] Fate explore(const solver::Game& game, solver::Work budget = kAmple);
  [[nodiscard]] const solver::RasterLevel& raster() const { return arena_.raster; }

 private:
  class Trail;

  const World& world_;
  Route route_;
  std::vector<Firing> firings_;
  solver::proof::Arena arena_;
  std::vector<std::vector<Pose>> poses_;  // By crew, tick after tick.
  std::vector<solver::Cell> cells_;       // By tick.
  std::vector<FactSet> facts_;            // By tick.
};

solver::Cell cell_at(const solver::Grid& grid, Vec2 point);
/// The game that relaxes least: every crew is followed, and alarms leave no choice.
solver::Game true_game(const World& world);
/// One game of each kind that differs from the others on this level, by name.
std::map<std::string, solver::Game> games_of(const World& world, Random& random);
/// The first tick at which any player of a game arrives.
std::optional<Tick> earliest_arrival(const World& world, const solver::Game& game, solver::Resolution resolution);
/// The lower bound that a prover has reached after about so much work.
Tick bound_after(solver::ProofBoard& board, const std::unique_ptr<solver::Job>& prover, solver::Work budget);

/// A corridor 6 m long, which the player runs in 10 ticks. A guard at its far end looks along all but its first metre,
/// and turns away within a tick if it comes to the routine `away`.
Level watched(std::string_view members, std::string_view guard = R"("on": {"bell": "away"})",
              std::string_view routines = "");

}  // namespace skulk::test
