#include <map>
#include <set>

#include "ability_words.hpp"
#include "edits.hpp"
#include "json_values.hpp"
#include "phrases.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/rules.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

/// Searches and samples differ by this much between levels that are nearly the same.
constexpr double kTimeNoise = 0.05;
constexpr double kShareNoise = 0.05;
constexpr double kRelativeNoise = 0.25;
constexpr double kCommonShare = 0.1;

struct Version {
  const World& world;
  const Analysis& analysis;
  const Level& level = world.level();
};

std::optional<Certainty> weaker(std::optional<Certainty> a, std::optional<Certainty> b) {
  return a && b ? std::optional(std::max(*a, *b)) : std::nullopt;
}

bool differ(double a, double b, double noise, double relative) {
  return a != b && (std::isinf(a + b) || std::abs(a - b) > std::max(noise, relative * std::max(a, b)));
}

/// A route of one version in another, whose storeys may be laid out differently. A keyframe on a storey that is gone
/// keeps its name.
Route carried_over(const Level& from, const Level& to, Route route) {
  route = by_storey(from, std::move(route));
  for (Keyframe& keyframe : route) {
    if (to.storeys.empty() && !from.storeys.empty() && keyframe.storey == from.storeys.front().name)
      keyframe.storey.clear();
  }
  return laid_out(to, std::move(route));
}

/// The best time in one version, with the help of those routes of the other that are legal in it too.
Tick best_arrival(const Version& version, const Version& other) {
  Tick best = version.analysis.fastest.back().tick;
  const auto offer = [&](const Route& route) {
    if (route.empty() || route.back().tick >= best) return;
    if (!verify(version.world, carried_over(other.level, version.level, route), CloseCalls::kAgainstRoute))
      best = route.back().tick;
  };
  offer(other.analysis.fastest);
  for (const Strategy& strategy : other.analysis.strategies) offer(strategy.example);
  for (const AbilityFinding& finding : other.analysis.moves.abilities) offer(finding.route);
  return best;
}

/// That a name is unknown comes with advice on spelling, which is for one who has written a route.
std::string without_advice(const std::string& message) {
  const std::size_t end = message.find("\"; ");
  return end == std::string::npos ? message : message.substr(0, end + 1);
}

class Comparer {
 public:
  Comparer(const Version& old, const Version& now) : old_(old), now_(now) {}

  std::vector<Finding> run() {
    const Verdict was = old_.analysis.verdict;
    const Verdict is = now_.analysis.verdict;
    if (was != is) {
      const bool is_open = was == Verdict::kUndecided || is == Verdict::kUndecided;
      changes_.push_back({"Verdict", fmt::format("The level was {}, and is now {}.", name_of(was), name_of(is)),
                          is_open ? std::nullopt : std::optional(Certainty::kProved)});
    }
    if (was == Verdict::kSolved) replay_old_route();
    if (was == Verdict::kSolved && is == Verdict::kSolved) {
      compare_time();
      compare_moves();
      compare_items("Distractions", &Level::distractions, &Analysis::distractions);
      compare_items("Links", &Level::links, &Analysis::links);
      compare_orders();
      compare_dead_ends();
      compare_items("Guards", &Level::guards, &Analysis::guards);
      compare_slack();
      compare_strategies();
    } else if (is == Verdict::kImpossible && !is_cut_short()) {
      compare_causes();
    }
    compare_places();
    for (std::string& edit : edits_between(old_.level, now_.level)) say("Edits", Certainty::kProved, std::move(edit));
    return std::move(changes_);
  }

 private:
  [[nodiscard]] bool is_cut_short() const { return old_.analysis.is_cut_short || now_.analysis.is_cut_short; }

  [[nodiscard]] bool has_moves() const { return old_.world.rules().has_moves() || now_.world.rules().has_moves(); }

  void say(const char* topic, std::optional<Certainty> certainty, std::string words) {
    // What one search found and another had no time to look for is no change.
    if (is_cut_short() && certainty.value_or(Certainty::kSampled) == Certainty::kSampled) return;
    changes_.push_back({topic, std::move(words), certainty});
  }

  void replay_old_route() {
    const std::optional<Violation> violation =
        verify(now_.world, carried_over(old_.level, now_.level, old_.analysis.fastest));
    if (!violation || old_.level.tick != now_.level.tick) return;
    say("Verdict", Certainty::kProved,
        fmt::format("The old fastest route now fails at {}: {}.", show_time(now_.level, violation->tick),
                    has_moves() ? without_advice(violation->message) : violation->message));
  }

  void compare_causes() {
    const auto cause = [](const Version& version) {
      std::vector<Finding> findings = findings_of(version.level, version.analysis);
      std::erase_if(findings, [](const Finding& finding) { return finding.is_warning; });
      return version.analysis.explanation ? findings[1].words : "";
    };
    if (cause(old_) != cause(now_)) say("Verdict", Certainty::kProved, cause(now_));
  }

