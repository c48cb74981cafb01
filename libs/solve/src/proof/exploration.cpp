#include "proof/exploration.hpp"

#include <tbb/parallel_for.h>

#include "tuning.hpp"

namespace skulk::solver::proof {
namespace {

constexpr auto kPlayedLater = [](const auto& a, const auto& b) {
  return std::tie(a.rank, a.tick, a.serial) > std::tie(b.rank, b.tick, b.serial);
};

}  // namespace

Exploration::Exploration(const GameRules& game, Arena& arena, Tick deadline)
    : game_(game), arena_(arena), aim_{deadline}, visited_(game, arena.raster) {
  take_in(wave().start(aim_));
}

OuterWave& Exploration::wave() {
  std::optional<OuterWave>& wave = waves_.local();
  return wave ? *wave : wave.emplace(game_, arena_.raster, arena_.cones.local());
}

Work Exploration::run(Tick deadline, Work budget) {
  aim_.deadline = std::min(aim_.deadline, deadline);
  const std::optional<Tick> known = arrival_;
  while (!finished() && !is_out_of_memory_ && arrival_ == known && work_ < budget) {
    if (!arena_.time_left && is_worth_aiming()) arena_.time_left.emplace(arena_.raster, work_);
    if (arena_.time_left) aim_.time_left = &*arena_.time_left;
    std::vector<Branch> batch = next_batch();
    std::vector<Outcome> outcomes(batch.size());
    const auto play = [&](std::size_t i) { outcomes[i] = wave().play(std::move(batch[i]), aim_); };
    if (batch.size() == 1) play(0);
    if (batch.size() > 1) tbb::parallel_for(std::size_t{0}, batch.size(), play);
    for (Outcome& outcome : outcomes) take_in(std::move(outcome));
  }
  return std::exchange(work_, 0);
}

/// Most forks are made too late to be of use, above all if there is a route to beat, which is worth some waves back
/// from the goal to know. Those cannot be paused, so a very fine grid goes without.
bool Exploration::is_worth_aiming() const {
  const bool has_route_to_beat = aim_.deadline < game_.world.level().last_tick();
  return forks_ > (has_route_to_beat ? 0 : tuning::kForksBeforeAiming) &&
         arena_.raster.grid.tile_count() * arena_.raster.growths <= tuning::kMostTileGrowthsToAim;
}

std::vector<Branch> Exploration::next_batch() {
  std::vector<Branch> batch;
  // Its size does not depend on the number of threads, so nor does what is played.
  const std::size_t size = std::clamp<std::size_t>(open_.size() / tuning::kOpenPerBatched, 1, tuning::kMostInBatch);
  for (const int rank = open_.front().rank; batch.size() < size && !open_.empty() && open_.front().rank == rank;) {
    std::pop_heap(open_.begin(), open_.end(), kPlayedLater);
    Branch branch = std::move(*open_.back().branch);
    open_.pop_back();
    open_bytes_ -= branch.bytes();
    if (--open_at_[branch.tick] == 0) open_at_.erase(branch.tick);
    work_ += cost::kQueueing;
    if (branch.tick >= aim_.deadline) continue;
    work_ += visited_.claim(branch);
    if (!branch.sheets.empty()) batch.push_back(std::move(branch));
  }
  return batch;
}

void Exploration::take_in(Outcome outcome) {
  work_ += outcome.work;
  if (outcome.arrival && *outcome.arrival <= aim_.deadline) {
    arrival_ = outcome.arrival;
    help_ = {outcome.is_relaxed, outcome.has_loose_facts};
    aim_.deadline = *outcome.arrival - 1;
  }
  for (const LureNote& note : outcome.lures) {
    if (std::ranges::find(lures_, note.guard, &LureNote::guard) == lures_.end()) lures_.push_back(note);
  }
  forks_ += std::max<std::size_t>(outcome.branches.size(), 1) - 1;
  for (Branch& branch : outcome.branches) {
    open_bytes_ += branch.bytes();
    ++open_at_[branch.tick];
    open_.push_back({branch.rank, branch.tick, ++serial_, std::make_unique<Branch>(std::move(branch))});
    std::push_heap(open_.begin(), open_.end(), kPlayedLater);
  }
  is_out_of_memory_ = is_out_of_memory_ || outcome.is_out_of_memory || open_bytes_ > tuning::kOpenBytes;
}

Tick Exploration::lower_bound() const {
  if (is_out_of_memory_) return 0;
  // A branch is paused after it has looked for the goal.
  return std::min(aim_.deadline, open_at_.empty() ? aim_.deadline : open_at_.begin()->first) + 1;
}

std::size_t Exploration::bytes() const {
  std::size_t sum = open_bytes_ + visited_.bytes();
  for (const std::optional<OuterWave>& wave : waves_) sum += wave ? wave->bytes() : 0;
  return sum;
}

}  // namespace skulk::solver::proof
