#pragma once

#include "mesh/frontier.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"

namespace skulk::rrt {

/// A place that the player makes for: the goal, an action, or the way into a link.
struct Landmark {
  Disc area;  ///< It holds all of it.
  Tick hold = 0;
  std::vector<Spot> spots;  ///< Where the player fits in it, the centre first. It may have none.
  std::optional<Area> shape{};
  /// To walk into some actions is to take them. The walk then ends this far short, and stepping in is the use.
  double doorstep = 0;
  Condition condition{};
  bool is_objective = false;
  std::optional<ActionId> action{};
  const Passage* passage = nullptr;
  /// Of a key that a guard carries. The area is then only where that guard begins.
  std::optional<Action::Pocket> pocket{};

  [[nodiscard]] bool has(Vec2 point) const {
    return shape ? is_within(*shape, point, doorstep - tolerance::kRouteMargin) : well_inside(area, point);
  }
  /// Where the player is afterwards, and how many ticks after being done here.
  [[nodiscard]] Disc way_out() const { return passage != nullptr ? Disc{passage->exit, 0} : area; }
  [[nodiscard]] Tick ticks_to_leave() const { return passage != nullptr ? passage->ticks : 0; }
  /// The first tick, up to `last`, at which a player who stays from `arrival` on can be done with it.
  [[nodiscard]] std::optional<Tick> first_done(const FactHistory& facts, Tick arrival, Tick last) const;
};

/// The first tick from `first` to `last` at which a gate is open, and stays so for `ticks` more.
std::optional<Tick> first_opening(const Gate& gate, const FactHistory& facts, Tick first, Tick last, Tick ticks = 0);

}  // namespace skulk::rrt
