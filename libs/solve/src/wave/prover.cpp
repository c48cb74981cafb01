#include "wave/prover.hpp"

#include <utility>
#include "tuning.hpp"

namespace skulk::solver {
namespace {

class Prover final : public Job {
 public:
  Prover(ProofBoard& board, WaveGame game) : board_(board), game_(std::move(game)) {}
  ~Prover() override { board_.bytes -= bytes_; }

  [[nodiscard]] bool finished() const override {
    return std::max(resolution_, board_.hopeless_resolutions) >= board_.resolution_count();
  }

  void run(Work budget) override {
    if (resolution_ < board_.hopeless_resolutions) move_to(board_.hopeless_resolutions);
    if (!wave_) {
      raster_ = board_.raster(resolution_);
      wave_.emplace(*raster_, game_);
      // Most forks are made too late to be of use, which is worth a wave back from the goal to know.
      if (!game_.forked.empty()) distance_.emplace(*raster_, board_.meter());
    }
    const Tick last_tick = board_.deadline;
    if (distance_) wave_->aim(*distance_, last_tick);
    board_.meter() += wave_->run(last_tick, budget);
    board_.bytes += wave_->bytes() - std::exchange(bytes_, wave_->bytes());
    switch (wave_->status()) {
      case Wave::Status::kRunning:
        board_.raise_lower_bound(std::min(wave_->tick(), last_tick) + 1);
        if (board_.bytes > tuning::kProverBytes && bytes_ > tuning::kProverBytes / 256)
          move_to(board_.resolution_count());
        return;
      case Wave::Status::kDied:
        return board_.raise_lower_bound(last_tick + 1);
      case Wave::Status::kArrived:
        board_.raise_lower_bound(wave_->tick());
        if (left_nothing_out(*wave_)) board_.hopeless_resolutions = resolution_ + 1;
        return move_to(resolution_ + 1);
      case Wave::Status::kOutOfMemory:
        return move_to(board_.resolution_count());
    }
  }

 private:
  void move_to(std::size_t resolution) {
    board_.bytes -= std::exchange(bytes_, 0);
    wave_.reset();
    distance_.reset();
    raster_.reset();
    resolution_ = resolution;
  }

  [[nodiscard]] bool left_nothing_out(const Wave& wave) const {
    const World& world = board_.world();
    return !wave.has_blinded() && game_.bundle == 1 && game_.crews.size() == world.guards().crews().size() &&
           (game_.tracks_holds || world.rules().required().empty());
  }

  ProofBoard& board_;
  WaveGame game_;
  std::size_t resolution_ = 0;
  std::size_t bytes_ = 0;
  std::shared_ptr<const RasterLevel> raster_;
  std::optional<GoalDistance> distance_;
  std::optional<Wave> wave_;
};

class LocalProver final : public Job {
 public:
  LocalProver(ProofBoard& board, std::size_t crews, bool forks) : board_(board), count_(crews), forks_(forks) {}

  [[nodiscard]] bool finished() const override { return prover_ && prover_->finished(); }

  void run(Work budget) override {
    if (!prover_ || board_.stuck_at.at != chosen_for_) choose();
    if (!prover_->finished()) prover_->run(budget);
  }

 private:
  void choose() {
    const World& world = board_.world();
    chosen_for_ = board_.stuck_at.at;
    const std::vector<Pose> poses = poses_at(world, {}, board_.stuck_at.tick);
    board_.meter() += cost::kGuardTick * board_.stuck_at.tick * std::ssize(poses);
    std::vector<std::pair<double, CrewId>> by_gap;
    for (const CrewId crew : all_crews(world)) {
      double gap = kInfinity;
      for (const GuardId guard : world.guards().crews()[index(crew)].guards) {
        gap = std::min(gap, distance(poses[index(guard)].at, chosen_for_) - world.visibility().eyes(guard).reach());
      }
      by_gap.emplace_back(gap, crew);
    }
    std::sort(by_gap.begin(), by_gap.end());
    std::vector<CrewId> nearest;
    for (std::size_t i = 0; i < count_; ++i) nearest.push_back(by_gap[i].second);
    std::sort(nearest.begin(), nearest.end());
    if (prover_ && nearest == crews_) return;
    crews_ = nearest;
    prover_ = make_prover(board_, {crews_,
                                   forks_ ? heard_by(world, crews_) : std::vector<ActionId>{},
                                   {},
                                   false,
                                   forks_ ? bundle_of(world.level(), tuning::kShortBundle) : 1,
                                   tuning::kFewEntries});
  }

  ProofBoard& board_;
  std::size_t count_;
  bool forks_;
  Vec2 chosen_for_;
  std::vector<CrewId> crews_;
  std::unique_ptr<Job> prover_;
};

}  // namespace

ProofBoard::ProofBoard(const World& world)
    : world_(world), resolutions_(resolutions(world, Side::kOuter)), rasters_(resolutions_.size()) {
  deadline = world.level().last_tick();
  stuck_at.at = world.level().player.start;
}

std::shared_ptr<const RasterLevel> ProofBoard::raster(std::size_t resolution) {
  std::shared_ptr<const RasterLevel> raster = rasters_[resolution].lock();
  if (!raster) {
    rasters_[resolution] = raster = std::make_shared<RasterLevel>(world_, resolutions_[resolution]);
    meter_ += raster->work_to_make();
  }
  return raster;
}

std::unique_ptr<Job> make_prover(ProofBoard& board, WaveGame game) {
  return std::make_unique<Prover>(board, std::move(game));
}

std::unique_ptr<Job> make_local_prover(ProofBoard& board, std::size_t crews, bool forks) {
  return std::make_unique<LocalProver>(board, crews, forks);
}

std::vector<ActionId> heard_by(const World& world, std::span<const CrewId> crews) {
  std::vector<ActionId> heard;
  for (const ActionId id : world.rules().ids()) {
    const auto can_hear = [&](CrewId crew) { return hears(world.guards().crews()[index(crew)], world.rules()[id]); };
    if (std::any_of(crews.begin(), crews.end(), can_hear)) heard.push_back(id);
  }
  return heard;
}

}  // namespace skulk::solver
