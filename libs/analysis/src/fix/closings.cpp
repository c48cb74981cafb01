// Edits that take a route away. Each route that is found rules out the edits that would let it win.

#include "fix/blockers.hpp"
#include "fix/ladders.hpp"
#include "fix/proposals.hpp"
#include "fix/tuning.hpp"

namespace skulk::fixing {
namespace {

/// The edits to all that a route comes near.
Ladders ladders_along(const Examiner& examiner, const Draft& draft, const Route& route, Aim aim) {
  const Level& level = draft.level();
  const Route along = route.empty() ? Route{{0, level.player.start}, {level.last_tick(), level.goal.centre}} : route;
  std::vector<std::pair<Exposure, GuardId>> guards;
  for (std::size_t i = 0; i < level.guards.size(); ++i)
    guards.emplace_back(exposure_to(draft.world(), static_cast<GuardId>(i), along), static_cast<GuardId>(i));
  std::ranges::stable_sort(guards, {}, [](const auto& guard) { return guard.first.nearest; });
  guards.resize(std::min(guards.size(), tuning::kGuardsTightened));
  Ladders ladders;
  add_clock_ladder(draft, aim == Aim::kEasier ? examiner.longest_clock() : level.time_limit / 10, ladders);
  for (const FactSet fact : timed_facts(level)) add_timer_ladders(draft, fact, ladders);
  for (const auto& [exposure, guard] : guards) {
    add_team_ladders(draft, guard, aim, ladders);
    add_guard_ladders(draft, guard, aim, exposure.nearest_at, ladders);
    add_noise_ladders(draft, exposure.guard, aim, ladders);
  }
  // Guards share routines and noises.
  Ladders distinct;
  for (Ladder& ladder : ladders) {
    const auto is_same = [&](const Ladder& other) {
      const auto same_setting = [](const Setting& a, const Setting& b) {
        return a.path == b.path && a.value == b.value;
      };
      return std::ranges::equal(ladder.rungs.back().settings, other.rungs.back().settings, same_setting);
    };
    if (std::ranges::none_of(distinct, is_same)) distinct.push_back(std::move(ladder));
  }
  drop_forbidden(draft, examiner.keep(), distinct);
  return distinct;
}

/// A few kinds of edit mostly do. A guard's post and a new guard come next, and the many changes to rounds last.
int closing_tier(const Ladder& ladder) {
  const Edit& edit = ladder.rungs.front();
  const Path& path = edit.settings.front().path;
  const bool is_of_guard_itself = path.size() == 3 && path.front() != "routines";
  if (edit.kind == Change::Kind::kNewGuard) return 1;
  if (edit.kind == Change::Kind::kWaypoint) return is_of_guard_itself ? 1 : 2;
  return ladder.is_monotone || (edit.kind == Change::Kind::kFacing && is_of_guard_itself) ? 0 : 2;
}

class Closer {
 public:
  Closer(const Examiner& examiner, const Draft& draft, const Demand& demand, const Demand& solvable)
      : examiner_(examiner), draft_(draft), demand_(demand), solvable_(solvable) {}

  void run(const Route& unwanted, const Way& intended, const Accept& accept) {
    if (!unwanted.empty()) unwanted_.push_back(unwanted);
    if (!intended.empty()) intended_.push_back(intended);
    Ladders ladders = ladders_along(examiner_, draft_, unwanted, Aim::kHarder);
    add_sentry_ladders(draft_, unwanted, intended.route, ladders);
    drop_forbidden(draft_, examiner_.keep(), ladders);
    for (int tier = 0; tier <= 2; ++tier) {
      std::vector<Trial> trials;
      for (const Ladder& ladder : ladders) {
        if (closing_tier(ladder) == tier) trials.push_back({&ladder});
      }
      screen(trials);
      if (!prove_each(trials, accept)) return;
    }
    // The intended way may not work yet, and then it takes a second edit to open that.
    std::ranges::stable_sort(overdone_, {}, &Edit::size);
    for (std::size_t i = 0; i < overdone_.size() && given_.empty(); ++i) {
      const auto is_like_it = [&](const Edit& other) { return is_alike(other, overdone_[i]); };
      if (std::ranges::any_of(std::span(overdone_).first(i), is_like_it)) continue;
      std::optional<Draft> draft = examiner_.edited(draft_, overdone_[i]);
      if (draft && accept({std::move(*draft)}) == Reply::kEnough) return;
    }
  }

 private:
  struct Trial {
    const Ladder* ladder = nullptr;
    std::size_t rung = 0;  // The lowest at which no unwanted route has been found.
    bool is_open = false;
    bool is_overdone = false;       // No route at all was found.
    std::vector<Route> unwanted{};  // Those that it found.
    std::optional<Candidate> proved{};

    [[nodiscard]] const Edit& edit() const { return ladder->rungs[rung]; }
  };

  [[nodiscard]] Verdict verdict_of(const Draft& draft, Work work, Trial& trial) const {
    const World world = examiner_.world_for(draft, demand_);
    const auto still_wins = [&](const Route& route) { return analysis::wins(world, route); };
    if (std::ranges::any_of(trial.unwanted, still_wins) || std::ranges::any_of(unwanted_, still_wins))
      return Verdict::kSolved;
    Solution solution = examiner_.solve(world, work);
    if (!solution.route.empty()) trial.unwanted.push_back(std::move(solution.route));
    return solution.verdict;
  }

