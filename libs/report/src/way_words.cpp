#include "way_words.hpp"

#include <numeric>

#include "ability_words.hpp"
#include "phrases.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

/// Shares of fewer routes than this say nothing.
constexpr std::size_t kFewestForShares = 10;
/// Nor does it say anything that so much of the floor can be walked on.
constexpr double kNearlyAll = 0.9;

std::string describe_example(const Level& level, const Strategy& strategy) {
  std::vector<std::string> parts;
  if (const Tick arrival = strategy.example.back().tick; arrival != strategy.best_arrival)
    parts.push_back("takes " + show_time(level, arrival));
  if (strategy.nearest) {
    if (const double margin = strategy.margin.value_or(0); margin > 0)
      parts.push_back(fmt::format("keeps {:g} m clear of the guards' sight", margin));
    // It is rounded up, since "within" is a promise.
    parts.push_back(fmt::format("comes within {} m of {}", trimmed(std::ceil(10 * strategy.nearest_guard) / 10, 1),
                                printable(level.guards[index(strategy.nearest->guard)].id)));
  }
  if (strategy.near_misses > 0)
    parts.push_back(fmt::format("has {} near miss{}", strategy.near_misses, strategy.near_misses == 1 ? "" : "es"));
  const std::string doubt =
      strategy.is_glimpsed ? " It was won only by slipping through a guard's sight between ticks." : "";
  return parts.empty() ? doubt : fmt::format("{} Its example {}.", doubt, listed(parts));
}

void write_watch(const Level& level, const Maps& maps, const Coverage& coverage, FindingList& list) {
  if (!maps.has_watch) {
    list.say({}, "The time or the memory ran out before it was known how much of the floor is watched.");
    return;
  }
  if (level.guards.empty()) return;
  const std::vector<float>& standing = maps.watched_standing;
  const auto cells = static_cast<double>(std::ranges::count(maps.is_floor, true));
  list.say(Certainty::kSampled,
           standing.empty()
               ? fmt::format("At an average moment {} of the floor is watched, and {} of it is always safe.",
                             percent(coverage.watched), percent(coverage.safe))
               : fmt::format("At an average moment {} of the floor is watched for a player who stands, and {} for one "
                             "who crouches. To one who keeps still, {} of it is always safe.",
                             percent(std::accumulate(standing.begin(), standing.end(), 0.0) / std::max(cells, 1.0)),
                             percent(coverage.watched), percent(coverage.safe)));
}

void write_reach(const Level& level, Verdict verdict, const Coverage& coverage, FindingList& list) {
  const bool is_solved = verdict == Verdict::kSolved;
  const double share = is_solved ? coverage.winning : coverage.reachable;
  if (share < 0.01 || share > kNearlyAll) return;
  const std::string limits = limits_of_maps(level, verdict);
  list.say(Certainty::kBounded,
           (is_solved ? fmt::format("At least {} of the floor lies on some winning route.", percent_at_least(share))
                      : fmt::format("A player can get to at least {} of the floor unseen.", percent_at_least(share))) +
               (limits.empty() ? "" : " " + limits));
}

/// Shows the first example that goes through a gate, as it does so.
void show_crossing(const std::vector<Strategy>& strategies, const Segment& gate, const Evidence& evidence) {
  for (const Strategy& strategy : strategies) {
    const Route& route = strategy.example;
    for (std::size_t i = 1; i < route.size(); ++i) {
      const Segment leg{route[i - 1].at, route[i].at};
      const double before = gate.side(leg.from);
      const double after = gate.side(leg.to);
      if (!route[i - 1].take.empty() || before == after || distance_squared(leg, gate) > square(kOnOutline)) continue;
      const double ticks = std::clamp(before / (before - after), 0.0, 1.0) * (route[i].tick - route[i - 1].tick);
      evidence.on(route, route[i - 1].tick + static_cast<Tick>(std::lround(ticks)));
      return;
    }
  }
}

}  // namespace

void write_strategies(const Level& level, const Analysis& analysis, FindingList& list) {
  list.topic = "Strategies";
  const std::size_t count = analysis.strategies.size();
  const bool has_shares = count > 1 && analysis.routes_sampled >= kFewestForShares;
  if (count > 1) {
    list.say(Certainty::kBounded,
             fmt::format("There are at least {} strategies. {}.", count,
                         has_shares ? fmt::format("Shares are of {} sampled routes", analysis.routes_sampled)
                                    : "Too few routes were sampled to give their shares"));
  }
  const std::vector<std::string> descriptions = describe(level, analysis.strategies);
  for (std::size_t i = 0; i < std::min(count, kMostStrategiesShown); ++i) {
    const Strategy& strategy = analysis.strategies[i];
    const std::string share = !has_shares ? "" : strategy.share > 0 ? percent(strategy.share) + ", " : "not sampled, ";
    const std::string title = count == 1 ? "The only strategy that was found" : fmt::format("Strategy {}", i + 1);
    list.say(Certainty::kSampled,
             fmt::format("{} ({}{} or sooner) {}.{}", title, share, show_time(level, strategy.best_arrival),
                         descriptions[i], describe_example(level, strategy)),
             i == 0 ? Weight::kMainStrategy : Weight::kNone)
        .on(strategy.example, strategy.nearest ? std::optional(strategy.nearest->tick) : std::nullopt);
  }
}

void write_places(const Level& level, const Analysis& analysis, FindingList& list) {
  list.topic = "Places";
  const Coverage coverage = coverage_of(analysis.maps);
  write_watch(level, analysis.maps, coverage, list);
  if (analysis.maps.spreads.empty()) {
    list.say({}, "The time or the memory ran out before it was known where a player can go.");
    return;
  }
  write_reach(level, analysis.verdict, coverage, list);
  for (const ChokePoint& point : analysis.maps.choke_points) {
    const Vec2 middle = lerp(point.gate.from, point.gate.to, 0.5);
    const Evidence evidence =
        list.say(Certainty::kSampled,
                 fmt::format("There is a choke point {} m wide at {}{}, and {} of the routes go through it.",
                             trimmed(length(point.gate.span()), 1), show(level, middle, 1),
                             point.name.empty() ? "" : ", " + point.name, percent(point.share)),
                 Weight::kChokePoint);
    show_crossing(analysis.strategies, point.gate, evidence);
    evidence.at(middle);
  }
}

}  // namespace skulk
