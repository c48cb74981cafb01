#include "skulk/report/findings.hpp"

#include <numeric>
#include <sstream>

#include "ability_words.hpp"
#include "dead_end_words.hpp"
#include "phrases.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

class Writer {
 public:
  Writer(const Level& level, const Analysis& analysis, const Caveats& caveats)
      : level_(level), analysis_(analysis), caveats_(caveats) {}

  std::vector<Finding> write() {
    topic_ = "Verdict";
    if (analysis_.verdict == Verdict::kSolved) {
      write_time();
      for (Finding& finding : findings_of_moves(level_, analysis_)) findings_.push_back(std::move(finding));
      write_distractions("Distractions", false);
      write_distractions("Keys and switches", true);
      write_links();
      write_orders();
      write_dead_ends();
      write_guards();
      write_slack();
      write_strategies();
    } else {
      write_failure();
    }
    write_places();
    topic_ = "Analysis";
    if (analysis_.is_cut_short)
      say({}, "It was cut short. All of this is true, but a longer --timeout would find more.");
    return std::move(findings_);
  }

 private:
  void say(std::optional<Certainty> certainty, std::string words) {
    findings_.push_back({topic_, std::move(words), certainty});
  }
  void say_verdict(std::optional<Certainty> certainty, const std::string& words) {
    const std::string holds = proviso(level_, caveats_);
    say(certainty, holds.empty() ? words : fmt::format("{} {}", words, holds));
    for (std::string& warning : warnings_of(level_, caveats_))
      findings_.push_back({topic_, std::move(warning), {}, true});
  }
  [[nodiscard]] std::string time(Tick ticks) const { return show_time(level_, ticks); }
  [[nodiscard]] std::string place(Vec2 at) const { return show(level_, at, 1); }
  [[nodiscard]] std::string name(GuardId guard) const { return printable(level_.guards[index(guard)].id); }

  void write_time() {
    say_verdict(Certainty::kProved, "The level can be beaten unseen.");
    const std::string best = time(analysis_.fastest.back().tick);
    const Certainty certainty = certainty_of_fastest(analysis_);
    say(certainty, certainty == Certainty::kProved
                       ? fmt::format("The fastest time is {}, of the {:g} s allowed.", best, level_.time_limit.count())
                       : fmt::format("The fastest time is between {} and {}, of the {:g} s allowed.",
                                     time(analysis_.lower_bound), best, level_.time_limit.count()));
  }

  void write_failure() {
    if (analysis_.verdict == Verdict::kUndecided) {
      say_verdict(
          {}, analysis_.is_cut_short
                  ? "Neither a route nor a proof was found in time."
                  : "Neither a route nor a proof was found. The level is a very close call, or needs more --effort.");
    } else {
      say_verdict(Certainty::kProved,
                  fmt::format("The level cannot be beaten unseen within {:g} s.", level_.time_limit.count()));
    }
    std::istringstream lines(analysis_.explanation ? describe(level_, *analysis_.explanation) : "");
    for (std::string line; std::getline(lines, line);) {
      const std::optional<Certainty> certainty =
          line.starts_with("  A player can get") ? Certainty::kBounded : Certainty::kProved;
      say(line.starts_with("  Fewer may do") ? std::nullopt : certainty, line.substr(2));
    }
    topic_ = "Where the wave dies";
    std::vector<std::string> stops;
    for (const auto& [guard, cells] : stops_by_guard(analysis_.maps))
      stops.push_back(fmt::format("by {} near {}", name(guard), place(middle_cell(analysis_.maps.grid, cells))));
    if (!stops.empty()) say(Certainty::kSampled, fmt::format("The player is held back {}.", listed(stops, 5)));
    for (const Spread& spread : analysis_.maps.spreads) {
      if (!spread.end) continue;
      const std::string when =
          spread.firings.empty()
              ? (level_.has(Ability::kTakedown) ? "With no distraction or takedown" : "With no distraction")
              : fmt::format("After {} at its first chance", printable(level_.id_of(spread.firings[0].distraction)));
      say(Certainty::kSampled,
          fmt::format("{}, the last hiding place is {}, where {} sees the player at {}.", when, place(spread.end->at),
                      name(spread.end->seen_by), time(spread.end->tick + 1)));
    }
  }