  void compare_time() {
    const auto range = [&](const Version& version, const Version& other) {
      const Tick best = has_moves() ? best_arrival(version, other) : version.analysis.fastest.back().tick;
      return std::pair(version.level.time_of(version.analysis.lower_bound).count(),
                       version.level.time_of(best).count());
    };
    const auto [old_least, old_best] = range(old_, now_);
    const auto [new_least, new_best] = range(now_, old_);
    const bool is_sure = new_least > old_best || old_least > new_best;
    if (!is_sure && !differ(old_best, new_best, 0, kTimeNoise)) return;
    say("Verdict", is_sure ? Certainty::kBounded : Certainty::kSampled,
        fmt::format("The best time went from {:g} s to {:g} s.", old_best, new_best));
  }

  void compare_moves() {
    for (Finding& change : changes_in_moves(old_.level, old_.analysis.moves, now_.level, now_.analysis.moves))
      say("Moves", change.certainty, std::move(change.words));
  }

  static double winning_seconds(const Level& level, const DistractionFinding& finding) {
    Tick ticks = 0;
    for (const Stay window : finding.windows) ticks += window.last - window.first + finding.window_step;
    return level.time_of(ticks).count();
  }

  void compare_details(const std::string& /*id*/, const GuardFinding& /*was*/, const GuardFinding& /*is*/) {}
  void compare_details(const std::string& id, const DistractionFinding& was, const DistractionFinding& is) {
    const double step = now_.level.time_of(is.window_step).count();
    if (!differ(winning_seconds(old_.level, was), winning_seconds(now_.level, is), 2 * step, kRelativeNoise)) return;
    const auto when = [](const Level& level, const DistractionFinding& finding) {
      return finding.windows.empty() ? "at no time" : describe_windows(level, finding.windows);
    };
    say("Distractions", Certainty::kSampled,
        fmt::format("Using {} won {}, and now wins {}.", id, when(old_.level, was), when(now_.level, is)));
  }

  static std::string state_of(const DistractionFinding& finding) { return ruling_on(finding).name; }
  static std::string state_of(const GuardFinding& finding) {
    return std::array{"in the way", "never in the way", "never in the way", "undecided"}[index(finding.kind)];
  }

  template <class Item, class Found>
  void compare_items(const char* topic, std::vector<Item> Level::*items, std::vector<Found> Analysis::*findings) {
    std::map<std::string, const Found*> gone;
    for (std::size_t i = 0; i < (old_.analysis.*findings).size(); ++i)
      gone[(old_.level.*items)[i].id] = &(old_.analysis.*findings)[i];
    for (std::size_t i = 0; i < (now_.analysis.*findings).size(); ++i) {
      const std::string id = printable((now_.level.*items)[i].id);
      const Found& is = (now_.analysis.*findings)[i];
      const auto entry = gone.extract((now_.level.*items)[i].id);
      if (!entry) {
        say(topic, ruling_on(is).certainty, fmt::format("{} is new, and is {}.", id, state_of(is)));
        continue;
      }
      const Found& was = *entry.mapped();
      if (state_of(was) != state_of(is))
        say(topic, weaker(ruling_on(was).certainty, ruling_on(is).certainty),
            fmt::format("{} was {}, and is now {}.", id, state_of(was), state_of(is)));
      compare_details(id, was, is);
    }
    for (const auto& [id, was] : gone)
      say(topic, ruling_on(*was).certainty, fmt::format("{} is gone. It was {}.", printable(id), state_of(*was)));
  }

  /// Only pairs that both versions have, and have decided.
  void compare_orders() {
    const auto words = [](const Precedence& order) {
      return order.is_fixed() ? fmt::format("{} first", printable(order.first)) : "either way round";
    };
    for (const Precedence& is : now_.analysis.orders) {
      const auto was = std::ranges::find_if(old_.analysis.orders, [&](const Precedence& order) {
        return std::minmax(order.first, order.second) == std::minmax(is.first, is.second);
      });
      if (was == old_.analysis.orders.end() || was->kind == Precedence::Kind::kUndecided ||
          is.kind == Precedence::Kind::kUndecided || words(*was) == words(is))
        continue;
      say("Order", Certainty::kProved,
          fmt::format("The order of {} and {} was {}, and is now {}.", printable(is.first), printable(is.second),
                      words(*was), words(is)));
    }
  }

  /// That one version lacks a dead end is only what a limited search found.
  void compare_dead_ends() {
    const auto list_lone = [&](const Version& one, const Version& other, const char* words) {
      for (const DeadEnd& dead_end : one.analysis.dead_ends.found) {
        if (std::ranges::count(other.analysis.dead_ends.found, dead_end.id, &DeadEnd::id) > 0) continue;
        say("Dead ends", Certainty::kSampled,
            fmt::format("The dead end at the {} {} is {}.", dead_end.noun, printable(dead_end.id), words));
      }
    };
    list_lone(now_, old_, "new");
    list_lone(old_, now_, "no longer found");
  }

