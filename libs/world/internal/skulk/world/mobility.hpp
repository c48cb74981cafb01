#pragma once

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/terrain.hpp"

namespace skulk {

/// Where the player may go, and how soon at best. The terrain must outlive it.
class Mobility {
 public:
  Mobility(const Level& level, const Terrain& terrain);

  /// The player's centre keeps `radius` from the outline of this.
  [[nodiscard]] const Region& floor() const { return floor_; }
  [[nodiscard]] double radius() const { return radius_; }
  /// How far the player can move in one tick.
  [[nodiscard]] double stride() const { return stride_; }

  /// Whether a leg that begins on the floor keeps clear of walls, given `slack` metres. Below 0, it must keep that much
  /// further off.
  [[nodiscard]] bool is_clear(const Segment& leg, double slack) const;
  [[nodiscard]] bool is_in_time(const Segment& leg, Tick ticks, double slack) const;

  /// For searches, which keep a margin: the distance to keep from walls, and the same two questions.
  [[nodiscard]] double clearance() const { return radius_ + tolerance::kRouteMargin; }
  [[nodiscard]] bool can_walk(Vec2 from, Vec2 to) const {
    const bool has_no_margin = starts_at_wall_ && (from == start_ || to == start_);
    return floor_.keeps_clear(Segment{from, to}, has_no_margin ? radius_ - tolerance::kStartAtWall : clearance());
  }
  [[nodiscard]] Tick ticks_for(double metres) const {
    return static_cast<Tick>(std::ceil(std::min((metres - tolerance::kWholeStrides) * ticks_per_metre_, kFarTicks)));
  }

  /// For proofs, which give the player the benefit of the doubt: no legal route does better than these.
  [[nodiscard]] double least_radius() const { return radius_ - tolerance::kProofMargin; }
  [[nodiscard]] double longest_stride() const { return stride_ + tolerance::kProofMargin; }
  [[nodiscard]] Tick fewest_ticks_between(const Disc& from, const Disc& to) const;

 private:
  /// Longer than any level, and small enough for a few to be added up.
  static constexpr double kFarTicks = 1e8;

  const Region& floor_;
  Vec2 start_;
  double radius_;
  double stride_;
  double ticks_per_metre_;
  bool starts_at_wall_;
};

/// Whether a point is in an area with a search's margin to spare, or at its very centre.
inline bool well_inside(const Disc& area, Vec2 point) {
  return point == area.centre || area.contains(point, -tolerance::kRouteMargin);
}

}  // namespace skulk
