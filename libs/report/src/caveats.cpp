#include "skulk/report/caveats.hpp"

#include "phrases.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/report/words.hpp"
#include "skulk/world/alarms.hpp"
#include "skulk/world/glimpses.hpp"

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

/// Only an alarm that is narrower than a stride can be stepped right over.
void add_skipped_alarms(const World& world, const Route& route, Caveats& caveats) {
  const Level& level = world.level();
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    const Distraction& alarm = level.distractions[i];
    if (!goes_off_on_entry(alarm) || 2 * alarm.area.radius >= level.stride() ||
        !world.guards().is_heard(static_cast<DistractionId>(i)))
      continue;
    const auto steps_over = [&](const Keyframe& from, const Keyframe& to) {
      return alarm.area.contains(Segment{from.at, to.at}.nearest(alarm.area.centre)) && !stay_in(alarm.area, from, to);
    };
    if (std::adjacent_find(route.begin(), route.end(), steps_over) == route.end()) continue;
    caveats.warnings.push_back(
        fmt::format("The route steps over alarm {} between two ticks, since it is narrower than a stride of {:g} m. "
                    "Widen it, or shorten the tick.",
                    printable(alarm.id), level.stride()));
  }
}

}  // namespace

Caveats caveats_of(const World& world, const Route& route) {
  Caveats caveats{.looking = world.looking(), .margin = world.margin()};
  if (world.looking() == Looking::kAtTicks) add_glimpses(world, route, caveats);
  add_skipped_alarms(world, route, caveats);
  return caveats;
}

std::vector<std::string> warnings_of(const Level& level, const Caveats& caveats) {
  std::vector<std::string> warnings;
  for (const std::string& warning : level.warnings) warnings.push_back(printable(warning));
  warnings.insert(warnings.end(), caveats.warnings.begin(), caveats.warnings.end());
  return warnings;
}

}  // namespace skulk
