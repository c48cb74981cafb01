#pragma once

#include "skulk/level/terrain.hpp"

namespace skulk {

/// The quickest ways of guards, by the floor and by the links that take them. Both must outlive it.
class GuardWays {
 public:
  /// A walk that may bend round corners, or one trip through a link.
  struct Stage {
    Vec2 to;
    std::optional<LinkId> link{};
  };

  GuardWays(const Level& level, const Terrain& terrain) : level_(level), terrain_(terrain) {}

  /// The stages in turn, ending at `to`. There are none if there is no way.
  [[nodiscard]] std::vector<Stage> stages(Vec2 from, Vec2 to, double speed) const;
  /// The first straight walk or link of that way, or a stage that stays at `from` if there is none.
  [[nodiscard]] Stage next(Vec2 from, Vec2 to, double speed) const;
  /// Whether any link takes guards.
  [[nodiscard]] bool has_links() const;

  /// Where a guard is said to be while it is in a link that it entered at `end`. That is in the solid south of the
  /// whole floor, from where it can see nothing.
  [[nodiscard]] Vec2 nowhere(Vec2 end) const { return {end.x, terrain_.open_to_sight().bounds().low.y - 1}; }
  [[nodiscard]] bool is_nowhere(Vec2 at) const { return at == nowhere(at); }

 private:
  /// It is infinite if there is no way on the floor.
  [[nodiscard]] double metres_between(Vec2 from, Vec2 to) const;

  const Level& level_;
  const Terrain& terrain_;
};

}  // namespace skulk
