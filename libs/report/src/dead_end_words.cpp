#include "dead_end_words.hpp"

#include "json_values.hpp"
#include "phrases.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/report/findings.hpp"
#include "skulk/report/words.hpp"

namespace skulk {

const Keyframe& point_of_no_return(const DeadEnd& dead_end) {
  const Route& route = dead_end.route;
  return route[route.size() - (dead_end.noun == "link" ? 2 : 1)];
}

std::string describe_dead_end(const Level& level, const DeadEnd& dead_end) {
  const Keyframe& moment = point_of_no_return(dead_end);
  const char* verb = dead_end.noun == "switch" ? "works" : dead_end.noun == "objective" ? "does" : "takes";
  std::vector<std::string> skipped;
  for (const std::string& id : dead_end.skipped) skipped.push_back(printable(id));
  return fmt::format("A player who {} the {} {} at {}, at {}{}, can no longer win. Until then the level can be won.",
                     verb, dead_end.noun, printable(dead_end.id), show(level, moment.at, 1),
                     show_time(level, moment.tick),
                     skipped.empty() ? "" : fmt::format(", before {}", listed(skipped, 6)));
}

std::string narrate_dead_end(const Level& level, const DeadEnd& dead_end) {
  return narrate(level, dead_end.route, "be unable to win");
}

std::string describe(const Level& level, const DeadEnds& dead_ends) {
  std::string text;
  for (const DeadEnd& dead_end : dead_ends.found)
    text += fmt::format("\nThe route into the dead end at {}\n{}", printable(dead_end.id),
                        narrate_dead_end(level, dead_end));
  return text;
}

OrderedJson json_dead_end(const Level& level, const DeadEnd& dead_end) {
  return {{"id", dead_end.id},
          {"kind", dead_end.noun},
          {"time", json_seconds(level, point_of_no_return(dead_end).tick)},
          {"skipped", dead_end.skipped},
          {"route", json_route(by_storey(level, dead_end.route))},
          {"escape", json_route(by_storey(level, dead_end.escape))}};
}

}  // namespace skulk
