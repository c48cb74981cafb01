#pragma once

#include <map>

#include "wave/raster_level.hpp"

namespace skulk::solver::proof {

/// What guards see from the poses that were asked about lately. Branches that were forked at different ticks put a
/// guard through the same poses. It belongs to one thread.
class ConeCache {
 public:
  /// The raster must outlive it.
  explicit ConeCache(const RasterLevel& raster);

  /// What a guard sees in a scene, until the next call; or null, if that is nowhere near `occupied`. Unless it is
  /// `with_cone`, that is only what it touches.
  const Stamp* find(const World& scene, GuardId guard, const Pose& pose, const TileSet& occupied, Work& meter,
                    bool with_cone = true);
  [[nodiscard]] std::size_t bytes() const { return bytes_ + scene_bytes_; }

 private:
  struct Entry {
    const World* scene = nullptr;
    GuardId guard{};
    bool with_cone = true;
    Pose pose;
    Stamp stamp;
  };
  /// A guard, and the edges that matter while it stays in `places`.
  struct Viewer {
    Vec2 half_fov;
    double reach = 0;  // In cells.
    const World* scene = nullptr;
    Box places{};
    std::vector<Blocker> blockers{};
  };

  const Rasteriser& rasteriser_for(const World& scene, Work& meter);

  const RasterLevel& raster_;
  std::map<const World*, std::uint64_t> scene_numbers_;  // For hashing, as addresses differ from run to run.
  std::map<const World*, Rasteriser> rasterisers_;
  std::size_t scene_bytes_ = 0;
  std::vector<Viewer> viewers_;
  std::vector<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace skulk::solver::proof
