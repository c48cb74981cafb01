#include "plain_search.hpp"

#include "portfolio.hpp"

namespace skulk::solver {
namespace {

Level without_moves(Level level, double speed) {
  level.player = {level.player.start, speed, level.player.radius};
  level.grace = Seconds{0};
  level.loud.clear();
  for (Distraction& one : level.distractions) {
    if (!one.has_place() || one.throw_range) one.uses = 0;
  }
  for (Wall& wall : level.walls) {
    if (wall.blocks == Blocks::kStanding) wall.blocks = Blocks::kMovement;
  }
  return level;
}

class PlainSearch final : public Job {
 public:
  PlainSearch(RouteBoard& board, double speed, bool fastest)
      : outer_(board),
        world_(without_moves(board.world().level(), speed), Looking::kAtTicks, board.world().margin()),
        board_(world_),
        scheduler_(inner_wave_scheduler(board_, fastest)),
        is_fastest_(fastest) {}

  [[nodiscard]] bool finished() const override {
    return scheduler_.finished() || (!is_fastest_ && !board_.best().empty());
  }

  void run(Work /*budget*/) override {
    const Work before = board_.meter();
    const Tick deadline = board_.deadline();
    scheduler_.take_turn();
    outer_.meter() += board_.meter() - before;
    // The level itself may refuse it, for steps that are heard.
    if (board_.deadline() < deadline) outer_.keep(board_.best());
  }

 private:
  RouteBoard& outer_;
  World world_;
  RouteBoard board_;
  Scheduler scheduler_;
  bool is_fastest_;
};

}  // namespace

std::unique_ptr<Job> make_plain_search(RouteBoard& board, double speed, bool fastest) {
  return std::make_unique<PlainSearch>(board, speed, fastest);
}

}  // namespace skulk::solver
