#include "proof/prover.hpp"

#include <bit>

#include "posts.hpp"
#include "proof/exploration.hpp"
#include "skulk/world/scenes.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

bool has_same_guards(const Game& a, const Game& b) {
  return std::tie(a.followed, a.undisturbed, a.forces, a.forgets) ==
         std::tie(b.followed, b.undisturbed, b.forces, b.forgets);
}

/// Whether a player who has won one game with some help would win another in the same way.
bool is_won_alike(const Game& won, Help help, const Game& other) {
  return (!help.with_guards || has_same_guards(won, other)) &&
         help.with_moves.without(other.rigour) == help.with_moves &&
         (!help.with_facts || (won.tracked == other.tracked && won.presumed == other.presumed));
}

class Prover final : public Job {
 public:
  Prover(ProofBoard& board, std::vector<Game> games) : board_(board), waiting_(std::move(games)) {
    begin(waiting_.begin(), 0);
  }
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
    const Work weight = is_long_shot(next) ? tuning::kLongShotWeight : 1;
    climb(next, budget);
    next.spent += (board_.meter() - before) * weight;
    count_bytes();
  }

 private:
  /// One game, at the resolution that it has got to.
  struct Ladder {
    GameRules rules;
    std::size_t resolution = 0;
    Work spent = 0;
    bool was_won_loosely = false;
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

  /// Against guards, gates seldom matter. With no guards, a finer grid seldom does.
  [[nodiscard]] bool is_long_shot(const Ladder& ladder) const {
    const Game& game = ladder.rules.game;
    if (game.followed.empty() && game.undisturbed.empty()) return ladder.was_won_loosely;
    return game.tracked != ladders_.front()->rules.game.tracked ||
           game.presumed != ladders_.front()->rules.game.presumed;
  }

  [[nodiscard]] Rigour lacking(const Ladder& ladder) const {
    const Game& game = ladder.rules.game;
    return full_rigour(board_.world(), game.crews()).without(game.rigour);
  }

  void begin(std::vector<Game>::iterator game, std::size_t resolution) {
    const Work spent = ladders_.empty() ? 0 : ladders_.back()->spent;
    ladders_.push_back(std::make_unique<Ladder>(Ladder{{board_.world(), *game}, resolution, spent}));
    waiting_.erase(game);
  }

  /// Begins a game that does without some of the help that another gave, unless a newer one does.
  void begin_harder_than(const Ladder& ladder, Help help, std::size_t resolution) {
    const auto is_harder = [&](const Game& game) { return !is_won_alike(ladder.rules.game, help, game); };
    for (auto newer = ladders_.rbegin(); newer->get() != &ladder; ++newer) {
      if (is_harder((*newer)->rules.game)) return;
    }
    const auto game = std::find_if(waiting_.begin(), waiting_.end(), is_harder);
    if (game != waiting_.end()) begin(game, resolution);
  }

  void climb(Ladder& ladder, Work budget) {
    if (!ladder.exploration) {
      ladder.arena = board_.arena(ladder.resolution);
      ladder.exploration = std::make_unique<proof::Exploration>(ladder.rules, *ladder.arena, board_.deadline);
    }
    proof::Exploration& exploration = *ladder.exploration;
    board_.meter() += exploration.run(board_.deadline, budget);
    for (const LureNote& note : exploration.lures()) board_.lures.try_emplace(note.guard, note);
    if (exploration.lower_bound() > board_.lower_bound())
      board_.raise_lower_bound(exploration.lower_bound(),
                               {{ladder.rules.game, board_.resolutions()[ladder.resolution]}});
    const bool is_too_large = *board_.bytes > tuning::kProverBytes && exploration.bytes() > tuning::kProverBytes / 16;
    // With no route to beat, any arrival ends the hope of a proof. With one, the earliest is a bound.
    const bool wants_earliest = board_.deadline < board_.world().level().last_tick();
    const bool is_over = exploration.finished() || (exploration.arrival() && !wants_earliest);
    if (exploration.is_out_of_memory() || is_too_large) {
      begin_harder_than(ladder, {true, true, lacking(ladder)}, ladder.resolution);
      return ladder.move_to(board_.resolutions().size());
    }
    if (!is_over) return;
    const std::size_t played = ladder.resolution;
    Help help = exploration.help();
    help.with_moves = lacking(ladder);
    ladder.was_won_loosely = help.with_facts;
    for (const auto& other : ladders_) {
      if (is_won_alike(ladder.rules.game, help, other->rules.game)) other->move_to(played + 1);
    }
    begin_harder_than(ladder, help, played);
  }

  void count_bytes() {
    std::size_t now = 0;
    for (const auto& ladder : ladders_) now += ladder->exploration ? ladder->exploration->bytes() : 0;
    *board_.bytes += now - std::exchange(bytes_, now);
  }

  ProofBoard& board_;
  std::vector<Game> waiting_;
  std::vector<std::unique_ptr<Ladder>> ladders_;
  std::size_t bytes_ = 0;
};

