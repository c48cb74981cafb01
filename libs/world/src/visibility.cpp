#include "skulk/world/visibility.hpp"

#include "margin_sight.hpp"

namespace skulk {

Visibility::Visibility(const Level& level, const Terrain& terrain, double margin, Stance stance)
    : guards_(level.guards), terrain_(terrain), margin_(margin) {
  if (stance == Stance::kStanding) return;
  for (const Guard& guard : guards_)
    low_eyes_.push_back({guard.eyes.fov, guard.crouch_range.value_or(guard.eyes.range), guard.eyes.touch});
}

Eyes Visibility::keenest_eyes(GuardId guard) const {
  const Guard& one = guards_[index(guard)];
  return {one.eyes.fov, std::max(one.eyes.range, one.crouch_range.value_or(0)), one.eyes.touch};
}

bool Visibility::notices_near(const Eyes& eyes, const Pose& pose, Vec2 player, double benefit) const {
  return sees_near(terrain_, eyes, pose, player, margin_, benefit);
}

std::optional<double> Visibility::notices_during(const Eyes& eyes, const Sweep& sweep, const Segment& walk,
                                                 double benefit) const {
  return margin_ > 0 ? glimpse_near(terrain_, eyes, sweep, walk, margin_, benefit)
                     : glimpse(terrain_, eyes, sweep, walk, benefit);
}

double Visibility::reach(std::span<const GuardId> guards) const {
  double furthest = 0;
  for (const GuardId guard : guards) furthest = std::max(furthest, keenest_eyes(guard).reach());
  return furthest + margin_ + tolerance::kBoundsPadding;
}

std::optional<Segment> Visibility::wall_across(const Segment& look, double depth) const {
  std::optional<Segment> wall;
  terrain_.open_to_sight().any_edge_near(look, 0, [&](const Segment& edge) {
    if (crosses(look, edge, depth)) wall = edge;
    return wall.has_value();
  });
  return wall;
}

void Visibility::find_blockers(const Box& eyes, const Box& view, std::vector<Blocker>& blockers) const {
  blockers.clear();
  const auto add = [&](const Segment& outline, bool solid) {
    const Segment edge{outline.to, outline.from};
    const double spread = (std::abs(edge.span().x) * eyes.size().y + std::abs(edge.span().y) * eyes.size().x) / 2;
    if (edge.side(lerp(eyes.low, eyes.high, 0.5)) + spread > 0) blockers.push_back({edge, solid});
  };
  // A look that goes into a wall must come out again to reach a player, so the wall's far side is enough. Those edges
  // are fewer, as outer walls have none. A player can be inside a curtain, so there it is the near side.
  terrain_.open_to_sight().edges_in(view, [&](const Segment& edge) { add(edge, true); });
  terrain_.curtains().edges_in(view, [&](const Segment& edge) { add(edge, false); });
}

bool Visibility::is_blind_at(Vec2 eye, double depth) const {
  if (is_nowhere(eye)) return true;
  const Region& curtains = terrain_.thick_curtains();
  if (curtains.empty()) return false;
  return curtains.keeps_clear(eye, std::abs(depth)) ? curtains.encloses(eye) : depth < 0;
}

}  // namespace skulk
