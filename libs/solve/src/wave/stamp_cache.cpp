#include "wave/stamp_cache.hpp"

#include <tbb/parallel_for.h>

#include <utility>
#include "tuning.hpp"

namespace skulk::solver {

void StampCache::begin_look() {
  while (!before_.empty()) spare_.push_back(before_.extract(before_.begin()));
  std::swap(now_, before_);
  bytes_ = 0;
}

const Stamp* StampCache::want(GuardId guard, const PoseRange& poses, const TileSet& occupied) {
  const Pose& pose = poses.middle;
  const Key key{guard, pose.at.x, pose.at.y, pose.facing.value, poses.radius, poses.turn.value};
  auto found = now_.find(key);
  if (found == now_.end()) {
    Entries::node_type node = before_.extract(key);
    const bool is_new = node.empty();
    if (is_new && !spare_.empty()) {
      node = std::move(spare_.back());
      spare_.pop_back();
      node.key() = key;
    }
    found = node.empty() ? now_.try_emplace(key).first : now_.insert(std::move(node)).position;
    Entry& entry = found->second;
    if (is_new) {
      Eyes& eyes = entry.eyes = raster_.world.visibility().eyes(guard);
      if (eyes.fov < Degrees{360}) eyes.fov = std::max(eyes.fov - poses.turn * 2, Degrees{0});
      if (eyes.fov == Degrees{0}) eyes.range = 0;
      entry.places = Disc{pose.at, poses.radius}.bounds();
      entry.cone = raster_.rasteriser.cone(eyes, direction(eyes.fov * 0.5), pose, poses.radius);
      entry.tiles = raster_.grid.tiles_under(entry.cone.bounds.padded(raster_.growths));
      entry.is_made = false;
    }
    bytes_ += sizeof(Word) * kTileRows * entry.tiles.strips * entry.tiles.bands;
  }
  Entry& entry = found->second;
  if (!occupied.any_in(raster_.grid, entry.tiles)) return nullptr;
  if (!std::exchange(entry.is_made, true)) to_make_.push_back(&entry);
  return &entry.stamp;
}

Work StampCache::rasterise() {
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, to_make_.size(), tuning::kStampsPerTask), [&](const auto& range) {
        thread_local std::vector<Blocker> blockers;
        for (std::size_t i = range.begin(); i != range.end(); ++i) {
          Entry& entry = *to_make_[i];
          raster_.rasteriser.blockers_for(entry.eyes, entry.places, blockers);
          entry.work =
              6 * cost::kLookUp + raster_.rasteriser.stamp_sight(entry.eyes, entry.cone, blockers, entry.stamp);
        }
      });
  Work work = 0;
  for (const Entry* entry : to_make_) work += entry->work;
  to_make_.clear();
  return work;
}

}  // namespace skulk::solver
