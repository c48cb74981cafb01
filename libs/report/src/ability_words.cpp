#include "ability_words.hpp"

#include "json_values.hpp"
#include "need_words.hpp"
#include "phrases.hpp"
#include "skulk/report/words.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

constexpr std::array kActivities{"Crouching", "Running", "A takedown", "A throw"};

bool has_count(const AbilityFinding& finding) {
  return finding.ability == Ability::kTakedown || finding.ability == Ability::kThrow;
}

Ruling ruling_on_ability(const AbilityFinding& finding) {
  if (finding.is_needed()) return {"needed", Certainty::kProved};
  return finding.is_optional() ? Ruling{"optional", Certainty::kProved} : Ruling{"undecided", {}};
}

Certainty certainty_of_count(const AbilityFinding& finding) {
  return finding.at_least == finding.at_most ? Certainty::kProved : Certainty::kBounded;
}

std::optional<Certainty> certainty_of_verdict(Verdict verdict) {
  return verdict == Verdict::kUndecided ? std::nullopt : std::optional(Certainty::kProved);
}

std::string range_of(const AbilityFinding& finding) {
  return finding.at_least == finding.at_most ? std::to_string(finding.at_most)
                                             : fmt::format("from {} to {}", finding.at_least, finding.at_most);
}

const char* standing_of(const Level& level, const TakedownFinding& finding) {
  return level.guards[index(finding.guard)].is_immune
             ? "immune"
             : std::array{"possible", "never", "undecided"}[index(finding.verdict)];
}

class MoveWriter {
 public:
  MoveWriter(const Level& level, const Analysis& analysis, FindingList& list)
      : level_(level), analysis_(analysis), moves_(analysis.moves), list_(list) {}

  void write() {
    list_.topic = kMovesTopic;
    for (const AbilityFinding& finding : moves_.abilities) write_ability(finding);
    write_empty_handed();
    write_throws(analysis_.maps);
    write_takedowns();
  }

 private:
  Evidence say(std::optional<Certainty> certainty, std::string words, Weight weight = Weight::kNone) {
    return list_.say(certainty, std::move(words), weight);
  }

  /// That a throw is needed is no news beside the name of what must be thrown.
  [[nodiscard]] bool is_said_by_name(const AbilityFinding& finding) const {
    for (std::size_t i = 0; i < analysis_.distractions.size() && finding.ability == Ability::kThrow; ++i) {
      if (level_.distractions[i].throw_range && analysis_.distractions[i].kind == DistractionFinding::Kind::kNeeded)
        return true;
    }
    return false;
  }

  void write_ability(const AbilityFinding& finding) {
    const std::string ruling =
        finding.is_needed() ? kIsNeeded
        : finding.is_optional()
            ? "is optional: " + cost_of_doing_without(level_, analysis_, finding.route, finding.lower_bound_without)
            : kMayBeNeeded;
    const bool is_expected = std::ranges::count(level_.expect.needs_abilities, finding.ability) > 0;
    const bool defies = is_expected && finding.is_optional();
    say(ruling_on_ability(finding).certainty,
        fmt::format("{} {}.{}", kActivities[index(finding.ability)], ruling, defies ? kDefiesIntent : ""),
        defies                                             ? Weight::kBrokenIntent
        : finding.is_needed() && !is_said_by_name(finding) ? Weight::kNeed
                                                           : Weight::kDetail)
        .on(finding.is_optional() ? finding.route : usual_route(analysis_));
    if (!has_count(finding) || finding.is_optional()) return;
    const std::string_view word = kAbilityWords[index(finding.ability)];
    say(certainty_of_count(finding),
        finding.at_least == finding.at_most
            ? fmt::format("The least number of {}s that wins is {}.", word, finding.at_most)
            : fmt::format("The least number of {}s that wins is {}: the best route that was found has {}.", word,
                          range_of(finding), finding.at_most))
        .on(finding.route);
  }

