#include "skulk/analysis/fix.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <cctype>
#include <utility>

#include "fix/proposals.hpp"
#include "fix/tuning.hpp"

namespace skulk {
namespace fixing {
namespace {

std::string words_of(const std::vector<Edit>& edits) {
  std::string words;
  for (const Edit& edit : edits) words += (words.empty() ? "" : &edit == &edits.back() ? ", and " : ", ") + edit.words;
  words.front() = static_cast<char>(std::toupper(words.front()));
  return words + ".";
}

/// Mends a level one intent at a time, in passes of more and more work.
class Fixer {
 public:
  Fixer(const Draft& original, const FixOptions& options)
      : original_(original), options_(options), examiner_(options) {}

  FixSearch run() {
    if (options_.is_quick) examiner_.allow_only(tuning::kQuickWork);
    double effort = 1;
    for (int pass = 0; pass < (options_.is_quick ? 1 : tuning::kPasses) && is_searching(); ++pass) {
      examiner_.set_effort(effort);
      if (pass == 0 || !is_known_broken())
        result_.outcomes = examiner_.check(
            original_, examiner_.work(options_.is_quick ? tuning::kLocalWork : tuning::kFirstCheckWork));
      if (result_.needs_no_edit()) break;
      if (pass == 0) report();
      search_with(tuning::kPlayable);
      // Some places are tight whatever is edited, and then an edit with no leeway is better than none.
      if (pass > 0 && is_searching()) search_with({});
      effort *= tuning::kEffortGrowth;
    }
    result_.is_cut_short = examiner_.is_cut_short();
    if (!has_reported_) report();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_searching() const {
    return result_.fixes.empty() && !result_.is_beyond_edits && examiner_.may_go_on();
  }
  [[nodiscard]] bool wants_more() const { return result_.fixes.size() < options_.count && examiner_.may_go_on(); }
  [[nodiscard]] bool is_known_broken() const {
    return std::ranges::count(result_.outcomes, Outcome::Status::kBroken, &Outcome::status) > 0;
  }

  void report() {
    has_reported_ = true;
    if (options_.on_progress) options_.on_progress(result_);
  }

  void search_with(const Leeway& leeway) {
    demands_ = demands_of(original_.level(), leeway);
    Demand& solvable = demands_.front();
    Candidate start{original_};
    if (solvable.wants_route && result_.outcomes.front().status == Outcome::Status::kHolds) {
      // A level that is tight already is not edited for that.
      std::vector<Route> known;
      start.route = examiner_.find_route(original_.world(), leeway, examiner_.whole_work(original_.level()), known);
      if (start.route.empty()) {
        solvable.leeway = {};
        start.route = result_.outcomes.front().witness;
      }
    } else if (solvable.wants_route) {
      const World free = examiner_.world_for(original_, solvable, obstacles_in(original_.level()));
      result_.is_beyond_edits =
          examiner_.solve(free, examiner_.whole_work(original_.level())).verdict == Verdict::kImpossible;
      if (result_.is_beyond_edits) return;
    }
    std::vector<Candidate> unfinished{std::move(start)};
    for (int mended = 0; mended < tuning::kMostIntentsMended && is_searching(); ++mended) {
      for (const Candidate& candidate : std::exchange(unfinished, {})) {
        if (wants_more()) mend(candidate, unfinished);
      }
    }
  }

  /// A demand that a candidate is not shown to meet, and the route that breaks it, if one does.
  struct Shortfall {
    const Demand* demand = nullptr;
    Route route{};
  };

  /// It gives the candidate its route, if it had none.
  std::optional<Shortfall> shortfall_of(Candidate& candidate) const {
    std::vector<Route> known;
    if (!candidate.route.empty()) known.push_back(std::exchange(candidate.route, {}));
    const Work whole = examiner_.whole_work(candidate.draft.level());
    for (const Demand& demand : demands_) {
      const World world = examiner_.world_for(candidate.draft, demand);
      if (demand.wants_route) {
        Route route = examiner_.find_route(world, demand.leeway, whole, known);
        if (route.empty()) return Shortfall{&demand};
        if (&demand == &demands_.front()) candidate.route = std::move(route);
      } else if (Solution solution = examiner_.solve(world, examiner_.work(tuning::kProofWork));
                 solution.verdict != Verdict::kImpossible) {
        return Shortfall{&demand, std::move(solution.route)};
      }
    }
    return std::nullopt;
  }

  /// Looks for edits that meet the first demand that a candidate does not. Those that leave another go to `unfinished`.
  void mend(Candidate candidate, std::vector<Candidate>& unfinished) {
    const std::optional<Shortfall> shortfall = shortfall_of(candidate);
    std::size_t kept = 0;
    const Accept accept = [&](Candidate next) {
      if (is_listed(next.draft)) return true;
      if (!take_if_whole(next) && kept++ < tuning::kMostHalfFixes) unfinished.push_back(std::move(next));
      // If all have the same shortfall, more of them are of no use.
      return wants_more() && (kept < 3 * tuning::kMostHalfFixes || !result_.fixes.empty());
    };
    if (!shortfall) return propose_by_trial(examiner_, candidate.draft, candidate.route, accept);
    const Demand& demand = *shortfall->demand;
    if (demand.wants_route) return propose_openings(examiner_, candidate.draft, demand, accept);
    propose_closings(examiner_, candidate.draft, demand, shortfall->route, demands_.front(), candidate.route, accept);
  }

  /// Whether it has all the edits of one that is listed, or the like of them.
  [[nodiscard]] bool is_listed(const Draft& draft) const {
    return std::ranges::any_of(listed_, [&](const std::vector<Edit>& edits) {
      return std::ranges::all_of(edits, [&](const Edit& edit) {
        return std::ranges::any_of(draft.edits(), [&](const Edit& other) { return is_alike(edit, other); });
      });
    });
  }

  bool take_if_whole(Candidate& candidate) {
    const Draft& draft = candidate.draft;
    const Demand& solvable = demands_.front();
    if (shortfall_of(candidate)) return false;
    // Where only a route is expected, that route is the check.
    std::vector<Outcome> outcomes;
    if (result_.outcomes.size() > 1 || !solvable.wants_route)
      outcomes = examiner_.check(draft, examiner_.work(tuning::kProofWork));
    // A search that was cut short may have passed over a smaller edit, which would then have another number.
    if (!all_hold(outcomes) || examiner_.is_cut_short()) return false;
    Leeway leeway = solvable.wants_route ? solvable.leeway : Leeway{};
    leeway.margin = std::max(leeway.margin, draft.world().margin());
    listed_.push_back(draft.edits());
    result_.fixes.push_back({words_of(draft.edits()), draft.changes(), draft.text(), draft.level(), candidate.route,
                             leeway, std::move(outcomes)});
    examiner_.allow_only(examiner_.work(tuning::kWorkForOthers));
    report();
    return true;
  }

  const Draft& original_;
  const FixOptions& options_;
  Examiner examiner_;
  std::vector<Demand> demands_;
  FixSearch result_;
  std::vector<std::vector<Edit>> listed_;
  bool has_reported_ = false;
};

}  // namespace
}  // namespace fixing

bool FixSearch::needs_no_edit() const { return !outcomes.empty() && fixing::all_hold(outcomes); }

std::vector<std::string> things_to_keep(const Level& level) {
  std::vector<std::string> names(kKeepWords.begin(), kKeepWords.end());
  for (const Guard& guard : level.guards) names.push_back(guard.id);
  for (const Distraction& distraction : level.distractions) names.push_back(distraction.id);
  for (const Timer& timer : level.timers) names.push_back(timer.id);
  if (level.squads.guards > 0) names.emplace_back("squads");
  return names;
}

FixSearch find_fixes(std::string_view bytes, const std::filesystem::path& file, const FixOptions& options) {
  const fixing::Draft original(bytes, file, options.looking, options.margin);
  const int cores = tbb::info::default_concurrency();
  return tbb::task_arena(options.threads > 0 ? std::min(options.threads, cores) : cores).execute([&] {
    return fixing::Fixer(original, options).run();
  });
}

}  // namespace skulk
