#pragma once

#include <atomic>
#include <memory>

#include "wave/wave.hpp"

namespace skulk::solver {

/// What the jobs that look for a proof share. They run one at a time.
class ProofBoard {
 public:
  explicit ProofBoard(const World& world);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Work& meter() { return meter_; }
  [[nodiscard]] std::size_t resolution_count() const { return resolutions_.size(); }
  /// The level at one of its resolutions, numbered from the coarsest.
  std::shared_ptr<const RasterLevel> raster(std::size_t resolution);

  /// No legal route arrives before this tick. Past the time limit, it means that there is none. Any thread may ask.
  [[nodiscard]] Tick lower_bound() const { return lower_bound_; }
  void raise_lower_bound(Tick tick) { lower_bound_ = std::max<Tick>(lower_bound_, tick); }

  /// At this many resolutions a wave that left nothing out has arrived, so none that leaves things out can do better.
  std::size_t hopeless_resolutions = 0;
  /// The last tick at which an arrival is of any use. It never rises.
  Tick deadline = 0;
  /// The memory that all provers hold.
  std::size_t bytes = 0;
  /// Where the search for a route is stuck.
  Foothold stuck_at;

 private:
  const World& world_;
  std::vector<Resolution> resolutions_;
  std::vector<std::weak_ptr<const RasterLevel>> rasters_;
  Work meter_ = 0;
  std::atomic<Tick> lower_bound_ = 0;
};

inline Tick bundle_of(const Level& level, Seconds time) {
  return std::max(1, static_cast<Tick>(std::lround(time / level.tick)));
}

/// Runs outer waves of one game, at finer and finer resolutions.
std::unique_ptr<Job> make_prover(ProofBoard& board, WaveGame game);

/// The same with only the few crews nearest to where the player is stuck, and perhaps forking on what they hear.
/// What is impossible with some guards is impossible with all.
std::unique_ptr<Job> make_local_prover(ProofBoard& board, std::size_t crews, bool forks);

/// The actions that could change what some of the crews do.
std::vector<ActionId> heard_by(const World& world, std::span<const CrewId> crews);

}  // namespace skulk::solver
