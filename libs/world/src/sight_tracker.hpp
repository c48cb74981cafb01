#pragma once

#include "skulk/level/route.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/fact_history.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk {

/// One guard's sight and hearing of one route. It answers as `detects` would at every tick, and asks that only when it
/// must: a player who is well out of range, outside the cone or behind a wall is left alone for as long as that takes
/// to change.
class SightTracker {
 public:
  struct Detection {
    Tick tick = 0;
    Pose pose;
    Sense sense = Sense::kCone;
  };

  /// The route's ticks must rise from 0. With `body_from`, it is that of a body, which lies there from that tick on.
  SightTracker(const World& world, GuardId guard, const Route& route, const FactHistory& facts, double benefit,
               std::optional<Tick> body_from = {});

  /// It is given the guard's glides in order, from tick 0. Each must last until the next is given.
  void follow(const Glide& glide);
  /// The next tick of that glide at which the player is noticed.
  std::optional<Detection> next();

 private:
  /// How many more ticks a look surely sees nothing for. It is below 0 if this one may see something.
  double ticks_safe(const Segment& look, Degrees facing, double speed, double turn);

  const World& world_;
  const Visibility& visibility_;  // What hides the player in this does so in every scene.
  const FactHistory& facts_;
  GuardId guard_;
  Eyes eyes_;
  const Route& route_;
  double benefit_;
  bool is_body_;
  double hidden_;  // A player who is hidden by this much is not noticed.
  Vec2 half_fov_;
  const Glide* glide_ = nullptr;
  Tick glide_start_ = 0;
  Tick tick_;
  std::size_t leg_end_ = 0;
  Degrees aimed_at_{kInfinity};
  Vec2 aim_;
  Segment wall_;  // The last one that hid the player.
};

}  // namespace skulk
