#include "skulk/planning/blockers.hpp"

namespace skulk::planning {

void find_blockers(const Terrain& terrain, const Box& eyes, const Box& view, std::vector<Blocker>& blockers) {
  blockers.clear();
  const auto add = [&](const Segment& outline, bool solid) {
    const Segment edge{outline.to, outline.from};
    const double spread = (std::abs(edge.span().x) * eyes.size().y + std::abs(edge.span().y) * eyes.size().x) / 2;
    if (edge.side(lerp(eyes.low, eyes.high, 0.5)) + spread > 0) blockers.push_back({edge, solid});
  };
  // A look that goes into a wall must come out again to reach a player, so the wall's far side is enough. Those edges
  // are fewer, as outer walls have none. A player can be inside a curtain, so there it is the near side.
  terrain.open_to_sight().edges_in(view, [&](const Segment& edge) { add(edge, true); });
  terrain.curtains().edges_in(view, [&](const Segment& edge) { add(edge, false); });
}

bool is_curtained(const Terrain& terrain, Vec2 eye, double depth) {
  const Region& curtains = terrain.curtains();
  if (curtains.empty()) return false;
  return curtains.keeps_clear(eye, std::abs(depth)) ? curtains.encloses(eye) : depth < 0;
}

}  // namespace skulk::planning
