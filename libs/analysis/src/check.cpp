#include "skulk/analysis/check.hpp"

#include <fmt/core.h>
#include <tbb/task_arena.h>

#include <utility>

#include "abilities.hpp"
#include "dead_ends.hpp"
#include "intents.hpp"
#include "lateness.hpp"
#include "maps/throw_map.hpp"
#include "needs.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/rules.hpp"
#include "strategies.hpp"
#include "tuning.hpp"

namespace skulk {
namespace {

using namespace analysis;
using Status = Outcome::Status;

constexpr Work kEndless = std::numeric_limits<Work>::max();
constexpr const char* kOpen = "found neither a route nor a proof";

std::string counted(std::size_t number, std::string_view noun) {
  return fmt::format("{} {}{}", number, noun, number == 1 ? "" : "s");
}

class Checker {
 public:
  Checker(const World& world, const AnalysisOptions& options)
      : inquirer_(world, options), level_(world.level()), intent_(level_.expect), options_(options) {}

  std::vector<Outcome> run(Work most) {
    first_ = confirmed(inquirer_.world(), inquirer_.solve_first(most));
    const std::string arrives = first_.route.empty() ? "" : "a route arrives at " + arrival(first_.route);
    add("solvable", intent_.solvable ? "is solvable" : "is impossible", [&](Outcome& outcome) {
      settle(outcome, first_, intent_.solvable, arrives, "no route reaches the goal unseen");
      outcome.witness = first_.route;
    });
    for (const DistractionId id : intent_.needs) check_need(id, level_.distractions[index(id)].id);
    for (const LinkId id : intent_.needs_links) check_need(id, level_.links[index(id)].id);
    for (const Ability ability : intent_.needs_abilities) check_need_of_move(ability);
    check_moves();
    check_fastest();
    check_slack();
    if (const std::optional<int> count = intent_.strategies) check_strategies(*count);
    for (const Intent::Area& area : intent_.never_reaches) check_area(area);
    if (!intent_.allows_dead_ends) check_dead_ends();
    // A question that is hard should not use up the time of those that are not, so each has a short turn first.
    for (const Work work : {std::min(200 * kMillisecond, most), most}) {
      work_ = work;
      for (std::size_t i = 0; i < outcomes_.size(); ++i) {
        if (outcomes_[i].status == Status::kUndecided) tests_[i](outcomes_[i]);
      }
      if (inquirer_.is_cut_short() || work == most) break;
    }
    return std::move(outcomes_);
  }

 private:
  [[nodiscard]] std::string seconds(Tick ticks) const { return fmt::format("{:g} s", level_.time_of(ticks).count()); }
  [[nodiscard]] std::string arrival(const Route& route) const {
    return route.empty() ? "" : seconds(route.back().tick);
  }
  /// On a crowded level even making the variant is slow, so that waits until there is known to be time for it.
  [[nodiscard]] Solution ask(const std::function<World()>& variant) const {
    if (!inquirer_.has_time()) return {};
    const World world = variant();
    return confirmed(world, inquirer_.ask(world, work_));
  }

  /// A proof that is found within a turn's work may take far longer to confirm, so that goes on while there is time.
  [[nodiscard]] Solution confirmed(const World& world, Solution solution) const {
    if (!options_.certify || solution.verdict != Verdict::kImpossible) return solution;
    const auto keep_going = [this](const Progress& /*progress*/) { return inquirer_.has_time(); };
    solution.certified = solve(world, {.threads = 1, .keep_going = keep_going, .certify = true}).certified;
    return solution;
  }

  void add(const char* key, std::string intent, std::function<void(Outcome&)> test) {
    if (const double margin = inquirer_.world().margin(); margin > 0)
      intent += fmt::format(" with a margin of {:g} m", margin);
    outcomes_.push_back({key, std::move(intent)});
    tests_.push_back(std::move(test));
  }

  /// For an intent that makes sense only if the level has a route.
  void add_if_solved(const char* key, std::string intent, std::function<void(Outcome&)> test) {
    add(key, std::move(intent), std::move(test));
    if (first_.verdict == Verdict::kSolved) return;
    tests_.back() = [this](Outcome& outcome) { settle(outcome, first_, true, "", "the level is impossible"); };
  }

  static void settle(Outcome& outcome, const Solution& solution, bool wants_route, std::string if_route,
                     std::string if_none) {
    if (solution.verdict == Verdict::kUndecided) {
      outcome.finding = kOpen;
      return;
    }
    const bool has_route = solution.verdict == Verdict::kSolved;
    outcome.status = has_route == wants_route ? Status::kHolds : Status::kBroken;
    outcome.certified = solution.certified;
    outcome.finding = std::move(has_route ? if_route : if_none);
    if (outcome.status == Status::kBroken) outcome.route = solution.route;
  }

