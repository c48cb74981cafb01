#include "scripted_guards.hpp"

#include <algorithm>

namespace skulk {
namespace {

constexpr double kAlreadyThere = 1e-9;
constexpr Seconds kEndsAtTick{1e-9};
constexpr auto kNoStep = StepId{~0U};

enum class Phase : std::uint32_t { kStopped, kActing, kTurningToWalk, kWalking };

/// The leg that a guard is on: one turn, one straight walk or one wait. Times are in ticks.
struct Leg {
  StepId step = kNoStep;
  Phase phase = Phase::kStopped;
  Pose from;
  Vec2 to;
  Degrees turn;
  Degrees final_facing;
  double duration = 0;
  double elapsed = 0;

  [[nodiscard]] Pose pose() const { return pose_after(elapsed); }
  [[nodiscard]] Pose pose_after(double time) const { return glide_from(time, 1).pose(0); }
  [[nodiscard]] Glide glide_from(double time, Tick ticks) const {
    if (duration == 0) return {0, ticks, from};
    return {
        0, ticks, from, {phase == Phase::kWalking ? (to - from.at) / duration : Vec2{}, {turn.value / duration}}, time};
  }
};
static_assert(sizeof(Leg) == 2 * sizeof(StepId) + 9 * sizeof(double), "padding would make equal states differ");

const Reaction* find_reaction(const std::vector<Reaction>& reactions, DistractionId to) {
  const auto found = std::find_if(reactions.begin(), reactions.end(), [&](const Reaction& r) { return r.to == to; });
  return found == reactions.end() ? nullptr : &*found;
}

/// Carries one guard from leg to leg. Nothing is worked out between the ends of legs but the pose itself.
class Walker {
 public:
  Walker(const Level& level, const Terrain& terrain, CrewId crew, const Leg& leg)
      : level_(level), terrain_(terrain), guard_(level.guards[index(crew)]), leg_(leg) {}

  [[nodiscard]] const Leg& leg() const { return leg_; }

  void start() {
    const Pose pose{guard_.at, normalized(guard_.facing)};
    stop(pose);
    if (guard_.patrol) begin(*guard_.patrol, pose);
    settle();
  }

  void hear(DistractionId distraction) {
    const Reaction* reaction = leg_.step == kNoStep ? nullptr : find_reaction(step().on, distraction);
    if (reaction == nullptr) reaction = find_reaction(guard_.on, distraction);
    if (reaction == nullptr || !reaction->step) return;
    const Pose pose = leg_.pose();
    begin(*reaction->step, {pose.at, normalized(pose.facing)});
    settle();
  }

  /// Moves on by at least one tick and at most `most`, without leaving the leg that the first is on.
  Glide glide(Tick most) {
    if (leg_.phase != Phase::kStopped) leg_.elapsed += 1;
    settle();
    if (leg_.phase == Phase::kStopped) return leg_.glide_from(0, most);
    const auto more = static_cast<Tick>(std::clamp<double>(leg_.duration - leg_.elapsed - 2 * tolerance_, 0, most - 1));
    const Glide glide = leg_.glide_from(leg_.elapsed, 1 + more);
    leg_.elapsed += more;
    return glide;
  }

  /// Moves on by one tick, leg by leg.
  void sweep(std::vector<Sweep>& sweeps) {
    double done = 0;
    const auto follow_leg = [&](double until) {
      const double end = std::min(1.0, 1 - (leg_.elapsed - until));
      if (end <= done) return;
      sweeps.push_back({0, done, end, leg_.pose_after(std::max(0.0, until - (end - done))), leg_.pose_after(until)});
      done = end;
    };
    if (leg_.phase != Phase::kStopped) leg_.elapsed += 1;
    while (has_ended()) {
      follow_leg(leg_.duration);
      take_next_leg();
    }
    follow_leg(leg_.elapsed);
  }

 private:
  [[nodiscard]] const Step& step() const { return level_.steps[index(leg_.step)]; }

  [[nodiscard]] bool has_ended() const {
    return leg_.phase != Phase::kStopped && leg_.duration <= leg_.elapsed + tolerance_;
  }

  /// Moves past every leg that has ended by now.
  void settle() {
    while (has_ended()) take_next_leg();
  }

  void take_next_leg() {
    const double spare = std::max(0.0, leg_.elapsed - leg_.duration);
    finish_leg();
    if (leg_.phase != Phase::kStopped) leg_.elapsed = spare;
  }

  void finish_leg() {
    const Pose pose{leg_.phase == Phase::kWalking ? leg_.to : leg_.from.at, leg_.final_facing};
    if (leg_.phase == Phase::kTurningToWalk) return walk(pose, leg_.to);
    if (leg_.phase == Phase::kWalking && leg_.to != std::get<Step::Move>(step().action).to)
      return begin(leg_.step, pose);
    if (step().next) return begin(*step().next, pose);
    stop(pose);
  }

