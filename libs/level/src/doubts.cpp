#include "doubts.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "skulk/geometry/pinches.hpp"
#include "skulk/geometry/tolerances.hpp"
#include "skulk/level/field_table.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk {
namespace {

/// What takes this share of the time limit leaves too little for the rest of a route.
constexpr double kNearlyAllTheTime = 0.9;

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

bool is_in_hand(const Distraction& one) { return one.is_carried || one.throw_range; }

bool is_named_by_an_on(const Level& level, DistractionId id) {
  const auto names_it = [&](const auto& owner) { return std::ranges::count(owner.on, id, &Reaction::to) > 0; };
  return std::ranges::any_of(level.guards, names_it) || std::ranges::any_of(level.steps, names_it);
}

std::optional<std::string> silent_distraction(const Level& level) {
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const Distraction& one = level.distractions[i];
    if (!is_in_hand(one) || one.noise || is_named_by_an_on(level, static_cast<DistractionId>(i))) continue;
    return fmt::format(R"(The distraction {} has no "noise", and no "on" names it, so it does nothing. )"
                       R"(Give it a noise, such as "noise": {{"range": 8}}.)",
                       in_quotes(one.id));
  }
  return std::nullopt;
}

std::optional<std::string> throw_with_placed_noise(const Level& level, const Sources& sources) {
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const Distraction& one = level.distractions[i];
    if (!one.throw_range || !one.noise || !sources.distractions[i]["noise"].find_unless_null("at")) continue;
    return fmt::format(R"(The distraction {} is thrown, so its noise is made where it lands, and the noise's "at" is )"
                       R"(ignored. Remove that "at", or the "throw".)",
                       in_quotes(one.id));
  }
  return std::nullopt;
}

std::optional<std::string> crouch_seen_further(const Level& level) {
  for (const Guard& guard : level.guards) {
    if (guard.crouch_range.value_or(0) <= guard.eyes.range) continue;
    return fmt::format(R"({} has a "crouch_range" of {:g} m, over its "range" of {:g} m, so it sees a player who )"
                       "crouches from further off than one who stands. Lower the first, or raise the second.",
                       in_quotes(guard.id), guard.crouch_range.value_or(0), guard.eyes.range);
  }
  return std::nullopt;
}

std::optional<std::string> move_too_slow(const Level& level) {
  const auto is_too_long = [&](Seconds time) { return time >= kNearlyAllTheTime * level.time_limit; };
  const auto words = [&](const std::string& what, Seconds time) {
    return fmt::format(
        R"({} is {:g} s, which leaves {} of the time limit of {:g} s. Shorten it, or raise "time_limit".)", what,
        time.count(), time < level.time_limit ? "little" : "nothing", level.time_limit.count());
  };
  if (const auto& takedown = level.player.takedown; takedown && takedown->uses > 0 && is_too_long(takedown->time))
    return words(R"(The takedown's "seconds")", takedown->time);
  for (const Distraction& one : level.distractions) {
    if (one.carried_by && is_too_long(one.hold)) return words(R"(The "hold" of )" + in_quotes(one.id), one.hold);
    if (is_in_hand(one) && is_too_long(one.delay)) return words(R"(The "delay" of )" + in_quotes(one.id), one.delay);
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> doubts_about(const Level& level, const Terrain& terrain, const Sources& sources) {
  std::vector<std::string> doubts;
  for (const std::optional<std::string>& doubt :
       {stop_on_pinch(level, terrain.walkable()), beam_of_no_width(level), hairline(level, terrain.walkable()),
        link_to_itself(level), timer_past_period(level), silent_distraction(level),
        throw_with_placed_noise(level, sources), crouch_seen_further(level), move_too_slow(level)}) {
    if (doubt) doubts.push_back(*doubt);
  }
  return doubts;
}

}  // namespace skulk
