#include "skulk/world/verify.hpp"

#include <fmt/core.h>

#include "gaze.hpp"
#include "skulk/base/names.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/world/alarms.hpp"
#include "skulk/world/playback.hpp"
#include "skulk/world/sight.hpp"

namespace skulk {
namespace {

constexpr double kLenient = 5e-7;
constexpr double kStrict = -1.5e-6;
/// Even a strict check allows the full speed, and the rounding that comes with it.
constexpr double kStrictSpeedSlack = 1e-9;

/// The player's place at every tick up to `last`.
std::vector<Vec2> positions(const Route& route, Tick last) {
  std::vector<Vec2> places{route.front().at};
  for (std::size_t i = 1; i < route.size(); ++i) {
    for (Tick tick = route[i - 1].tick + 1; tick <= std::min(route[i].tick, last); ++tick) {
      places.push_back(position_between(route[i - 1], route[i], tick));
    }
  }
  return places;
}

/// A disc with no room for a margin can only be hit at its centre, and that counts.
bool within(const Disc& disc, Vec2 point, double slack) { return point == disc.centre || disc.contains(point, slack); }

class Verifier {
 public:
  Verifier(const World& world, const Route& route, CloseCalls calls)
      : world_(world),
        level_(world.level()),
        route_(route),
        slack_(calls == CloseCalls::kForRoute ? kLenient : kStrict) {}

  std::optional<Violation> run() {
    check_keyframes();
    if (first_) return first_;
    check_legs();
    check_uses();
    if (slack_ < 0) check_rims();
    check_sight();
    check_ending();
    return first_;
  }

 private:
  void report(Rule rule, Tick tick, std::string message, std::optional<GuardId> guard = {}) {
    if (!first_ || tick < first_->tick) first_ = Violation{rule, tick, guard, std::move(message)};
  }

  void check_keyframes() {
    if (route_.empty()) return report(Rule::kKeyframes, 0, "the route has no keyframes");
    if (route_.front().tick != 0 || distance(route_.front().at, level_.player.start) > kLenient) {
      return report(Rule::kKeyframes, 0,
                    "the first keyframe must be the start, " + show_point(level_.player.start) + ", at tick 0");
    }
    for (std::size_t i = 1; i < route_.size(); ++i) {
      if (route_[i].tick > route_[i - 1].tick) continue;
      return report(Rule::kKeyframes, route_[i].tick,
                    fmt::format("ticks must rise, but {} follows {}", route_[i].tick, route_[i - 1].tick));
    }
  }

  void check_legs() {
    // A level may start the player touching a wall, and then no route can keep a margin from it.
    const Region& floor = world_.terrain().walkable();
    const bool starts_at_wall = !floor.keeps_clear(level_.player.start, level_.player.radius - slack_);
    for (std::size_t i = 1; i < route_.size() && !first_; ++i) {
      const Keyframe& from = route_[i - 1];
      const Keyframe& to = route_[i];
      const double way = distance(from.at, to.at);
      if (way > level_.stride() * (to.tick - from.tick) + std::max(slack_, kStrictSpeedSlack)) {
        report(Rule::kSpeed, from.tick + 1,
               fmt::format("the leg from tick {} to {} is too fast: {:.7g} m/s, and the top speed is {:g}", from.tick,
                           to.tick, way / level_.time_of(to.tick - from.tick).count(), level_.player.speed));
      }
      const bool at_start = starts_at_wall && (from.at == level_.player.start || to.at == level_.player.start);
      const double gap = level_.player.radius - (at_start ? kLenient : slack_);
      if (!floor.keeps_clear({from.at, to.at}, gap)) report_wall(from, to, gap);
    }
  }

  void report_wall(const Keyframe& from, const Keyframe& to, double gap) {
    Tick clear = from.tick;
    Tick hit = to.tick;
    while (hit - clear > 1) {
      const Tick middle = clear + (hit - clear) / 2;
      const bool fits = world_.terrain().walkable().keeps_clear({from.at, position_between(from, to, middle)}, gap);
      (fits ? clear : hit) = middle;
    }
    report(Rule::kWall, hit, "the player runs into a wall near " + show_point(position_between(from, to, hit)));
  }

  void check_uses() {
    std::vector<int> used(level_.distractions.size());
    for (const Keyframe& keyframe : route_) {
      for (const std::string& name : keyframe.use) {
        const std::optional<std::size_t> number = find_id(level_.distractions, name);
        if (!number) {
          return report(
              Rule::kUse, keyframe.tick,
              fmt::format("there is no distraction {}; {}", in_quotes(name), ids_of(level_.distractions).advice(name)));
        }
        const Distraction& distraction = level_.distractions[*number];
        if (distraction.is_alarm) {
          return report(Rule::kUse, keyframe.tick,
                        fmt::format("{} is an alarm, which goes off by itself when it is entered", in_quotes(name)));
        }
        if (!within(distraction.area, keyframe.at, slack_)) {
          return report(Rule::kUse, keyframe.tick,
                        fmt::format("{} is {:.7g} m away, and works within {:g} m", in_quotes(name),
                                    distance(keyframe.at, distraction.area.centre), distraction.area.radius));
        }
        if (++used[*number] > distraction.uses) {
          return report(Rule::kUse, keyframe.tick, fmt::format("{} has no uses left", in_quotes(name)));
        }
      }
    }
  }

