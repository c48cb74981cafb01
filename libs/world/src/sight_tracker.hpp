#pragma once

#include "skulk/level/route.hpp"
#include "skulk/world/fact_history.hpp"
#include "skulk/world/scenes.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk {

/// One guard's sight of one route. It answers as `notices` would at every tick, and asks that only when it must: a
/// player who is well out of range, outside the cone or behind a wall is left alone for as long as that takes to
/// change.
class SightTracker {
 public:
  /// The route's ticks must rise from 0.
  SightTracker(const World& world, GuardId guard, const Route& route, const FactHistory& facts, double benefit);

  /// The first tick of a glide at which the player is seen. It is given the guard's glides in order, from tick 0.
  std::optional<Tick> follow(const Glide& glide);
  /// The tick at which the last glide began.
  [[nodiscard]] Tick glide_start() const { return glide_start_; }

 private:
  /// How many more ticks a look surely sees nothing for. It is below 0 if this one may see something.
  double ticks_safe(const Segment& look, Degrees facing, double speed, double turn);

  const World& world_;
  const Visibility& visibility_;  // What hides the player in this does so in every scene.
  const FactHistory& facts_;
  GuardId guard_;
  const Eyes& eyes_;
  const Route& route_;
  double benefit_;
  double hidden_;  // A player who is hidden by this much is not noticed.
  Vec2 half_fov_;
  Tick glide_start_ = 0;
  Tick tick_ = 0;
  std::size_t leg_end_ = 0;
  Degrees aimed_at_{kInfinity};
  Vec2 aim_;
  Segment wall_;  // The last one that hid the player.
};

}  // namespace skulk
