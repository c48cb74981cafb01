#include "proof/proof_board.hpp"

#include "proof/exploration.hpp"
#include "tuning.hpp"

namespace skulk::solver {

ProofBoard::ProofBoard(const World& world)
    : world_(world), resolutions_(solver::resolutions(world, Side::kOuter)), arenas_(resolutions_.size()) {
  deadline = world.level().last_tick();
  stuck_at.at = world.level().player.start;
}

std::shared_ptr<proof::Arena> ProofBoard::arena(std::size_t resolution) {
  std::shared_ptr<proof::Arena> arena = arenas_[resolution].lock();
  if (arena) return arena;
  arenas_[resolution] = arena = std::make_shared<proof::Arena>(world_, resolutions_[resolution]);
  meter_ += arena->raster.work_to_make();
  if (arena->raster.grid.tile_count() <= tuning::kTilesWorthKeeping) small_arenas_.push_back(arena);
  return arena;
}

void ProofBoard::take_turn_on(ProofBoard& variant, Scheduler& provers) {
  variant.bytes = bytes;
  const Work before = variant.meter_;
  provers.take_turn();
  meter_ += variant.meter_ - before;
}

void ProofBoard::raise_lower_bound(Tick tick, const std::optional<Certificate>& shown_by) {
  if (tick <= lower_bound_) return;
  certificate_ = shown_by;
  lower_bound_ = tick;
}

}  // namespace skulk::solver
