#include "proof/prover.hpp"

#include "posts.hpp"
#include "proof/exploration.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

class Prover final : public Job {
 public:
  Prover(ProofBoard& board, std::vector<Game> games) : board_(board), games_(std::move(games)) { begin_next_game(0); }
  ~Prover() override { *board_.bytes -= bytes_; }

  [[nodiscard]] bool finished() const override {
    return std::all_of(ladders_.begin(), ladders_.end(), [&](const auto& ladder) { return is_done(*ladder); });
  }

  void run(Work budget) override {
    // Of equals, the newest.
    const auto is_more_due = [&](const auto& a, const auto& b) {
      return std::pair(is_done(*a), a->spent) < std::pair(is_done(*b), b->spent);
    };
    Ladder& next = **std::min_element(ladders_.rbegin(), ladders_.rend(), is_more_due);
    const Work before = board_.meter();
    climb(next, budget);
    next.spent += board_.meter() - before;
    count_bytes();
  }

 private:
  /// One game, at the resolution that it has got to.
  struct Ladder {
    GameRules rules;
    std::size_t resolution = 0;
    Work spent = 0;
    std::shared_ptr<proof::Arena> arena{};
    std::unique_ptr<proof::Exploration> exploration{};

    void move_to(std::size_t finer) {
      if (finer <= resolution) return;
      exploration.reset();
      arena.reset();
      resolution = finer;
    }
  };

  [[nodiscard]] bool is_done(const Ladder& ladder) const { return ladder.resolution >= board_.resolutions().size(); }

  void begin_next_game(std::size_t resolution) {
    if (ladders_.size() == games_.size()) return;
    const Work spent = ladders_.empty() ? 0 : ladders_.back()->spent;
    ladders_.push_back(std::make_unique<Ladder>(Ladder{{board_.world(), games_[ladders_.size()]}, resolution, spent}));
  }

  void climb(Ladder& ladder, Work budget) {
    if (!ladder.exploration) {
      ladder.arena = board_.arena(ladder.resolution);
      ladder.exploration = std::make_unique<proof::Exploration>(ladder.rules, *ladder.arena, board_.deadline);
    }
    proof::Exploration& exploration = *ladder.exploration;
    board_.meter() += exploration.run(board_.deadline, budget);
    if (exploration.lower_bound() > board_.lower_bound())
      board_.raise_lower_bound(exploration.lower_bound(),
                               {{ladder.rules.game, board_.resolutions()[ladder.resolution]}});
    const bool is_too_large = *board_.bytes > tuning::kProverBytes && exploration.bytes() > tuning::kProverBytes / 16;
    // With no route to beat, any arrival ends the hope of a proof. With one, the earliest is a bound.
    const bool wants_earliest = board_.deadline < board_.world().level().last_tick();
    const bool is_over = exploration.finished() || (exploration.arrival() && !wants_earliest);
    if (exploration.is_out_of_memory() || is_too_large) {
      if (&ladder == ladders_.back().get()) begin_next_game(ladder.resolution);
      return ladder.move_to(board_.resolutions().size());
    }
    if (!is_over) return;
    const std::size_t played = ladder.resolution;
    if (!exploration.is_arrival_relaxed()) {
      // The others would be won in the same way.
      for (const auto& other : ladders_) other->move_to(played + 1);
      return;
    }
    ladder.move_to(played + 1);
    if (&ladder == ladders_.back().get()) begin_next_game(played);
  }

  void count_bytes() {
    std::size_t now = 0;
    for (const auto& ladder : ladders_) now += ladder->exploration ? ladder->exploration->bytes() : 0;
    *board_.bytes += now - std::exchange(bytes_, now);
  }

  ProofBoard& board_;
  std::vector<Game> games_;
  std::vector<std::unique_ptr<Ladder>> ladders_;
  std::size_t bytes_ = 0;
};

}  // namespace

std::unique_ptr<Job> make_prover(ProofBoard& board, std::vector<Game> games) {
  return std::make_unique<Prover>(board, std::move(games));
}

FactSet trackable_facts(const World& world) {
  const Rules& rules = world.rules();
  FactSet facts = 0;
  for (const Action& action : rules.actions()) facts |= action.uses > 0 ? action.facts() : 0;
  // Rules that force nothing stand for a level with longer ticks, in which what fires shows later.
  return rules.forces_holds() ? facts & rules.named_facts() : 0;
}

FactSet fickle_facts(const World& world) {
  FactSet facts = world.rules().harmful_facts();
  for (const Action& action : world.rules().actions()) facts |= action.is_undone() ? action.facts() : 0;
  return facts & trackable_facts(world);
}

std::vector<Game> games_against(const World& world, const std::vector<CrewId>& crews) {
  const GuardModel& guards = world.guards();
  const Rules& rules = world.rules();
  std::vector<CrewId> posted;
  std::vector<CrewId> roving;
  bool rover_hears = false;
  bool hears_forced = false;
  for (const CrewId id : crews) {
    const Crew& crew = guards.crews()[index(id)];
    const bool is_posted = post_of(guards, id).has_value();
    (is_posted ? posted : roving).push_back(id);
    rover_hears = rover_hears || (!is_posted && !crew.hears.empty());
    for (const Action& action : rules.actions())
      hears_forced = hears_forced || (action.is_forced() && hears(crew, action));
  }
  std::vector<Game> games{{.followed = posted, .undisturbed = roving}};
  if (rover_hears && !posted.empty()) games.push_back({.followed = crews, .forces = hears_forced, .forgets = true});
  if (rover_hears || hears_forced) games.push_back({.followed = crews, .forces = hears_forced});
  if (const FactSet fickle = fickle_facts(world); fickle != 0) {
    Game tracking = games.back();
    tracking.tracked = fickle;
    games.push_back(std::move(tracking));
  }
  return games;
}

}  // namespace skulk::solver
