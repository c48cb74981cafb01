#include "skulk/analysis/analyze.hpp"

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <deque>

#include "lateness.hpp"
#include "maps/chart.hpp"
#include "maps/choke_points.hpp"
#include "needs.hpp"
#include "slack.hpp"
#include "strategies.hpp"

namespace skulk {
namespace {

using namespace analysis;

constexpr Work kVerdictWork = 10'000 * kMillisecond;
constexpr Work kFastestWork = 100 * kMillisecond;
/// Routes are sampled in batches of this many, which threads can share.
constexpr std::size_t kBatch = 50;
constexpr std::size_t kMostStrategiesFlooded = 4;

class Analyst {
 public:
  Analyst(const World& world, const AnalysisOptions& options)
      : inquirer_(world, options), level_(world.level()), options_(options) {}

  Analysis run() {
    const Solution first = inquirer_.solve_first(kVerdictWork);
    result_.verdict = first.verdict;
    result_.fastest = first.route;
    if (first.verdict == Verdict::kSolved) {
      search(first.route);
      sum_up();
    } else {
      run_all({[&] {
                 if (first.verdict == Verdict::kImpossible)
                   result_.explanation = explain(inquirer_.world(), [&] { return inquirer_.has_time(); });
               },
               [&] { result_.maps = chart(inquirer_, {}, {}); }});
    }
    result_.is_cut_short = inquirer_.is_cut_short();
    return std::move(result_);
  }

 private:
  using Routes = std::vector<Route>;

  /// Queues a search. Whatever routes it finds are kept in the order of queueing, whichever thread finds them.
  Routes& queue(std::function<void(Routes&)> search) {
    Routes& found = found_.emplace_back();
    jobs_.emplace_back([&found, search = std::move(search)] { search(found); });
    return found;
  }

  void search(const Route& known) {
    result_.distractions.resize(level_.distractions.size());
    result_.guards.resize(level_.guards.size());
    found_.push_back({known});
    for (std::size_t i = 0; i < level_.distractions.size(); ++i) {
      queue([&, i](Routes& found) {
        const auto id = static_cast<DistractionId>(i);
        test_need(inquirer_, id, known, result_.distractions[i]);
        // With an alarm back on, the route may no longer be legal.
        const Route& route = result_.distractions[i].route_without;
        if (!route.empty() && wins(inquirer_.world(), route)) found.push_back(route);
      });
    }
    queue([&](Routes& found) {
      solver::Inquiry inquiry = inquirer_.inquiry(kFastestWork);
      inquiry.fastest = true;
      Solution solution = inquire(inquirer_.world(), inquiry).solution;
      result_.lower_bound = solution.lower_bound.value_or(0);
      if (!solution.route.empty()) found.push_back(std::move(solution.route));
    });
    for (std::size_t done = 0; done < options_.routes; done += kBatch) {
      samples_.push_back(&queue([&, done](Routes& found) {
        found = inquirer_.sample(inquirer_.world(), std::min(kBatch, options_.routes - done), ~done);
        for (Route& route : found) route = without_needless_uses(inquirer_.world(), std::move(route));
      }));
    }
    queue([&](Routes& found) { result_.speed_slack = speed_slack(inquirer_, found); });
    queue([&](Routes& found) { result_.sight_slack = sight_slack(inquirer_, known, found); });
    forgiving_ = &queue([&](Routes& found) { found = forgiving_routes(inquirer_, most_lateness(level_)); });
    timed_.resize(level_.distractions.size());
    for (std::size_t i = 0; i < level_.distractions.size(); ++i)
      jobs_.emplace_back(
          [&, i] { timed_[i] = time_uses(inquirer_, static_cast<DistractionId>(i), result_.distractions[i]); });
    for (std::size_t i = 0; i < level_.guards.size(); ++i)
      jobs_.emplace_back([&, i] { result_.guards[i] = test_guard(inquirer_, static_cast<GuardId>(i)); });
    run_all(jobs_);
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
      for (Route& route : routes) route = without_needless_uses(inquirer_.world(), std::move(route));
      add_all(routes, lean);
    }
    std::vector<const Route*> all;
    add_all(*forgiving_, all);
    all.insert(all.end(), lean.rbegin(), lean.rend());
    for (const Routes& routes : timed_) add_all(routes, all);
    for (const Route* route : lean) {
      if (route->back().tick < result_.fastest.back().tick) result_.fastest = *route;
    }
    result_.strategies = group_routes(inquirer_.world(), lean, result_.routes_sampled);

    const std::span sampled = std::span(lean).first(result_.routes_sampled);
    jobs_ = {[&] {
               result_.maps = chart(inquirer_, plans(), sampled);
               const std::size_t flooded =
                   std::min({result_.maps.spreads.size(), result_.strategies.size(), kMostStrategiesFlooded});
               for (std::size_t i = 0; i < flooded; ++i) result_.maps.spreads[i].strategy = i;
               result_.maps.choke_points =
                   find_choke_points(inquirer_.world(), result_.maps, result_.strategies, sampled);
             },
             [&] { result_.lateness = most_forgiving(inquirer_, all, most_lateness(level_)); }};
    for (std::size_t i = 0; i < level_.distractions.size(); ++i)
      jobs_.emplace_back([&, i] { test_use(inquirer_, static_cast<DistractionId>(i), all, result_.distractions[i]); });
    run_all(jobs_);
  }

  /// An early use leaves most room after it, and a late one most before it.
  [[nodiscard]] std::vector<const Route*> plans() const {
    std::vector<const Route*> routes;
    for (std::size_t i = 0; i < std::min(result_.strategies.size(), kMostStrategiesFlooded); ++i)
      routes.push_back(&result_.strategies[i].example);
    for (std::size_t i = 0, added = 0; i < timed_.size() && added < 2; ++i) {
      if (timed_[i].empty()) continue;
      routes.push_back(&timed_[i].back());
      ++added;
    }
    return routes;
  }

  Inquirer inquirer_;
  const Level& level_;
  const AnalysisOptions& options_;
  Analysis result_;
  std::vector<std::function<void()>> jobs_;
  std::deque<Routes> found_;
  std::vector<const Routes*> samples_;
  const Routes* forgiving_ = nullptr;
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
