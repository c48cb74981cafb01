#include "fix/examiner.hpp"

#include "fix/ladders.hpp"
#include "fix/tuning.hpp"
#include "intents.hpp"
#include "lateness.hpp"

namespace skulk::fixing {
namespace {

using analysis::Inquirer;

/// About what it takes to read a level, for each letter of its file.
constexpr Work kWorkPerLetter = 200;

void waive(const Obstacles& waived, Level& level) {
  std::vector<GuardId> guards;
  for (std::size_t i = 0; i < level.guards.size(); ++i) guards.push_back(static_cast<GuardId>(i));
  for (const Obstacle& obstacle : waived) {
    if (obstacle.kind == Obstacle::Kind::kGuard) std::erase(guards, obstacle.guard);
    if (obstacle.kind == Obstacle::Kind::kTimer) analysis::lift_locks({obstacle.fact, obstacle.fact}, level);
  }
  analysis::keep_only(guards, level);
}

}  // namespace

Obstacles obstacles_in(const Level& level) {
  Obstacles all;
  for (std::size_t i = 0; i < level.guards.size(); ++i) all.push_back({.guard = static_cast<GuardId>(i)});
  for (const FactSet fact : timed_facts(level)) all.push_back({.kind = Obstacle::Kind::kTimer, .fact = fact});
  all.push_back({.kind = Obstacle::Kind::kClock});
  return all;
}

Obstacles all_but(Obstacles all, const Obstacles& some) {
  std::erase_if(all, [&](const Obstacle& one) { return std::ranges::count(some, one) > 0; });
  return all;
}

Examiner::Examiner(const FixOptions& options)
    : options_(options), keeper_(options.keep_going), analysis_{.keep_going = [this] { return keeper_.has_time(); }} {}

void Examiner::for_each(std::size_t count, const std::function<void(std::size_t)>& job) const {
  if (count == 0) return;
  analysis::Jobs jobs;
  jobs.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    jobs.emplace_back([&, i] {
      if (keeper_.has_time()) job(i);
    });
  }
  keeper_.run_all(jobs);
}

Work Examiner::whole_work(const Level& level) const {
  return work(
      static_cast<Work>(tuning::kWholeWork * (1 + static_cast<double>(level.guards.size()) / tuning::kGuardsPerWork)));
}

std::optional<Draft> Examiner::edited(const Draft& draft, const Edit& edit) const {
  if (!keeper_.has_time()) return std::nullopt;
  spent_ += kWorkPerLetter * std::ssize(draft.text());
  return draft.after(edit);
}

World Examiner::world_for(const Draft& draft, const Demand& demand, const Obstacles& waived) const {
  if (waived.empty()) return demand.variant(Inquirer(draft.world(), analysis_));
  // The clock is waived first, since a demand may have a deadline of its own.
  const Obstacle clock{.kind = Obstacle::Kind::kClock};
  const World timed =
      std::ranges::count(waived, clock) == 0
          ? draft.world()
          : Inquirer(draft.world(), analysis_).with([&](Level& level) { level.time_limit = longest_clock_; });
  const World variant = demand.variant(Inquirer(timed, analysis_));
  return Inquirer(variant, analysis_).with([&](Level& level) { waive(waived, level); });
}

Lateness Examiner::lateness_of(const World& world, const Route& route, Tick most) const {
  spent_ += most * std::ssize(route) / 4 * analysis::work_to_verify(world, route);
  return most == 0 ? Lateness{} : analysis::most_forgiving(Inquirer(world, analysis_), {&route}, most);
}

Way Examiner::find_way(const World& world, const Leeway& leeway, Work work, Ways& known) const {
  const World hurried =
      Inquirer(world, analysis_).with([&](Level& level) { level.time_limit *= 1 - leeway.spare_time; });
  const World strict = with_margin(hurried, std::max(world.margin(), leeway.margin));
  const Tick lag = world.level().ticks_to_last(leeway.late);
  for (auto way = known.rbegin(); way != known.rend(); ++way) {
    spent_ += analysis::work_to_verify(world, way->route);
    if (analysis::wins(strict, way->route) && lateness_of(world, way->route, way->lag).at_least >= way->lag)
      return *way;
  }
  solver::Answer answer = solver::inquire(strict, {.budget = work, .lag = lag, .keep_going = analysis_.keep_going});
  spent_ += answer.spent;
  if (answer.solution.route.empty()) return {};
  const Lateness lateness = lateness_of(world, answer.solution.route, lag);
  // The search leaves no room at a gate that is closing, and there lateness is what an edit should allow.
  if (lateness.tightest && !lateness.tightest->by && world.rules().named_facts() != 0 && !world.rules().has_moves())
    return {};
  return known.emplace_back(Way{std::move(answer.solution.route), lateness.at_least, answer.spent});
}

Solution Examiner::solve(const World& world, Work work) const {
  solver::Answer answer = solver::inquire(world, {.budget = work, .keep_going = analysis_.keep_going});
  spent_ += answer.spent;
  return std::move(answer.solution);
}

std::vector<Outcome> Examiner::check(const Draft& draft, Work most) const {
  // What it spends is not counted, but is seldom much of this.
  spent_ += most / 8;
  return analysis::check_intent_within(draft.world(), analysis_, most);
}

std::optional<std::size_t> lowest_rung(const Ladder& ladder, std::size_t first, std::size_t top,
                                       const std::function<bool(std::size_t)>& passes) {
  std::vector<std::size_t> tries{top};
  if (!ladder.is_monotone && top > first + 2) tries = {first + (top - first) / 2, top};
  for (std::size_t high : tries) {
    if (high < first) break;
    if (!passes(high)) {
      first = high + 1;
      continue;
    }
    while (first < high) {
      const std::size_t middle = (first + high) / 2;
      if (passes(middle)) {
        high = middle;
      } else {
        first = middle + 1;
      }
    }
    return high;
  }
  return std::nullopt;
}

}  // namespace skulk::fixing
