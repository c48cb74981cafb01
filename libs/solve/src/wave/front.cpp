#include "wave/front.hpp"

#include <cassert>

namespace skulk::solver {

Front::Front(const RasterLevel& raster) : plane(raster.grid), clocks(raster.world.rules().holds().size()) {
  if (raster.side == Side::kOuter) anchor.emplace(raster.grid);
}

std::size_t Front::bytes(const RasterLevel& raster) {
  double clock_cells = 0;
  for (const ActionId id : raster.world.rules().holds()) {
    const double across = 2 * (raster.widened(raster.world.rules()[id].area.disc()).radius / raster.grid.cell() + 3);
    clock_cells += std::min<double>(across, raster.grid.columns()) * std::min<double>(across, raster.grid.rows());
  }
  return 4096 + 2 * raster.grid.tile_count() * kTileRows * sizeof(Word) +
         static_cast<std::size_t>(clock_cells) * sizeof(Tick);
}

void Front::grow(const RasterLevel& raster, int periods_before, std::span<const Stamp* const> closed) {
  if (!anchor) {
    if (raster.roomy) plane.stride(raster.floor, *raster.roomy, raster.brush);
    return;
  }
  // Growing one cell at a time cannot jump a wall, but makes a square, whose corners are too fast by two fifths.
  // The tether cuts them off. All branches pull it at the same moments, so that merging them loses nothing.
  const int growths_before = periods_before % raster.tether * raster.growths;
  // Erasing leaves the tiles at a gate restless, so the wave goes on when that opens.
  const auto keep_out = [&] {
    for (const Stamp* gate : closed) plane.erase(*gate);
  };
  keep_out();
  for (int growth = 1; growth <= raster.growths; ++growth) {
    if (since_anchor++ == 0) plane.drop_anchor(*anchor);
    plane.spread(raster.floor);
    keep_out();
    if ((growths_before + growth) % raster.tether != 0) continue;
    assert(since_anchor <= raster.tether);
    plane.tether(*anchor, since_anchor == raster.tether ? raster.brush : tether_brush(since_anchor));
    since_anchor = 0;
  }
}

void Front::expect(Arrival arrival) {
  const auto place = std::lower_bound(arrivals.begin(), arrivals.end(), arrival);
  if (place == arrivals.end() || *place != arrival) arrivals.insert(place, arrival);
}

void Front::absorb(const Front& other) {
  for (const Arrival arrival : other.arrivals) expect(arrival);
  if (anchor && other.anchor && since_anchor + other.since_anchor > 0) {
    if (since_anchor == 0) plane.drop_anchor(*anchor);
    const Plane& addition = other.since_anchor == 0 ? other.plane : *other.anchor;
    anchor->add(addition);
    plane.mark_unanchored(addition.occupied());
    since_anchor = std::max(since_anchor, other.since_anchor);
  }
  plane.add(other.plane);
  for (std::size_t i = 0; i < clocks.size(); ++i) clocks[i].merge(other.clocks[i]);
}

void Front::inherit_holds(const Front& parent) {
  clocks = parent.clocks;
  for (HoldClock& clock : clocks) clock.keep_only(plane);
}

void Front::clear() {
  plane.clear();
  if (anchor) anchor->clear();
  std::fill(clocks.begin(), clocks.end(), HoldClock{});
  arrivals.clear();
  since_anchor = 0;
}

Work Front::take_work(const RasterLevel& raster) {
  Work work = 2 * cost::kBranch + plane.take_work() + (anchor ? anchor->take_work() : 0);
  for (const HoldClock& clock : clocks) work += (cost::kHoldCell + raster.growths) * clock.size();
  return work + cost::kActionInReach * std::ssize(raster.areas);
}

}  // namespace skulk::solver
