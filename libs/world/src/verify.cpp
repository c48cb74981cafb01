#include "skulk/world/verify.hpp"

#include <fmt/core.h>

#include "sight_tracker.hpp"
#include "skulk/base/names.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/level/problem.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"

namespace skulk {
namespace {

class Verifier {
 public:
  Verifier(const World& world, const Route& route, CloseCalls calls)
      : world_(world),
        level_(world.level()),
        rules_(world.rules()),
        mobility_(world.mobility()),
        route_(route),
        slack_(calls == CloseCalls::kForRoute ? tolerance::kLenient : -tolerance::kStrict) {}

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
    if (route_.front().tick != 0 || distance(route_.front().at, level_.player.start) > tolerance::kLenient) {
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
    for (std::size_t i = 1; i < route_.size() && !first_; ++i) {
      const Keyframe& from = route_[i - 1];
      const Keyframe& to = route_[i];
      if (!mobility_.is_in_time({from.at, to.at}, to.tick - from.tick, slack_)) {
        report(Rule::kSpeed, from.tick + 1,
               fmt::format("the leg from tick {} to {} is too fast: {:.7g} m/s, and the top speed is {:g}", from.tick,
                           to.tick, distance(from.at, to.at) / level_.time_of(to.tick - from.tick).count(),
                           level_.player.speed));
      }
      if (!mobility_.is_clear({from.at, to.at}, slack_)) report_wall(from, to);
    }
  }

  void report_wall(const Keyframe& from, const Keyframe& to) {
    Tick clear = from.tick;
    Tick hit = to.tick;
    while (hit - clear > 1) {
      const Tick middle = clear + (hit - clear) / 2;
      if (mobility_.is_clear({from.at, position_between(from, to, middle)}, slack_)) {
        clear = middle;
      } else {
        hit = middle;
      }
    }
    report(Rule::kWall, hit, "the player runs into a wall near " + show_point(position_between(from, to, hit)));
  }

  void check_uses() {
    RuleState state = rules_.start();
    for (const Keyframe& keyframe : route_) {
      for (const std::string& name : keyframe.use) {
        if (std::optional<std::string> fault = use(state, keyframe, name))
          return report(Rule::kUse, keyframe.tick, std::move(*fault));
      }
      state.pending.clear();  // What fires, and when, is for `check_sight`.
    }
  }

  /// Makes a use, or says why it cannot be made.
  std::optional<std::string> use(RuleState& state, const Keyframe& keyframe, const std::string& name) const {
    const std::optional<ActionId> id = rules_.find(name);
    if (!id)
      return fmt::format("there is no distraction {}; {}", in_quotes(name), ids_of(level_.distractions).advice(name));
    const Action& action = rules_[*id];
    if (action.is_forced())
      return fmt::format("the {} {} goes off by itself when it is entered", action.noun, in_quotes(name));
    if (!is_within(action.area, keyframe.at, slack_)) {
      return fmt::format("{} is {:.7g} m away, and works within {:g} m", in_quotes(name),
                         distance(keyframe.at, action.area.centre), action.area.radius);
    }
    if (!Rules::can_take(state, *id)) return fmt::format("{} has no uses left", in_quotes(name));
    rules_.take(state, *id, keyframe.tick);
    return std::nullopt;
  }

  /// Another program might round a step onto the rim of a forced action the other way, and fire it at another tick.
  void check_rims() {
    for (const Action& action : rules_.actions()) {
      if (!action.is_forced() || !is_heard(world_.guards(), action)) continue;
      for (std::size_t i = 1; i < route_.size(); ++i) {
        if (grazes_rim(action.area, route_[i - 1], route_[i], -slack_))
          return report(Rule::kUse, route_[i].tick, "the player steps on the very rim of " + in_quotes(action.id));
      }
    }
  }