  void write_distractions(const char* topic, bool are_facts) {
    topic_ = topic;
    for (std::size_t i = 0; i < analysis_.distractions.size(); ++i) {
      const DistractionFinding& finding = analysis_.distractions[i];
      const Distraction& distraction = level_.distractions[i];
      if (distraction.uses == 0 || (distraction.fact != 0) != are_facts) continue;
      const std::string id = printable(distraction.id);
      const std::string arrival = finding.route_without.empty() ? "" : time(finding.route_without.back().tick);
      const Wording& wording = wording_of(distraction);
      const std::array<std::string, 6> rulings{"is needed: there is no route without it",
                                               "is optional: it helps, but a route without it arrives at " + arrival,
                                               fmt::format("{}: {}no guard reacts to it", wording.has_no_effect,
                                                           are_facts ? "no condition names it, and " : ""),
                                               fmt::format("{}: no player gets to it unseen", wording.has_no_effect),
                                               fmt::format("{}: no route that was found needs it", wording.is_no_help),
                                               arrival.empty()
                                                   ? "may be needed: no route without it was found, and no proof"
                                                   : "is not needed, but may help"};
      say(ruling_on(finding).certainty, fmt::format("{} {}.", id, rulings[index(finding.kind)]));
      if (finding.windows.empty()) continue;
      say(Certainty::kSampled, fmt::format("{} {} still wins {}. Other times may too.", wording.by_using, id,
                                           describe_windows(level_, finding.windows)));
    }
  }

  void write_links() {
    topic_ = "Links";
    for (std::size_t i = 0; i < analysis_.links.size(); ++i) {
      const DistractionFinding& finding = analysis_.links[i];
      if (!level_.links[i].takes_player) continue;
      const std::string ruling =
          finding.kind == DistractionFinding::Kind::kNeeded ? "is needed: there is no route without it"
          : finding.route_without.empty()
              ? "may be needed: no route without it was found, and no proof"
              : "is optional: a route without it arrives at " + time(finding.route_without.back().tick);
      say(ruling_on(finding).certainty, fmt::format("{} {}.", printable(level_.links[i].id), ruling));
    }
  }

  void write_orders() {
    topic_ = "Order";
    const std::vector<Precedence>& orders = analysis_.orders;
    std::vector<std::string> free;
    std::vector<std::string> open;
    for (const Precedence& order : orders) {
      const std::string pair = fmt::format("{} and {}", printable(order.first), printable(order.second));
      if (order.kind == Precedence::Kind::kFixed)
        say(Certainty::kProved,
            fmt::format("{} must come before {}.", printable(order.first), printable(order.second)));
      if (order.kind == Precedence::Kind::kEither) free.push_back(pair);
      if (order.kind == Precedence::Kind::kUndecided) open.push_back(pair);
    }
    const auto pairs = [](const std::vector<std::string>& some) {
      constexpr std::size_t kMostPairs = 8;
      std::string list;
      for (std::size_t i = 0; i < std::min(some.size(), kMostPairs); ++i) list += (i == 0 ? "" : "; ") + some[i];
      return some.size() > kMostPairs ? fmt::format("{}; and {} more pairs", list, some.size() - kMostPairs) : list;
    };
    if (!free.empty()) say(Certainty::kProved, fmt::format("These can come in either order: {}.", pairs(free)));
    if (!open.empty())
      say({}, fmt::format("These were found in only one order, and may allow the other: {}.", pairs(open)));
  }

