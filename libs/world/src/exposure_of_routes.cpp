#include "skulk/world/exposure_of_routes.hpp"

#include <fmt/core.h>

#include "sight_tracker.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"
#include "skulk/world/scenes.hpp"

namespace skulk {
namespace {

class RouteWatch {
 public:
  /// With `keeps_meter`, cones are noted in `glimpsed_by` and are no fault in themselves.
  RouteWatch(const World& world, const Route& route, const FactHistory& facts, std::span<const Firing> firings,
             Tick last, double slack, bool keeps_meter)
      : glimpsed_by(keeps_meter ? last + 1 : 0),
        world_(world),
        level_(world.level()),
        route_(route),
        facts_(facts),
        firings_(firings),
        last_(last),
        slack_(slack) {
    const Player::Takedown* takedown = world.rules().takedown();
    const std::vector<Body> bodies =
        takedown != nullptr && takedown->leaves_bodies ? bodies_of(world, firings) : std::vector<Body>{};
    const std::vector<Crew>& crews = world_.guards().crews();
    thread_local std::vector<Glide> glides;
    for (std::size_t crew = 0; crew < crews.size(); ++crew) {
      glides.clear();
      Playback(world_.guards(), static_cast<CrewId>(crew)).glide(firings, last + 1, glides);
      for (std::size_t member = 0; member < crews[crew].guards.size(); ++member) {
        watch_player(crews[crew].guards[member], member, glides);
        for (const Body& body : bodies) watch_body(crews[crew].guards[member], member, glides, body);
      }
      if (world_.looking() == Looking::kContinuously) watch_between_ticks(static_cast<CrewId>(crew));
    }
  }

  void check_meter() {
    Tick meter = 0;
    for (Tick tick = 0; tick < std::ssize(glimpsed_by); ++tick) {
      const std::optional<GuardId> guard = glimpsed_by[tick];
      meter = meter_after(meter, guard.has_value());
      if (!guard || meter <= level_.grace_ticks()) continue;
      return report(tick, *guard,
                    fmt::format("{} sees {}, and the grace of {:g} s has run out", name_of(*guard),
                                what_is_seen(position_at(route_, tick)), level_.grace.count()));
    }
  }

  std::optional<Violation> first;
  std::vector<std::optional<GuardId>> glimpsed_by;  // By tick.

 private:
  void report(Tick tick, GuardId guard, std::string message) {
    if (!first || tick < first->tick) first = Violation{Rule::kSeen, tick, guard, std::move(message)};
  }

  [[nodiscard]] std::string show(Vec2 point) const { return show_place(level_, point); }
  [[nodiscard]] std::string name_of(GuardId guard) const { return in_quotes(level_.guards[index(guard)].id); }
  [[nodiscard]] std::string what_is_seen(Vec2 at, std::string_view what = "the player") const {
    const std::string near = world_.margin() > 0 ? fmt::format("a point within {:g} m of ", world_.margin()) : "";
    return fmt::format("{}{} at {}", near, what, show(at));
  }

  [[nodiscard]] std::string what_is_noticed(const SightTracker::Detection& detection) const {
    const Vec2 player = position_at(route_, detection.tick);
    if (detection.sense == Sense::kHearing) return "hears the player's steps at " + show(player);
    return (detection.sense == Sense::kTouch ? "touches " : "sees ") + what_is_seen(player);
  }

  void watch_player(GuardId guard, std::size_t member, std::span<const Glide> glides) {
    SightTracker tracker(world_, guard, route_, facts_, slack_);
    for (const Glide& glide : glides) {
      if (glide.member != member) continue;
      tracker.follow(glide);
      while (const std::optional<SightTracker::Detection> found = tracker.next()) {
        if (found->sense != Sense::kCone || glimpsed_by.empty()) {
          report(found->tick, guard,
                 fmt::format("{} at {} {}", name_of(guard), show(found->pose.at), what_is_noticed(*found)));
        }
        if (glimpsed_by.empty()) return;
        if (is_seen_too(guard, *found)) glimpsed_by[found->tick] = guard;
      }
    }
  }