/// The facts that say which of some crews can see what.
FactSet sight_facts(const World& world, const std::vector<CrewId>& crews) {
  FactSet facts = scene_facts(with_margin(world, 0));
  for (const CrewId crew : crews) {
    for (const GuardId guard : world.guards().crews()[index(crew)].guards)
      facts |= world.visibility().condition(guard).facts();
  }
  return facts;
}

/// The first game is made harder by each limit on the player's moves, and the last by all of them.
std::vector<Game> with_moves_limited(const World& world, std::vector<Game> games) {
  if (!world.rules().has_moves()) return games;
  const std::vector<Game> harder = with_more_rigour(world, games.front());
  Game hardest = games.back();
  hardest.rigour = harder.back().rigour;
  games.insert(games.begin() + 1, harder.begin() + 1, harder.end());
  if (std::ranges::find(games, hardest) == games.end()) games.push_back(std::move(hardest));
  return games;
}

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

bool is_worth_following(const World& world, CrewId crew) {
  return std::ranges::any_of(world.rules().actions(), [&](const Action& action) {
    return !action.is_aimed && hears(world.guards().crews()[index(crew)], action);
  });
}

std::vector<Game> with_more_rigour(const World& world, const Game& game) {
  const Rigour full = full_rigour(world, game.crews());
  std::vector<Game> games{game};
  for (const Rigour rigour : {Rigour{.counts = full.counts}, Rigour{.meter = full.meter}, Rigour{.paces = full.paces},
                              Rigour{.counts = full.counts, .bodies = full.bodies},
                              Rigour{.counts = full.counts, .meter = full.meter}, full}) {
    Game harder = game;
    harder.rigour = rigour;
    if (std::ranges::find(games, harder) == games.end()) games.push_back(std::move(harder));
  }
  return games;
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
    rover_hears = rover_hears || (!is_posted && is_worth_following(world, id));
    for (const Action& action : rules.actions())
      hears_forced = hears_forced || (action.is_forced() && hears(crew, action));
  }
  std::vector<Game> games{{.followed = posted, .undisturbed = roving}};
  if (rover_hears && !posted.empty()) games.push_back({.followed = crews, .forces = hears_forced, .forgets = true});
  if (rover_hears || hears_forced) games.push_back({.followed = crews, .forces = hears_forced});
  if (rules.named_facts() == 0) return with_moves_limited(world, std::move(games));
  // Guards seldom need gates to help them, and with none, branches come round to the same state far sooner.
  Game hardest = games.back();
  for (Game& game : games) game.presumed = crews.empty() ? 0 : rules.named_facts() & ~sight_facts(world, crews);
  const auto add = [&](FactSet tracked, FactSet presumed) {
    hardest.tracked = tracked;
    hardest.presumed = presumed;
    if (std::find(games.begin(), games.end(), hardest) == games.end()) games.push_back(hardest);
  };
  const FactSet trackable = trackable_facts(world);
  const FactSet fickle = fickle_facts(world);
  add(0, 0);
  // With no guards one fact is often to blame, and alone it is quick to track.
  for (const FactSet some : {fickle, trackable & ~fickle}) {
    for (FactSet left = crews.empty() ? some : 0; left != 0; left &= left - 1) {
      const FactSet one = FactSet{1} << std::countr_zero(left);
      add(one, rules.named_facts() & ~one);
    }
  }
  add(fickle, 0);
  add(trackable, 0);
  return with_moves_limited(world, std::move(games));
}

}  // namespace skulk::solver