  template <class Id>
  void check_need(Id id, const std::string& name) {
    add_if_solved("needs", "needs " + printable(name), [this, id](Outcome& outcome) {
      const Solution solution = ask([&] { return inquirer_.without(id); });
      settle(outcome, solution, false, "a route skips it, and arrives at " + arrival(solution.route),
             "there is no route without it");
    });
  }

  void check_need_of_move(Ability ability) {
    const std::string word(kAbilityWords[index(ability)]);
    if (level_.has(ability)) return check_need(ability, word);
    add_if_solved("needs", "needs " + word, [this, word](Outcome& outcome) {
      settle(outcome, first_, false,
             fmt::format("the player has no {}, and a route arrives at {}", word, arrival(first_.route)), "");
    });
  }

  void check_moves() {
    if (!intent_.wins_without.empty()) check_wins_without();
    check_count("takedowns", Ability::kTakedown, intent_.takedowns);
    check_count("throws", Ability::kThrow, intent_.throws);
    for (const GuardId guard : intent_.never_taken_down) check_never_taken_down(guard);
    for (const Intent::Area& area : intent_.throw_works_from) check_throw_from(area);
  }

  void check_wins_without() {
    std::string words;
    for (const Ability ability : intent_.wins_without)
      words += fmt::format("{}{}", words.empty() ? "no " : " and no ", kAbilityWords[index(ability)]);
    add_if_solved("wins_without", "can be won with " + words, [this](Outcome& outcome) {
      const Solution solution = ask([&] { return inquirer_.without(intent_.wins_without); });
      settle(outcome, solution, true, "a route arrives at " + arrival(solution.route),
             "no route wins that way; this is one with all of the player's moves allowed");
      outcome.witness = solution.route;
      if (outcome.status == Status::kBroken) outcome.route = first_.route;
    });
  }

  void check_count(const char* key, Ability ability, Intent::Count count) {
    const auto so_many = [ability](int number) { return counted(number, kAbilityWords[index(ability)]); };
    const auto add_limit = [&](const std::string& intent, int most, bool wants_route) {
      add_if_solved(key, intent, [=, this](Outcome& outcome) {
        const auto count_in = [&](const Route& route) { return uses_of(inquirer_.world(), ability, route); };
        const Solution solution = most < 0 ? Solution{Verdict::kImpossible, {}, {}}
                                  : count_in(first_.route) <= most
                                      ? first_
                                      : ask([&] { return inquirer_.with_at_most(ability, most); });
        settle(outcome, solution, wants_route, "a route wins with " + so_many(count_in(solution.route)),
               wants_route ? "no route wins with so few; this is one with " + so_many(count_in(first_.route))
                           : "no route wins with fewer");
        outcome.witness = solution.route;
        if (outcome.status == Status::kBroken && wants_route) outcome.route = first_.route;
      });
    };
    if (count.at_least) add_limit("needs at least " + so_many(*count.at_least), *count.at_least - 1, false);
    if (count.at_most) add_limit("needs at most " + so_many(*count.at_most), *count.at_most, true);
  }

  void check_never_taken_down(GuardId guard) {
    const std::string name = printable(level_.guards[index(guard)].id);
    add("never_taken_down", fmt::format("never lets {} be taken down", name), [this, guard](Outcome& outcome) {
      const bool is_allowed = level_.has(Ability::kTakedown) && level_.guards[index(guard)].can_be_taken_down();
      const Solution solution =
          is_allowed ? ask([&] { return inquirer_.hunting(guard); }) : Solution{Verdict::kImpossible, {}, {}};
      settle(outcome, solution, false, "an unseen player does that at " + arrival(solution.route),
             is_allowed ? "no unseen player can do that" : "the rules do not allow that");
      outcome.witness = solution.route;
    });
  }

  void check_throw_from(const Intent::Area& area) {
    add_if_solved("throw_works_from", "has a throw that works from " + name_of(area), [this, &area](Outcome& outcome) {
      // It takes many questions, and one that cannot be settled must not keep the rest from being asked.
      const Work work = (work_ == kEndless ? 50 : 1) * tuning::kThrowWork;
      const Solution solution = find_throw_from(inquirer_, area.shape, first_.route, work);
      settle(outcome, solution, true, "a route that needs one arrives at " + arrival(solution.route),
             "no winning route needs a throw from there");
      outcome.witness = solution.route;
    });
  }

