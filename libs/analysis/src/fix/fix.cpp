#include "skulk/analysis/fix.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <cctype>
#include <utility>

#include "fix/dial.hpp"
#include "fix/proposals.hpp"
#include "fix/tuning.hpp"
#include "skulk/level/limits.hpp"

namespace skulk {
namespace fixing {
namespace {

std::string words_of(const std::vector<Edit>& edits) {
  std::string words;
  for (const Edit& edit : edits) words += (words.empty() ? "" : &edit == &edits.back() ? ", and " : ", ") + edit.words;
  words.front() = static_cast<char>(std::toupper(words.front()));
  return words + ".";
}

/// Margins are tuned for a player of the usual size.
Leeway scaled(Leeway leeway, const Level& level) {
  leeway.margin = std::min(to_step(leeway.margin * place_step(level) / place_step(Level{}), 0.001), limits::kMargin);
  return leeway;
}

/// Mends a level one intent at a time, in passes of more and more work.
class Fixer {
 public:
  Fixer(const Draft& original, const FixOptions& options)
      : original_(original), options_(options), examiner_(options) {}

  FixSearch run() {
    result_.outcomes = examiner_.check(original_, options_.is_quick ? tuning::kLocalWork : tuning::kFirstCheckWork);
    report();
    examiner_.set_longest_clock(analysis::longest_clock(original_.level()));
    for (const tuning::Pass& pass : tuning::kPasses) {
      examiner_.allow(options_.is_quick ? tuning::kQuickWork : pass.most);
      if (!is_searching() || result_.needs_no_edit()) break;
      examiner_.set_effort(pass.effort);
      search_with(scaled(pass.leeway, original_.level()));
      if (options_.is_quick) break;
    }
    result_.is_cut_short = examiner_.is_cut_short();
    return std::move(result_);
  }

 private:
  [[nodiscard]] bool is_searching() const {
    return result_.fixes.empty() && !result_.is_beyond_edits && examiner_.may_go_on();
  }
  [[nodiscard]] bool wants_more() const { return result_.fixes.size() < options_.count && examiner_.may_go_on(); }

  void report() const {
    if (options_.on_progress) options_.on_progress(result_);
  }

  /// A demand that a candidate is not shown to meet, and the route that breaks it, if one does.
  struct Shortfall {
    const Demand* demand = nullptr;
    Route route{};
  };

  /// With no shortfall, it is some other intent that it does not meet.
  struct Unfinished {
    Candidate candidate;
    std::optional<Shortfall> shortfall;
  };

  /// Lets the time limit be raised far enough for a player with no obstacles. False if that is proved of no use.
  bool make_time() {
    const Level& level = original_.level();
    const Seconds usual = analysis::longest_clock(level);
    const Seconds most = level.time_of(limits::kTicks);
    examiner_.set_longest_clock(most);
    const World unhindered = examiner_.world_for(original_, demands_.front(), obstacles_in(level));
    const Solution solution = examiner_.solve(unhindered, examiner_.whole_work(level));
    const Seconds walk = level.time_of(solution.route.empty() ? 0 : solution.route.back().tick);
    examiner_.set_longest_clock(std::clamp(3 * walk, usual, most));
    // Where a guard carries a key, its round matters even if it sees nothing.
    return solution.verdict != Verdict::kImpossible ||
           std::ranges::any_of(level.distractions, [](const Distraction& one) { return one.carried_by.has_value(); });
  }

  /// Nothing if no edit could mend it.
  std::optional<Unfinished> unedited() {
    Demand& solvable = demands_.front();
    const Outcome& outcome = result_.outcomes.front();
    const Work whole = examiner_.whole_work(original_.level());
    Candidate candidate{original_};
    if (solvable.wants_route && outcome.witness.empty()) {
      result_.is_beyond_edits = !make_time();
      return result_.is_beyond_edits ? std::nullopt : std::optional(Unfinished{candidate, Shortfall{&solvable}});
    }
    if (solvable.wants_route) {
      Ways known;
      candidate.way = examiner_.find_way(original_.world(), solvable.leeway, tuning::kPatience * whole, known);
      // A level that is tight already is not edited for that.
      if (candidate.way.empty()) {
        solvable.leeway = {};
        candidate.way = {outcome.witness};
      }
    }
    std::optional<Shortfall> shortfall = shortfall_of(candidate);
    return Unfinished{std::move(candidate), std::move(shortfall)};
  }

  void search_with(const Leeway& leeway) {
    demands_ = demands_of(original_.level(), leeway);
    std::vector<Unfinished> unfinished;
    if (std::optional<Unfinished> start = unedited()) unfinished.push_back(std::move(*start));
    for (int mended = 0; mended < tuning::kMostIntentsMended && is_searching(); ++mended) {
      for (const Unfinished& one : std::exchange(unfinished, {})) {
        if (wants_more()) mend(one, unfinished);
      }
    }
  }

