#include "skulk/world/mobility.hpp"

namespace skulk {

Mobility::Mobility(const Level& level, const Terrain& terrain)
    : floor_(terrain.walkable()),
      start_(level.player.start),
      radius_(level.player.radius),
      stride_(level.stride()),
      ticks_per_metre_(1 / stride_),
      starts_at_wall_(!floor_.keeps_clear(start_, clearance())) {}

bool Mobility::is_clear(const Segment& leg, double slack) const {
  // A level may start the player touching a wall, and then no route can keep a margin from it.
  const bool has_no_margin =
      starts_at_wall_ && (leg.from == start_ || leg.to == start_) && !floor_.keeps_clear(start_, radius_ - slack);
  return floor_.keeps_clear(leg, radius_ - (has_no_margin ? tolerance::kLenient : slack));
}

bool Mobility::is_in_time(const Segment& leg, Tick ticks, double slack) const {
  return length(leg.span()) <= stride_ * ticks + std::max(slack, tolerance::kStrictSpeed);
}

Tick Mobility::fewest_ticks_between(const Disc& from, const Disc& to) const {
  const double gap = distance(from.centre, to.centre) - from.radius - to.radius - 2 * tolerance::kProofMargin;
  return static_cast<Tick>(std::clamp(std::ceil(gap / longest_stride()), 0.0, kFarTicks));
}

}  // namespace skulk
