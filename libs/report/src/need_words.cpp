#include "need_words.hpp"

#include "phrases.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

using Need = DistractionFinding::Kind;

std::optional<Tick> tick_of_taking(const Link& link, const Route& route) {
  const auto frame = std::ranges::find(route, link.id, &Keyframe::take);
  return frame == route.end() ? std::nullopt : std::optional(frame->tick);
}

class NeedWriter {
 public:
  NeedWriter(const Level& level, const Analysis& analysis, FindingList& list)
      : level_(level), analysis_(analysis), list_(list) {}

  void write() {
    for (const bool are_facts : {false, true}) {
      list_.topic = are_facts ? "Keys and switches" : "Distractions";
      for (std::size_t i = 0; i < analysis_.distractions.size(); ++i) {
        const Distraction& distraction = level_.distractions[i];
        if (distraction.uses > 0 && (distraction.fact != 0) == are_facts) write(static_cast<DistractionId>(i));
      }
    }
    list_.topic = "Links";
    for (std::size_t i = 0; i < analysis_.links.size(); ++i) {
      if (level_.links[i].takes_player) write(static_cast<LinkId>(i));
    }
  }

 private:
  [[nodiscard]] std::string is_optional(const DistractionFinding& finding) const {
    return "is optional: " +
           cost_of_doing_without(level_, analysis_, finding.route_without, finding.lower_bound_without);
  }

  /// An alarm that can be done without is a lure only if the player is quicker for it.
  [[nodiscard]] std::string ruling_on_alarm(DistractionId id, const DistractionFinding& finding) const {
    const Tick best = analysis_.fastest.back().tick;
    const Tick off = finding.route_without.back().tick;
    // Two searches for the same time differ by less than this.
    const Tick noise = best / 10;
    if (finding.lower_bound_without > best || off > best + noise) return is_optional(finding);
    if (off < best) {
      return fmt::format("is a hazard: the best time that was found is {}, and {} with it switched off",
                         show_time(level_, best), show_time(level_, off));
    }
    return fmt::format("is a hazard that costs no time: the fastest route that was found {}",
                       tick_of_use(level_, id, analysis_.fastest) ? "sets it off, and still wins" : "avoids it");
  }

  [[nodiscard]] std::string ruling_on_distraction(DistractionId id, const DistractionFinding& finding) const {
    const Distraction& distraction = level_.distractions[index(id)];
    const char* has_no_effect = wording_of(distraction).has_no_effect;
    if (finding.kind == Need::kNeeded) return kIsNeeded;
    if (finding.kind == Need::kUnheard) {
      return fmt::format("{}: {}no guard reacts to it", has_no_effect,
                         distraction.fact != 0 ? "no condition names it, and " : "");
    }
    if (finding.kind == Need::kUnreachable) return fmt::format("{}: no player gets to it unseen", has_no_effect);
    if (finding.route_without.empty()) return kMayBeNeeded;
    if (goes_off_on_entry(distraction)) return ruling_on_alarm(id, finding);
    if (finding.kind == Need::kUnhelpful) return "is useless: no route that was found needs it";
    return finding.kind == Need::kOptional ? is_optional(finding) : "is not needed, and may be useless";
  }

  [[nodiscard]] Weight weight_of(const DistractionFinding& finding, bool is_alarm) const {
    if (finding.kind == Need::kNeeded) return Weight::kNeed;
    if (finding.kind == Need::kUnheard || finding.kind == Need::kUnreachable) return Weight::kIdle;
    if (finding.route_without.empty() || finding.kind == Need::kUndecided) return Weight::kNone;
    if (is_alarm) return Weight::kDetail;
    if (finding.kind == Need::kUnhelpful) return Weight::kIdle;
    return finding.route_without.back().tick > analysis_.fastest.back().tick ? Weight::kShortcut : Weight::kDetail;
  }

  void show_use(DistractionId id, const Evidence& evidence) const {
    for (const Strategy& strategy : analysis_.strategies) {
      if (const std::optional<Tick> tick = tick_of_use(level_, id, strategy.example)) {
        evidence.on(strategy.example, tick);
        return;
      }
    }
  }

