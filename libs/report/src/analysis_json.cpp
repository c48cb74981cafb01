#include <functional>

#include "ability_words.hpp"
#include "dead_end_words.hpp"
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
  OrderedJson members{{"id", distraction.id},
                      {"alarm", goes_off_on_entry(distraction)},
                      {"finding", ruling_on(finding).name},
                      {"certainty", name_of(ruling_on(finding).certainty)},
                      {"reason", reason != nullptr ? OrderedJson(reason) : nullptr},
                      {"windows",
                       {{"certainty", name_of(Certainty::kSampled)},
                        {"step", json_seconds(level, finding.window_step)},
                        {"seconds", json_intervals(level, finding.windows)}}},
                      {"route", json_route_or_null(by_storey(level, finding.route_without))}};
  if (finding.lower_bound_without > 0) members["without_at_least"] = json_seconds(level, finding.lower_bound_without);
  if (distraction.fact != 0) members["kind"] = distraction.kind == Distraction::Kind::kKey ? "key" : "switch";
  return members;
}

OrderedJson json_finding(const Level& level, const Guard& guard, const GuardFinding& finding) {
  return {{"id", guard.id},
          {"finding", ruling_on(finding).name},
          {"certainty", name_of(ruling_on(finding).certainty)},
          {"routes_tried", finding.routes_tried},
          {"route", json_route_or_null(by_storey(level, finding.route_stopped))}};
}

OrderedJson json_fastest(const Level& level, const Analysis& analysis) {
  return {{"certainty", name_of(certainty_of_fastest(analysis))},
          {"at_least", json_seconds(level, analysis.lower_bound)},
          {"at_most", json_seconds(level, analysis.fastest.back().tick)},
          {"route", json_route(by_storey(level, analysis.fastest))}};
}

OrderedJson json_share(const Slack& slack) {
  return {{"certainty", name_of(certainty_of(slack))},
          {"unlimited", std::isinf(slack.at_least)},
          {"at_least", json_number(slack.at_least)},
          {"less_than", json_number(slack.less_than.value_or(kInfinity))}};
}

OrderedJson json_slip(const Level& level, const Lateness::Slip& slip) {
  OrderedJson members{{"time", json_seconds(level, slip.moment.tick)}};
  members.update(json_place(level, slip.moment.at));
  members["seen_by"] = json_guard(level, slip.by);
  members.update(json_place(level, slip.caught.at, 9, "caught_at", "caught_storey"));
  if (!slip.fault.empty()) members["fault"] = slip.fault;
  if (slip.is_shut_out) members["shut_out"] = true;
  return members;
}

OrderedJson json_slack(const Level& level, const Analysis& analysis) {
  const Lateness& lateness = analysis.lateness;
  return {{"speed", json_share(analysis.speed_slack)},
          {"sight", json_share(analysis.sight_slack)},
          {"reaction",
           {{"certainty", name_of(Certainty::kBounded)},
            {"at_least", json_seconds(level, lateness.at_least)},
            {"tightest", lateness.tightest ? json_slip(level, *lateness.tightest) : nullptr},
            {"route", json_route(by_storey(level, lateness.route))}}}};
}

OrderedJson json_strategy(const Level& level, const Strategy& strategy, const std::string& description) {
  const bool is_measured = !std::isinf(strategy.nearest_guard) || level.guards.empty();
  OrderedJson members{
      {"description", description},
      {"uses", json_list(strategy.uses, [&](DistractionId id) { return level.distractions[index(id)].id; })},
      {"certainty", name_of(Certainty::kSampled)},
      {"share", json_number(strategy.share, 4)},
      {"nearest_guard", json_number(strategy.nearest_guard, 2)},
      {"near_misses", is_measured ? OrderedJson(strategy.near_misses) : nullptr},
      {"arrival", json_seconds(level, strategy.example.back().tick)},
      {"best_arrival", json_seconds(level, strategy.best_arrival)},
      {"margin", json_number(strategy.margin.value_or(kInfinity))},
      {"route", json_route(by_storey(level, strategy.example))}};
  if (!level.links.empty())
    members["links"] = json_list(strategy.links, [&](LinkId id) { return level.links[index(id)].id; });
  if (level.has(Ability::kTakedown))
    members["takedowns"] = json_list(strategy.takedowns, [&](GuardId id) { return json_guard(level, id); });
  return members;
}

