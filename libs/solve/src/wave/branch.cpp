#include "wave/branch.hpp"

#include "skulk/base/scramble.hpp"

namespace skulk::solver {
namespace {

/// Histories with one hash merge only if they are neighbours in a sorted list, so small values must not cancel.
void mix(std::size_t& hash, std::size_t value) { hash = scrambled(hash + 0x9e3779b97f4a7c15) + value; }

}  // namespace

std::size_t History::hash() const {
  std::size_t hash = hash_without_crews({});
  for (const CrewStates& crew : crews) mix(hash, crew.hash());
  return hash;
}

std::size_t History::hash_without_crews(std::span<const Firing> extra) const {
  std::size_t hash = done;
  for (const std::span<const Firing> firings : {std::span<const Firing>(pending), extra}) {
    for (const Firing& firing : firings) mix(hash, firing.tick + ((index(firing.distraction) + 1) << 32));
  }
  for (const int uses : uses_left) mix(hash, uses);
  for (const DistractionId alarm : inside) mix(hash, index(alarm));
  return hash;
}

Branch::Branch(const Medium& medium) : plane(medium.grid), clocks(medium.objectives.size()) {
  if (medium.side == Side::kOuter) anchor.emplace(medium.grid);
  work = 8 * kTileRows * static_cast<Work>(medium.grid.tile_count());
}

std::size_t Branch::bytes(const Medium& medium) {
  double clock_cells = 0;
  for (const Objective& objective : medium.world.level().objectives) {
    const double across = 2 * (medium.widened(objective.area).radius / medium.grid.cell() + medium.growths + 3);
    clock_cells += std::min<double>(across, medium.grid.columns()) * std::min<double>(across, medium.grid.rows());
  }
  return 4096 + 2 * medium.grid.tile_count() * kTileRows * sizeof(Word) +
         static_cast<std::size_t>(clock_cells) * sizeof(Tick);
}

void Branch::grow(const Medium& medium, int periods_before) {
  if (!anchor) {
    if (medium.roomy) work += plane.stride(medium.floor, *medium.roomy, medium.brush);
    return;
  }
  // Growing one cell at a time cannot jump a wall, but makes a square, whose corners are too fast by two fifths.
  // The tether cuts them off. All branches pull it at the same moments, so that merging them loses nothing.
  const int growths_before = periods_before % medium.tether * medium.growths;
  for (int growth = 1; growth <= medium.growths; ++growth) {
    if (since_anchor++ == 0) work += plane.drop_anchor(*anchor);
    work += plane.spread(medium.floor);
    if ((growths_before + growth) % medium.tether != 0) continue;
    work += plane.tether(*anchor, since_anchor == medium.tether ? medium.brush : tether_brush(since_anchor));
    since_anchor = 0;
  }
}

void Branch::absorb(const Branch& other) {
  if (anchor && other.anchor && since_anchor + other.since_anchor > 0) {
    if (since_anchor == 0) work += plane.drop_anchor(*anchor);
    const Plane& addition = other.since_anchor == 0 ? other.plane : *other.anchor;
    work += anchor->add(addition);
    plane.mark_unanchored(addition.occupied());
    since_anchor = std::max(since_anchor, other.since_anchor);
  }
  work += plane.add(other.plane);
  for (std::size_t i = 0; i < clocks.size(); ++i) clocks[i].merge(other.clocks[i]);
}

void Branch::inherit_holds(const Branch& parent) {
  clocks = parent.clocks;
  for (HoldClock& clock : clocks) work += clock.keep_only(plane);
}

void Branch::clear() {
  work += plane.clear() + (anchor ? anchor->clear() : 0);
  std::fill(clocks.begin(), clocks.end(), HoldClock{});
  since_anchor = 0;
}

}  // namespace skulk::solver
