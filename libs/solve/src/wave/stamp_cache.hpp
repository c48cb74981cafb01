#pragma once

#include <map>
#include <tuple>

#include "wave/crew_states.hpp"
#include "wave/raster_level.hpp"

namespace skulk::solver {

/// What guards see from the poses that the branches of a wave have them in. Branches forked a tick apart tend to go
/// through the same poses a tick apart, so each stamp is kept for as long as some branch wants it at every look.
class StampCache {
 public:
  explicit StampCache(const RasterLevel& raster) : raster_(raster) {}

  /// Begins a look. Stamps from earlier looks must not be used after this.
  void begin_look();
  /// What is seen from every pose of a range, which is ready after `rasterise`; or null, if it is out of a tick's reach
  /// of `occupied`.
  const Stamp* want(GuardId guard, const PoseRange& poses, const TileSet& occupied);
  Work rasterise();
  [[nodiscard]] std::size_t bytes() const { return bytes_; }

 private:
  struct Entry {
    Eyes eyes;
    Box places;
    Rasteriser::Cone cone;
    TileRect tiles;
    Stamp stamp;
    bool is_made = false;
    Work work = 0;
  };
  using Key = std::tuple<GuardId, double, double, double, double, double>;
  using Entries = std::map<Key, Entry>;

  const RasterLevel& raster_;
  Entries now_;
  Entries before_;
  std::vector<Entries::node_type> spare_;
  std::vector<Entry*> to_make_;
  std::size_t bytes_ = 0;
};

}  // namespace skulk::solver