  /// Nothing if the edit has spoilt the level.
  [[nodiscard]] std::optional<Candidate> still_playable(Draft draft) const {
    if (!solvable_.wants_route) return Candidate{std::move(draft)};
    Ways known = intended_;
    Way way = examiner_.find_way(draft.world(), solvable_.leeway, examiner_.whole_work(draft.level()), known);
    return way.empty() ? std::nullopt : std::optional(Candidate{std::move(draft), std::move(way)});
  }

  void screen(std::vector<Trial>& trials) {
    constexpr std::size_t kBetweenSharings = 4 * tuning::kAbreast;
    for (std::size_t first = 0; first < trials.size() && examiner_.may_go_on(); first += kBetweenSharings) {
      const std::span<Trial> batch =
          std::span(trials).subspan(first, std::min(kBetweenSharings, trials.size() - first));
      examiner_.for_each(batch.size(), [&](std::size_t i) { screen(batch[i]); });
      for (Trial& trial : batch) {
        if (trial.is_overdone) overdone_.push_back(trial.edit());
        if (!trial.unwanted.empty() && unwanted_.size() < tuning::kMostUnwanted)
          unwanted_.push_back(trial.unwanted.back());
      }
    }
  }

  void screen(Trial& trial) const {
    const std::optional<std::size_t> rung = lowest_rung(*trial.ladder, 0, trial.ladder->top(), [&](std::size_t which) {
      const std::optional<Draft> draft = examiner_.edited(draft_, trial.ladder->rungs[which]);
      return draft && verdict_of(*draft, examiner_.whole_work(draft_.level()), trial) != Verdict::kSolved;
    });
    trial.rung = rung.value_or(0);
    std::optional<Draft> draft = rung ? examiner_.edited(draft_, trial.edit()) : std::nullopt;
    if (!draft) return;
    trial.is_open = still_playable(std::move(*draft)).has_value();
    trial.is_overdone = !trial.is_open;
  }

  /// A proof needs some room, so where there is none the trial goes on from a higher rung.
  void prove(Trial& trial) const {
    std::optional<Draft> draft = examiner_.edited(draft_, trial.edit());
    std::optional<Candidate> candidate = draft ? still_playable(std::move(*draft)) : std::nullopt;
    trial.is_open = false;
    if (!candidate) return;
    if (verdict_of(candidate->draft, examiner_.work(tuning::kProofWork), trial) == Verdict::kImpossible) {
      trial.proved = std::move(candidate);
    } else if (trial.rung + 1 < trial.ladder->rungs.size()) {
      trial.rung += (trial.ladder->rungs.size() - trial.rung + 3) / 4;
      trial.is_open = true;
    }
  }

  bool prove_each(std::vector<Trial>& trials, const Accept& accept) {
    while (examiner_.may_go_on()) {
      std::erase_if(trials, [&](const Trial& trial) {
        return !trial.is_open ||
               std::ranges::any_of(given_, [&](const Edit& edit) { return is_alike(edit, trial.edit()); });
      });
      if (trials.empty()) return true;
      // One of each kind comes before a second of any.
      std::ranges::stable_sort(trials, {}, [&](const Trial& trial) {
        return std::pair(std::ranges::count(given_, trial.edit().kind, &Edit::kind), trial.edit().size);
      });
      const std::size_t count = std::min(trials.size(), tuning::kAbreast);
      examiner_.for_each(count, [&](std::size_t i) { prove(trials[i]); });
      for (Trial& trial : std::span(trials).first(count)) {
        if (!trial.proved) continue;
        const Reply reply = accept(std::move(*trial.proved));
        if (reply == Reply::kEnough) return false;
        if (reply == Reply::kListed) given_.push_back(trial.edit());
      }
    }
    return false;
  }

  const Examiner& examiner_;
  const Draft& draft_;
  const Demand& demand_;
  const Demand& solvable_;
  std::vector<Route> unwanted_;
  Ways intended_;
  std::vector<Edit> given_;
  std::vector<Edit> overdone_;
};

}  // namespace

void propose_closings(const Examiner& examiner, const Draft& draft, const Demand& demand, const Route& unwanted,
                      const Demand& solvable, const Way& intended, const Accept& accept) {
  Closer(examiner, draft, demand, solvable).run(unwanted, intended, accept);
}

void propose_by_trial(const Examiner& examiner, const Draft& draft, const Route& route, const Accept& accept) {
  for (const Aim aim : {Aim::kEasier, Aim::kHarder}) {
    const Ladders ladders = ladders_along(examiner, draft, route, aim);
    for (std::size_t first = 0; first < ladders.size() && examiner.may_go_on(); first += tuning::kAbreast) {
      std::vector<std::optional<Draft>> drafts(std::min(tuning::kAbreast, ladders.size() - first));
      examiner.for_each(drafts.size(), [&](std::size_t i) {
        const Ladder& ladder = ladders[first + i];
        lowest_rung(ladder, 0, ladder.top(), [&](std::size_t rung) {
          std::optional<Draft> edited = examiner.edited(draft, ladder.rungs[rung]);
          if (!edited || !all_hold(examiner.check(*edited, examiner.whole_work(draft.level())))) return false;
          drafts[i] = std::move(edited);
          return true;
        });
      });
      for (std::optional<Draft>& edited : drafts) {
        if (edited && accept({std::move(*edited)}) == Reply::kEnough) return;
      }
    }
  }
}

}  // namespace skulk::fixing
