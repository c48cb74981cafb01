#include <functional>

#include "json_values.hpp"
#include "phrases.hpp"
#include "skulk/report/findings.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

OrderedJson json_intervals(const Level& level, const std::vector<Stay>& times) {
  return json_list(times, [&](Stay stay) -> OrderedJson {
    return {json_seconds(level, stay.first), json_seconds(level, stay.last)};
  });
}

OrderedJson json_finding(const Level& level, const Distraction& distraction, const DistractionFinding& finding) {
  constexpr std::array<const char*, 6> kReasons{nullptr, nullptr, "unheard", "unreachable", "unhelpful", nullptr};
  const char* reason = kReasons[index(finding.kind)];
  return {{"id", distraction.id},
          {"alarm", goes_off_on_entry(distraction)},
          {"finding", ruling_on(finding).name},
          {"certainty", name_of(ruling_on(finding).certainty)},
          {"reason", reason != nullptr ? OrderedJson(reason) : nullptr},
          {"windows",
           {{"certainty", name_of(Certainty::kSampled)},
            {"step", json_seconds(level, finding.window_step)},
            {"seconds", json_intervals(level, finding.windows)}}},
          {"route", json_route_or_null(finding.route_without)}};
}

OrderedJson json_finding(const Guard& guard, const GuardFinding& finding) {
  return {{"id", guard.id},
          {"finding", ruling_on(finding).name},
          {"certainty", name_of(ruling_on(finding).certainty)},
          {"routes_tried", finding.routes_tried},
          {"route", json_route_or_null(finding.route_stopped)}};
}

OrderedJson json_fastest(const Level& level, const Analysis& analysis) {
  return {{"certainty", name_of(certainty_of_fastest(analysis))},
          {"at_least", json_seconds(level, analysis.lower_bound)},
          {"at_most", json_seconds(level, analysis.fastest.back().tick)},
          {"route", json_route(analysis.fastest)}};
}

OrderedJson json_share(const Slack& slack) {
  return {{"certainty", name_of(certainty_of(slack))},
          {"unlimited", std::isinf(slack.at_least)},
          {"at_least", json_number(slack.at_least)},
          {"less_than", json_number(slack.less_than.value_or(kInfinity))}};
}

OrderedJson json_slip(const Level& level, const Lateness::Slip& slip) {
  return {{"time", json_seconds(level, slip.moment.tick)},
          {"at", json_point(slip.moment.at)},
          {"seen_by", json_guard(level, slip.by)},
          {"caught_at", json_point(slip.caught.at)}};
}

OrderedJson json_slack(const Level& level, const Analysis& analysis) {
  const Lateness& lateness = analysis.lateness;
  return {{"speed", json_share(analysis.speed_slack)},
          {"sight", json_share(analysis.sight_slack)},
          {"reaction",
           {{"certainty", name_of(Certainty::kBounded)},
            {"at_least", json_seconds(level, lateness.at_least)},
            {"tightest", lateness.tightest ? json_slip(level, *lateness.tightest) : nullptr},
            {"route", json_route(lateness.route)}}}};
}

OrderedJson json_strategy(const Level& level, const Strategy& strategy) {
  const bool is_measured = !std::isinf(strategy.nearest_guard) || level.guards.empty();
  return {{"description", describe(level, strategy)},
          {"uses", json_list(strategy.uses, [&](DistractionId id) { return level.distractions[index(id)].id; })},
          {"certainty", name_of(Certainty::kSampled)},
          {"share", json_number(strategy.share, 4)},
          {"nearest_guard", json_number(strategy.nearest_guard, 2)},
          {"near_misses", is_measured ? OrderedJson(strategy.near_misses) : nullptr},
          {"arrival", json_seconds(level, strategy.example.back().tick)},
          {"route", json_route(strategy.example)}};
}

OrderedJson json_choke_point(const ChokePoint& choke) {
  return {{"certainty", name_of(Certainty::kSampled)},
          {"from", json_point(choke.gate.from, 3)},
          {"to", json_point(choke.gate.to, 3)},
          {"width", json_number(length(choke.gate.span()), 3)},
          {"share", json_number(choke.share, 4)}};
}

OrderedJson json_layer(const Maps& maps, std::optional<Certainty> certainty,
                       const std::function<OrderedJson(std::size_t)>& value_at) {
  OrderedJson rows = OrderedJson::array();
  for (std::size_t cell = 0; cell < maps.grid.size(); ++cell) {
    if (cell % maps.grid.columns == 0) rows.push_back(OrderedJson::array_t(maps.grid.columns));
    if (certainty && maps.is_floor[cell]) rows.back()[cell % maps.grid.columns] = value_at(cell);
  }
  return {{"certainty", name_of(certainty)}, {"rows", std::move(rows)}};
}

OrderedJson json_maps(const Level& level, const Maps& maps) {
  const std::optional<Certainty> of_watch = maps.has_watch ? std::optional(Certainty::kSampled) : std::nullopt;
  const auto watched = [&](std::size_t cell) { return json_number(maps.watched[cell], 4); };
  const auto safe = [&](std::size_t cell) -> bool { return maps.is_safe[cell]; };
  const auto heat = [&](std::size_t cell) { return json_number(maps.heat[cell], 4); };
  const auto winning = [&](std::size_t cell) { return json_intervals(level, maps.winning[cell]); };
  const auto stopper = [&](std::size_t cell) { return json_guard(level, maps.stopped_by[cell]); };
  return {{"corner", json_point(maps.grid.corner)},
          {"cell", json_number(maps.grid.cell)},
          {"watched", json_layer(maps, of_watch, watched)},
          {"safe", json_layer(maps, of_watch, safe)},
          {"heat", json_layer(maps, Certainty::kSampled, heat)},
          {"winning", json_layer(maps, Certainty::kBounded, winning)},
          {"stopped_by", maps.stopped_by.empty() ? nullptr : json_layer(maps, Certainty::kSampled, stopper)}};
}

}  // namespace

std::string analysis_json(const Level& level, const Analysis& analysis, Seconds search_time, const Caveats& caveats) {
  const bool is_solved = analysis.verdict == Verdict::kSolved;
  OrderedJson distractions = OrderedJson::array();
  for (std::size_t i = 0; i < analysis.distractions.size(); ++i) {
    if (level.distractions[i].uses > 0)
      distractions.push_back(json_finding(level, level.distractions[i], analysis.distractions[i]));
  }
  OrderedJson guards = OrderedJson::array();
  for (std::size_t i = 0; i < analysis.guards.size(); ++i)
    guards.push_back(json_finding(level.guards[i], analysis.guards[i]));
  const auto strategy = [&](const Strategy& one) { return json_strategy(level, one); };
  OrderedJson findings{{"complete", !analysis.is_cut_short},
                       {"search_seconds", json_number(search_time.count(), 6)},
                       {"explanation", analysis.explanation ? json_explanation(level, *analysis.explanation) : nullptr},
                       {"fastest", is_solved ? json_fastest(level, analysis) : nullptr},
                       {"distractions", std::move(distractions)},
                       {"guards", std::move(guards)},
                       {"slack", is_solved ? json_slack(level, analysis) : nullptr},
                       {"routes_sampled", analysis.routes_sampled},
                       {"strategies", json_list(analysis.strategies, strategy)},
                       {"choke_points", json_list(analysis.maps.choke_points, json_choke_point)},
                       {"maps", json_maps(level, analysis.maps)}};
  return json_file(json_merged(json_heading(level, analysis.verdict, caveats), std::move(findings)),
                   {"slack", "maps", "rows"});
}

}  // namespace skulk
