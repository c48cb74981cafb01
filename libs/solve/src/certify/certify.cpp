#include "certify/certify.hpp"

#include <stdexcept>

#include "certify/limits.hpp"
#include "certify/replay.hpp"
#include "skulk/world/scenes.hpp"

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
      if (notices(world, world.rules().timer_facts(0), members[member], poses[member], world.level().player.start,
                  tolerance::kProofMargin))
        return members[member];
    }
  }
  return std::nullopt;
}

/// Whether the goal, or some objective and then the goal, is too far off even with no walls.
bool is_too_far(const World& world) {
  const Level& level = world.level();
  const auto ticks = [&](const Disc& from, const Disc& to) { return world.mobility().fewest_ticks_between(from, to); };
  const Disc start{level.player.start, 0};
  return ticks(start, level.goal) > level.last_tick() ||
         std::ranges::any_of(world.rules().required(), [&](ActionId id) {
           const Action& action = world.rules()[id];
           return ticks(start, action.area.disc()) + action.hold + ticks(action.area.disc(), level.goal) >
                  level.last_tick();
         });
}

Board board_for(const World& world, const Certificate& certificate, int halvings) {
  double cells_per_step = certificate.resolution.cells_per_tick * (1 << halvings);
  Tick steps = certificate.tick_parts;
  // To look at every other one of some steps is to take half as many.
  for (; cells_per_step < 1 && steps % 2 == 0; steps /= 2) cells_per_step *= 2;
  return {world, cells_per_step, certificate.resolution.tether * (2 + halvings) / 2, steps};
}

/// The two provers round differently, so a win in the certificate's own game and cells is not yet a disagreement.
std::optional<ProofSummary> confirm(const World& world, const Certificate& certificate,
                                    const std::function<bool()>& keep_going) {
  std::vector<Game> games{certificate.game};
  Game unrelaxed{.followed = certificate.game.followed, .forces = true, .tracked = world.rules().named_facts()};
  unrelaxed.followed.insert(unrelaxed.followed.end(), games[0].undisturbed.begin(), games[0].undisturbed.end());
  if (unrelaxed != games[0]) games.push_back(unrelaxed);
  bool was_too_large = false;
  Tick arrival = 0;
  for (const Game& game : games) {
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
  if (was_too_large) return std::nullopt;
  disagree("cannot rule out one that arrives at tick " + std::to_string(arrival));
}

std::optional<ProofSummary> second_opinion(const World& world, const std::optional<Certificate>& certificate,
                                           const std::function<bool()>& keep_going) {
  if (!world.rules().allows_proofs()) disagree("knows no proof under these rules");
  if (!world.rules().opening().empty() || world.rules().has_moves()) return std::nullopt;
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
