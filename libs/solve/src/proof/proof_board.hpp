#pragma once

#include <atomic>
#include <map>
#include <memory>

#include "proof/certificate.hpp"
#include "scheduler.hpp"
#include "wave/raster_level.hpp"

namespace skulk::solver {

namespace proof {
struct Arena;
}

/// What the jobs that look for a proof share. They run one at a time.
class ProofBoard {
 public:
  explicit ProofBoard(const World& world);

  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] Work& meter() { return meter_; }
  [[nodiscard]] const std::vector<Resolution>& resolutions() const { return resolutions_; }
  /// The level at one of its resolutions, numbered from the coarsest.
  std::shared_ptr<proof::Arena> arena(std::size_t resolution);

  /// No legal route arrives before this tick. Past the time limit, it means that there is none. Any thread may ask.
  [[nodiscard]] Tick lower_bound() const { return lower_bound_; }
  void raise_lower_bound(Tick tick, const std::optional<Certificate>& shown_by = {});
  /// What showed the bound, unless that needed no wave.
  [[nodiscard]] const std::optional<Certificate>& certificate() const { return certificate_; }

  /// Whether the level is known to have a route, so that only bounds are left to prove.
  [[nodiscard]] bool has_route() const { return deadline < world_.level().last_tick() || !spare_route.empty(); }
  /// Gives a turn to the provers of a variant of the level, and counts their work and memory here.
  void take_turn_on(ProofBoard& variant, Scheduler& provers);

  /// The last tick at which an arrival is of any use. It never rises.
  Tick deadline = 0;
  /// The memory that all provers hold, those of the level's variants too.
  std::shared_ptr<std::size_t> bytes = std::make_shared<std::size_t>(0);
  /// Where the search for a route is stuck.
  Foothold stuck_at;
  std::optional<CloseCall> close_call;
  std::map<GuardId, LureNote> lures;
  /// A legal route that a prover came upon. Which one that is depends on timing, so it is only a last resort.
  Route spare_route;

 private:
  const World& world_;
  std::vector<Resolution> resolutions_;
  std::vector<std::weak_ptr<proof::Arena>> arenas_;
  std::vector<std::shared_ptr<proof::Arena>> small_arenas_;  // Kept for later games.
  Work meter_ = 0;
  std::atomic<Tick> lower_bound_ = 0;
  std::optional<Certificate> certificate_;
};

}  // namespace skulk::solver
