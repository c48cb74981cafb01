#include "certify/certify.hpp"

#include <stdexcept>

#include "certify/limits.hpp"
#include "certify/replay.hpp"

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
      if (world.visibility().notices(members[member], poses[member], world.level().player.start,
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

/// A route that is never seen is unseen at finer ticks too. Holds and delays keep their rounded lengths.
World with_ticks_cut(const World& world, Tick parts) {
  // Guards that run trees would do other things at other ticks.
  if (world.looking() != Looking::kContinuously || world.force() != nullptr) disagree("may not cut this level's ticks");
  const Level& level = world.level();
  Level cut = level;
  cut.tick = level.tick / parts;
  cut.time_limit = level.time_of(level.last_tick());
  for (std::size_t i = 0; i < cut.objectives.size(); ++i)
    cut.objectives[i].hold = level.time_of(level.hold_ticks(static_cast<ObjectiveId>(i)));
  for (std::size_t i = 0; i < cut.distractions.size(); ++i)
    cut.distractions[i].delay = level.time_of(level.delay_ticks(static_cast<DistractionId>(i)));
  const World finer(std::move(cut), world);
  // An alarm is entered only at the level's own ticks, which a player who is not forced can choose.
  return with_rules(finer, finer.rules().with_nothing_forced());
}

/// The two provers round differently, so a win in the certificate's own game and cells is not yet a disagreement.
std::optional<ProofSummary> confirm(const World& world, const Certificate& certificate,
                                    const std::function<bool()>& keep_going) {
  std::vector<Game> games{certificate.game};
  Game unrelaxed{.followed = certificate.game.followed, .forces = true};
  unrelaxed.followed.insert(unrelaxed.followed.end(), games[0].undisturbed.begin(), games[0].undisturbed.end());
  if (unrelaxed != games[0]) games.push_back(unrelaxed);
  bool was_too_large = false;
  Tick arrival = 0;
  for (const Game& game : games) {
    for (int halvings = 0; halvings <= kRefinements; ++halvings) {
      const Resolution& resolution = certificate.resolution;
      Board board(world, resolution.cells_per_tick * (1 << halvings), resolution.tether * (2 + halvings) / 2);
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
  disagree("cannot rule out one that arrives at tick " +
           std::to_string((arrival + certificate.tick_parts - 1) / certificate.tick_parts));
}

std::optional<ProofSummary> second_opinion(const World& world, const std::optional<Certificate>& certificate,
                                           const std::function<bool()>& keep_going) {
  if (!world.rules().allows_proofs()) disagree("knows no proof under these rules");
  if (const std::optional<GuardId> guard = who_sees_start(world)) return ProofSummary{{*guard}};
  if (is_too_far(world)) return ProofSummary{};
  if (!certificate) disagree("finds the start unseen and the goal within reach");
  const Tick parts = certificate->tick_parts;
  if (parts == 1) return confirm(world, *certificate, keep_going);
  std::optional<ProofSummary> summary = confirm(with_ticks_cut(world, parts), *certificate, keep_going);
  if (!summary) return std::nullopt;
  for (UseWindow& window : summary->uses) window = {window.distraction, window.first / parts, window.last / parts};
  return summary;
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
