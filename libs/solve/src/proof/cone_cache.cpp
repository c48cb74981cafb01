#include "proof/cone_cache.hpp"

#include "skulk/base/scramble.hpp"
#include "tuning.hpp"

namespace skulk::solver::proof {

ConeCache::ConeCache(const RasterLevel& raster) : raster_(raster) {
  const Visibility& visibility = raster.world.visibility();
  double most_tiles = 1;
  for (std::size_t i = 0; i < raster.world.level().guards.size(); ++i) {
    const auto guard = static_cast<GuardId>(i);
    const double reach = visibility.reach({&guard, 1}) / raster.grid.cell();
    viewers_.push_back({direction(visibility.eyes(guard).fov * 0.5), reach});
    const double columns = std::min<double>(1.5 * reach, raster.grid.columns());
    const double rows = std::min<double>(1.5 * reach, raster.grid.rows());
    most_tiles = std::max(most_tiles, (1 + columns / kWordCells) * (1 + rows / kTileRows));
  }
  const double fit = tuning::kConeBytes / (most_tiles * kTileRows * sizeof(Word));
  entries_.resize(std::bit_floor(static_cast<std::size_t>(std::clamp<double>(fit, 1, tuning::kMostCones))));
}

const Stamp* ConeCache::find(GuardId guard, const Pose& pose, const TileSet& occupied, Work& meter) {
  const Grid& grid = raster_.grid;
  Viewer& viewer = viewers_[index(guard)];
  meter += cost::kPlaneCall;
  if (!occupied.any_in(grid, grid.tiles_under(Disc{grid.to_cells(pose.at), viewer.reach}.bounds()))) return nullptr;

  std::uint64_t hash = index(guard);
  for (const double part : {pose.at.x, pose.at.y, pose.facing.value})
    hash = scrambled(hash + std::bit_cast<std::uint64_t>(part));
  Entry& entry = entries_[hash & (entries_.size() - 1)];
  if (entry.guard == guard && entry.pose.at == pose.at && entry.pose.facing == pose.facing) return &entry.stamp;

  const Eyes& eyes = raster_.world.visibility().eyes(guard);
  const Rasteriser::Cone cone = raster_.rasteriser.cone(eyes, viewer.half_fov, pose);
  meter += cost::kLookUp;
  if (!occupied.any_in(grid, grid.tiles_under(cone.bounds))) return nullptr;
  if (const Box here{pose.at, pose.at}; !viewer.places.contains(here)) {
    viewer.places = here.padded(eyes.reach() * tuning::kBlockersKeptFor);
    raster_.rasteriser.blockers_for(eyes, viewer.places, viewer.blockers);
    meter += 6 * cost::kLookUp;
  }
  entry.guard = guard;
  entry.pose = pose;
  bytes_ -= entry.stamp.words.capacity() * sizeof(Word);
  meter += raster_.rasteriser.stamp_sight(eyes, cone, viewer.blockers, entry.stamp);
  bytes_ += entry.stamp.words.capacity() * sizeof(Word);
  return &entry.stamp;
}

}  // namespace skulk::solver::proof
