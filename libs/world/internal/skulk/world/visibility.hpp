#pragma once

#include <span>
#include <vector>

#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/sight.hpp"

namespace skulk {

/// An edge that hides what is behind it, turned so that the eye is on its left.
struct Blocker {
  Segment edge;
  bool solid = false;  ///< It blocks movement too, so no player is within a radius of it.
};

/// Who notices the player, and where, in one scene and if the guard's own condition holds. The level and the terrain
/// must outlive it.
///
/// With a margin, a guard notices a player if it sees any point that near to the player's centre, to which a straight
/// line from the centre stays on the floor. `benefit`, in metres, settles close calls as it does for `sees`.
class Visibility {
 public:
  Visibility(const Level& level, const Terrain& terrain, double margin = 0, Stance stance = Stance::kStanding);

  /// As in `World`.
  [[nodiscard]] double margin() const { return margin_; }

  [[nodiscard]] bool notices(GuardId guard, const Pose& pose, Vec2 player, double benefit = 0) const {
    return notices(eyes(guard), pose, player, benefit);
  }
  [[nodiscard]] bool notices(const Eyes& eyes, const Pose& pose, Vec2 player, double benefit = 0) const {
    return margin_ > 0 ? notices_near(eyes, pose, player, benefit) : sees(terrain_, eyes, pose, player, benefit);
  }
  /// A moment, as a share of the tick, at which a guard notices a player who goes along `walk` in that tick.
  [[nodiscard]] std::optional<double> notices_during(GuardId guard, const Sweep& sweep, const Segment& walk,
                                                     double benefit) const {
    return notices_during(eyes(guard), sweep, walk, benefit);
  }
  [[nodiscard]] std::optional<double> notices_during(const Eyes& eyes, const Sweep& sweep, const Segment& walk,
                                                     double benefit) const;

  // The rest is what those two are made of, for code that answers them for many places or ticks at once.

  [[nodiscard]] const Eyes& eyes(GuardId guard) const {
    return low_eyes_.empty() ? guards_[index(guard)].eyes : low_eyes_[index(guard)];
  }
  /// With the longer of a guard's two ranges.
  [[nodiscard]] Eyes keenest_eyes(GuardId guard) const;
  [[nodiscard]] const Condition& condition(GuardId guard) const { return guards_[index(guard)].condition; }
  /// None of the guards sees a player from further off, in either stance.
  [[nodiscard]] double reach(std::span<const GuardId> guards) const;
  /// Nothing outside it is ever seen.
  [[nodiscard]] const Box& bounds() const { return terrain_.open_to_sight().bounds(); }
  /// A solid edge that a look crosses by more than `depth`.
  [[nodiscard]] std::optional<Segment> wall_across(const Segment& look, double depth) const;
  /// The edges in `view` that could hide part of the floor from an eye anywhere in `eyes`, unless it is blind.
  /// The solid ones come first.
  void find_blockers(const Box& eyes, const Box& view, std::vector<Blocker>& blockers) const;
  [[nodiscard]] bool has_blind_places() const { return !terrain_.thick_curtains().empty(); }
  /// Whether a guard is in a link or down.
  [[nodiscard]] bool is_nowhere(Vec2 eye) const { return eye.y < bounds().low.y - tolerance::kBoundsPadding; }
  /// Whether an eye is nowhere or in a curtain, where it sees nothing, by at least `depth`. Below 0, being that near is
  /// enough.
  [[nodiscard]] bool is_blind_at(Vec2 eye, double depth) const;
  /// As in `Terrain`.
  [[nodiscard]] const std::vector<Shade>& shades() const { return terrain_.shades(); }
  [[nodiscard]] const Shade* shade_over(const Segment& walk, double benefit) const {
    return terrain_.shade_over(walk, benefit);
  }
  /// Whether no wall or fence cuts into the margin anywhere on a walk.
  [[nodiscard]] bool has_whole_margin(const Segment& walk) const {
    return terrain_.crawlable().keeps_clear(walk, margin_);
  }

 private:
  [[nodiscard]] bool notices_near(const Eyes& eyes, const Pose& pose, Vec2 player, double benefit) const;

  const std::vector<Guard>& guards_;
  std::vector<Eyes> low_eyes_;  // By guard, if the player crouches.
  const Terrain& terrain_;
  double margin_;
};

}  // namespace skulk
