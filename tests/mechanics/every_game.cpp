#include "every_game.hpp"

#include <fmt/core.h>

#include "certify/replay.hpp"
#include "exact_bounds.hpp"
#include "finer_ticks.hpp"
#include "portfolio.hpp"
#include "proof/exploration.hpp"
#include "proof/prover.hpp"
#include "support/fixtures.hpp"

namespace skulk::test {
namespace {

using planning::kMillisecond;
using planning::Work;
using solver::Game;
using solver::Rigour;

constexpr Work kWorkInGame = 2 * kMillisecond;
constexpr Work kWorkOfProvers = 3 * kMillisecond;

std::vector<Game> games_to_play(const World& world, Random& random) {
  const std::vector<CrewId> crews = solver::every_crew(world);
  std::vector<Game> kinds = solver::games_against(world, crews);
  kinds.push_back({.undisturbed = crews, .tracks_holds = false});
  kinds.push_back({.followed = crews, .forces = true});
  const FactSet all = solver::trackable_facts(world);
  const FactSet named = world.rules().named_facts();
  std::vector<Game> games{{.followed = crews, .forces = true, .tracked = all & random.bits()}};
  games[0].presumed = named & ~games[0].tracked & random.bits();
  for (Game game : kinds) {
    for (const FactSet tracked : {FactSet{0}, all, solver::fickle_facts(world), all & random.bits()}) {
      game.tracked = tracked & ~game.presumed;
      if (std::ranges::find(games, game) == games.end()) games.push_back(game);
    }
  }
  if (!world.rules().has_moves()) return games;
  // Each rigour goes with some game, and each game with some rigour.
  std::vector<Rigour> rigours = every_rigour(world);
  random.shuffle(rigours);
  for (std::size_t i = 0, count = games.size(); i < std::max(count, rigours.size()); ++i) {
    if (i >= count) games.push_back(games[i % count]);
    games[i].rigour = rigours[i % rigours.size()];
  }
  return games;
}

}  // namespace

std::vector<Rigour> every_rigour(const World& world) {
  const Rigour full = solver::full_rigour(world, solver::every_crew(world));
  std::vector<Rigour> rigours;
  for (unsigned bits = 0; bits < 16; ++bits) {
    const Rigour rigour{(bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0};
    if (!rigour.without(full).any() && (rigour.counts || !rigour.bodies)) rigours.push_back(rigour);
  }
  return rigours;
}

std::string words_for(const Game& game) {
  return fmt::format(
      "{} crews followed, {} undisturbed, tracks_holds {}, forces {}, forgets {}, tracked {:#x}, presumed {:#x}, "
      "counts {}, bodies {}, meter {}, paces {}",
      game.followed.size(), game.undisturbed.size(), game.tracks_holds, game.forces, game.forgets, game.tracked,
      game.presumed, game.rigour.counts, game.rigour.bodies, game.rigour.meter, game.rigour.paces);
}

int count_from(const char* variable, int usual) {
  const char* asked = std::getenv(variable);
  return asked != nullptr ? std::stoi(asked) : kIsSanitized ? usual / 4 : usual;
}

void play_every_game(const World& world, Tick arrival, Random& random, Tally& tally) {
  if (!world.rules().allows_proofs()) return;
  EXPECT_FALSE(solver::is_seen_at_start(world));
  EXPECT_LE(solver::straight_line_bound(world), arrival);
  std::vector<std::unique_ptr<solver::proof::Arena>> arenas;
  for (const double cells : {1, 2, 5}) {
    const solver::Resolution resolution{solver::Side::kOuter, cells, 4 + random.below(16)};
    arenas.push_back(std::make_unique<solver::proof::Arena>(world, resolution));
  }
  for (const Game& game : games_to_play(world, random)) {
    const solver::GameRules rules(world, game);
    solver::proof::Arena& arena = *arenas[++tally.played % arenas.size()];
    solver::proof::Exploration exploration(rules, arena, arrival);
    for (Work left = kWorkInGame; left > 0 && !exploration.arrival() && !exploration.finished();)
      left -= 1 + exploration.run(arrival, kMillisecond / 10) + (exploration.is_out_of_memory() ? left : 0);
    tally.won += exploration.arrival() ? 1 : 0;
    EXPECT_LE(exploration.lower_bound(), arrival) << words_for(game) << ", " << arena.raster.growths << " cells a tick";
  }
}

void play_at_finer_ticks(const World& world, Tick arrival) {
  if (!solver::can_cut_ticks(world)) return;
  solver::ProofBoard board(world);
  board.deadline = arrival;
  const std::unique_ptr<solver::Job> prover = solver::make_finer_prover(board, 4);
  while (!prover->finished() && board.meter() < 2 * kWorkOfProvers && board.lower_bound() <= arrival) prover->run(0);
  EXPECT_LE(board.lower_bound(), arrival) << "at finer ticks";
}

void run_every_prover(const World& world, Tick arrival) {
  solver::ProofBoard board(world);
  board.deadline = arrival;
  solver::Scheduler provers = solver::proof_scheduler(board, true);
  while (!provers.finished() && provers.spent() < kWorkOfProvers && board.lower_bound() <= arrival) provers.take_turn();
  EXPECT_LE(board.lower_bound(), arrival) << "with every prover";
}

void replay_some_game(const World& world, Random& random, Tally& tally) {
  namespace certify = solver::certify;
  const Game game = random.chance(0.5) ? Game{.followed = solver::every_crew(world),
                                              .forces = true,
                                              .tracked = ~FactSet{0},
                                              .rigour = every_rigour(world).back()}
                                       : random.one_of(games_to_play(world, random));
  certify::Board board(world, random.one_of({0.5, 1, 2, 4}), 4 + random.below(16),
                       world.looking() == Looking::kContinuously ? 4 : 1);
  int rounds = 3;
  const certify::Finding finding = certify::replay(world, game, board, [&] { return --rounds > 0; }).finding;
  EXPECT_NE(finding, certify::Finding::kNobodyWins) << "the second prover, " << words_for(game);
  ++tally.played;
  tally.won += finding == certify::Finding::kSomebodyMayWin ? 1 : 0;
}

Route opening_of(const Route& route, Random& random) {
  Tick end = random.below(route.back().tick + 1);
  while (is_in_link(route, end)) --end;
  Route opening;
  std::ranges::copy_if(route, std::back_inserter(opening), [&](const Keyframe& one) { return one.tick <= end; });
  if (opening.back().tick < end) opening.push_back({end, position_at(route, end)});
  opening.back().take.clear();
  opening.back().takedown.clear();
  opening.back().use.resize(random.below(static_cast<int>(opening.back().use.size()) + 1));
  return opening;
}

}  // namespace skulk::test