  void begin(StepId id, const Pose& pose) {
    leg_.step = id;
    if (const auto* face = std::get_if<Step::Face>(&step().action)) {
      return turn(Phase::kActing, pose, pose.at, normalized(face->toward));
    }
    if (const auto* wait = std::get_if<Step::Wait>(&step().action)) return stand(pose, wait->time);
    const auto& move = std::get<Step::Move>(step().action);
    const Vec2 next = terrain_.pathfinder().next_point(pose.at, move.to);
    if (distance(pose.at, next) < kAlreadyThere) {
      // A waypoint with no way to it is refused on reading; in a level built in code, the guard stays put.
      return next == move.to ? stand({move.to, pose.facing}, Seconds{0}) : stop(pose);
    }
    if (move.strafe) return walk(pose, next);
    turn(Phase::kTurningToWalk, pose, next, heading(next - pose.at));
  }

  void turn(Phase phase, const Pose& pose, Vec2 to, Degrees facing) {
    const Degrees angle = turn_between(pose.facing, facing);
    const Seconds time{std::abs(angle.value) / step().turn_rate.value_or(guard_.turn_rate)};
    leg_ = {leg_.step, phase, pose, to, angle, facing, ticks(time), 0};
  }

  void walk(const Pose& pose, Vec2 to) {
    const Seconds time{distance(pose.at, to) / step().speed.value_or(guard_.speed)};
    leg_ = {leg_.step, Phase::kWalking, pose, to, {}, pose.facing, ticks(time), 0};
  }

  void stand(const Pose& pose, Seconds time) {
    leg_ = {leg_.step, Phase::kActing, pose, pose.at, {}, pose.facing, ticks(time), 0};
  }

  void stop(const Pose& pose) { leg_ = {leg_.step, Phase::kStopped, pose, pose.at, {}, pose.facing, 0, 0}; }

  /// Durations are binary fractions, so that their sums are exact and guards in the same phase compare equal.
  [[nodiscard]] double ticks(Seconds time) const {
    constexpr double kParts = 0x1p40;
    return std::nearbyint(time / level_.tick * kParts) / kParts;
  }

  const Level& level_;
  const Terrain& terrain_;
  const Guard& guard_;
  Leg leg_;
  double tolerance_ = kEndsAtTick / level_.tick;
};

/// Where a guard goes if nothing disturbs it. Twice through its steps covers the way back to the start of a loop.
Box patrol_bounds(const Level& level, const Terrain& terrain, const Guard& guard, std::size_t step_count) {
  Vec2 at = guard.at;
  Box bounds{at, at};
  std::optional<StepId> id = guard.patrol;
  for (std::size_t taken = 0; id && taken < 2 * step_count; ++taken, id = level.steps[index(*id)].next) {
    const auto* move = std::get_if<Step::Move>(&level.steps[index(*id)].action);
    if (move == nullptr) continue;
    for (Vec2 next = terrain.pathfinder().next_point(at, move->to); next != at;
         next = terrain.pathfinder().next_point(at, move->to)) {
      bounds.add(at = next);
    }
  }
  return bounds.padded(kAlreadyThere);
}

}  // namespace

ScriptedGuards::ScriptedGuards(const Level& level, const Terrain& terrain) : level_(level), terrain_(terrain) {
  for (const Guard& guard : level.guards) {
    Crew crew{{static_cast<GuardId>(crews_.size())}, {}};
    const auto listen = [&](const std::vector<Reaction>& reactions) {
      for (const Reaction& reaction : reactions) {
        const bool can_act = reaction.step && level.distractions[index(reaction.to)].uses > 0;
        if (can_act && !crew.can_hear(reaction.to)) crew.hears.push_back(reaction.to);
      }
    };
    listen(guard.on);
    const std::vector<StepId> steps = level.steps_of(guard);
    for (const StepId step : steps) listen(level.steps[index(step)].on);
    if (crew.hears.empty()) crew.haunt = patrol_bounds(level, terrain, guard, steps.size());
    crews_.push_back(std::move(crew));
  }
}

CrewState ScriptedGuards::start(CrewId crew) const {
  Walker walker(level_, terrain_, crew, {});
  walker.start();
  CrewState state;
  state.store(walker.leg());
  return state;
}

void ScriptedGuards::fire(CrewId crew, CrewState& state, DistractionId distraction) const {
  Walker walker(level_, terrain_, crew, state.load<Leg>());
  walker.hear(distraction);
  state.store(walker.leg());
}

void ScriptedGuards::look(CrewId /*crew*/, const CrewState& state, std::span<Pose> poses) const {
  poses.front() = state.load<Leg>().pose();
}

void ScriptedGuards::advance(CrewId crew, CrewState& state, std::span<Pose> poses) const {
  Walker walker(level_, terrain_, crew, state.load<Leg>());
  for (Pose* next = poses.data(); next != poses.data() + poses.size();) {
    const Glide glide = walker.glide(static_cast<Tick>(poses.data() + poses.size() - next));
    for (Tick tick = 0; tick < glide.ticks; ++tick) *next++ = glide.pose(tick);
  }
  state.store(walker.leg());
}

void ScriptedGuards::glide(CrewId crew, CrewState& state, Tick ticks, std::vector<Glide>& glides) const {
  Walker walker(level_, terrain_, crew, state.load<Leg>());
  while (ticks > 0) ticks -= glides.emplace_back(walker.glide(ticks)).ticks;
  state.store(walker.leg());
}

void ScriptedGuards::sweep(CrewId crew, const CrewState& state, std::vector<Sweep>& sweeps) const {
  Walker(level_, terrain_, crew, state.load<Leg>()).sweep(sweeps);
}

}  // namespace skulk