  [[nodiscard]] Solution by(Tick tick) const {
    if (first_.route.back().tick <= tick) return first_;
    if (tick < 0) return {Verdict::kImpossible, {}, {}};
    return ask([&] { return inquirer_.ending_at(tick); });
  }

  void check_fastest() {
    if (const std::optional<Seconds> least = intent_.fastest_at_least) {
      add_if_solved("fastest", fmt::format("takes at least {:g} s", least->count()),
                    [this, least = *least](Outcome& outcome) {
                      const Solution solution = by(last_tick_before(level_, least));
                      settle(outcome, solution, false, "a route arrives at " + arrival(solution.route),
                             "no route arrives sooner");
                    });
    }
    if (const std::optional<Seconds> most = intent_.fastest_at_most) {
      add_if_solved("fastest", fmt::format("takes at most {:g} s", most->count()),
                    [this, most = *most](Outcome& outcome) {
                      const Solution solution = by(last_tick_by(level_, most));
                      Route best = first_.route;
                      if (solution.verdict == Verdict::kImpossible) {
                        solver::Inquiry inquiry = inquirer_.inquiry(50 * kMillisecond);
                        inquiry.fastest = true;
                        if (Route faster = inquire(inquirer_.world(), inquiry).solution.route; !faster.empty())
                          best = std::move(faster);
                      }
                      settle(outcome, solution, true, "a route arrives at " + arrival(solution.route),
                             "no route arrives by then; the best that was found arrives at " + arrival(best));
                      if (outcome.status == Status::kBroken) outcome.route = best;
                    });
    }
  }

  void check_slack() {
    const auto add_share = [&](const char* key, std::string intent, const std::function<World()>& worsen) {
      add_if_solved(key, std::move(intent), [this, worsen](Outcome& outcome) {
        const Solution solution = ask(worsen);
        settle(outcome, solution, true, "a route arrives at " + arrival(solution.route),
               "then there is no route; this is one that there is now");
        if (outcome.status == Status::kBroken) outcome.route = first_.route;
      });
    };
    if (const std::optional<double> share = intent_.speed_slack) {
      add_share("slack.speed", fmt::format("allows a player {:g}% slower", 100 * *share),
                [this, share = *share] { return inquirer_.slower_by(share); });
    }
    if (const std::optional<double> share = intent_.sight_slack) {
      add_share("slack.sight", fmt::format("allows sight {:g}% longer", 100 * *share),
                [this, share = *share] { return inquirer_.keener_by(share); });
    }
    if (const std::optional<Seconds> late = intent_.reaction_slack) {
      add_if_solved("slack.reaction", fmt::format("allows a player {:g} s late", late->count()),
                    [this, late = *late](Outcome& outcome) {
                      test_lateness(static_cast<Tick>(std::ceil(late / level_.tick - tolerance::kWholeTicks)), outcome);
                    });
    }
  }

  void test_lateness(Tick lag, Outcome& outcome) const {
    std::vector<Route> routes = forgiving_routes(inquirer_, lag);
    for (Route& route : sample(work_ == kEndless ? options_.routes : 0)) routes.push_back(std::move(route));
    const Lateness best = most_forgiving(inquirer_, pointers_to(routes), lag);
    if (best.at_least >= lag) outcome.status = Status::kHolds;
    outcome.finding = best.at_least >= lag ? "a route arrives at " + arrival(best.route)
                      : best.tightest      ? "the most forgiving route that was found allows " + seconds(best.at_least)
                                      : "the search was cut short; a route allows at least " + seconds(best.at_least);
    if (outcome.status != Status::kHolds) outcome.route = best.route;
  }

  /// The first route, and as many more as can be sampled. If it is alone and the time is up, it may have needless uses.
  [[nodiscard]] std::vector<Route> sample(std::size_t count) const {
    std::vector<Route> routes = inquirer_.sample(inquirer_.world(), count, 0);
    routes.push_back(first_.route);
    drop_needless_uses(inquirer_.world(), routes, allowance_);
    if (routes.empty()) routes.push_back(first_.route);
    return routes;
  }

  static std::vector<const Route*> pointers_to(const std::vector<Route>& routes) {
    std::vector<const Route*> pointers;
    pointers.reserve(routes.size());
    for (const Route& route : routes) pointers.push_back(&route);
    return pointers;
  }

  void check_strategies(int wanted) {
    add_if_solved("strategies", fmt::format("has at least {} strateg{}", wanted, wanted == 1 ? "y" : "ies"),
                  [this, wanted](Outcome& outcome) { test_strategies(wanted, outcome); });
  }

