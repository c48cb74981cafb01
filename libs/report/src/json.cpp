#include "skulk/report/json.hpp"

#include "json_text.hpp"

namespace skulk {
namespace {

using namespace json;

Members answer(const Level& level, Verdict verdict, const Route& route, const Caveats& caveats) {
  Members members = heading(level, verdict, caveats);
  members.emplace_back("route", line_each(route, keyframe));
  members.emplace_back("arrival", route.empty() ? "null" : seconds(level, route.back().tick));
  return members;
}

std::string timed(Members members, Seconds search_time) {
  members.emplace_back("search_seconds", number(search_time.count(), 6));
  return document(members);
}

Members violation_members(const Level& level, const Violation& violation) {
  constexpr std::array kRules{"keyframes", "speed", "wall", "use", "seen", "objective", "goal"};
  return {{"legal", "false"},
          {"rule", text(kRules[index(violation.rule)])},
          {"tick", std::to_string(violation.tick)},
          {"guard", violation.guard ? text(level.guards[index(*violation.guard)].id) : "null"},
          {"message", text(violation.message)}};
}

}  // namespace

std::string solution_json(const Level& level, const Solution& solution, Seconds search_time,
                          const Explanation* explanation, const Caveats& caveats) {
  Members members = answer(level, solution.verdict, solution.route, caveats);
  if (solution.lower_bound) members.emplace_back("lower_bound", seconds(level, *solution.lower_bound));
  if (explanation != nullptr) members.emplace_back("explanation", json::explanation(level, *explanation));
  return timed(std::move(members), search_time);
}

std::string rrt_json(const Level& level, const RrtResult& result, Seconds search_time, const Caveats& caveats) {
  Members members = answer(level, result.route.empty() ? Verdict::kUndecided : Verdict::kSolved, result.route, caveats);
  members.emplace_back("attempts", std::to_string(result.effort.attempts));
  members.emplace_back("nodes", std::to_string(result.effort.nodes));
  return timed(std::move(members), search_time);
}

std::string samples_json(const Level& level, Verdict verdict, const std::vector<Route>& routes, Seconds search_time,
                         const Caveats& caveats) {
  const auto sample = [&](const Route& route) {
    return one_line({{"arrival", seconds(level, route.back().tick)}, {"route", json::route(route)}});
  };
  Members members = heading(level, verdict, caveats);
  members.emplace_back("routes", line_each(routes, sample));
  return timed(std::move(members), search_time);
}

std::string verdict_json(const Level& level, const Route& route, const std::optional<Violation>& violation) {
  if (!violation) return document({{"legal", "true"}, {"arrival", seconds(level, route.back().tick)}});
  return document(violation_members(level, *violation));
}

std::string verdict_json(const Level& level, std::size_t checked, const std::optional<Violation>& violation) {
  Members members = violation ? violation_members(level, *violation) : Members{{"legal", "true"}};
  members.emplace_back("checked", std::to_string(checked));
  return document(members);
}

}  // namespace skulk
