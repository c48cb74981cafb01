#pragma once

#include "mesh/frontier.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/world.hpp"

namespace skulk::rrt {

/// Some of a world's gates, in their own order.
using Gates = std::vector<const Gate*>;

/// The floor, with some gates taken for walls. The rest are left for a timeline to judge.
struct Ground {
  Ground(const World& world, Gates gates, bool with_mesh = true);

  [[nodiscard]] bool can_walk(Vec2 from, Vec2 to) const {
    const auto is_met = [&](const Gate* gate) { return mobility.meets(*gate, {from, to}, -tolerance::kRouteMargin); };
    return mobility.can_walk(from, to) && std::none_of(closed.begin(), closed.end(), is_met);
  }
  [[nodiscard]] Spot spot_at(Vec2 at) const { return {at, mesh.size() > 0 ? mesh.find(at) : kNoTriangle}; }
  /// A spot of the whole floor, in this mesh.
  [[nodiscard]] Spot own(const Spot& spot) const { return closed.empty() ? spot : spot_at(spot.at); }

  const Mobility& mobility;
  Gates closed;
  Mesh mesh;
};

}  // namespace skulk::rrt
