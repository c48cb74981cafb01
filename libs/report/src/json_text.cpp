#include "json_text.hpp"

#include "phrases.hpp"
#include "skulk/base/text.hpp"

namespace skulk::json {
namespace {

std::string member(const Members::value_type& pair) { return fmt::format("\"{}\": {}", pair.first, pair.second); }

std::string foothold(const Level& level, const Foothold& furthest) {
  const std::string objective = furthest.making_for ? text(level.objectives[index(*furthest.making_for)].id) : "null";
  return one_line({{"tick", std::to_string(furthest.tick)}, {"at", point(furthest.at)}, {"objective", objective}});
}

}  // namespace

std::string text(const std::string& value) { return json_quoted(value); }

std::string number(double value, int decimals) { return std::isfinite(value) ? trimmed(value, decimals) : "null"; }
std::string point(Vec2 at, int decimals) {
  return fmt::format("[{}, {}]", number(at.x, decimals), number(at.y, decimals));
}
std::string seconds(const Level& level, Tick ticks) { return number(level.time_of(ticks).count()); }

std::string keyframe(const Keyframe& frame) {
  Members members{{"tick", std::to_string(frame.tick)}, {"at", point(frame.at)}};
  if (!frame.use.empty()) members.emplace_back("use", list(frame.use, text));
  return one_line(members);
}

std::string route(const Route& keyframes) { return list(keyframes, keyframe); }

std::string explanation(const Level& level, const Explanation& why) {
  constexpr std::array kCauses{"walls", "clock", "walls_or_clock", "guards"};
  return one_line({{"cause", text(kCauses[index(why.cause)])},
                   {"guards", list(why.guards, [&](GuardId id) { return text(level.guards[index(id)].id); })},
                   {"none_to_spare", boolean(why.none_to_spare)},
                   {"furthest", why.furthest ? foothold(level, *why.furthest) : "null"}});
}

std::string one_line(const Members& members) { return fmt::format("{{{}}}", join(members, ", ", member)); }
std::string line_each(const Members& members) {
  return fmt::format("{{\n    {}\n  }}", join(members, ",\n    ", member));
}
std::string document(const Members& members) { return fmt::format("{{\n  {}\n}}\n", join(members, ",\n  ", member)); }

Members heading(const Level& level, Verdict verdict, const Caveats& caveats) {
  constexpr std::array kVerdicts{"solved", "impossible", "undecided"};
  Members members{{"skulk", std::to_string(kFormatVersion)}, {"status", text(kVerdicts[index(verdict)])}};
  if (level.has_tree_guards())
    members.insert(members.end(),
                   {{"seed", std::to_string(level.ai.seed)}, {"holds_for", text("this seed and a silent player")}});
  if (const std::vector<std::string> ids = taken_away(level); !ids.empty())
    members.emplace_back("without", list(ids, text));
  if (caveats.looking == Looking::kContinuously) members.emplace_back("continuous", "true");
  members.emplace_back("warnings", line_each(warnings_of(level, caveats), text));
  return members;
}

}  // namespace skulk::json
