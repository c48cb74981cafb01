#include "finer_ticks.hpp"

#include "portfolio.hpp"

namespace skulk::solver {
namespace {

/// Times that the level rounds to whole ticks keep their rounded lengths.
Level with_finer_ticks(const Level& level, Tick parts) {
  Level finer = level;
  finer.tick = level.tick / parts;
  finer.time_limit = level.time_of(level.last_tick());
  for (std::size_t i = 0; i < level.objectives.size(); ++i) {
    finer.objectives[i].hold = level.time_of(level.hold_ticks(static_cast<ObjectiveId>(i)));
  }
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    finer.distractions[i].delay = level.time_of(level.delay_ticks(static_cast<DistractionId>(i)));
    finer.distractions[i].hold = level.time_of(level.ticks_to_last(level.distractions[i].hold));
  }
  for (std::size_t i = 0; i < level.links.size(); ++i)
    finer.links[i].time = level.time_of(level.link_ticks(static_cast<LinkId>(i)));
  for (Timer& timer : finer.timers) {
    const TickTimer ticks(level, timer);
    timer.from = level.time_of(ticks.from);
    timer.to = level.time_of(ticks.to);
    if (timer.period) timer.period = level.time_of(ticks.period);
  }
  return finer;
}

/// An area is entered only at the level's own ticks. A player who may choose when it fires can choose those.
/// The same holds for an objective. What fires would show a part of a tick too soon, so no fact may be tracked.
World finer_world(const World& world, Tick parts) {
  const World finer(with_finer_ticks(world.level(), parts), world);
  return with_rules(finer, finer.rules().with_nothing_forced());
}

class FinerProver final : public Job {
 public:
  FinerProver(ProofBoard& board, Tick parts)
      : outer_(board),
        parts_(parts),
        world_(finer_world(board.world(), parts)),
        board_(world_),
        scheduler_(proof_scheduler_at_ticks(board_)) {}

  [[nodiscard]] bool finished() const override { return scheduler_.finished(); }

  void run(Work /*budget*/) override {
    board_.deadline = outer_.deadline * parts_;
    board_.stuck_at = outer_.stuck_at;
    board_.stuck_at.tick *= parts_;
    outer_.take_turn_on(board_, scheduler_);
    std::optional<Certificate> certificate = board_.certificate();
    if (certificate) certificate->tick_parts = parts_;
    outer_.raise_lower_bound((board_.lower_bound() + parts_ - 1) / parts_, certificate);
  }

 private:
  ProofBoard& outer_;
  Tick parts_;
  World world_;
  ProofBoard board_;
  Scheduler scheduler_;
};

}  // namespace

bool can_cut_ticks(const World& world) {
  const Rules& rules = world.rules();
  // A player who is in a convex area at two ticks is in it between them.
  const auto stays_in = [&](ActionId id) { return rules[id].hold == 0 || rules[id].area.is_convex(); };
  // Guards that run trees would do other things at other ticks.
  // Hearing, the meter and what is done to guards are at the level's own ticks only.
  return world.force() == nullptr && !rules.has_moves() && rules.opening().empty() &&
         std::ranges::all_of(rules.holds(), stays_in);
}

std::unique_ptr<Job> make_finer_prover(ProofBoard& board, Tick parts) {
  return std::make_unique<FinerProver>(board, parts);
}

}  // namespace skulk::solver