  void check_sight() {
    const Tick last = std::min({first_ ? first_->tick : route_.back().tick, route_.back().tick, level_.last_tick()});
    const std::vector<Firing> firings = rules_.firings_of(route_);
    const std::vector<Crew>& crews = world_.guards().crews();
    thread_local std::vector<Glide> glides;
    for (std::size_t crew = 0; crew < crews.size(); ++crew) {
      glides.clear();
      Playback(world_.guards(), static_cast<CrewId>(crew)).glide(firings, last + 1, glides);
      for (std::size_t member = 0; member < crews[crew].guards.size(); ++member)
        check_glides(crews[crew].guards[member], member, glides);
      if (world_.looking() == Looking::kContinuously) check_sweeps(static_cast<CrewId>(crew), firings, last);
    }
  }

  void check_glides(GuardId id, std::size_t member, std::span<const Glide> glides) {
    const Guard& guard = level_.guards[index(id)];
    SightTracker tracker(world_.visibility(), id, route_, slack_);
    for (const Glide& glide : glides) {
      const std::optional<Tick> tick = glide.member == member ? tracker.follow(glide) : std::nullopt;
      if (!tick) continue;
      const Pose pose = glide.pose(*tick - tracker.glide_start());
      const Vec2 player = position_at(route_, *tick);
      return report(Rule::kSeen, *tick,
                    fmt::format("{} at {} sees {}", in_quotes(guard.id), show_point(pose.at), what_is_seen(player)),
                    id);
    }
  }

  [[nodiscard]] std::string what_is_seen(Vec2 player) const {
    const std::string near = world_.margin() > 0 ? fmt::format("a point within {:g} m of ", world_.margin()) : "";
    return fmt::format("{}the player at {}", near, show_point(player));
  }

  /// A glimpse between two ticks is charged to the later.
  void check_sweeps(CrewId crew, std::span<const Firing> firings, Tick last) {
    Playback playback(world_.guards(), crew);
    std::vector<Sweep> sweeps;
    for (Tick tick = 0; tick <= last && (!first_ || tick < first_->tick); ++tick) {
      sweeps.clear();
      playback.sweep(firings, sweeps);
      for (const Sweep& sweep : sweeps) {
        const GuardId id = world_.guards().crews()[index(crew)].guards[sweep.member];
        const Guard& guard = level_.guards[index(id)];
        const Segment walk{position_at(route_, tick - 1), position_at(route_, tick)};
        const std::optional<double> moment = world_.visibility().notices_during(id, sweep, walk, slack_);
        if (!moment) continue;
        return report(Rule::kSeen, tick,
                      fmt::format("{} sees {}, between ticks {} and {}", in_quotes(guard.id),
                                  what_is_seen(lerp(walk.from, walk.to, *moment)), tick - 1, tick),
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
    for (const ActionId id : rules_.required()) {
      if (rules_.first_hold(route_, id, slack_)) continue;
      const Action& action = rules_[id];
      const std::string name = fmt::format("{} {}", action.noun, in_quotes(action.id));
      report(Rule::kObjective, last.tick,
             action.hold > 0 ? fmt::format("{} is never held for {:g} s", name, level_.time_of(action.hold).count())
                             : name + " is never visited");
    }
    if (!is_within(level_.goal, last.at, slack_)) {
      report(Rule::kGoal, last.tick,
             fmt::format("the route ends at {}, {:.6g} m short of the goal", show_point(last.at),
                         distance(last.at, level_.goal.centre) - level_.goal.radius));
    }
    if (level_.goal_shape && !Region(outline_of(*level_.goal_shape)).covers(last.at))
      report(Rule::kGoal, last.tick, fmt::format("the route ends at {}, outside the goal", show_point(last.at)));
  }

  const World& world_;
  const Level& level_;
  const Rules& rules_;
  const Mobility& mobility_;
  const Route& route_;
  double slack_;  // Metres by which the route may overstep a boundary; below 0, must stay inside it.
  std::optional<Violation> first_;
};

}  // namespace

std::optional<Violation> verify(const World& world, const Route& route, CloseCalls calls) {
  return Verifier(world, route, calls).run();
}

std::optional<Tick> find_hold(const Level& level, const Route& route, ObjectiveId objective, double slack) {
  const Rules rules(level);
  return rules.first_hold(route, rules.action_of(objective), slack);
}

}  // namespace skulk
