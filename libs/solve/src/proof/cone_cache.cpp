#include "proof/cone_cache.hpp"

#include "skulk/base/scramble.hpp"
#include "skulk/level/limits.hpp"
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

const Rasteriser& ConeCache::rasteriser_for(const World& scene, Work& meter) {
  if (&scene == &raster_.world) return raster_.rasteriser;
  if (const auto known = rasterisers_.find(&scene); known != rasterisers_.end()) return known->second;
  if (scene_bytes_ > tuning::kSceneBytes) {
    rasterisers_.clear();
    scene_bytes_ = 0;
  }
  const Rasteriser& made = rasterisers_.try_emplace(&scene, scene, raster_.grid, raster_.side).first->second;
  scene_bytes_ += made.bytes();
  meter += static_cast<Work>(made.bytes()) / cost::kBytesCopied;
  return made;
}

const Stamp* ConeCache::find(const World& scene, GuardId guard, const Pose& pose, const TileSet& occupied, Work& meter,
                             bool with_cone) {
  const Grid& grid = raster_.grid;
  Viewer& viewer = viewers_[index(guard)];
  meter += cost::kPlaneCall;
  if (!occupied.any_in(grid, grid.tiles_under(Disc{grid.to_cells(pose.at), viewer.reach}.bounds()))) return nullptr;

  std::uint64_t hash = index(guard) + (with_cone ? 0 : limits::kGuards);
  if (&scene != &raster_.world) hash += scene_numbers_.try_emplace(&scene, scene_numbers_.size()).first->second << 32;
  for (const double part : {pose.at.x, pose.at.y, pose.facing.value})
    hash = scrambled(hash + std::bit_cast<std::uint64_t>(part));
  Entry& entry = entries_[hash & (entries_.size() - 1)];
  if (entry.scene == &scene && entry.guard == guard && entry.with_cone == with_cone && entry.pose == pose)
    return &entry.stamp;

  // A player who crouches is never seen from further off than one who stands, so that a slower pace is never worse.
  const Eyes& standing = raster_.world.visibility().eyes(guard);
  const Eyes eyes{standing.fov, with_cone ? std::min(standing.range, scene.visibility().eyes(guard).range) : 0,
                  standing.touch};
  const Rasteriser::Cone cone = raster_.rasteriser.cone(eyes, viewer.half_fov, pose);
  meter += cost::kLookUp;
  if (!occupied.any_in(grid, grid.tiles_under(cone.bounds))) return nullptr;
  const Rasteriser& rasteriser = rasteriser_for(scene, meter);
  if (const Box here{pose.at, pose.at}; viewer.scene != &scene || !viewer.places.contains(here)) {
    viewer.scene = &scene;
    viewer.places = here.padded(standing.reach() * tuning::kBlockersKeptFor);
    rasteriser.blockers_for(standing, viewer.places, viewer.blockers);
    meter += 6 * cost::kLookUp;
  }
  entry.scene = &scene;
  entry.guard = guard;
  entry.with_cone = with_cone;
  entry.pose = pose;
  bytes_ -= entry.stamp.words.capacity() * sizeof(Word);
  meter += rasteriser.stamp_sight(eyes, cone, viewer.blockers, entry.stamp);
  bytes_ += entry.stamp.words.capacity() * sizeof(Word);
  return &entry.stamp;
}

}  // namespace skulk::solver::proof
