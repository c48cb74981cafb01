#include "skulk/report/json.hpp"

#include <nlohmann/json.hpp>

#include "numbers.hpp"

namespace skulk {
namespace {

/// Far finer than the format's tolerance, and coarse enough to hide the noise of binary fractions.
constexpr int kDecimals = 9;

/// Keys, and values that are JSON already. Laid out by hand, so that each keyframe has a line to itself.
using Members = std::vector<std::pair<const char*, std::string>>;

std::string text(const std::string& value) {
  return nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}
std::string point(Vec2 at) { return fmt::format("[{}, {}]", trimmed(at.x, kDecimals), trimmed(at.y, kDecimals)); }
std::string seconds(const Level& level, Tick ticks) { return trimmed(level.time_of(ticks).count(), kDecimals); }

template <class Items, class Show>
std::string join(const Items& items, const char* between, Show show) {
  std::string joined;
  for (const auto& item : items) joined.append(joined.empty() ? "" : between).append(show(item));
  return joined;
}

std::string member(const Members::value_type& pair) { return fmt::format("\"{}\": {}", pair.first, pair.second); }
std::string one_line(const Members& members) { return fmt::format("{{{}}}", join(members, ", ", member)); }
std::string document(const Members& members) { return fmt::format("{{\n  {}\n}}\n", join(members, ",\n  ", member)); }

std::string keyframe(const Keyframe& frame) {
  Members members{{"tick", std::to_string(frame.tick)}, {"at", point(frame.at)}};
  if (!frame.use.empty()) members.emplace_back("use", fmt::format("[{}]", join(frame.use, ", ", text)));
  return one_line(members);
}

std::string foothold_json(const Level& level, const Foothold& foothold) {
  const std::string objective = foothold.making_for ? text(level.objectives[index(*foothold.making_for)].id) : "null";
  return one_line({{"tick", std::to_string(foothold.tick)}, {"at", point(foothold.at)}, {"objective", objective}});
}

std::string explanation_json(const Level& level, const Explanation& explanation) {
  constexpr std::array kCauses{"walls", "clock", "walls_or_clock", "guards"};
  const auto guard = [&](GuardId id) { return text(level.guards[index(id)].id); };
  return one_line({{"cause", text(kCauses[index(explanation.cause)])},
                   {"guards", fmt::format("[{}]", join(explanation.guards, ", ", guard))},
                   {"none_to_spare", explanation.none_to_spare ? "true" : "false"},
                   {"furthest", explanation.furthest ? foothold_json(level, *explanation.furthest) : "null"}});
}

Members heading(Verdict verdict) {
  constexpr std::array kVerdicts{"solved", "impossible", "undecided"};
  return {{"skulk", std::to_string(kFormatVersion)}, {"status", text(kVerdicts[index(verdict)])}};
}

template <class Items, class Show>
std::string line_each(const Items& items, Show show) {
  return items.empty() ? "[]" : fmt::format("[\n    {}\n  ]", join(items, ",\n    ", show));
}

Members answer(const Level& level, Verdict verdict, const Route& route) {
  Members members = heading(verdict);
  members.emplace_back("route", line_each(route, keyframe));
  members.emplace_back("arrival", route.empty() ? "null" : seconds(level, route.back().tick));
  return members;
}

std::string timed(Members members, Seconds search_time) {
  members.emplace_back("search_seconds", trimmed(search_time.count(), 6));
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
                          const Explanation* explanation) {
  Members members = answer(level, solution.verdict, solution.route);
  if (solution.lower_bound) members.emplace_back("lower_bound", seconds(level, *solution.lower_bound));
  if (explanation != nullptr) members.emplace_back("explanation", explanation_json(level, *explanation));
  return timed(std::move(members), search_time);
}

std::string rrt_json(const Level& level, const RrtResult& result, Seconds search_time) {
  Members members = answer(level, result.route.empty() ? Verdict::kUndecided : Verdict::kSolved, result.route);
  members.emplace_back("attempts", std::to_string(result.effort.attempts));
  members.emplace_back("nodes", std::to_string(result.effort.nodes));
  return timed(std::move(members), search_time);
}

std::string samples_json(const Level& level, Verdict verdict, const std::vector<Route>& routes, Seconds search_time) {
  const auto sample = [&](const Route& route) {
    return one_line(
        {{"arrival", seconds(level, route.back().tick)}, {"route", fmt::format("[{}]", join(route, ", ", keyframe))}});
  };
  Members members = heading(verdict);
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
