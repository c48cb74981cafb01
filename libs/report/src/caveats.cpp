#include "skulk/report/caveats.hpp"

#include "phrases.hpp"
#include "route_moves.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/glimpses.hpp"
#include "skulk/world/rules.hpp"

namespace skulk {
namespace {

constexpr std::size_t kMostGlimpsesNamed = 4;

void add_glimpses(const World& world, const Route& route, Caveats& caveats) {
  const Level& level = world.level();
  std::vector<std::string> crossed;
  std::vector<std::string> grazed;
  for (const Glimpse& glimpse : glimpses_of(world, route)) {
    const std::string guard = printable(level.guards[index(glimpse.guard)].id);
    if (glimpse.is_graze) {
      grazed.push_back(guard);
    } else {
      if (crossed.empty()) caveats.moments.push_back({glimpse.tick, glimpse.at});
      crossed.push_back(
          fmt::format("{} at {} just before {}", guard, show(level, glimpse.at), show_time(level, glimpse.tick)));
    }
  }
  if (!crossed.empty()) {
    caveats.warnings.push_back(
        fmt::format("The route is unseen only because guards do not look between ticks. It crosses the sight of {}. "
                    "With --continuous they look all the time.",
                    listed(crossed, kMostGlimpsesNamed)));
  } else if (!grazed.empty()) {
    caveats.note =
        fmt::format("Between two ticks, the route brushes the sight of {}. --continuous keeps clear of that.",
                    listed(grazed, kMostGlimpsesNamed));
  }
}

/// Whether a step goes in at one side of a shape and out at the far side. To cut a corner is not that.
bool goes_right_across(const Region& shape, const Segment& step) {
  std::vector<Vec2> sides;
  for (const Segment& edge : shape.outline()) {
    if (distance_squared(edge, step) > square(kOnOutline)) continue;
    const Vec2 way = unit(edge.span());
    if (std::ranges::any_of(sides, [&](Vec2 other) { return dot(way, other) < -0.5; })) return true;
    sides.push_back(way);
  }
  return false;
}

/// Only an alarm that is narrower than a stride can be stepped right over.
bool steps_over(double stride, const Action& alarm, const FactHistory& facts, const Keyframe& from,
                const Keyframe& to) {
  const Area& area = alarm.area;
  if (!from.take.empty() || (!area.shape && 2 * area.radius >= stride) || !area.is_near({from.at, to.at}, 0))
    return false;
  for (Tick tick = from.tick; tick < to.tick; ++tick) {
    const Segment step{position_between(from, to, tick), position_between(from, to, tick + 1)};
    if (!area.is_near(step, 0) || area.contains(step.from) || area.contains(step.to)) continue;
    if (alarm.condition.holds(facts.at(tick)) && (!area.shape || goes_right_across(*area.shape, step))) return true;
  }
  return false;
}

void add_skipped_alarms(const World& world, const Route& route, Caveats& caveats) {
  const FactHistory facts = world.rules().play(route).facts;
  for (const Action& alarm : world.rules().actions()) {
    if (!alarm.is_forced() || !is_heard(world.guards(), alarm)) continue;
    const auto skips = [&](const Keyframe& from, const Keyframe& to) {
      return steps_over(pace_of_leg(world, from, to).stride, alarm, facts, from, to);
    };
    const auto leg = std::adjacent_find(route.begin(), route.end(), skips);
    if (leg == route.end()) continue;
    const Pace pace = pace_of_leg(world, *leg, *(leg + 1));
    const Vec2 over = Segment{leg->at, (leg + 1)->at}.nearest(alarm.area.centre);
    const double share = distance(leg->at, over) / distance(leg->at, (leg + 1)->at);
    caveats.moments.push_back({leg->tick + static_cast<Tick>(share * ((leg + 1)->tick - leg->tick)), over});
    caveats.warnings.push_back(
        fmt::format("The route steps over alarm {} between two ticks, since it is narrower than a {}stride of {:g} m. "
                    "Widen it, or shorten the tick.",
                    printable(alarm.id), pace.gait == Gait::kRunning ? "running " : "", pace.stride));
  }
}

}  // namespace

Caveats caveats_of(const World& world, const Route& route) {
  Caveats caveats{.looking = world.looking(), .margin = world.margin()};
  const Route in_plane = laid_out(world.level(), route);
  if (world.looking() == Looking::kAtTicks) add_glimpses(world, in_plane, caveats);
  add_skipped_alarms(world, in_plane, caveats);
  return caveats;
}

std::vector<std::string> warnings_of(const Level& level, const Caveats& caveats) {
  std::vector<std::string> warnings;
  for (const std::string& warning : level.warnings) warnings.push_back(printable(warning));
  warnings.insert(warnings.end(), caveats.warnings.begin(), caveats.warnings.end());
  return warnings;
}

}  // namespace skulk