  [[nodiscard]] bool is_seen_too(GuardId guard, const SightTracker::Detection& found) const {
    return found.sense != Sense::kHearing ||
           notices(world_, facts_.at(found.tick), guard, found.pose, position_at(route_, found.tick), slack_);
  }

  void watch_body(GuardId guard, std::size_t member, std::span<const Glide> glides, const Body& body) {
    if (guard == body.guard || body.fell >= last_) return;
    const Route lying{{0, body.at}, {last_, body.at}};
    SightTracker tracker(world_, guard, lying, facts_, slack_, body.fell + 1);
    for (const Glide& glide : glides) {
      if (glide.member != member) continue;
      tracker.follow(glide);
      const std::optional<SightTracker::Detection> found = tracker.next();
      if (!found) continue;
      return report(found->tick, guard,
                    fmt::format("{} at {} sees {}", name_of(guard), show(found->pose.at),
                                what_is_seen(body.at, "the body of " + name_of(body.guard))));
    }
  }

  /// A glimpse between two ticks is charged to the later.
  void watch_between_ticks(CrewId crew) {
    Playback playback(world_.guards(), crew);
    std::vector<Sweep> sweeps;
    for (Tick tick = 0; tick <= last_ && (!first || tick < first->tick); ++tick) {
      sweeps.clear();
      playback.sweep(firings_, sweeps);
      if (is_leaving_by_link(route_, tick - 1)) continue;
      for (const Sweep& sweep : sweeps)
        watch_sweep(world_.guards().crews()[index(crew)].guards[sweep.member], sweep, tick);
    }
  }

  void watch_sweep(GuardId guard, const Sweep& sweep, Tick tick) {
    const Segment walk{position_at(route_, tick - 1), position_at(route_, tick)};
    const FactSet facts = facts_.at(tick - 1);
    const Stance stance = stance_of(gait_at(world_.mobility(), route_, tick, slack_));
    std::optional<double> moment = notices_during(world_, facts, guard, sweep, walk, slack_, stance);
    if (moment && !glimpsed_by.empty()) {
      glimpsed_by[tick] = guard;
      const Visibility& sight = scene_of(world_, facts, stance).visibility();
      const Eyes touch = touch_of(sight.eyes(guard));
      moment = touch.touch > 0 ? sight.notices_during(touch, sweep, walk, slack_) : std::nullopt;
    }
    if (!moment) return;
    report(tick, guard,
           fmt::format("{} sees {}, between ticks {} and {}", name_of(guard),
                       what_is_seen(lerp(walk.from, walk.to, *moment)), tick - 1, tick));
  }

  const World& world_;
  const Level& level_;
  const Route& route_;
  const FactHistory& facts_;
  std::span<const Firing> firings_;
  Tick last_;
  double slack_;
};

}  // namespace

std::optional<Violation> first_detection(const World& world, const Route& route, const FactHistory& facts,
                                         std::span<const Firing> firings, Tick last, double slack) {
  RouteWatch watch(world, route, facts, firings, last, slack, world.level().grace_ticks() > 0);
  watch.check_meter();
  return std::move(watch.first);
}

std::vector<Tick> meter_along(const World& world, const Route& route) {
  const RouteHistory history = world.rules().play(route);
  const std::vector<Firing> firings = world.rules().firings_of(route, history.taken);
  const Tick last = std::min(route.back().tick, world.level().last_tick());
  const RouteWatch watch(world, route, history.facts, firings, last, tolerance::kLenient, true);
  std::vector<Tick> meter;
  meter.reserve(watch.glimpsed_by.size());
  for (const std::optional<GuardId>& guard : watch.glimpsed_by)
    meter.push_back(meter_after(meter.empty() ? 0 : meter.back(), guard.has_value()));
  return meter;
}

}  // namespace skulk
