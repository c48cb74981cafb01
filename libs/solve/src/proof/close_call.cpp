#include "proof/close_call.hpp"

#include "exact_bounds.hpp"
#include "portfolio.hpp"
#include "skulk/level/limits.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

class CloseCallProver final : public Job {
 public:
  CloseCallProver(ProofBoard& board, std::span<const double> margins) : outer_(board), margins_(margins) {}

  [[nodiscard]] bool finished() const override {
    if (margins_.empty() || outer_.has_route() || margin() > limits::kMargin) return true;
    return (outer_.close_call && outer_.close_call->margin <= margin()) || (attempt_ && attempt_->scheduler.finished());
  }

  void run(Work /*budget*/) override {
    if (!attempt_) attempt_ = std::make_unique<Attempt>(with_margin(outer_.world(), margin()));
    ProofBoard& board = attempt_->board;
    board.stuck_at = outer_.stuck_at;
    outer_.take_turn_on(board, attempt_->scheduler);
    // A route that keeps a margin is a route.
    if (!board.spare_route.empty()) outer_.spare_route = board.spare_route;
    if (board.lower_bound() <= board.deadline && !is_seen_at_start(attempt_->world)) return;
    outer_.close_call = {margin(), tight_place(attempt_->world)};
    margins_ = margins_.subspan(1);
    attempt_.reset();
  }

 private:
  struct Attempt {
    explicit Attempt(World wider) : world(std::move(wider)), board(world), scheduler(proof_scheduler_at_ticks(board)) {}

    World world;
    ProofBoard board;
    Scheduler scheduler;
  };

  /// Rounded, so that 0.2 and 0.1 read as 0.3.
  [[nodiscard]] double margin() const { return std::round((outer_.world().margin() + margins_.front()) * 1e9) / 1e9; }

  Vec2 tight_place(const World& world) {
    int turns = 0;
    const std::optional<Foothold> furthest =
        furthest_foothold(world, [&] { return ++turns < tuning::kTurnsToFindTightPlace; });
    outer_.meter() += turns * tuning::kShortestTurn;
    return furthest ? furthest->at : world.level().player.start;
  }

  ProofBoard& outer_;
  std::span<const double> margins_;
  std::unique_ptr<Attempt> attempt_;
};

}  // namespace

std::unique_ptr<Job> make_close_call_prover(ProofBoard& board, std::span<const double> margins) {
  return std::make_unique<CloseCallProver>(board, margins);
}

}  // namespace skulk::solver