OrderedJson json_choke_point(const Level& level, const ChokePoint& choke) {
  OrderedJson members{{"certainty", name_of(Certainty::kSampled)}};
  members.update(json_place(level, choke.gate.from, 3, "from"));
  members.update(json_place(level, choke.gate.to, 3, "to"));
  members["width"] = json_number(length(choke.gate.span()), 3);
  members["share"] = json_number(choke.share, 4);
  members["name"] = choke.name.empty() ? nullptr : OrderedJson(choke.name);
  return members;
}

OrderedJson json_sentence(const Level& level, const Finding& finding) {
  OrderedJson members{{"topic", finding.topic},
                      {"certainty", label_of(finding)},
                      {"text", finding.words},
                      {"weight", finding.weight},
                      {"at", nullptr}};
  if (finding.at) members.update(json_place(level, *finding.at, 3));
  members["time"] = finding.tick ? json_seconds(level, *finding.tick) : nullptr;
  members["route"] = json_route_or_null(by_storey(level, finding.route));
  return members;
}

/// Some columns of the maps.
struct Columns {
  int first = 0;
  int count = 0;
};

/// From the first to the last that has floor of a storey.
Columns columns_of(const Level& level, const Maps& maps, StoreyId storey) {
  int first = maps.grid.columns;
  int last = -1;
  for (std::size_t cell = 0; cell < maps.grid.size(); ++cell) {
    if (!maps.is_floor[cell] || storey_at(level, maps.grid.centre(cell)) != storey) continue;
    first = std::min(first, static_cast<int>(cell % maps.grid.columns));
    last = std::max(last, static_cast<int>(cell % maps.grid.columns));
  }
  return last < 0 ? Columns{} : Columns{first, last + 1 - first};
}

OrderedJson json_layer(const Maps& maps, Columns columns, std::optional<Certainty> certainty,
                       const std::function<OrderedJson(std::size_t)>& value_at) {
  OrderedJson rows = OrderedJson::array();
  for (std::size_t row = 0; row < maps.grid.size(); row += maps.grid.columns) {
    rows.push_back(OrderedJson::array_t(columns.count));
    for (int column = 0; column < columns.count && certainty; ++column) {
      if (const std::size_t cell = row + columns.first + column; maps.is_floor[cell])
        rows.back()[column] = value_at(cell);
    }
  }
  return {{"certainty", name_of(certainty)}, {"rows", std::move(rows)}};
}

OrderedJson json_maps(const Level& level, const Maps& maps, Columns columns, Vec2 offset) {
  const std::optional<Certainty> of_watch = maps.has_watch ? std::optional(Certainty::kSampled) : std::nullopt;
  const auto watched = [&](std::size_t cell) { return json_number(maps.watched[cell], 4); };
  const auto safe = [&](std::size_t cell) -> bool { return maps.is_safe[cell]; };
  const auto heat = [&](std::size_t cell) { return json_number(maps.heat[cell], 4); };
  const auto winning = [&](std::size_t cell) { return json_intervals(level, maps.winning[cell]); };
  const auto stopper = [&](std::size_t cell) { return json_guard(level, maps.stopped_by[cell]); };
  const auto standing = [&](std::size_t cell) { return json_number(maps.watched_standing[cell], 4); };
  const auto thrown = [&](std::size_t cell) -> OrderedJson {
    const std::optional<Throw>& one = maps.throws[cell];
    if (!one) return false;
    return {{"use", level.id_of(one->distraction)},
            {"time", json_seconds(level, one->tick)},
            {"at", json_point(one->flight.from - offset, 3)},
            {"aim", json_point(one->flight.to - offset, 3)}};
  };
  OrderedJson members{
      {"corner", json_point(maps.grid.corner + Vec2{columns.first * maps.grid.cell, 0} - offset)},
      {"cell", json_number(maps.grid.cell)},
      {"watched", json_layer(maps, columns, of_watch, watched)},
      {"safe", json_layer(maps, columns, of_watch, safe)},
      {"heat", json_layer(maps, columns, Certainty::kSampled, heat)},
      {"winning", json_layer(maps, columns, Certainty::kBounded, winning)},
      {"stopped_by", maps.stopped_by.empty() ? nullptr : json_layer(maps, columns, Certainty::kSampled, stopper)}};
  if (!maps.watched_standing.empty()) members["watched_standing"] = json_layer(maps, columns, of_watch, standing);
  if (!maps.throws.empty()) members["throws"] = json_layer(maps, columns, Certainty::kBounded, thrown);
  return members;
}