  /// It is news only if each can be done without.
  void write_empty_handed() {
    const auto is_kept = [](const AbilityFinding& one) { return has_count(one) && !one.is_optional(); };
    if (!moves_.empty_handed || std::ranges::any_of(moves_.abilities, is_kept)) return;
    const Solution& solution = *moves_.empty_handed;
    say(certainty_of_verdict(solution.verdict),
        solution.verdict == Verdict::kSolved ? fmt::format("A route with no takedown and no throw arrives at {}.",
                                                           show_time(level_, solution.route.back().tick))
        : solution.verdict == Verdict::kImpossible
            ? "One of the two is needed: there is no route with no takedown and no throw."
            : "One of the two may be needed: no route with no takedown and no throw was found, and no proof.")
        .on(solution.route);
  }

  void write_throws(const Maps& maps) {
    std::vector<std::size_t> cells;
    for (std::size_t cell = 0; cell < maps.throws.size(); ++cell) {
      if (maps.throws[cell]) cells.push_back(cell);
    }
    if (cells.empty()) {
      if (!maps.throws.empty()) say({}, "No place was found from which a route makes a throw that it needs.");
      return;
    }
    Throw example = maps.throws[maps.grid.number_at(middle_cell(maps.grid, cells))].value();
    // The map keeps no routes, so a throw that can be replayed is the better example.
    Route route;
    for (const Strategy& strategy : analysis_.strategies) {
      const auto frame =
          std::ranges::find_if(strategy.example, [](const Keyframe& one) { return one.aim.has_value(); });
      if (frame == strategy.example.end()) continue;
      for (const std::string& id : frame->use) {
        const std::size_t number = find_id(level_.distractions, id).value();
        if (!level_.distractions[number].throw_range) continue;
        example = {static_cast<DistractionId>(number), frame->tick, {frame->at, frame->aim.value()}};
      }
      route = strategy.example;
      break;
    }
    const double share = coverage_of(maps).throwing;
    say(Certainty::kBounded,
        fmt::format("A throw works from {}, and perhaps more. For one, at {} throw {} from {} to {}.",
                    share < 0.01 ? "a few places" : fmt::format("{} of the floor", percent_at_least(share)),
                    show_time(level_, example.tick), printable(level_.id_of(example.distraction)),
                    show(level_, example.flight.from, 1), show_within_storey(level_, example.flight.to, 1)))
        .on(route)
        .at(example.flight.from, example.tick);
  }

  void write_takedowns() {
    constexpr std::array<std::pair<std::string_view, const char*>, 4> kRulings{
        {{"never", "can never be taken down unseen"},
         {"immune", "cannot be taken down, being immune"},
         {"possible", "can be taken down unseen"},
         {"undecided", "may be out of reach of a takedown: no unseen way was found, and no proof"}}};
    for (const auto& [standing, ruling] : kRulings) {
      std::vector<std::string> names;
      const TakedownFinding* first = nullptr;
      for (const TakedownFinding& finding : moves_.takedowns) {
        if (standing_of(level_, finding) != standing) continue;
        if (first == nullptr) first = &finding;
        names.push_back(printable(level_.guards[index(finding.guard)].id));
      }
      if (first == nullptr) continue;
      const Evidence evidence = say(standing == "undecided" ? std::nullopt : std::optional(Certainty::kProved),
                                    fmt::format("{} {}.", listed(names, kMostNamed), ruling));
      evidence.listing(names, kMostNamed).at(level_.guards[index(first->guard)].at);
      if (!first->route.empty()) evidence.on(first->route, first->route.back().tick);
    }
  }

  const Level& level_;
  const Analysis& analysis_;
  const Moves& moves_;
  FindingList& list_;
};

std::optional<Finding> change_in(const AbilityFinding& was, const AbilityFinding& is) {
  const Ruling old_ruling = ruling_on_ability(was);
  const Ruling new_ruling = ruling_on_ability(is);
  if (std::string_view(old_ruling.name) != new_ruling.name) {
    return Finding{
        kMovesTopic,
        fmt::format("{} was {}, and is now {}.", kActivities[index(is.ability)], old_ruling.name, new_ruling.name),
        old_ruling.certainty ? new_ruling.certainty : std::nullopt};
  }
  if (was.at_most == is.at_most) return std::nullopt;
  const bool is_sure = is.at_least > was.at_most || was.at_least > is.at_most;
  return Finding{kMovesTopic,
                 fmt::format("The least number of {}s that wins was {}, and is now {}.",
                             kAbilityWords[index(is.ability)], range_of(was), range_of(is)),
                 is_sure ? std::max(certainty_of_count(was), certainty_of_count(is)) : Certainty::kSampled};
}

}  // namespace

