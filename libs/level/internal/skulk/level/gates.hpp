#pragma once

#include "skulk/geometry/region.hpp"
#include "skulk/level/level.hpp"
#include "skulk/level/outlook.hpp"

namespace skulk {

/// Something that blocks the player's movement only at times: a wall with a condition, or a door that locks.
struct Gate {
  Region solid;  ///< A door's has two edges, back to back.
  Condition condition;
  bool is_door = false;    ///< It is closed while its condition fails, and not while it holds.
  std::size_t number = 0;  ///< Its place among the level's doors or walls.

  [[nodiscard]] bool is_closed(FactSet facts) const { return condition.holds(facts) != is_door; }
  [[nodiscard]] bool may_be_open(const Outlook& outlook) const {
    return is_door ? outlook.may_hold(condition) : outlook.may_fail(condition);
  }
  /// Whether a walk is ever in it, or nearer to it than `gap`.
  [[nodiscard]] bool is_in_way(const Segment& walk, double gap) const {
    return solid.bounds().padded(gap).overlaps(walk.bounds()) &&
           (!solid.keeps_clear(walk, gap) || (!is_door && solid.encloses(walk.from)));
  }
};

/// A wall that blocks standing is among them if the player cannot crouch.
std::vector<Gate> gates_of(const Level& level);
/// Those walls, if the player can: gates that do not stop one who crouches.
std::vector<Gate> crawlways_of(const Level& level);

}  // namespace skulk