  void write_dead_ends() {
    topic_ = "Dead ends";
    const DeadEnds& search = analysis_.dead_ends;
    for (const DeadEnd& dead_end : search.found) say(Certainty::kProved, describe_dead_end(level_, dead_end));
    if (search.undecided > 0) {
      say({}, fmt::format("There may be {}: the search left {} question{} open.",
                          search.found.empty() ? "some" : "more", search.undecided, search.undecided == 1 ? "" : "s"));
    } else if (search.found.empty() && search.actions > 0) {
      say(Certainty::kSampled, fmt::format("None was found on {} route{} into the {} action{} that could make one. {}",
                                           search.routes_tried, search.routes_tried == 1 ? "" : "s", search.actions,
                                           search.actions == 1 ? "" : "s", kDeadEndsNotSought));
    }
  }

  void write_guards() {
    topic_ = "Guards";
    const std::array<std::array<const char*, 2>, 4> rulings{
        {{"matters: there is a route that it alone stops", "matter: for each, there is a route that it alone stops"},
         {"never matters: no player gets within its range", "never matter: no player gets within their range"},
         {"never mattered: it sees none of the routes that were planned without it",
          "never mattered: none sees any of the routes that were planned without it"},
         {"may or may not matter", "may or may not matter"}}};
    for (std::size_t kind = 0; kind < rulings.size(); ++kind) {
      std::vector<std::string> names;
      for (std::size_t i = 0; i < analysis_.guards.size(); ++i) {
        if (index(analysis_.guards[i].kind) == kind) names.push_back(name(static_cast<GuardId>(i)));
      }
      if (names.empty()) continue;
      say(ruling_on(GuardFinding{static_cast<GuardFinding::Kind>(kind)}).certainty,
          fmt::format("{} {}.", listed(names, 12), rulings[kind][names.size() == 1 ? 0 : 1]));
    }
  }

  void write_share(const Slack& slack, const char* subject, const char* worse) {
    const std::string limit =
        slack.less_than ? fmt::format(" At {} the level is impossible.", percent(*slack.less_than)) : "";
    if (analysis_.is_cut_short && slack.at_least == 0)
      return say({}, fmt::format("{} may or may not be any {}.{}", subject, worse, limit));
    say(certainty_of(slack),
        std::isinf(slack.at_least) ? fmt::format("{} may be {} by any amount.", subject, worse)
        : slack.at_least > 0
            ? fmt::format("{} may be {} {}, and perhaps more.{}", subject, percent(slack.at_least), worse, limit)
            : fmt::format("{} may not be even 1% {} on any route that was found.{}", subject, worse, limit));
  }

  void write_slack() {
    topic_ = "Slack";
    write_share(analysis_.speed_slack, "The player", "slower");
    if (!level_.guards.empty()) write_share(analysis_.sight_slack, "The guards' sight", "longer");
    const Lateness& lateness = analysis_.lateness;
    if (!lateness.tightest && lateness.at_least == 0)
      return say({}, "The player may or may not have time to react late.");
    if (!lateness.tightest)
      return say(Certainty::kBounded,
                 fmt::format("The player may react {} late, or more, at any moment.", time(lateness.at_least)));
    const Lateness::Slip& slip = *lateness.tightest;
    say(Certainty::kBounded,
        fmt::format("On the most forgiving route found, the player may react {} late. The tightest moment is {} at {}, "
                    "at {}: any later, and {}.",
                    time(lateness.at_least), what_is_done(slip.moment), place(slip.moment.at), time(slip.moment.tick),
                    what_goes_wrong(slip)));
  }

  static std::string what_is_done(const Keyframe& moment) {
    if (!moment.use.empty()) return (moment.aim ? "throwing " : "using ") + printable(moment.use.front());
    if (!moment.takedown.empty()) return "taking down " + printable(moment.takedown);
    return moment.take.empty() ? "setting off" : "taking " + printable(moment.take);
  }

  [[nodiscard]] std::string what_goes_wrong(const Lateness::Slip& slip) const {
    if (!slip.fault.empty()) return slip.fault;
    if (slip.by) return fmt::format("{} sees the player at {}", name(*slip.by), place(slip.caught.at));
    return slip.is_shut_out ? "the player is too late at " + place(slip.caught.at) : "time runs out";
  }

