#include "skulk/analysis/analyze.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <deque>

#include "abilities.hpp"
#include "dead_ends.hpp"
#include "lateness.hpp"
#include "maps/chart.hpp"
#include "maps/choke_points.hpp"
#include "maps/throw_map.hpp"
#include "needs.hpp"
#include "orders.hpp"
#include "slack.hpp"
#include "strategies.hpp"
#include "tuning.hpp"

namespace skulk {
namespace {

using namespace analysis;

class Analyst {
 public:
  Analyst(const World& world, const AnalysisOptions& options)
      : inquirer_(world, options), level_(world.level()), options_(options) {}

  Analysis run() {
    const Solution first = inquirer_.solve_first(tuning::kVerdictWork);
    result_.verdict = first.verdict;
    result_.fastest = first.route;
    if (first.verdict == Verdict::kSolved) {
      search(first.route);
      sum_up();
    } else {
      if (first.verdict == Verdict::kImpossible)
        add_search([&] { result_.explanation = explain(inquirer_.world(), [&] { return inquirer_.has_time(); }); });
      jobs_.emplace_back([&] { result_.maps = chart(inquirer_, {}, {}); });
      inquirer_.keeper().run_all(jobs_);
    }
    result_.is_cut_short = inquirer_.is_cut_short();
    return std::move(result_);
  }

 private:
  using Routes = std::vector<Route>;

  /// A search is not begun once the time is up.
  void add_search(std::function<void()> search) {
    jobs_.emplace_back([this, search = std::move(search)] {
      if (inquirer_.has_time()) finishes(search);
    });
  }

  /// Adds a search for routes. They are kept in the order of queueing, whichever thread finds them.
  Routes& queue(std::function<void(Routes&)> search) {
    Routes& found = found_.emplace_back();
    add_search([&found, search = std::move(search)] { search(found); });
    return found;
  }

  void search(const Route& known) {
    result_.distractions = first_findings(inquirer_.world());
    result_.guards.resize(level_.guards.size());
    found_.push_back({known});
    search_moves(known);
    for (std::size_t i = 0; i < level_.distractions.size(); ++i) {
      queue([&, i](Routes& found) {
        const auto id = static_cast<DistractionId>(i);
        test_need(inquirer_, id, known, result_.distractions[i]);
        // With an alarm back on, the route may no longer be legal.
        const Route& route = result_.distractions[i].route_without;
        if (!route.empty() && wins(inquirer_.world(), route)) found.push_back(route);
      });
    }
    search_links(known);
    if (has_mechanisms(inquirer_.world()))
      jobs_.emplace_back([&] { result_.dead_ends = find_dead_ends(inquirer_, tuning::kDeadEndWork); });
    queue([&](Routes& found) {
      solver::Inquiry inquiry = inquirer_.inquiry(tuning::kFastestWork);
      inquiry.fastest = true;
      Solution solution = inquire(inquirer_.world(), inquiry).solution;
      result_.lower_bound = solution.lower_bound.value_or(0);
      if (!solution.route.empty()) found.push_back(std::move(solution.route));
    });
    for (std::size_t done = 0; done < options_.routes; done += tuning::kBatch) {
      samples_.push_back(&queue([&, done](Routes& found) {
        found = inquirer_.sample(inquirer_.world(), std::min(tuning::kBatch, options_.routes - done), ~done);
        drop_needless_uses(inquirer_.world(), found, for_needless_uses_);
      }));
    }
    queue([&](Routes& found) { result_.speed_slack = speed_slack(inquirer_, found); });
    queue([&](Routes& found) { result_.sight_slack = sight_slack(inquirer_, known, found); });
    forgiving_ = &queue([&](Routes& found) { found = forgiving_routes(inquirer_, most_lateness(level_)); });
    timed_.resize(level_.distractions.size());
    for (std::size_t i = 0; i < level_.distractions.size(); ++i)
      add_search([&, i] { timed_[i] = time_uses(inquirer_, static_cast<DistractionId>(i), result_.distractions[i]); });
    for (std::size_t i = 0; i < level_.guards.size(); ++i)
      add_search([&, i] { result_.guards[i] = test_guard(inquirer_, static_cast<GuardId>(i)); });
    inquirer_.keeper().run_all(jobs_);
  }

  void search_moves(const Route& known) {
    Moves& moves = result_.moves = first_findings_of_moves(inquirer_.world(), known);
    for (AbilityFinding& finding : moves.abilities) {
      queue([&](Routes& found) {
        test_ability(inquirer_, finding);
        found.push_back(finding.route);
      });
    }
    if (moves.empty_handed) {
      queue([&](Routes& found) {
        const Solution& solution = moves.empty_handed.emplace(solve_empty_handed(inquirer_, known));
        if (!solution.route.empty()) found.push_back(solution.route);
      });
    }
    if (level_.has(Ability::kThrow)) {
      queue([&](Routes& found) {
        needy_ = find_need_for_throw(inquirer_, known, tuning::kThrowWork);
        if (needy_) found.push_back(needy_->route);
      });
    }
    for (TakedownFinding& finding : moves.takedowns) add_search([&] { test_takedown(inquirer_, finding); });
  }

  void search_links(const Route& known) {
    result_.links.resize(level_.links.size());
    for (std::size_t i = 0; i < level_.links.size(); ++i) {
      queue([&, i](Routes& found) {
        result_.links[i] = test_need(inquirer_, static_cast<LinkId>(i), known);
        if (const Route& route = result_.links[i].route_without; !route.empty()) found.push_back(route);
      });
    }
  }

