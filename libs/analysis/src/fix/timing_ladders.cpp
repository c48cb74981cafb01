// The edits that change the clock, a timer or a noise.

#include <fmt/core.h>

#include "fix/ladders.hpp"
#include "fix/tuning.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"

namespace skulk::fixing {
namespace {

/// A length of time, which may be 0 now.
Dial duration(Change::Kind kind, const std::string& id, Path path, Seconds now, std::string before,
              std::string after = "") {
  const double whole = std::max(now, tuning::kWholeWait).count();
  return {kind,  {{id, std::move(path), ""}}, now.count(), round_step(whole / 8),
          whole, std::move(before),           " s",        std::move(after)};
}

/// Places for a noise that a listener just hears, each a ladder of one rung.
void add_landings(const Draft& draft, const Distraction& source, const Path& noise, Vec2 listener, Ladders& ladders) {
  constexpr int kDirections = 8;
  const Level& level = draft.level();
  const Region& floor = draft.world().terrain().walkable();
  const Disc& earshot = source.noise.value().earshot;
  const double step = place_step(level);
  if (storey_at(level, listener) != storey_at(level, earshot.centre)) return;
  for (int turn = 0; turn < kDirections; ++turn) {
    for (auto steps = static_cast<int>(std::min(earshot.radius / step, 60.0)) - 1; steps > 6; --steps) {
      const Vec2 at = to_step(listener + direction({360.0 * turn / kDirections}) * (steps * step), step);
      if (!floor.encloses(at) || !floor.keeps_clear(at, step) || storey_at(level, at) != storey_at(level, listener))
        continue;
      const Vec2 own = within_storey(level, at);
      ladders.push_back({{{Change::Kind::kNoise,
                           {{source.id, noise / "at", editing::to_json(own)}},
                           fmt::format("move the noise of {} to {} (now {})", printable(source.id), show_point(own),
                                       show_point(within_storey(level, earshot.centre))),
                           (tuning::kPerAddition + distance(at, earshot.centre) / earshot.radius) / 2}}});
      break;
    }
  }
}

void add_noise(const Draft& draft, const Distraction& source, Vec2 listener, Aim aim, Ladders& ladders) {
  const Path path = draft.path_of(source.id, {"distractions", "alarms", "switches"}).value();
  const Noise& noise = source.noise.value();
  const std::string name = printable(source.id);
  const double range = noise.earshot.radius;
  const bool is_more = (aim == Aim::kEasier) != source.is_alarm;
  if (range <= 0) return;
  Dial{Change::Kind::kNoise,
       {{source.id, path / "noise" / "range", ""}},
       range,
       round_step(range / 6),
       range,
       fmt::format("have the noise of {} carry ", name),
       " m"}
      .turn_to(is_more ? 2.5 * range : range / 4, ladders);
  if (is_more && !noise.is_placed_by_use && !source.is_alarm)
    add_landings(draft, source, path / "noise", listener, ladders);
  if (!noise.is_placed_by_use && !noise.earshot.contains(listener)) return;
  const Dial look = duration(Change::Kind::kNoise, source.id, path / "noise" / "look", noise.look,
                             "have guards look round for ", " at the noise of " + name);
  look.turn_to(is_more ? look.now + 1.5 * look.whole : 0, ladders);
  if (aim == Aim::kHarder) return;
  Dial delay =
      duration(Change::Kind::kNoise, source.id, path / "delay", source.delay, fmt::format("give {} a delay of ", name));
  delay.is_monotone = false;
  delay.turn_to(delay.now + delay.whole, ladders);
}

void add_switch(const Draft& draft, const Distraction& source, Ladders& ladders) {
  const std::optional<Path> path = draft.path_of(source.id, {"switches"});
  if (!path) return;
  const std::string name = printable(source.id);
  const double longest = draft.level().time_limit.count();
  if (source.lasts) {
    Dial lasts =
        duration(Change::Kind::kTimer, source.id, *path / "lasts", *source.lasts, fmt::format("have {} last ", name));
    lasts.step = std::min(lasts.step, 1.0);
    for (const double limit : {std::min(lasts.now + 4 * lasts.whole, longest), std::min(lasts.now / 4, 1.0)})
      lasts.turn_to(limit, ladders);
  }
  Dial delay = duration(Change::Kind::kTimer, source.id, *path / "delay", source.delay,
                        fmt::format("give {} a delay of ", name));
  for (const double limit : {std::min(delay.now + 3 * delay.whole, longest), 0.0}) delay.turn_to(limit, ladders);
}

void add_timer(const Draft& draft, const Timer& timer, Ladders& ladders) {
  const Path on = draft.path_of(timer.id, {"timers"}).value() / "on";
  const double longest = timer.period.value_or(draft.level().time_limit).count();
  const auto end = [&](std::size_t which, Seconds now, const char* verb) {
    Dial dial = duration(Change::Kind::kTimer, timer.id, on / which, now,
                         fmt::format("have {} {} at ", printable(timer.id), verb));
    dial.whole = std::min(std::max(dial.whole, longest / 2), longest);
    dial.step = round_step(std::min(dial.whole, 40.0) / 8);
    return dial;
  };
  // A timer that is always on, or never, has been removed.
  const Dial from = end(0, timer.from, "come on");
  const Dial to = end(1, timer.to, "go off");
  if (draft.json().at(on / 0).kind == Json::Kind::kNumber) {
    from.turn_to(std::min(from.step, from.now), ladders);
    from.turn_to(std::max(from.now, std::min(to.now, longest) - from.step), ladders);
  }
  if (draft.json().at(on / 1).kind == Json::Kind::kNumber) {
    to.turn_to(std::min(to.now, from.now + to.step), ladders);
    to.turn_to(std::max(to.now, longest - to.step), ladders);
  }
}

}  // namespace

void add_noise_ladders(const Draft& draft, Vec2 listener, Aim aim, Ladders& ladders) {
  std::vector<const Distraction*> sources;
  // As a share of its range.
  const auto gap = [&](const Distraction* source) {
    const Noise& noise = source->noise.value();
    return noise.is_placed_by_use ? 0 : distance(noise.earshot.centre, listener) / noise.earshot.radius;
  };
  for (const Distraction& source : draft.level().distractions) {
    if (source.noise && source.uses > 0 && gap(&source) < 2.5) sources.push_back(&source);
  }
  std::ranges::stable_sort(sources, {}, gap);
  sources.resize(std::min(sources.size(), tuning::kNearestChanged));
  for (const Distraction* source : sources) add_noise(draft, *source, listener, aim, ladders);
}

void add_clock_ladder(const Draft& draft, Seconds limit, Ladders& ladders) {
  const double now = draft.level().time_limit.count();
  const double whole = tuning::kWholeClock * std::max(now, 10.0);
  const Dial clock{Change::Kind::kClock,
                   {{"", {"time_limit"}, ""}},
                   now,
                   round_step(now / 6),
                   whole,
                   "set the time limit to ",
                   " s"};
  clock.turn_to(limit.count(), ladders);
}

void add_timer_ladders(const Draft& draft, FactSet fact, Ladders& ladders) {
  for (const Timer& timer : draft.level().timers) {
    if (timer.fact == fact) add_timer(draft, timer, ladders);
  }
  for (const Distraction& source : draft.level().distractions) {
    if (source.fact == fact) add_switch(draft, source, ladders);
  }
}

std::vector<FactSet> timed_facts(const Level& level) {
  std::vector<FactSet> facts;
  facts.reserve(level.timers.size());
  for (const Timer& timer : level.timers) facts.push_back(timer.fact);
  for (const Distraction& source : level.distractions) {
    if (source.kind == Distraction::Kind::kSwitch && source.fact != 0) facts.push_back(source.fact);
  }
  return facts;
}

}  // namespace skulk::fixing
