#include <functional>

#include "json_text.hpp"
#include "skulk/report/findings.hpp"
#include "verdicts.hpp"

namespace skulk {
namespace {

using namespace json;

std::pair<const char*, std::string> sure(std::optional<Certainty> certainty) {
  return {"certainty", text(name_of(certainty))};
}

std::string route_or_null(const Route& keyframes) { return keyframes.empty() ? "null" : route(keyframes); }

std::string stays(const Level& level, const std::vector<Stay>& times) {
  return list(
      times, [&](Stay stay) { return fmt::format("[{}, {}]", seconds(level, stay.first), seconds(level, stay.last)); });
}

std::string distraction_json(const Level& level, const Distraction& distraction, const DistractionFinding& finding) {
  constexpr std::array kReasons{"null", "null", R"("unheard")", R"("unreachable")", R"("unhelpful")", "null"};
  return one_line({{"id", text(distraction.id)},
                   {"alarm", boolean(distraction.is_alarm)},
                   {"finding", text(ruling_on(finding).name)},
                   sure(ruling_on(finding).certainty),
                   {"reason", kReasons[index(finding.kind)]},
                   {"windows", one_line({sure(Certainty::kSampled),
                                         {"step", seconds(level, finding.window_step)},
                                         {"seconds", stays(level, finding.windows)}})},
                   {"route", route_or_null(finding.route_without)}});
}

std::string guard_json(const Guard& guard, const GuardFinding& finding) {
  return one_line({{"id", text(guard.id)},
                   {"finding", text(ruling_on(finding).name)},
                   sure(ruling_on(finding).certainty),
                   {"routes_tried", std::to_string(finding.routes_tried)},
                   {"route", route_or_null(finding.route_stopped)}});
}

std::string share_json(const Slack& slack) {
  return one_line({sure(certainty_of(slack)),
                   {"unlimited", boolean(std::isinf(slack.at_least))},
                   {"at_least", number(slack.at_least)},
                   {"less_than", number(slack.less_than.value_or(kInfinity))}});
}

std::string lateness_json(const Level& level, const Lateness& lateness) {
  std::string tightest = "null";
  if (const std::optional<Lateness::Slip>& slip = lateness.tightest) {
    tightest = one_line({{"time", seconds(level, slip->moment.tick)},
                         {"at", point(slip->moment.at)},
                         {"seen_by", slip->by ? text(level.guards[index(*slip->by)].id) : "null"},
                         {"caught_at", point(slip->caught.at)}});
  }
  return one_line({sure(Certainty::kBounded),
                   {"at_least", seconds(level, lateness.at_least)},
                   {"tightest", tightest},
                   {"route", route(lateness.route)}});
}

std::string strategy_json(const Level& level, const Strategy& strategy) {
  return one_line(
      {{"description", text(describe(level, strategy))},
       {"uses", list(strategy.uses, [&](DistractionId id) { return text(level.distractions[index(id)].id); })},
       sure(Certainty::kSampled),
       {"share", number(strategy.share, 4)},
       {"nearest_guard", number(strategy.nearest_guard, 2)},
       {"near_misses",
        std::isinf(strategy.nearest_guard) && !level.guards.empty() ? "null" : std::to_string(strategy.near_misses)},
       {"arrival", seconds(level, strategy.example.back().tick)},
       {"route", route(strategy.example)}});
}

std::string choke_point_json(const ChokePoint& choke) {
  return one_line({sure(Certainty::kSampled),
                   {"from", point(choke.gate.from, 3)},
                   {"to", point(choke.gate.to, 3)},
                   {"width", number(length(choke.gate.span()), 3)},
                   {"share", number(choke.share, 4)}});
}

template <class Show>
std::string layer_json(const Maps& maps, std::optional<Certainty> certainty, Show show) {
  std::string rows;
  for (std::size_t cell = 0; cell < maps.grid.size(); ++cell) {
    rows += cell == 0 ? "\n      [" : cell % maps.grid.columns == 0 ? "],\n      [" : ",";
    rows += certainty && maps.is_floor[cell] ? show(cell) : "null";
  }
  return one_line({sure(certainty), {"rows", fmt::format("[{}]]", rows)}});
}

std::string maps_json(const Level& level, const Analysis& analysis) {
  const Maps& maps = analysis.maps;
  const std::optional<Certainty> of_watch = maps.has_watch ? std::optional(Certainty::kSampled) : std::nullopt;
  Members members{
      {"corner", point(maps.grid.corner)},
      {"cell", number(maps.grid.cell)},
      {"watched", layer_json(maps, of_watch, [&](std::size_t cell) { return number(maps.watched[cell], 4); })},
      {"safe", layer_json(maps, of_watch, [&](std::size_t cell) { return boolean(maps.is_safe[cell]); })},
      {"heat", layer_json(maps, Certainty::kSampled, [&](std::size_t cell) { return number(maps.heat[cell], 4); })},
      {"winning",
       layer_json(maps, Certainty::kBounded, [&](std::size_t cell) { return stays(level, maps.winning[cell]); })}};
  const auto stopper = [&](std::size_t cell) {
    const std::optional<GuardId> guard = maps.stopped_by[cell];
    return guard ? text(level.guards[index(*guard)].id) : "null";
  };
  members.emplace_back("stopped_by", maps.stopped_by.empty() ? "null" : layer_json(maps, Certainty::kSampled, stopper));
  return line_each(members);
}

}  // namespace

std::string analysis_json(const Level& level, const Analysis& analysis, Seconds search_time, const Caveats& caveats) {
  const bool is_solved = analysis.verdict == Verdict::kSolved;
  std::vector<std::string> distractions;
  for (std::size_t i = 0; i < analysis.distractions.size(); ++i) {
    if (level.distractions[i].uses > 0)
      distractions.push_back(distraction_json(level, level.distractions[i], analysis.distractions[i]));
  }
  std::vector<std::string> guards;
  for (std::size_t i = 0; i < analysis.guards.size(); ++i)
    guards.push_back(guard_json(level.guards[i], analysis.guards[i]));
  Members members = heading(level, analysis.verdict, caveats);
  members.insert(members.end(),
                 {{"complete", boolean(!analysis.is_cut_short)},
                  {"search_seconds", number(search_time.count(), 6)},
                  {"explanation", analysis.explanation ? explanation(level, *analysis.explanation) : "null"},
                  {"fastest", is_solved ? one_line({sure(certainty_of_fastest(analysis)),
                                                    {"at_least", seconds(level, analysis.lower_bound)},
                                                    {"at_most", seconds(level, analysis.fastest.back().tick)},
                                                    {"route", route(analysis.fastest)}})
                                        : "null"},
                  {"distractions", line_each(distractions, std::identity())},
                  {"guards", line_each(guards, std::identity())},
                  {"slack", is_solved ? line_each({{"speed", share_json(analysis.speed_slack)},
                                                   {"sight", share_json(analysis.sight_slack)},
                                                   {"reaction", lateness_json(level, analysis.lateness)}})
                                      : "null"},
                  {"routes_sampled", std::to_string(analysis.routes_sampled)},
                  {"strategies", line_each(analysis.strategies,
                                           [&](const Strategy& strategy) { return strategy_json(level, strategy); })},
                  {"choke_points", line_each(analysis.maps.choke_points, choke_point_json)},
                  {"maps", maps_json(level, analysis)}});
  return document(members);
}

}  // namespace skulk
