#pragma once

#include <set>

#include "certify/branch.hpp"
#include "proof/game.hpp"

namespace skulk::solver::certify {

/// How the guards of a game notice players and bodies, and what that does to the players' paces and meters.
class Looks {
 public:
  /// `crews` are those of a future's watches. They, the world and the board must outlive it.
  Looks(const World& world, Rigour rigour, Board& board, const std::vector<CrewId>& crews);

  /// Takes out the players who are caught at a tick, and moves the others' meters.
  void at_tick(Branch& branch, const Outlook& facts, Tick tick);
  /// The same by sight alone, and with no meter. That is all there is between two ticks.
  void glance(Branch& branch, const Outlook& facts);
  /// Pays out a wave's leashes for the move from a tick to the next. It comes before the wave grows.
  void pay_out(Wave& wave, Tick tick) const;

  /// Those who have noticed anything.
  [[nodiscard]] const std::set<GuardId>& witnesses() const { return witnesses_; }

 private:
  struct Lookout {
    std::size_t watch = 0;
    GuardId guard{};
    Pose pose;
  };
  struct SlowPace {
    double cells_per_tick = 0;
    Tick span = 1;  // The ticks after which its leashes are tied afresh.
  };

  void post_lookouts(const Future& future, const Outlook& facts);
  [[nodiscard]] bool is_body_found(const Record& record, const Outlook& facts);
  /// The players of a wave whom no cone need see, and those whom one does and who are forgiven.
  std::array<Wave, 2> sort(const Record& record, Wave wave, const Outlook& facts);
  Cells unheard(Cells cells, const Record& record, Gait gait);
  Cells unseen(Cells cells, const Record& record, const Outlook& facts, Gait gait, bool with_cones);
  void pull_in(Wave& wave, Tick tick) const;
  /// How long ago the leashes of a pace were tied, at the start of a move from a tick.
  [[nodiscard]] Tick age(const SlowPace& pace, Tick tick) const { return tick % board_.epoch() % pace.span; }

  const World& world_;
  Board& board_;
  const std::vector<CrewId>& crews_;
  std::vector<Gait> gaits_;  // Slowest first. All but the last have a leash.
  std::vector<SlowPace> slow_;
  Tick grace_;
  bool keeps_meter_;
  std::vector<Lookout> lookouts_;
  std::vector<Pose> poses_;
  std::set<GuardId> witnesses_;
};

}  // namespace skulk::solver::certify
