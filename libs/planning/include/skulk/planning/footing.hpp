#pragma once

#include "skulk/world/world.hpp"

namespace skulk::planning {

/// Routes keep this far inside every limit on distance, so that they hold however a close call is judged.
inline constexpr double kRouteMargin = 1e-5;

/// The player's rules of movement, for the code that lays out routes.
class Footing {
 public:
  explicit Footing(const World& world)
      : floor_(world.terrain().walkable()),
        start_(world.level().player.start),
        radius_(world.level().player.radius + kRouteMargin),
        ticks_per_metre_(1 / world.level().stride()),
        starts_at_wall_(!floor_.keeps_clear(start_, radius_)) {}

  /// The player's radius, with the margin.
  [[nodiscard]] double radius() const { return radius_; }

  /// Whether the player can walk a leg that begins on the floor.
  [[nodiscard]] bool fits(Vec2 from, Vec2 to) const {
    const bool no_margin = starts_at_wall_ && (from == start_ || to == start_);
    return floor_.keeps_clear(Segment{from, to}, no_margin ? radius_ - kRouteMargin - 2e-7 : radius_);
  }

  /// The fewest ticks in which the player covers a distance.
  [[nodiscard]] Tick ticks_for(double metres) const {
    return static_cast<Tick>(std::ceil(std::min((metres - 1e-10) * ticks_per_metre_, 1e8)));
  }

 private:
  const Region& floor_;
  Vec2 start_;
  double radius_;
  double ticks_per_metre_;
  bool starts_at_wall_;
};

/// Whether a point is in a disc with the margin to spare, or at its very centre.
inline bool well_inside(const Disc& disc, Vec2 point) {
  return point == disc.centre || disc.contains(point, -kRouteMargin);
}

}  // namespace skulk::planning