  /// Another program might round a step onto an alarm's rim the other way, and fire it at another tick.
  void check_rims() {
    for (std::size_t number = 0; number < level_.distractions.size(); ++number) {
      const Distraction& alarm = level_.distractions[number];
      if (!alarm.is_alarm || !world_.guards().is_heard(static_cast<DistractionId>(number))) continue;
      for (std::size_t i = 1; i < route_.size(); ++i) {
        if (grazes_rim(alarm.area, route_[i - 1], route_[i], -slack_))
          return report(Rule::kUse, route_[i].tick, "the player steps on the very rim of " + in_quotes(alarm.id));
      }
    }
  }

  void check_sight() {
    const Tick last = std::min({first_ ? first_->tick : route_.back().tick, route_.back().tick, level_.last_tick()});
    const std::vector<Firing> firings = firings_of(level_, route_);
    const std::vector<Crew>& crews = world_.guards().crews();
    thread_local std::vector<Glide> glides;
    for (std::size_t crew = 0; crew < crews.size(); ++crew) {
      glides.clear();
      Playback(world_.guards(), static_cast<CrewId>(crew)).glide(firings, last + 1, glides);
      for (std::size_t member = 0; member < crews[crew].guards.size(); ++member)
        check_gaze(crews[crew].guards[member], member, glides);
      if (world_.looking() == Looking::kContinuously)
        check_sweeps(static_cast<CrewId>(crew), firings, positions(route_, last));
    }
  }

  void check_gaze(GuardId id, std::size_t member, std::span<const Glide> glides) {
    const Guard& guard = level_.guards[index(id)];
    Gaze gaze(world_.terrain(), guard.eyes, route_, slack_);
    for (const Glide& glide : glides) {
      const std::optional<Tick> tick = glide.member == member ? gaze.follow(glide) : std::nullopt;
      if (!tick) continue;
      return report(
          Rule::kSeen, *tick,
          fmt::format("{} at {} sees the player at {}", in_quotes(guard.id),
                      show_point(glide.pose(*tick - gaze.glide_start()).at), show_point(position_at(route_, *tick))),
          id);
    }
  }

  /// A glimpse between two ticks is charged to the later.
  void check_sweeps(CrewId crew, std::span<const Firing> firings, const std::vector<Vec2>& places) {
    Playback playback(world_.guards(), crew);
    std::vector<Sweep> sweeps;
    for (Tick tick = 0; tick < std::ssize(places) && (!first_ || tick < first_->tick); ++tick) {
      sweeps.clear();
      playback.sweep(firings, sweeps);
      for (const Sweep& sweep : sweeps) {
        const GuardId id = world_.guards().crews()[index(crew)].guards[sweep.member];
        const Guard& guard = level_.guards[index(id)];
        const Segment walk{places[tick - 1], places[tick]};
        const std::optional<double> moment = glimpse(world_.terrain(), guard.eyes, sweep, walk, slack_);
        if (!moment) continue;
        return report(Rule::kSeen, tick,
                      fmt::format("{} sees the player at {}, between ticks {} and {}", in_quotes(guard.id),
                                  show_point(lerp(walk.from, walk.to, *moment)), tick - 1, tick),
                      id);
      }
    }
  }

  void check_ending() {
    const Keyframe& last = route_.back();
    if (last.tick > level_.last_tick()) {
      return report(Rule::kGoal, level_.last_tick() + 1,
                    fmt::format("the route ends at {:g} s, after the time limit of {:g} s",
                                level_.time_of(last.tick).count(), level_.time_limit.count()));
    }
    for (std::size_t i = 0; i < level_.objectives.size(); ++i) {
      if (find_hold(level_, route_, static_cast<ObjectiveId>(i), slack_)) continue;
      const Objective& objective = level_.objectives[i];
      report(Rule::kObjective, last.tick,
             objective.hold.count() > 0
                 ? fmt::format("objective {} is never held for {:g} s", in_quotes(objective.id), objective.hold.count())
                 : fmt::format("objective {} is never visited", in_quotes(objective.id)));
    }
    if (!within(level_.goal, last.at, slack_)) {
      report(Rule::kGoal, last.tick,
             fmt::format("the route ends at {}, {:.6g} m short of the goal", show_point(last.at),
                         distance(last.at, level_.goal.centre) - level_.goal.radius));
    }
    if (level_.goal_shape && !Region(outline_of(*level_.goal_shape)).covers(last.at))
      report(Rule::kGoal, last.tick, fmt::format("the route ends at {}, outside the goal", show_point(last.at)));
  }

  const World& world_;
  const Level& level_;
  const Route& route_;
  double slack_;  // Metres by which the route may overstep a boundary; below 0, must stay inside it.
  std::optional<Violation> first_;
};

}  // namespace

std::optional<Violation> verify(const World& world, const Route& route, CloseCalls calls) {
  return Verifier(world, route, calls).run();
}

std::optional<Tick> find_hold(const Level& level, const Route& route, ObjectiveId objective, double slack) {
  const std::vector<Vec2> places = positions(route, level.last_tick());
  const Tick hold = level.hold_ticks(objective);
  Tick entered = 0;
  for (Tick tick = 0; tick < static_cast<Tick>(places.size()); ++tick) {
    if (!within(level.objectives[index(objective)].area, places[tick], slack)) entered = tick + 1;
    if (tick - entered >= hold) return entered;
  }
  return std::nullopt;
}

}  // namespace skulk