  /// It gives the candidate its route through the whole level.
  std::optional<Shortfall> shortfall_of(Candidate& candidate) const {
    Ways known;
    if (!candidate.way.empty()) known.push_back(std::exchange(candidate.way, {}));
    const Work whole = examiner_.whole_work(candidate.draft.level());
    for (const Demand& demand : demands_) {
      const World world = examiner_.world_for(candidate.draft, demand);
      if (demand.wants_route) {
        Way way = examiner_.find_way(world, demand.leeway, tuning::kPatience * whole, known);
        if (way.empty()) return Shortfall{&demand};
        if (&demand == &demands_.front()) candidate.way = std::move(way);
      } else if (Solution solution = examiner_.solve(world, examiner_.work(tuning::kProofWork));
                 solution.verdict != Verdict::kImpossible) {
        return Shortfall{&demand, std::move(solution.route)};
      }
    }
    return std::nullopt;
  }

  /// Looks for edits that make up for a shortfall. Those that leave another go to `unfinished`.
  void mend(const Unfinished& start, std::vector<Unfinished>& unfinished) {
    std::size_t missed = 0;
    const Accept accept = [&](Candidate next) {
      if (is_listed(next.draft)) return Reply::kListed;
      std::optional<Shortfall> shortfall = shortfall_of(next);
      if (!shortfall && list_if_checked(next)) return wants_more() ? Reply::kListed : Reply::kEnough;
      const auto is_like_it = [&](const Unfinished& other) {
        return is_alike(other.candidate.draft.edits().back(), next.draft.edits().back());
      };
      if (unfinished.size() < tuning::kMostHalfFixes && std::ranges::none_of(unfinished, is_like_it))
        unfinished.push_back({std::move(next), std::move(shortfall)});
      // If all fall short, a second change is likelier to help than another first one.
      const bool is_hopeless = ++missed >= tuning::kMostPassedOver && result_.fixes.empty();
      return wants_more() && !is_hopeless ? Reply::kPassedOver : Reply::kEnough;
    };
    const auto& [draft, way] = start.candidate;
    if (!start.shortfall) return propose_by_trial(examiner_, draft, way.route, accept);
    const Demand& demand = *start.shortfall->demand;
    if (demand.wants_route) return propose_openings(examiner_, draft, demand, accept);
    propose_closings(examiner_, draft, demand, start.shortfall->route, demands_.front(), way, accept);
  }

  /// Whether it has all the edits of one that is listed, or the like of them.
  [[nodiscard]] bool is_listed(const Draft& draft) const {
    return std::ranges::any_of(listed_, [&](const std::vector<Edit>& edits) {
      return std::ranges::all_of(edits, [&](const Edit& edit) {
        return std::ranges::any_of(draft.edits(), [&](const Edit& other) { return is_alike(edit, other); });
      });
    });
  }

  /// The edited level may leave more room than was asked for, or have a route on which being late does less harm.
  [[nodiscard]] std::pair<Way, Leeway> roomiest(const Candidate& candidate) const {
    const Level& level = candidate.draft.level();
    const Leeway playable = scaled(tuning::kPlayable, level);
    std::pair best(candidate.way, demands_.front().leeway);
    const auto try_for = [&](const Leeway& leeway) {
      Ways known;
      Way way = examiner_.find_way(candidate.draft.world(), leeway, examiner_.whole_work(level), known);
      if (!way.empty() && way.lag >= best.first.lag) best = {std::move(way), leeway};
    };
    if (best.second.margin < playable.margin) try_for(playable);
    for (const double factor : tuning::kMoreLateness) {
      if (best.first.lag < level.ticks_to_last(playable.late))
        try_for({best.second.margin, factor * playable.late, best.second.spare_time});
    }
    best.second.margin = std::max(best.second.margin, candidate.draft.world().margin());
    best.second.late = level.time_of(best.first.lag);
    return best;
  }

  bool list_if_checked(const Candidate& candidate) {
    const Draft& draft = candidate.draft;
    const Demand& solvable = demands_.front();
    // Where only a route is expected, that route is the check.
    std::vector<Outcome> outcomes;
    if (result_.outcomes.size() > 1 || !solvable.wants_route)
      outcomes = examiner_.check(draft, examiner_.work(tuning::kProofWork));
    if (!all_hold(outcomes)) return false;
    auto [way, leeway] = solvable.wants_route ? roomiest(candidate) : std::pair<Way, Leeway>();
    // A search that was cut short may have passed over a smaller edit, which would then have another number.
    if (examiner_.is_cut_short()) return false;
    listed_.push_back(draft.edits());
    result_.fixes.push_back({words_of(draft.edits()), draft.changes(), draft.text(), draft.level(),
                             std::move(way.route), leeway, std::move(outcomes)});
    if (listed_.size() == 1) examiner_.allow(examiner_.work(tuning::kWorkForOthers));
    report();
    return true;
  }

  const Draft& original_;
  const FixOptions& options_;
  Examiner examiner_;
  std::vector<Demand> demands_;
  FixSearch result_;
  std::vector<std::vector<Edit>> listed_;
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
