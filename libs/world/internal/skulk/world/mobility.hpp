#pragma once

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/gates.hpp"
#include "skulk/level/route.hpp"
#include "skulk/level/terrain.hpp"
#include "skulk/world/fact_history.hpp"
#include "skulk/world/gait.hpp"

namespace skulk {

/// One way through a link.
struct Passage {
  LinkId link{};
  std::string_view id;
  Disc entry;
  Vec2 exit;
  Tick ticks = 1;
  Condition condition;
};

/// Where the player may go, and how soon at best. The level and the terrain must outlive it.
class Mobility {
 public:
  Mobility(const Level& level, const Terrain& terrain);

  /// The player's centre keeps `radius` from the outline of this, and from the gates that are closed.
  [[nodiscard]] const Region& floor() const { return floor_; }
  [[nodiscard]] const std::vector<Gate>& gates() const { return gates_; }
  /// These are gates too, to a player who does not crouch.
  [[nodiscard]] const std::vector<Gate>& crawlways() const { return crawlways_; }
  /// Those that the player may take.
  [[nodiscard]] const std::vector<Passage>& passages() const { return passages_; }
  [[nodiscard]] double radius() const { return radius_; }
  /// How far the player can move in one tick, at its fastest.
  [[nodiscard]] double stride() const { return stride_; }
  /// Slowest first. The first is that of a player who stays put, so its stride may be 0.
  [[nodiscard]] std::span<const Pace> paces() const { return {paces_.data(), pace_count_}; }
  /// The gait of a leg, given `slack` metres. A leg that is too fast has the fastest.
  [[nodiscard]] Gait gait_of(const Segment& leg, Tick ticks, double slack = 0) const;
  /// The same for a leg of a route, at each tick after its first. Out of a link, the player has not moved.
  [[nodiscard]] Gait gait_of(const Keyframe& from, const Keyframe& to, double slack = 0) const {
    return gait_of({from.take.empty() ? from.at : to.at, to.at}, to.tick - from.tick, slack);
  }

  /// Whether a leg that begins on the floor keeps clear of walls, given `slack` metres. Below 0, it must keep that much
  /// further off.
  [[nodiscard]] bool is_clear(const Segment& leg, double slack) const;
  [[nodiscard]] bool is_in_time(const Segment& leg, Tick ticks, double slack) const;

  struct GateHit {
    Tick tick = 0;
    const Gate* gate = nullptr;
  };
  /// The first tick of a leg on the way to which the player is too near to a gate that is closed then, or was at the
  /// tick before. Of a link, only the arrival counts. Crawlways count unless the player crouches.
  [[nodiscard]] std::optional<GateHit> first_gate_hit(const Keyframe& from, const Keyframe& to,
                                                      const FactHistory& facts, double slack) const;
  /// Whether a gate would be in the way of a leg if it were closed.
  [[nodiscard]] bool meets(const Gate& gate, const Segment& leg, double slack) const {
    return gate.is_in_way(leg, radius_ - (slack < 0 && is_pressed(leg) ? tolerance::kStartAtWall : slack));
  }

  /// For searches, which keep a margin: the distance to keep from walls, and the same two questions.
  [[nodiscard]] double clearance() const { return radius_ + tolerance::kRouteMargin; }
  [[nodiscard]] bool can_walk(Vec2 from, Vec2 to) const {
    return floor_.keeps_clear(Segment{from, to},
                              is_pressed({from, to}) ? radius_ - tolerance::kStartAtWall : clearance());
  }
  [[nodiscard]] Tick ticks_for(double metres) const {
    return static_cast<Tick>(std::ceil(std::min((metres - tolerance::kWholeStrides) * ticks_per_metre_, kFarTicks)));
  }
  /// The same at a pace that moves.
  [[nodiscard]] static Tick ticks_for(double metres, const Pace& pace) {
    return static_cast<Tick>(std::ceil(std::min((metres - tolerance::kWholeStrides) / pace.stride, kFarTicks)));
  }

  /// For proofs, which give the player the benefit of the doubt: no legal route does better than these.
  [[nodiscard]] double least_radius() const { return radius_ - tolerance::kProofMargin; }
  [[nodiscard]] double longest_stride() const { return stride_ + tolerance::kProofMargin; }
  [[nodiscard]] Tick fewest_ticks_between(const Disc& from, const Disc& to) const;

 private:
  /// Longer than any level, and small enough for a few to be added up.
  static constexpr double kFarTicks = 1e8;

  /// A level may put the player down touching a wall, and then no route can keep a margin from it.
  [[nodiscard]] bool is_pressed(const Segment& leg) const {
    return std::any_of(pressed_.begin(), pressed_.end(), [&](Vec2 at) { return at == leg.from || at == leg.to; });
  }

  const Region& floor_;
  std::vector<Gate> gates_;
  std::vector<Gate> crawlways_;
  std::vector<Passage> passages_;
  std::vector<Vec2> pressed_;  // The start and the links' exits, if they are that near to a wall or a gate.
  double radius_;
  std::array<Pace, 3> paces_;
  std::size_t pace_count_ = 0;
  double stride_;
  double ticks_per_metre_;
};

/// The gait at a tick of a route. At tick 0, and after its end, the player has not moved.
inline Gait gait_at(const Mobility& mobility, const Route& route, Tick tick, double slack = tolerance::kLenient) {
  const auto to = std::partition_point(route.begin(), route.end(), [&](const Keyframe& k) { return k.tick < tick; });
  return to == route.begin() || to == route.end() ? mobility.paces().front().gait
                                                  : mobility.gait_of(*(to - 1), *to, slack);
}

/// Whether a point is in an area with a search's margin to spare, or at its very centre.
inline bool well_inside(const Disc& area, Vec2 point) {
  return point == area.centre || area.contains(point, -tolerance::kRouteMargin);
}

}  // namespace skulk
