#pragma once

#include "wave/raster_level.hpp"

namespace skulk::solver::proof {

/// What guards see from the poses that were asked about lately. Branches that were forked at different ticks put a
/// guard through the same poses. It belongs to one thread.
class ConeCache {
 public:
  /// The raster must outlive it.
  explicit ConeCache(const RasterLevel& raster);

  /// What a guard sees, until the next call; or null, if that is nowhere near `occupied`.
  const Stamp* find(GuardId guard, const Pose& pose, const TileSet& occupied, Work& meter);
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    std::optional<GuardId> guard;
    Pose pose;
    Stamp stamp;
  };
  /// A guard, and the edges that matter while it stays in `places`.
  struct Viewer {
    Vec2 half_fov;
    double reach = 0;  // In cells.
    Box places{};
    std::vector<Blocker> blockers{};
  };

  const RasterLevel& raster_;
  std::vector<Viewer> viewers_;
  std::vector<Entry> entries_;
  std::size_t bytes_ = 0;
};

}  // namespace skulk::solver::proof