  void compare_slack() {
    const auto compare = [&](const char* what, const Slack& was, const Slack& is) {
      const auto amount = [](const Slack& slack) {
        return std::isinf(slack.at_least) ? "any amount" : percent(slack.at_least);
      };
      const bool is_sure =
          was.less_than.value_or(kInfinity) <= is.at_least || is.less_than.value_or(kInfinity) <= was.at_least;
      if (!differ(was.at_least, is.at_least, kShareNoise, is_sure ? 0 : kRelativeNoise / 2)) return;
      say("Slack", is_sure && (was.less_than || is.less_than) ? Certainty::kBounded : Certainty::kSampled,
          fmt::format("The slack in {} went from {} to {}.", what, amount(was), amount(is)));
    };
    compare("the player's speed", old_.analysis.speed_slack, now_.analysis.speed_slack);
    compare("the guards' sight", old_.analysis.sight_slack, now_.analysis.sight_slack);
    const double was = old_.level.time_of(old_.analysis.lateness.at_least).count();
    const double is = now_.level.time_of(now_.analysis.lateness.at_least).count();
    if (differ(was, is, 0.25, kRelativeNoise))
      say("Slack", Certainty::kSampled, fmt::format("The player could react {:g} s late, and now {:g} s.", was, is));
  }

  void compare_strategies() {
    const auto uses_in = [](const Version& version) {
      std::set<std::string> uses;
      for (const Strategy& strategy : version.analysis.strategies) uses.insert(describe_deeds(version.level, strategy));
      return uses;
    };
    const auto common = [](const Version& version) {
      return std::count_if(version.analysis.strategies.begin(), version.analysis.strategies.end(),
                           [](const Strategy& strategy) { return strategy.share >= kCommonShare; });
    };
    const std::set<std::string> was = uses_in(old_);
    const std::set<std::string> is = uses_in(now_);
    for (const std::string& uses : is) {
      if (!was.contains(uses)) say("Strategies", Certainty::kSampled, fmt::format("A new strategy {}.", uses));
    }
    for (const std::string& uses : was) {
      if (!is.contains(uses)) say("Strategies", Certainty::kSampled, fmt::format("No strategy is left that {}.", uses));
    }
    if (common(old_) != common(now_)) {
      say("Strategies", Certainty::kSampled,
          fmt::format("Strategies that at least {} of routes take went from {} to {}.", percent(kCommonShare),
                      common(old_), common(now_)));
    }
  }

  void compare_places() {
    const auto is_mapped = [](const Maps& maps) { return maps.has_watch && !maps.spreads.empty(); };
    if (!is_mapped(old_.analysis.maps) || !is_mapped(now_.analysis.maps)) return;
    const Coverage was = coverage_of(old_.analysis.maps);
    const Coverage is = coverage_of(now_.analysis.maps);
    const auto compare = [&](const char* what, double Coverage::*share) {
      if (!differ(was.*share, is.*share, kShareNoise, 0)) return;
      say("Places", Certainty::kSampled,
          fmt::format("The floor that is {} went from {} to {}.", what, percent(was.*share), percent(is.*share)));
    };
    compare("watched at an average moment", &Coverage::watched);
    compare("always safe", &Coverage::safe);
    if (old_.analysis.verdict != Verdict::kSolved || now_.analysis.verdict != Verdict::kSolved) return;
    compare("on a winning route", &Coverage::winning);
    if (!old_.analysis.maps.throws.empty() && !now_.analysis.maps.throws.empty())
      compare("a place from which a throw works", &Coverage::throwing);
    const auto list_lone = [&](const Version& one, const Version& other, const char* words) {
      for (const ChokePoint& point : one.analysis.maps.choke_points) {
        const Route ends = carried_over(one.level, other.level, {{0, point.gate.from}, {1, point.gate.to}});
        const auto is_near = [&](const ChokePoint& p) {
          return ends[0].storey.empty() &&
                 distance_squared(p.gate, Segment{ends[0].at, ends[1].at}) < square(2 * length(point.gate.span()));
        };
        if (point.share < 1 - kCommonShare ||
            std::any_of(other.analysis.maps.choke_points.begin(), other.analysis.maps.choke_points.end(), is_near))
          continue;
        say("Places", Certainty::kSampled,
            fmt::format("The choke point at {} is {}.", show(one.level, lerp(point.gate.from, point.gate.to, 0.5), 1),
                        words));
      }
    };
    list_lone(now_, old_, "new");
    list_lone(old_, now_, "gone");
  }

  Version old_;
  Version now_;
  std::vector<Finding> changes_;
};

}  // namespace

std::vector<Finding> changes_between(const World& before, const Analysis& was, const World& after, const Analysis& is) {
  return Comparer({before, was}, {after, is}).run();
}

std::string changes_json(const Analysis& was, const Analysis& is, const std::vector<Finding>& changes) {
  const auto change = [](const Finding& finding) -> OrderedJson {
    return {{"topic", finding.topic}, {"certainty", name_of(finding.certainty)}, {"text", finding.words}};
  };
  return json_file({{"skulk", kFormatVersion},
                    {"old_status", name_of(was.verdict)},
                    {"new_status", name_of(is.verdict)},
                    {"complete", !was.is_cut_short && !is.is_cut_short},
                    {"changes", json_list(changes, change)}});
}

}  // namespace skulk
