#include "certify/certify.hpp"

#include <stdexcept>

#include "certify/limits.hpp"
#include "certify/replay.hpp"
#include "certify/terms.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::solver {
namespace certify {
namespace {

[[noreturn]] void disagree(const std::string& why) {
  throw std::logic_error("internal error: a proof says that there is no route, but the second prover " + why +
                         "\n  fix: this is a fault in Skulk, so please report it with the level");
}

std::optional<GuardId> who_sees_start(const World& world) {
  const GuardModel& guards = world.guards();
  for (std::size_t i = 0; i < guards.crews().size(); ++i) {
    const std::vector<GuardId>& members = guards.crews()[i].guards;
    std::vector<Pose> poses(members.size());
    guards.look(static_cast<CrewId>(i), guards.start(static_cast<CrewId>(i)), poses);
    for (std::size_t member = 0; member < members.size(); ++member) {
      const std::optional<Sense> sense =
          detects(world, world.rules().timer_facts(0), members[member], poses[member], world.level().player.start,
                  world.mobility().paces().front().gait, tolerance::kProofMargin);
      if (sense && (sense != Sense::kCone || world.level().grace_ticks() == 0)) return members[member];
    }
  }
  return std::nullopt;
}

/// Whether the goal, or some objective and then the goal, is too far off even with no walls.
bool is_too_far(const World& world) {
  const Level& level = world.level();
  const auto ticks = [&](const Disc& from, const Disc& to) { return world.mobility().fewest_ticks_between(from, to); };
  const Disc start{level.player.start, 0};
  const Disc goal = world.rules().goal().disc();
  return ticks(start, goal) > level.last_tick() || std::ranges::any_of(world.rules().required(), [&](ActionId id) {
           const Action& action = world.rules()[id];
           return ticks(start, action.area.disc()) + action.hold + ticks(action.area.disc(), goal) > level.last_tick();
         });
}

Board board_for(const World& world, const Certificate& certificate, int halvings) {
  double cells_per_step = certificate.resolution.cells_per_tick * (1 << halvings);
  Tick steps = certificate.tick_parts;
  // To look at every other one of some steps is to take half as many.
  for (; cells_per_step < 1 && steps % 2 == 0; steps /= 2) cells_per_step *= 2;
  return {world, cells_per_step, certificate.resolution.tether * (2 + halvings) / 2, steps};
}

/// A certificate's game, and then harder ones. The fast prover drops the players who cannot win in time, so they do not
/// blind a crew for the others, as they do here unless each is played apart.
std::vector<Game> games_from(const World& world, const Game& first) {
  Game strict = first;
  strict.rigour = full_rigour(world, first.crews());
  const Game unrelaxed{
      .followed = first.crews(), .forces = true, .tracked = world.rules().named_facts(), .rigour = strict.rigour};
  std::vector<Game> games{first, strict, unrelaxed};
  games.erase(std::unique(games.begin(), games.end()), games.end());
  return games;
}

/// Whether following a game's other crews would also help the player. It is not known where a followed guard will be
/// when a lure lands, if something else could turn it aside first.
bool is_easier_to_lure_if_followed(const World& world, const Game& game) {
  return std::ranges::any_of(game.undisturbed, [&](CrewId crew) {
    const auto lands_later = [&](const Action& action) {
      return action.is_aimed && action.delay > 0 && hears(world.guards().crews()[index(crew)], action);
    };
    return hears_fixed_actions(world, crew) && std::ranges::any_of(world.rules().actions(), lands_later);
  });
}

/// The two provers round differently, so a win in the certificate's own game and cells is not yet a disagreement.
std::optional<ProofSummary> confirm(const World& world, const Certificate& certificate,
                                    const std::function<bool()>& keep_going) {
  bool was_too_large = false;
  Tick arrival = 0;
  for (const Game& game : games_from(world, certificate.game)) {
    for (int halvings = 0; halvings <= kRefinements; ++halvings) {
      Board board = board_for(world, certificate, halvings);
      Replayed replayed = replay(world, game, board, keep_going);
      if (replayed.finding == Finding::kNobodyWins) return std::move(replayed.summary);
      if (replayed.finding == Finding::kStopped) return std::nullopt;
      arrival = replayed.tick;
      if (replayed.finding != Finding::kTooLarge) continue;
      was_too_large = true;
      break;
    }
  }
  if (was_too_large || is_easier_to_lure_if_followed(world, certificate.game)) return std::nullopt;
  disagree("cannot rule out one that arrives at tick " + std::to_string(arrival));
}

std::optional<ProofSummary> second_opinion(const World& world, const std::optional<Certificate>& certificate,
                                           const std::function<bool()>& keep_going) {
  if (!world.rules().allows_proofs()) disagree("knows no proof under these rules");
  if (!world.rules().opening().empty()) return std::nullopt;
  if (const std::optional<GuardId> guard = who_sees_start(world)) return ProofSummary{{*guard}};
  if (is_too_far(world)) return ProofSummary{};
  if (!certificate) disagree("finds the start unseen and the goal within reach");
  // A route that is never seen is unseen at parts of a tick too. Guards that run trees would do other things at those.
  if (certificate->tick_parts > 1 && (world.looking() != Looking::kContinuously || world.force() != nullptr))
    disagree("may not cut this level's ticks");
  return confirm(world, *certificate, keep_going);
}

}  // namespace
}  // namespace certify

Solution certified_impossible(const World& world, const std::optional<Certificate>& certificate,
                              const std::function<bool(const Progress&)>& keep_going) {
  const Progress progress{{}, world.level().last_tick() + 1};
  Solution solution{Verdict::kImpossible, {}, {}};
  solution.proof = certify::second_opinion(world, certificate, [&] { return !keep_going || keep_going(progress); });
  solution.certified = solution.proof.has_value();
  return solution;
}

}  // namespace skulk::solver
