#include "wave/wave_search.hpp"

#include <queue>

#include "tuning.hpp"
#include "wave/backtrack.hpp"

namespace skulk::solver {
namespace {

class WaveSearch final : public Job {
 public:
  WaveSearch(RouteBoard& board, Resolution resolution)
      : board_(board),
        level_(board.world().level()),
        raster_(board.world(), resolution),
        checkpoint_ticks_(std::max(32, static_cast<int>(std::sqrt(level_.last_tick())))) {
    board.meter() += raster_.work_to_make();
    plans_.push({});
  }

  [[nodiscard]] bool finished() const override { return !wave_ && !backtrack_ && plans_.empty(); }

  void run(Work budget) override {
    if (backtrack_) return trace(*backtrack_);
    if (!wave_) {
      plan_ = plans_.top();
      plans_.pop();
      if (!plan_.uses.empty() && plan_.uses.back().tick >= board_.deadline()) return;
      wave_.emplace(raster_, plan_.uses);
      checkpoints_ = {wave_->snapshot()};
      bytes_ = 0;
    }
    advance(*wave_, budget);
  }

 private:
  struct RankedPlan {
    double rank = 0;
    Plan uses;

    friend auto operator<=>(const RankedPlan&, const RankedPlan&) = default;
  };

  void advance(InnerWave& wave, Work budget) {
    const Tick checkpoint = checkpoints_.back().tick + checkpoint_ticks_;
    board_.meter() += wave.run(std::min(checkpoint, board_.deadline()), budget);
    const bool arrived = wave.status() == InnerWave::Status::kArrived;
    if (wave.tick() == checkpoint || (arrived && wave.tick() > 0)) {
      for (const Snapshot::Sheet& sheet : checkpoints_.emplace_back(wave.snapshot()).sheets)
        bytes_ += sheet.plane.bytes();
    }
    if (wave.status() == InnerWave::Status::kOutOfMemory || bytes_ > tuning::kWaveBytes) {
      plans_ = {};
    } else if (wave.status() == InnerWave::Status::kRunning && wave.tick() < board_.deadline()) {
      return;
    } else {
      extend_plan(wave);
      if (arrived) backtrack_.emplace(raster_, wave.plan(), std::move(checkpoints_));
    }
    wave_.reset();
  }

  void trace(Backtrack& backtrack) {
    if (!backtrack.finished()) {
      board_.meter() += backtrack.step();
      return;
    }
    if (const std::optional<Route> route = backtrack.route()) board_.submit(*route);
    backtrack_.reset();
  }

  /// Queues the plans that add one use to this one, at each tick at which the wave could have made it.
  void extend_plan(const InnerWave& wave) {
    const Rules& rules = board_.world().rules();
    for (const ActionId id : rules.ids()) {
      const auto used =
          std::count_if(plan_.uses.begin(), plan_.uses.end(), [&](Occurrence use) { return use.action == id; });
      if (used >= rules[id].uses || !is_heard(board_.world().guards(), rules[id])) continue;
      const std::vector<Tick>& chances = wave.chances()[index(id)];
      const auto first =
          std::lower_bound(chances.begin(), chances.end(), plan_.uses.empty() ? 0 : plan_.uses.back().tick);
      for (auto chance = first; chance != chances.end() && plans_.size() < tuning::kMostPlans; ++chance) {
        const bool after_gap = chance != first && *(chance - 1) + 1 != *chance;
        RankedPlan plan{plan_.rank + 1 + lateness_rank(level_, *chance - *first, after_gap), plan_.uses};
        plan.uses.push_back({*chance, id});
        plans_.push(std::move(plan));
        board_.meter() += cost::kQueueing;
      }
    }
  }

  RouteBoard& board_;
  const Level& level_;
  RasterLevel raster_;
  Tick checkpoint_ticks_;
  std::priority_queue<RankedPlan, std::vector<RankedPlan>, std::greater<>> plans_;
  RankedPlan plan_;
  std::optional<InnerWave> wave_;
  std::vector<Snapshot> checkpoints_;
  std::size_t bytes_ = 0;
  std::optional<Backtrack> backtrack_;
};

}  // namespace

std::unique_ptr<Job> make_wave_search(RouteBoard& board, Resolution resolution) {
  return std::make_unique<WaveSearch>(board, resolution);
}

}  // namespace skulk::solver
