#include "wave/prover.hpp"

namespace skulk::solver {
namespace {

class Prover final : public Job {
 public:
  Prover(ProofBoard& board, WaveRules rules) : board_(board), rules_(std::move(rules)) {}

  [[nodiscard]] bool finished() const override {
    return std::max(resolution_, board_.hopeless_resolutions) >= board_.resolution_count();
  }

  void run(Work budget) override {
    if (resolution_ < board_.hopeless_resolutions) move_to(board_.hopeless_resolutions);
    if (!wave_) {
      medium_ = board_.medium(resolution_);
      wave_.emplace(*medium_, rules_);
    }
    const Tick last_tick = board_.world().level().last_tick();
    board_.meter() += wave_->run(last_tick, budget);
    if (getenv("K_TRACE") && (wave_->status() != Wave::Status::kRunning || wave_->tick() == last_tick)) fprintf(stderr, "prover forked=%zu crews=%zu cell=%g status=%d tick=%d meter=%.2f\n", rules_.forked.size(), rules_.crews.size(), medium_->grid.cell(), (int)wave_->status(), wave_->tick(), (double)board_.meter() / 1e6);
    switch (wave_->status()) {
      case Wave::Status::kRunning:
        return board_.raise_lower_bound(wave_->tick() + 1);
      case Wave::Status::kDied:
        return board_.raise_lower_bound(last_tick + 1);
      case Wave::Status::kArrived:
        if (left_nothing_out(*wave_)) board_.hopeless_resolutions = resolution_ + 1;
        return move_to(resolution_ + 1);
      case Wave::Status::kOutOfMemory:
        return move_to(board_.resolution_count());
    }
  }

 private:
  void move_to(std::size_t resolution) {
    wave_.reset();
    medium_.reset();
    resolution_ = resolution;
  }

  [[nodiscard]] bool left_nothing_out(const Wave& wave) const {
    const World& world = board_.world();
    return !wave.has_blinded() && rules_.crews.size() == world.guards().crews().size() &&
           (rules_.tracks_objectives || world.level().objectives.empty());
  }

  ProofBoard& board_;
  WaveRules rules_;
  std::size_t resolution_ = 0;
  std::shared_ptr<const Medium> medium_;
  std::optional<Wave> wave_;
};

}  // namespace

ProofBoard::ProofBoard(const World& world)
    : world_(world), resolutions_(resolutions(world, Side::kOuter)), media_(resolutions_.size()) {}

std::shared_ptr<const Medium> ProofBoard::medium(std::size_t resolution) {
  std::shared_ptr<const Medium> medium = media_[resolution].lock();
  if (!medium) {
    media_[resolution] = medium = std::make_shared<Medium>(world_, resolutions_[resolution]);
    meter_ += medium->cost();
  }
  return medium;
}

std::unique_ptr<Job> make_prover(ProofBoard& board, WaveRules rules) {
  return std::make_unique<Prover>(board, std::move(rules));
}

}  // namespace skulk::solver