void write_moves(const Level& level, const Analysis& analysis, FindingList& list) {
  MoveWriter(level, analysis, list).write();
}

OrderedJson json_moves(const Level& level, const Moves& moves) {
  OrderedJson members = OrderedJson::object();
  for (const AbilityFinding& finding : moves.abilities) {
    const Ruling ruling = ruling_on_ability(finding);
    OrderedJson one{{"finding", ruling.name}, {"certainty", name_of(ruling.certainty)}};
    if (has_count(finding)) {
      one["fewest"] = {{"certainty", name_of(certainty_of_count(finding))},
                       {"at_least", finding.at_least},
                       {"at_most", finding.at_most}};
    }
    one["route"] = json_route(by_storey(level, finding.route));
    members[std::string(kAbilityWords[index(finding.ability)])] = std::move(one);
  }
  if (const std::optional<Solution>& solution = moves.empty_handed) {
    members["empty_handed"] = {{"status", name_of(solution->verdict)},
                               {"certainty", name_of(certainty_of_verdict(solution->verdict))},
                               {"route", json_route_or_null(by_storey(level, solution->route))}};
  }
  if (!level.has(Ability::kTakedown)) return members;
  members["victims"] = json_list(moves.takedowns, [&](const TakedownFinding& finding) -> OrderedJson {
    return {{"id", json_guard(level, finding.guard)},
            {"finding", standing_of(level, finding)},
            {"certainty", name_of(certainty_of_verdict(finding.verdict))},
            {"route", json_route_or_null(by_storey(level, finding.route))}};
  });
  return members;
}

std::vector<Finding> changes_in_moves(const Level& before, const Moves& was, const Level& after, const Moves& is) {
  std::vector<Finding> changes;
  for (const AbilityFinding& now : is.abilities) {
    const auto old = std::ranges::find(was.abilities, now.ability, &AbilityFinding::ability);
    if (old == was.abilities.end()) {
      const Ruling ruling = ruling_on_ability(now);
      changes.push_back({kMovesTopic,
                         fmt::format("{} is new, and is {}.", kActivities[index(now.ability)], ruling.name),
                         ruling.certainty});
    } else if (std::optional<Finding> change = change_in(*old, now)) {
      changes.push_back(std::move(*change));
    }
  }
  for (const TakedownFinding& now : is.takedowns) {
    const std::string& id = after.guards[index(now.guard)].id;
    const auto old = std::ranges::find(was.takedowns, id,
                                       [&](const TakedownFinding& one) { return before.guards[index(one.guard)].id; });
    if (old == was.takedowns.end() || old->verdict == now.verdict || old->verdict == Verdict::kUndecided ||
        now.verdict == Verdict::kUndecided)
      continue;
    changes.push_back({kMovesTopic,
                       fmt::format("{} can {} be taken down unseen.", printable(id),
                                   now.verdict == Verdict::kSolved ? "now" : "no longer"),
                       Certainty::kProved});
  }
  return changes;
}

std::string limits_of_maps(const Level& level, Verdict verdict) {
  std::vector<std::string> untried;
  if (level.grace_ticks() > 0) untried.emplace_back("grace");
  if (verdict != Verdict::kSolved) {
    const auto is_carried = [](const Distraction& one) {
      return one.uses > 0 && (one.carried_by || (one.noise && one.noise->is_placed_by_use));
    };
    if (level.has(Ability::kTakedown)) untried.emplace_back("takedowns");
    if (std::ranges::any_of(level.distractions, is_carried)) untried.emplace_back("what is carried or thrown");
  }
  return untried.empty() ? "" : fmt::format("That is without the help of {}.", listed(untried));
}

}  // namespace skulk