  void write(DistractionId id) {
    const Distraction& distraction = level_.distractions[index(id)];
    const DistractionFinding& finding = analysis_.distractions[index(id)];
    const std::string name = printable(distraction.id);
    const std::optional<Vec2> place = place_of(level_, distraction.id);
    const bool defies = !finding.route_without.empty() && std::ranges::count(level_.expect.needs, id) > 0;
    const Evidence ruling =
        list_.say(ruling_on(finding).certainty,
                  fmt::format("{} {}.{}", name, ruling_on_distraction(id, finding), defies ? kDefiesIntent : ""),
                  defies ? Weight::kBrokenIntent : weight_of(finding, goes_off_on_entry(distraction)));
    ruling.at(place).on(finding.route_without);
    if (finding.route_without.empty()) show_use(id, ruling);
    // When to use something that is of no use says nothing. When an alarm can be lived with does.
    if (finding.windows.empty() || (finding.kind == Need::kUnhelpful && !goes_off_on_entry(distraction))) return;
    const Evidence windows = list_.say(
        Certainty::kSampled, fmt::format("{} {} still wins {}. Other times may too.", wording_of(distraction).by_using,
                                         name, describe_windows(level_, finding.windows)));
    show_use(id, windows.at(place, finding.windows.front().first));
  }

  void write(LinkId id) {
    const Link& link = level_.links[index(id)];
    const DistractionFinding& finding = analysis_.links[index(id)];
    const bool is_needed = finding.kind == Need::kNeeded;
    const bool has_way_round = !finding.route_without.empty();
    const bool defies = has_way_round && std::ranges::count(level_.expect.needs_links, id) > 0;
    const std::string ruling = is_needed ? kIsNeeded : has_way_round ? is_optional(finding) : kMayBeNeeded;
    const Route& route = has_way_round ? finding.route_without : usual_route(analysis_);
    list_
        .say(ruling_on(finding).certainty,
             fmt::format("{} {}.{}", printable(link.id), ruling, defies ? kDefiesIntent : ""),
             defies ? Weight::kBrokenIntent : Weight::kDetail)
        .at(link.from)
        .on(route, tick_of_taking(link, route));
  }

  const Level& level_;
  const Analysis& analysis_;
  FindingList& list_;
};

}  // namespace

std::optional<Tick> tick_of_use(const Level& level, DistractionId id, const Route& route) {
  for (const Firing& firing : firings_of(level, route)) {
    if (firing.distraction == id) return firing.tick - level.delay_ticks(id);
  }
  return std::nullopt;
}

std::string cost_of_doing_without(const Level& level, const Analysis& analysis, const Route& without,
                                  Tick lower_bound) {
  const Tick best = analysis.fastest.back().tick;
  if (without.back().tick <= best) return "the fastest route that was found does without it";
  const std::string times = fmt::format("the best time that was found is {} with it, and {} without",
                                        show_time(level, best), show_time(level, without.back().tick));
  return lower_bound > best ? fmt::format("{}. It saves at least {}", times, show_time(level, lower_bound - best))
                            : times;
}

void write_needs(const Level& level, const Analysis& analysis, FindingList& list) {
  NeedWriter(level, analysis, list).write();
}

void write_guards(const Level& level, const Analysis& analysis, FindingList& list) {
  struct Standing {
    const char* of_one;
    const char* of_several;
    Weight weight;
  };
  constexpr std::array<Standing, 5> kStandings{
      {{"matters: there is a route that it alone stops", "matter: for each, there is a route that it alone stops",
        Weight::kNone},
       {"never matters: no player gets within its range", "never matter: no player gets within their range",
        Weight::kIdle},
       {"never mattered: it sees none of the routes that were planned without it",
        "never mattered: none sees any of the routes that were planned without it", Weight::kIdle},
       {"may or may not matter", "may or may not matter", Weight::kNone},
       {"would stop a route by looking between ticks, but was not found to stop one at a tick",
        "would each stop a route by looking between ticks, but were not found to stop one at a tick",
        Weight::kDetail}}};
  const auto glimpses = [](const GuardFinding& one) { return one.kind == GuardFinding::Kind::kUndecided && one.stop; };
  list.topic = "Guards";
  for (std::size_t kind = 0; kind < kStandings.size(); ++kind) {
    std::vector<std::string> names;
    std::size_t first = 0;
    for (std::size_t i = 0; i < analysis.guards.size(); ++i) {
      if ((glimpses(analysis.guards[i]) ? kStandings.size() - 1 : index(analysis.guards[i].kind)) != kind) continue;
      if (names.empty()) first = i;
      names.push_back(printable(level.guards[i].id));
    }
    if (names.empty()) continue;
    const Standing& standing = kStandings[kind];
    const GuardFinding& finding = analysis.guards[first];
    const Evidence evidence = list.say(
        glimpses(finding) ? std::optional(Certainty::kSampled) : ruling_on(finding).certainty,
        fmt::format("{} {}.", listed(names, kMostNamed), names.size() == 1 ? standing.of_one : standing.of_several),
        standing.weight);
    evidence.listing(names, kMostNamed).at(level.guards[first].at);
    if (finding.stop) evidence.on(finding.route_stopped, finding.stop->tick);
  }
}

}  // namespace skulk