/// The first storey's maps are where those of a level with no storeys are, and the others follow.
OrderedJson json_maps(const Level& level, const Maps& maps) {
  if (level.storeys.empty()) return json_maps(level, maps, {0, maps.grid.columns}, {});
  OrderedJson others = OrderedJson::array();
  for (std::size_t i = 0; i < level.storeys.size(); ++i) {
    const Storey& storey = level.storeys[i];
    others.push_back(
        json_merged({{"storey", storey.name}},
                    json_maps(level, maps, columns_of(level, maps, static_cast<StoreyId>(i)), storey.offset)));
  }
  OrderedJson first = std::move(others.front());
  others.erase(0);
  first["other_storeys"] = std::move(others);
  return first;
}

OrderedJson json_order(const Level& level, const Precedence& order) {
  constexpr std::array kKinds{"fixed", "fixed", "either", "undecided"};
  return {{"first", order.first},
          {"second", order.second},
          {"finding", kKinds[index(order.kind)]},
          {"certainty",
           name_of(order.kind == Precedence::Kind::kUndecided ? std::nullopt : std::optional(Certainty::kProved))},
          {"route", json_route_or_null(by_storey(level, order.route_reversed))}};
}

OrderedJson json_dead_ends(const Level& level, const DeadEnds& search) {
  const std::optional<Certainty> of_none = search.undecided > 0 ? std::nullopt : std::optional(Certainty::kSampled);
  return {{"certainty", name_of(search.found.empty() ? of_none : Certainty::kProved)},
          {"actions", search.actions},
          {"routes_tried", search.routes_tried},
          {"undecided", search.undecided},
          {"found", json_list(search.found, [&](const DeadEnd& one) { return json_dead_end(level, one); })}};
}

/// Levels that have no use for these keys do not have them.
void add_mechanisms(const Level& level, const Analysis& analysis, OrderedJson& findings) {
  for (std::size_t i = 0; i < analysis.links.size(); ++i) {
    const DistractionFinding& finding = analysis.links[i];
    if (!level.links[i].takes_player) continue;
    findings["links"].push_back(OrderedJson{{"id", level.links[i].id},
                                            {"finding", ruling_on(finding).name},
                                            {"certainty", name_of(ruling_on(finding).certainty)},
                                            {"route", json_route_or_null(by_storey(level, finding.route_without))}});
  }
  for (const Precedence& order : analysis.orders) findings["orders"].push_back(json_order(level, order));
  if (analysis.dead_ends.actions > 0) findings["dead_ends"] = json_dead_ends(level, analysis.dead_ends);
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
    guards.push_back(json_finding(level, level.guards[i], analysis.guards[i]));
  OrderedJson strategies = OrderedJson::array();
  for (const std::string& description : describe(level, analysis.strategies))
    strategies.push_back(json_strategy(level, analysis.strategies[strategies.size()], description));
  const auto sentence = [&](const Finding& one) { return json_sentence(level, one); };
  const auto choke_point = [&](const ChokePoint& one) { return json_choke_point(level, one); };
  OrderedJson findings{{"complete", !analysis.is_cut_short},
                       {"search_seconds", json_number(search_time.count(), 6)},
                       {"explanation", analysis.explanation ? json_explanation(level, *analysis.explanation) : nullptr},
                       {"fastest", is_solved ? json_fastest(level, analysis) : nullptr},
                       {"distractions", std::move(distractions)},
                       {"guards", std::move(guards)},
                       {"slack", is_solved ? json_slack(level, analysis) : nullptr},
                       {"routes_sampled", analysis.routes_sampled},
                       {"strategies", std::move(strategies)},
                       {"choke_points", json_list(analysis.maps.choke_points, choke_point)},
                       {"maps", json_maps(level, analysis.maps)}};
  findings["findings"] = json_list(findings_of(level, analysis, caveats), sentence);
  if (analysis.wins_only_at_ticks) findings["wins_only_at_ticks"] = true;
  add_mechanisms(level, analysis, findings);
  if (!analysis.moves.abilities.empty()) findings["moves"] = json_moves(level, analysis.moves);
  return json_file(json_merged(json_heading(level, analysis.verdict, caveats), std::move(findings)),
                   {"slack", "maps", "rows", "other_storeys", "moves"});
}

}  // namespace skulk