  static void add_all(const Routes& routes, std::vector<const Route*>& list) {
    for (const Route& route : routes) list.push_back(&route);
  }

  void sum_up() {
    std::vector<const Route*> lean;
    for (const Routes* batch : samples_) add_all(*batch, lean);
    result_.routes_sampled = lean.size();
    for (Routes& routes : found_) {
      if (std::find(samples_.begin(), samples_.end(), &routes) != samples_.end()) continue;
      drop_needless_uses(inquirer_.world(), routes, for_needless_uses_);
      add_all(routes, lean);
    }
    if (lean.empty()) lean.push_back(&result_.fastest);
    std::vector<const Route*> all;
    add_all(*forgiving_, all);
    all.insert(all.end(), lean.rbegin(), lean.rend());
    for (const Routes& routes : timed_) add_all(routes, all);
    result_.strategies = group_routes(inquirer_, lean, result_.routes_sampled);
    for (const Strategy& strategy : result_.strategies) {
      if (strategy.example.back().tick < result_.fastest.back().tick) result_.fastest = strategy.example;
    }
    solver::check_bound(result_.lower_bound, result_.fastest);

    finishes([&] { learn_from(inquirer_, lean, result_.moves); });
    if (inquirer_.world().rules().has_moves()) finishes([&] { learn_ways_round(lean); });

    const std::span sampled = std::span(lean).first(result_.routes_sampled);
    jobs_ = {[&] { draw_maps(sampled); },
             [&] { result_.lateness = most_forgiving(inquirer_, all, most_lateness(level_)); }};
    jobs_.emplace_back([&, needs = result_.distractions] {
      std::vector<const Route*> routes{&result_.fastest};
      routes.insert(routes.end(), all.begin(), all.end());
      result_.orders = find_orders(inquirer_, needs, routes);
    });
    std::vector<std::optional<Throw>> throws;
    if (level_.has(Ability::kThrow)) jobs_.emplace_back([&] { throws = map_throws(inquirer_, needy_, lean); });
    Allowance allowance(inquirer_.keeper());
    for (std::size_t i = 0; i < level_.distractions.size(); ++i) {
      jobs_.emplace_back([&, i] {
        finishes([&] { test_use(inquirer_, static_cast<DistractionId>(i), all, allowance, result_.distractions[i]); });
      });
    }
    inquirer_.keeper().run_all(jobs_);
    if (throws.size() == result_.maps.grid.size()) result_.maps.throws = std::move(throws);
  }

  /// A route that does without a move often does without a distraction or a link too.
  void learn_ways_round(const std::vector<const Route*>& routes) {
    Allowance allowance(inquirer_.keeper());
    for (std::size_t i = 0; i < result_.distractions.size() && inquirer_.has_time(); ++i)
      learn_way_round(inquirer_.without(static_cast<DistractionId>(i)), routes, allowance, result_.distractions[i]);
    for (std::size_t i = 0; i < result_.links.size() && inquirer_.has_time(); ++i) {
      DistractionFinding& finding = result_.links[i];
      learn_way_round(inquirer_.without(static_cast<LinkId>(i)), routes, allowance, finding);
      if (!finding.route_without.empty()) finding.kind = DistractionFinding::Kind::kOptional;
    }
  }

  /// Floods the common strategies, and any that uses distractions, links or takedowns as none before it does. Their
  /// examples are early, which leaves most room after a use, so it also floods a late use, which leaves most before it.
  void draw_maps(std::span<const Route* const> sampled) {
    const std::vector<Strategy>& strategies = result_.strategies;
    std::vector<const Route*> plans;
    std::vector<std::size_t> flooded;
    for (std::size_t i = 0; i < strategies.size() && flooded.size() < tuning::kMostStrategiesFlooded; ++i) {
      const auto uses_the_same = [&](std::size_t other) {
        return strategies[other].uses == strategies[i].uses && strategies[other].links == strategies[i].links &&
               strategies[other].takedowns == strategies[i].takedowns;
      };
      if (strategies[i].share < tuning::kCommonShare && std::any_of(flooded.begin(), flooded.end(), uses_the_same))
        continue;
      flooded.push_back(i);
      plans.push_back(&strategies[i].example);
    }
    for (const Routes& routes : timed_) {
      if (!routes.empty() && plans.size() < flooded.size() + tuning::kMostLateUsesFlooded)
        plans.push_back(&routes.back());
    }
    Maps& maps = result_.maps = chart(inquirer_, plans, sampled);
    for (std::size_t i = 0; i < std::min(flooded.size(), maps.spreads.size()); ++i)
      maps.spreads[i].strategy = flooded[i];
    // Ground that a missing spread would have marked would pass for a wall.
    if (maps.spreads.size() == plans.size())
      finishes([&] { maps.choke_points = find_choke_points(inquirer_, maps, strategies, sampled); });
  }

  Inquirer inquirer_;
  const Level& level_;
  const AnalysisOptions& options_;
  Analysis result_;
  Allowance for_needless_uses_{inquirer_.keeper()};
  Jobs jobs_;
  std::deque<Routes> found_;
  std::vector<const Routes*> samples_;
  const Routes* forgiving_ = nullptr;
  std::optional<NeedForThrow> needy_;
  std::vector<Routes> timed_;  // By distraction. Their uses may be needless.
};

}  // namespace

Analysis analyze(const World& world, const AnalysisOptions& options) {
  const int cores = tbb::info::default_concurrency();
  return tbb::task_arena(options.threads > 0 ? std::min(options.threads, cores) : cores).execute([&] {
    return Analyst(world, options).run();
  });
}

}  // namespace skulk