  void write_strategies() {
    topic_ = "Strategies";
    const std::size_t count = analysis_.strategies.size();
    const std::string basis = analysis_.routes_sampled > 0
                                  ? fmt::format("Shares are of {} sampled routes", analysis_.routes_sampled)
                                  : "No route was sampled, so they have no shares";
    say(Certainty::kBounded, fmt::format("There {} at least {}. {}.", count == 1 ? "is" : "are",
                                         count == 1 ? "one strategy" : fmt::format("{} strategies", count), basis));
    for (std::size_t i = 0; i < std::min(count, kMostStrategiesShown); ++i) {
      const Strategy& strategy = analysis_.strategies[i];
      const std::string risk = std::isinf(strategy.nearest_guard)
                                   ? ""
                                   : fmt::format(" It comes within {} m of a guard, with {} near miss{}.",
                                                 trimmed(strategy.nearest_guard, 1), strategy.near_misses,
                                                 strategy.near_misses == 1 ? "" : "es");
      say(Certainty::kSampled, fmt::format("Strategy {} ({}, {} or sooner) {}.{}", i + 1,
                                           strategy.share > 0 ? percent(strategy.share) : "not sampled",
                                           time(strategy.example.back().tick), describe(level_, strategy), risk));
    }
  }

  void write_places() {
    topic_ = "Places";
    const Coverage coverage = coverage_of(analysis_.maps);
    if (!analysis_.maps.has_watch) {
      say({}, "The time or the memory ran out before it was known how much of the floor is watched.");
    } else if (const std::vector<float>& standing = analysis_.maps.watched_standing; !standing.empty()) {
      if (!level_.guards.empty()) {
        const auto cells = static_cast<double>(std::ranges::count(analysis_.maps.is_floor, true));
        say(Certainty::kSampled,
            fmt::format("At an average moment {} of the floor is watched for a player who stands, and {} for one who "
                        "crouches. To one who keeps still, {} of it is always safe.",
                        percent(std::accumulate(standing.begin(), standing.end(), 0.0) / std::max(cells, 1.0)),
                        percent(coverage.watched), percent(coverage.safe)));
      }
    } else if (!level_.guards.empty()) {
      say(Certainty::kSampled,
          fmt::format("At an average moment {} of the floor is watched, and {} of it is always safe.",
                      percent(coverage.watched), percent(coverage.safe)));
    }
    if (analysis_.maps.spreads.empty())
      return say({}, "The time or the memory ran out before it was known where a player can go.");
    say(Certainty::kBounded,
        analysis_.verdict == Verdict::kSolved
            ? fmt::format("{} of the floor lies on some winning route.",
                          coverage.winning > 1 - 1e-9 ? "All" : "At least " + percent_at_least(coverage.winning))
            : fmt::format("A player can get to at least {} of the floor unseen.",
                          percent_at_least(coverage.reachable)));
    if (const std::string limits = limits_of_maps(level_, analysis_.verdict);
        !limits.empty() && coverage.winning < 1 - 1e-9)
      findings_.back().words += " " + limits;
    for (const ChokePoint& point : analysis_.maps.choke_points) {
      say(Certainty::kSampled,
          fmt::format("There is a choke point {1} m wide at {2}, and {0} of the routes go through it.",
                      percent(point.share), trimmed(length(point.gate.span()), 1),
                      place(lerp(point.gate.from, point.gate.to, 0.5))));
    }
  }

  const Level& level_;
  const Analysis& analysis_;
  const Caveats& caveats_;
  std::string topic_;
  std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> findings_of(const Level& level, const Analysis& analysis, const Caveats& caveats) {
  return Writer(level, analysis, caveats).write();
}

std::string describe(const std::vector<Finding>& findings) {
  std::string text;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    if (i == 0 || findings[i].topic != findings[i - 1].topic)
      text += fmt::format("{}{}\n", i == 0 ? "" : "\n", findings[i].topic);
    text += fmt::format("  {:<10} {}\n", label_of(findings[i]), findings[i].words);
  }
  return text;
}

}  // namespace skulk
