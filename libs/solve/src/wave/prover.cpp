#include "wave/prover.hpp"

#include <set>
#include <utility>

namespace skulk::solver {
namespace {

/// Past this, a prover gives up if it is one of those that hold much.
constexpr std::size_t kLaneBytes = 3 * kJobBytes;

class Prover final : public Job {
 public:
  Prover(ProofBoard& board, WaveRules rules) : board_(board), rules_(std::move(rules)) {}
  ~Prover() override { board_.bytes -= bytes_; }

  [[nodiscard]] bool finished() const override {
    return std::max(resolution_, board_.hopeless_resolutions) >= board_.resolution_count();
  }

  void run(Work budget) override {
    if (resolution_ < board_.hopeless_resolutions) move_to(board_.hopeless_resolutions);
    if (!wave_) {
      medium_ = board_.medium(resolution_);
      wave_.emplace(*medium_, rules_);
      // Most forks are made too late to be of use, which is worth a wave back from the goal to know.
      if (!rules_.forked.empty()) distance_.emplace(*medium_, board_.meter());
    }
    const Tick last_tick = board_.deadline;
    if (distance_) wave_->aim(*distance_, last_tick);
    board_.meter() += wave_->run(last_tick, budget);
    board_.bytes += wave_->bytes() - std::exchange(bytes_, wave_->bytes());
    switch (wave_->status()) {
      case Wave::Status::kRunning:
        board_.raise_lower_bound(std::min(wave_->tick(), last_tick) + 1);
        if (board_.bytes > kLaneBytes && bytes_ > kLaneBytes / 256) move_to(board_.resolution_count());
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
    medium_.reset();
    resolution_ = resolution;
  }

  [[nodiscard]] bool left_nothing_out(const Wave& wave) const {
    const World& world = board_.world();
    return !wave.has_blinded() && rules_.bundle == 1 && rules_.crews.size() == world.guards().crews().size() &&
           (rules_.tracks_objectives || world.level().objectives.empty());
  }

  ProofBoard& board_;
  WaveRules rules_;
  std::size_t resolution_ = 0;
  std::size_t bytes_ = 0;
  std::shared_ptr<const Medium> medium_;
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
    board_.meter() += Work{8} * board_.stuck_at.tick * std::ssize(poses);
    std::vector<std::pair<double, CrewId>> by_gap;
    for (const CrewId crew : all_crews(world)) {
      double gap = kInfinity;
      for (const GuardId guard : world.guards().crews()[index(crew)].guards) {
        gap = std::min(gap,
                       distance(poses[index(guard)].at, chosen_for_) - world.level().guards[index(guard)].eyes.reach());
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
                                   forks_ ? heard_by(world, crews_) : std::vector<DistractionId>{},
                                   {},
                                   false,
                                   forks_ ? bundle_of(world.level(), kShortBundle) : 1,
                                   2});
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
    : world_(world), resolutions_(resolutions(world, Side::kOuter)), media_(resolutions_.size()) {
  deadline = world.level().last_tick();
  stuck_at.at = world.level().player.start;
}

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

std::unique_ptr<Job> make_local_prover(ProofBoard& board, std::size_t crews, bool forks) {
  return std::make_unique<LocalProver>(board, crews, forks);
}

std::vector<DistractionId> heard_by(const World& world, std::span<const CrewId> crews) {
  std::set<DistractionId> heard;
  for (const CrewId crew : crews) {
    const std::vector<DistractionId>& hears = world.guards().crews()[index(crew)].hears;
    heard.insert(hears.begin(), hears.end());
  }
  return {heard.begin(), heard.end()};
}

}  // namespace skulk::solver
