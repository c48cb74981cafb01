#pragma once

#include <array>

#include "skulk/world/playback.hpp"
#include "wave/raster_level.hpp"

namespace skulk::solver {

/// Rasterises what some crews see, a batch of ticks at a time. Their future is known, so one batch can be made on
/// other threads while a wave runs through the one before, and all sheets of the wave share it.
class ConeBatches {
 public:
  /// The first batch begins at the tick after `now`.
  ConeBatches(const RasterLevel& raster, std::span<const CrewId> crews, std::vector<Firing> firings, Tick now);

  /// The last tick of the current batch.
  [[nodiscard]] Tick last_ready() const { return batches_[current_].last; }
  [[nodiscard]] bool has_next() const { return batches_[1 - current_].last > last_ready(); }
  /// Makes the next batch for a wave that is in `occupied` at `now`, leaving out guards that it cannot get near.
  Work prepare_next(const TileSet& occupied, Tick now);
  void take_next() { current_ = 1 - current_; }

  /// Calls `visit(stamp)` for each guard at a tick of the current batch at which guards look.
  template <class Visit>
  void each_stamp(Tick tick, Visit&& visit) const {
    const Batch& batch = batches_[current_];
    const std::size_t look = (tick - batch.first) / raster_.period;
    for (const std::size_t watcher : batch.active) {
      const CrewCones& drawn = batch.crews[watcher];
      const std::size_t size = drawn.stamp_at.size() / looks_;
      for (std::size_t member = 0; member < size; ++member) {
        if (const int at = drawn.stamp_at[look * size + member]; at >= 0) visit(drawn.stamps[at]);
      }
    }
  }

  [[nodiscard]] std::size_t bytes() const { return 2 * bytes_per_look_ * looks_; }
  /// The most memory that the stamps of one look take.
  static std::size_t bytes_per_look(const RasterLevel& raster, std::span<const CrewId> crews);

 private:
  struct Watcher {
    CrewId crew;
    Playback playback;
  };
  /// One crew over one batch. On lines of its own, since neighbours are written by other threads.
  struct alignas(64) CrewCones {
    std::vector<Stamp> stamps;
    std::vector<int> stamp_at;  // By look, then guard; below 0 for none. A guard that stands still needs only one.
    int used = 0;
    Work work = 0;
  };
  struct Batch {
    Tick first = 0;
    Tick last = 0;
    std::vector<CrewCones> crews;
    std::vector<std::size_t> active;
  };

  void fill(Watcher& watcher, CrewCones& drawn, const Batch& batch, const TileSet& occupied, double travel) const;

  const RasterLevel& raster_;
  std::vector<Firing> firings_;
  std::vector<Watcher> watchers_;
  std::size_t bytes_per_look_;
  int looks_;
  std::array<Batch, 2> batches_;
  int current_ = 0;
};

}  // namespace skulk::solver
