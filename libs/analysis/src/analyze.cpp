#include "skulk/analysis/analyze.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <deque>

#include "abilities.hpp"
#include "best_times.hpp"
#include "dead_ends.hpp"
#include "examples.hpp"
#include "lateness.hpp"
#include "maps/chart.hpp"
#include "maps/choke_points.hpp"
#include "maps/throw_map.hpp"
#include "needs.hpp"
#include "orders.hpp"
#include "pitfalls.hpp"
#include "route_edits.hpp"
#include "slack.hpp"
#include "strategies.hpp"
#include "tuning.hpp"
#include "windows.hpp"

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
    if (looks_for_pitfalls_) add_search([&] { result_.pitfalls.start_is_watched = watch_on_start(inquirer_.world()); });
    if (first.verdict == Verdict::kSolved) {
      search(first.route);
      sum_up();
    } else {
      if (first.verdict == Verdict::kImpossible)
        add_search([&] { result_.explanation = explain(inquirer_.world(), [&] { return inquirer_.has_time(); }); });
      jobs_.emplace_back([&] { result_.maps = chart(inquirer_, {}, {}); });
      inquirer_.keeper().run_all(jobs_);
      if (result_.explanation && result_.explanation->cause != Cause::kGuards) result_.maps.stopped_by.clear();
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
    add_search([&] { gazetteer_.emplace(inquirer_.world(), true); });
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
      Solution solution = inquirer_.ask_for_fastest(inquirer_.world(), tuning::kFastestWork);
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
    past_guards_.resize(level_.guards.size());
    for (std::size_t i = 0; i < level_.guards.size(); ++i)
      add_search([&, i] { result_.guards[i] = test_guard(inquirer_, static_cast<GuardId>(i), past_guards_[i]); });
    queue([&](Routes& found) {
      walk_ = straight_walk(inquirer_);
      if (walk_.empty() || !wins(inquirer_.world(), walk_)) return;
      found.push_back(walk_);
      if (looks_for_pitfalls_) result_.pitfalls.straight_walk = walk_;
    });
    queue([&](Routes& found) {
      const Wariness& wariness = wariness_.emplace(inquirer_.world());
      Route route = unglimpsed_route(inquirer_, wariness, known, level_.last_tick(), tuning::kUnglimpsedWork);
      if (!route.empty()) found.push_back(std::move(route));
    });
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

  /// The quickest of the winning routes that came of asking about something else.
  [[nodiscard]] Routes spare_routes() const {
    std::vector<const Route*> spare;
    add_all(past_guards_, spare);
    for (const Routes& routes : timed_) add_all(routes, spare);
    for (const DeadEnd& dead_end : result_.dead_ends.found) spare.push_back(&dead_end.escape);
    std::erase_if(spare, [](const Route* route) { return route->empty(); });
    std::ranges::stable_sort(spare, {}, [](const Route* route) { return route->back().tick; });
    Routes quickest;
    for (std::size_t i = 0; i < std::min(spare.size(), tuning::kMostSpareRoutes); ++i) {
      if (inquirer_.has_time() && wins(inquirer_.world(), *spare[i])) quickest.push_back(*spare[i]);
    }
    return quickest;
  }

  /// What the searches found, without needless uses. The sampled routes come first.
  std::vector<const Route*> gather() {
    std::vector<const Route*> lean;
    for (const Routes* batch : samples_) add_all(*batch, lean);
    result_.routes_sampled = lean.size();
    found_.push_back(spare_routes());
    for (Routes& routes : found_) {
      if (std::find(samples_.begin(), samples_.end(), &routes) != samples_.end()) continue;
      drop_needless_uses(inquirer_.world(), routes, for_needless_uses_);
      add_all(routes, lean);
    }
    if (lean.empty()) add_all(found_.emplace_back(Routes{result_.fastest}), lean);
    return lean;
  }

  /// A route that is unseen between ticks, or nothing.
  Route settle_glimpses(const std::vector<const Route*>& routes) {
    Solution solution;
    if (wariness_) finishes([&] { solution = settle_between_ticks(inquirer_, *wariness_, routes); });
    result_.wins_only_at_ticks = solution.verdict == Verdict::kImpossible;
    if (!wariness_ || solution.route.empty()) return {};
    // A use may be needed only between ticks.
    Routes lean{solution.route};
    drop_needless_uses(wariness_->rungs()[1], lean, for_needless_uses_);
    return !lean.empty() && wins(inquirer_.world(), lean.front()) ? lean.front() : solution.route;
  }

  /// Settles the strategies and the best times, which improve each other. The routes that come of it join `lean`.
  void compare_routes(std::vector<const Route*>& lean) {
    const auto keep = [&](Routes routes) -> const Routes& {
      add_all(found_.emplace_back(std::move(routes)), lean);
      return found_.back();
    };
    best_times_.learn(lean);
    keep(best_times_.race());
    if (!gazetteer_) gazetteer_.emplace(inquirer_.world(), false);
    Routes made;
    const Route unglimpsed = settle_glimpses(lean);
    std::vector<const Route*> grouped = lean;
    if (!unglimpsed.empty()) grouped.push_back(&unglimpsed);
    result_.strategies =
        group_routes(inquirer_, grouped, result_.routes_sampled, *gazetteer_, wariness_ ? &*wariness_ : nullptr,
                     unglimpsed.empty() ? nullptr : &unglimpsed, made);
    for (std::size_t i = std::min(made.size(), tuning::kMostExamples); i-- > 0;)
      made.push_back(result_.strategies[i].example);
    drop_needless_uses(inquirer_.world(), made, for_needless_uses_);
    std::vector<const Route*> news;
    add_all(keep(std::move(made)), news);
    best_times_.learn(news);
    Routes last = best_times_.race();
    if (wariness_) std::ranges::move(best_times_.make_wary(*wariness_), std::back_inserter(last));
    learn_arrivals(inquirer_.world(), *gazetteer_, keep(std::move(last)), result_.strategies);
  }

  void measure_lateness(const std::vector<const Route*>& routes) {
    Lateness& lateness = result_.lateness = most_forgiving(inquirer_, routes, most_lateness(level_));
    if (needs_fine_timing(level_, lateness)) lateness = look_for_reaction_time(inquirer_, lateness);
    result_.pitfalls.needs_fine_timing =
        looks_for_pitfalls_ && needs_fine_timing(level_, lateness) && !inquirer_.is_cut_short();
    for (const Route& route : {walk_, too_late(level_, lateness)}) learn_who_stops(inquirer_, route, result_.guards);
  }

  void sum_up() {
    std::vector<const Route*> lean = gather();
    compare_routes(lean);
    std::vector<const Route*> all;
    add_all(*forgiving_, all);
    all.insert(all.end(), lean.rbegin(), lean.rend());
    for (const Routes& routes : timed_) add_all(routes, all);

    const std::span sampled = std::span(lean).first(result_.routes_sampled);
    jobs_ = {[&] { draw_maps(sampled); }, [&] { measure_lateness(all); },
             [&] { learn_slack(inquirer_, all, result_.speed_slack, result_.sight_slack); }};
    jobs_.emplace_back([&, needs = result_.distractions] {
      // The examples are first among the rest, so that an order is shown by one of them if it can be.
      std::vector<const Route*> routes{&result_.fastest};
      for (const Strategy& strategy : result_.strategies) routes.push_back(&strategy.example);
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
    learn_from_last_searches();
    learn_who_glimpses(inquirer_.world(), result_.fastest, result_.guards);
    for (const Strategy& strategy : result_.strategies) {
      if (strategy.is_glimpsed) learn_who_glimpses(inquirer_.world(), strategy.example, result_.guards);
    }
  }

  void learn_from_last_searches() {
    Routes routes{result_.lateness.route};
    for (const Precedence& order : result_.orders) {
      if (!order.route_reversed.empty()) routes.push_back(order.route_reversed);
    }
    std::erase_if(routes, [&](const Route& route) { return !arrives_sooner(route, result_.fastest); });
    if (!routes.empty())
      learn_arrivals(inquirer_.world(), gazetteer_.value(), best_times_.learn_from_winners(std::move(routes)),
                     result_.strategies);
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
    for (ChokePoint& point : maps.choke_points) point.name = gazetteer_.value().whereabouts_of(point.gate);
  }

  Inquirer inquirer_;
  const Level& level_;
  const AnalysisOptions& options_;
  Analysis result_;
  bool looks_for_pitfalls_ = expects_only_a_route(level_.expect);
  BestTimes best_times_{inquirer_, result_};
  std::optional<Gazetteer> gazetteer_;
  std::optional<Wariness> wariness_;
  Allowance for_needless_uses_{inquirer_.keeper()};
  Jobs jobs_;
  std::deque<Routes> found_;
  std::vector<const Routes*> samples_;
  const Routes* forgiving_ = nullptr;
  std::optional<NeedForThrow> needy_;
  std::vector<Routes> timed_;  // By distraction. Their uses may be needless.
  Routes past_guards_;         // By guard. Each wins, or is empty.
  Route walk_;                 // As if there were no guards.
};

}  // namespace

Analysis analyze(const World& world, const AnalysisOptions& options) {
  const int cores = tbb::info::default_concurrency();
  return tbb::task_arena(options.threads > 0 ? std::min(options.threads, cores) : cores).execute([&] {
    return Analyst(world, options).run();
  });
}

}  // namespace skulk
