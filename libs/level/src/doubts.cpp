#include "doubts.hpp"

#include <fmt/core.h>

#include "skulk/geometry/pinches.hpp"
#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/field_table.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk {
namespace {

std::optional<std::string> stop_on_pinch(const Level& level, const Region& floor) {
  for (const Guard& guard : level.guards) {
    std::vector<Vec2> stops{guard.at};
    for (const StepId id : level.steps_of(guard)) {
      if (const auto* move = std::get_if<Step::Move>(&level.steps[index(id)].action)) stops.push_back(move->to);
    }
    const auto stop = std::find_if(stops.begin(), stops.end(), [&](Vec2 at) { return is_pinch(floor, at); });
    if (stop == stops.end()) continue;
    return fmt::format(
        "{} {} stands on the point where two walls touch, at {}, so it sees and walks to both sides of them. "
        "Move it to the side that is meant.",
        guard.is_camera ? "Camera" : "Guard", in_quotes(guard.id), show_place(level, *stop));
  }
  return std::nullopt;
}

std::optional<std::string> beam_of_no_width(const Level& level) {
  for (const Guard& guard : level.guards) {
    if (guard.eyes.fov > Degrees{0} || guard.eyes.range <= guard.eyes.touch) continue;
    return fmt::format(
        "{} has a fov of 0, so a player can cross its sight even with --continuous. For a laser give it a "
        "small angle, and for a blind guard a range of 0.",
        in_quotes(guard.id));
  }
  return std::nullopt;
}

std::optional<std::string> hairline(const Level& level, const Region& floor) {
  const std::optional<Vec2> at = find_hairline(floor, tolerance::kHairline);
  if (!at) return std::nullopt;
  return fmt::format(
      "There is a wall or a crack thinner than {:g} mm at {}. If two shapes were meant to meet there, let "
      "them overlap.",
      1000 * tolerance::kHairline, show_place(level, *at));
}

std::optional<std::string> link_to_itself(const Level& level) {
  for (const Link& link : level.links) {
    if (link.from != link.to) continue;
    return fmt::format(R"(Both ends of the link {} are at {}, so it leads nowhere. Give one of them its "storey".)",
                       in_quotes(link.id), show_place(level, link.to));
  }
  return std::nullopt;
}

std::optional<std::string> timer_past_period(const Level& level) {
  for (const Timer& timer : level.timers) {
    const bool has_end = timer.to.count() < fields::kDuration.range.most;
    if (!timer.period || !has_end || timer.to <= *timer.period || timer.from >= *timer.period ||
        timer.from == Seconds{0})
      continue;
    return fmt::format(
        "The timer {} turns false when its period of {:g} s ends, and not at {:g} s. To wrap round, give the time for "
        R"(which it is false, and swap "if" and "unless".)",
        in_quotes(timer.id), timer.period->count(), timer.to.count());
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> doubts_about(const Level& level, const Terrain& terrain) {
  std::vector<std::string> doubts;
  for (const std::optional<std::string>& doubt :
       {stop_on_pinch(level, terrain.walkable()), beam_of_no_width(level), hairline(level, terrain.walkable()),
        link_to_itself(level), timer_past_period(level)}) {
    if (doubt) doubts.push_back(*doubt);
  }
  return doubts;
}

}  // namespace skulk
