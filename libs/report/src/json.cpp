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

}  // namespace

std::string solution_json(const Level& level, const Solution& solution, Seconds search_time,
                          const Explanation* explanation) {
  constexpr std::array kVerdicts{"solved", "impossible", "undecided"};
  const Route& route = solution.route;
  Members members{{"skulk", std::to_string(kFormatVersion)},
                  {"status", text(kVerdicts[index(solution.verdict)])},
                  {"route", route.empty() ? "[]" : fmt::format("[\n    {}\n  ]", join(route, ",\n    ", keyframe))},
                  {"arrival", route.empty() ? "null" : seconds(level, route.back().tick)}};
  if (solution.lower_bound) members.emplace_back("lower_bound", seconds(level, *solution.lower_bound));
  if (explanation != nullptr) members.emplace_back("explanation", explanation_json(level, *explanation));
  members.emplace_back("search_seconds", trimmed(search_time.count(), 6));
  return document(members);
}

std::string verdict_json(const Level& level, const Route& route, const std::optional<Violation>& violation) {
  if (!violation) return document({{"legal", "true"}, {"arrival", seconds(level, route.back().tick)}});
  constexpr std::array kRules{"keyframes", "speed", "wall", "use", "seen", "objective", "goal"};
  return document({{"legal", "false"},
                   {"rule", text(kRules[index(violation->rule)])},
                   {"tick", std::to_string(violation->tick)},
                   {"guard", violation->guard ? text(level.guards[index(*violation->guard)].id) : "null"},
                   {"message", text(violation->message)}});
}

}  // namespace skulk