  void test_strategies(int wanted, Outcome& outcome) const {
    const World& world = inquirer_.world();
    std::vector<Route> routes = sample((work_ == kEndless ? 5 : 1) * options_.routes);
    // With nothing to go round, no links and no takedown, strategies can differ only in the distractions that they use.
    double most =
        obstacles_of(world).empty() && level_.links.empty() && !level_.has(Ability::kTakedown) ? 1 : kInfinity;
    std::vector<DistractionFinding> findings = first_findings(world);
    std::vector<Route> without_one;
    for (std::size_t i = 0; i < findings.size(); ++i) {
      DistractionFinding& finding = findings[i];
      if (inquirer_.has_time()) test_need(inquirer_, static_cast<DistractionId>(i), first_.route, finding);
      if (finding.kind != DistractionFinding::Kind::kUndecided) continue;
      most *= 2;
      if (!finding.route_without.empty() && wins(world, finding.route_without))
        without_one.push_back(std::move(finding.route_without));
    }
    for (std::size_t i = 0; i < level_.links.size() && inquirer_.has_time(); ++i) {
      Route route = test_need(inquirer_, static_cast<LinkId>(i), first_.route).route_without;
      if (!route.empty()) without_one.push_back(std::move(route));
    }
    drop_needless_uses(world, without_one, allowance_);
    routes.insert(routes.end(), without_one.begin(), without_one.end());
    const std::size_t found = count_strategies(world, pointers_to(routes));
    outcome.status = std::cmp_greater_equal(found, wanted) ? Status::kHolds
                     : most < wanted                       ? Status::kBroken
                                                           : Status::kUndecided;
    outcome.finding = outcome.status == Status::kBroken
                          ? fmt::format("with no obstacle to go round there can be only {:g}", most)
                          : fmt::format("{} routes fall into {}", routes.size(), found);
    if (outcome.status == Status::kBroken) outcome.route = first_.route;
  }

  [[nodiscard]] std::string name_of(const Intent::Area& area) const {
    return area.id.empty() ? "the area with a corner at " + show_place(level_, area.shape.front()) : printable(area.id);
  }

  void check_area(const Intent::Area& area) {
    add("never_reaches", "never reaches " + name_of(area), [this, &area](Outcome& outcome) {
      const Solution solution = ask([&] { return inquirer_.aimed_at(area.shape); });
      settle(outcome, solution, false, "a player gets there unseen at " + arrival(solution.route),
             "no player gets there unseen");
      outcome.witness = solution.route;
    });
  }

  void check_dead_ends() {
    add_if_solved("dead_ends", "has no dead end", [this](Outcome& outcome) {
      // One question that cannot be settled must not keep the rest from being asked.
      DeadEnds search = find_dead_ends(inquirer_, (work_ == kEndless ? 25 : 1) * tuning::kDeadEndWork);
      outcome.status = !search.found.empty()  ? Status::kBroken
                       : search.undecided > 0 ? Status::kUndecided
                                              : Status::kHolds;
      outcome.finding = finding_of(search);
      if (!search.found.empty()) outcome.route = search.found.front().route;
      outcome.dead_ends = std::move(search.found);
    });
  }

  static std::string finding_of(const DeadEnds& search) {
    if (!search.found.empty()) return "it has " + counted(search.found.size(), "dead end");
    if (search.actions == 0) return "no link, key, switch or objective does anything that could make one";
    return fmt::format(
        "none was found on {} into the {} that could make one{}", counted(search.routes_tried, "route"),
        counted(search.actions, "action"),
        search.undecided > 0 ? ", and the search left open " + counted(search.undecided, "question") : "");
  }

  Inquirer inquirer_;
  const Level& level_;
  const Intent& intent_;
  const AnalysisOptions& options_;
  mutable Allowance allowance_{inquirer_.keeper()};
  Solution first_;
  Work work_ = 0;
  std::vector<Outcome> outcomes_;
  std::vector<std::function<void(Outcome&)>> tests_;
};

}  // namespace

Tick analysis::last_tick_by(const Level& level, Seconds time) {
  return static_cast<Tick>(std::min(time / level.tick + tolerance::kWholeTicks, 1e9));
}

Tick analysis::last_tick_before(const Level& level, Seconds time) {
  return static_cast<Tick>(std::min(std::ceil(time / level.tick - tolerance::kWholeTicks), 1e9)) - 1;
}

std::vector<Outcome> analysis::check_intent_within(const World& world, const AnalysisOptions& options, Work most) {
  const World kept = with_margin(world, std::max(world.margin(), world.level().expect.margin));
  return tbb::task_arena(1).execute([&] { return Checker(kept, options).run(most); });
}

std::vector<Outcome> check_intent(const World& world, const AnalysisOptions& options) {
  return check_intent_within(world, options, kEndless);
}

}  // namespace skulk
