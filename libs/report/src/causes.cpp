// Why a level is impossible, in words.

#include "phrases.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/report/words.hpp"

namespace skulk {
namespace {

std::string list_guards(const Level& level, const std::vector<GuardId>& guards) {
  std::vector<std::string> names;
  names.reserve(guards.size());
  for (const GuardId guard : guards) names.push_back(printable(level.guards[index(guard)].id));
  return listed(names);
}

std::string describe_cause(const Level& level, const Explanation& explanation) {
  switch (explanation.cause) {
    case Cause::kWalls:
      return fmt::format("The cause is the walls: they leave no way for a player {:g} m wide, even with no guards.",
                         2 * level.player.radius);
    case Cause::kClock:
      return fmt::format(
          "The cause is the clock: the time limit is {:g} s, and even with no guards it takes {}.",
          level.time_limit.count(),
          explanation.unguarded_arrival ? "about " + show_time(level, *explanation.unguarded_arrival) : "longer");
    case Cause::kWallsOrClock:
      return "The cause is the walls or the clock: there is no route even with no guards.";
    case Cause::kGuards:
      break;
  }
  const std::size_t count = explanation.guards.size();
  const std::string enough = count == 1 ? "One guard is" : fmt::format("These {} guards are", count);
  const char* spare = !explanation.none_to_spare ? "\n  Fewer may do: a longer --timeout could tell."
                      : count == 1               ? ""
                                                 : "\n  None of them is spare: with only the others, there is a route.";
  return fmt::format("{} enough to stop the player: {}.{}", enough, list_guards(level, explanation.guards), spare);
}

}  // namespace

std::string describe(const Level& level, const Explanation& explanation) {
  if (!explanation.furthest)
    return fmt::format("  {}\n  The player is seen at the start.\n", describe_cause(level, explanation));
  const Foothold& furthest = *explanation.furthest;
  const Objective* objective = furthest.making_for ? &level.objectives[index(*furthest.making_for)] : nullptr;
  const Disc& target = objective != nullptr ? objective->area : level.goal;
  const std::string name = objective != nullptr ? "objective " + printable(objective->id) : "the goal";
  const double gap = distance(furthest.at, target.centre) - target.radius;
  const std::string reach = gap > 0
                                ? fmt::format("{} m from {} in a straight line", trimmed(gap, gap < 1 ? 2 : 1), name)
                                : fmt::format("at {}, but no further", name);
  return fmt::format("  {}\n  A player can get as far as {} by {}, {}.\n", describe_cause(level, explanation),
                     show(level, furthest.at), show_time(level, furthest.tick), reach);
}

}  // namespace skulk
