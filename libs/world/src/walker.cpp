#include "walker.hpp"

#include <utility>

namespace skulk {
namespace {

constexpr double kAlreadyThere = 1e-9;

}  // namespace

const Reaction* find_reaction(const std::vector<Reaction>& reactions, DistractionId to) {
  const auto found = std::find_if(reactions.begin(), reactions.end(), [&](const Reaction& r) { return r.to == to; });
  return found == reactions.end() ? nullptr : &*found;
}

Walker::Walker(const Level& level, const Terrain& terrain, CrewId crew)
    : level_(level), terrain_(terrain), guard_(level.guards[index(crew)]) {
  const Pose pose{guard_.at, normalized(guard_.facing)};
  stop(pose);
  if (guard_.patrol) begin(*guard_.patrol, pose);
  settle();
}

Walker::Walker(const Level& level, const Terrain& terrain, CrewId crew, const CrewState& state)
    : level_(level), terrain_(terrain), guard_(level.guards[index(crew)]), leg_(state.load<Leg>()) {
  if (state.size() == sizeof(LegOfErrand)) errand_ = state.load<LegOfErrand>().errand;
}

void Walker::store(CrewState& state) const {
  is_on_errand() ? state.store(LegOfErrand{leg_, errand_}) : state.store(leg_);
}

void Walker::hear(DistractionId distraction) {
  const Reaction* reaction = leg_.step == kNoStep ? nullptr : find_reaction(step().on, distraction);
  if (reaction == nullptr) reaction = find_reaction(guard_.on, distraction);
  const Pose now{pose().at, normalized(pose().facing)};
  if (reaction == nullptr) {
    const std::optional<Noise>& noise = level_.distractions[index(distraction)].noise;
    if (noise) investigate(distraction, *noise, now);
  } else if (reaction->step) {
    // Starting again on a move or a turn that is under way changes nothing, and would make equal futures look
    // different.
    const bool is_under_way = reaction->step == leg_.step && leg_.phase != Phase::kStopped && !is_on_errand();
    if (is_under_way && !std::holds_alternative<Step::Wait>(step().action)) return;
    errand_ = {};
    begin(*reaction->step, now);
  }
  settle();
}

void Walker::investigate(DistractionId distraction, const Noise& noise, const Pose& pose) {
  if (guard_.is_camera || !noise.earshot.contains(pose.at, kAlreadyThere)) return;
  if (errand_.stage == Stage::kGoing && errand_.noise == distraction) return;
  const Pathfinder& pathfinder = terrain_.pathfinder();
  if (!terrain_.walkable().covers(guard_.at) || !pathfinder.path(pose.at, noise.earshot.centre) ||
      pathfinder.pinch_on_path(pose.at, noise.earshot.centre))
    return;
  if (!is_on_errand())
    errand_ = {pose, {}, {}, leg_.phase == Phase::kStopped ? Afterwards::kStand : Afterwards::kResume};
  errand_.noise = distraction;
  errand_.stage = Stage::kGoing;
  go_on_with_errand(pose);
}

void Walker::go_on_with_errand(const Pose& pose) {
  const Noise noise = level_.distractions[index(errand_.noise)].noise.value_or(Noise{});
  if (errand_.stage == Stage::kGoing) {
    if (pose.at != noise.earshot.centre) return head_for(pose, {noise.earshot.centre});
    errand_.stage = Stage::kLooking;
    return stand(pose, noise.look, Degrees{360});
  }
  const bool resumes = errand_.afterwards == Afterwards::kResume;
  if (errand_.stage != Stage::kTurningBack) {
    errand_.stage = Stage::kReturning;
    if (pose.at != errand_.home.at) return head_for(pose, {errand_.home.at});
    errand_.stage = Stage::kTurningBack;
    const auto* move = resumes ? std::get_if<Step::Move>(&step().action) : nullptr;
    if (move == nullptr || move->strafe) return turn(Phase::kActing, pose, pose.at, errand_.home.facing);
  }
  errand_ = {};
  resumes ? begin(leg_.step, pose) : stop(pose);
}

Glide Walker::glide(Tick most) {
  if (leg_.phase != Phase::kStopped) leg_.elapsed += 1;
  settle();
  if (leg_.phase == Phase::kStopped) return leg_.glide_from(0, most);
  const auto more = static_cast<Tick>(std::clamp<double>(leg_.duration - leg_.elapsed - 2 * tolerance_, 0, most - 1));
  return leg_.glide_from(std::exchange(leg_.elapsed, leg_.elapsed + more), 1 + more);
}

void Walker::sweep(std::vector<Sweep>& sweeps) {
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

void Walker::take_next_leg() {
  const double spare = std::max(0.0, leg_.elapsed - leg_.duration);
  finish_leg();
  if (leg_.phase != Phase::kStopped) leg_.elapsed = spare;
}

void Walker::finish_leg() {
  const Pose pose{leg_.phase == Phase::kWalking ? leg_.to : leg_.from.at, leg_.final_facing};
  if (leg_.phase == Phase::kTurningToWalk) return walk(pose, leg_.to);
  if (is_on_errand()) return go_on_with_errand(pose);
  if (leg_.phase == Phase::kWalking && leg_.to != std::get<Step::Move>(step().action).to) return begin(leg_.step, pose);
  const std::optional<StepId> next = step().next;
  next ? begin(*next, pose) : stop(pose);
}

void Walker::begin(StepId id, const Pose& pose) {
  leg_.step = id;
  if (const auto* face = std::get_if<Step::Face>(&step().action))
    return turn(Phase::kActing, pose, pose.at, normalized(face->toward));
  if (const auto* wait = std::get_if<Step::Wait>(&step().action)) return stand(pose, wait->time);
  head_for(pose, std::get<Step::Move>(step().action));
}

void Walker::head_for(const Pose& pose, const Step::Move& move) {
  const Vec2 next = terrain_.pathfinder().next_point(pose.at, move.to);
  if (distance(pose.at, next) < kAlreadyThere) {
    // A waypoint with no way to it is refused on reading; in a level built in code, the guard stays put.
    return next == move.to ? stand({move.to, pose.facing}, Seconds{0}) : stop(pose);
  }
  if (move.strafe) return walk(pose, next);
  turn(Phase::kTurningToWalk, pose, next, heading(next - pose.at));
}

void Walker::turn(Phase phase, const Pose& pose, Vec2 to, Degrees facing) {
  const Degrees angle = turn_between(pose.facing, facing);
  const double rate = is_on_errand() ? guard_.turn_rate : step().turn_rate.value_or(guard_.turn_rate);
  leg_ = {leg_.step, phase, pose, to, angle, facing, ticks(Seconds{std::abs(angle.value) / rate}), 0};
}

void Walker::walk(const Pose& pose, Vec2 to) {
  const double speed = is_on_errand() ? guard_.speed : step().speed.value_or(guard_.speed);
  leg_ = {leg_.step, Phase::kWalking, pose, to, {}, pose.facing, ticks(Seconds{distance(pose.at, to) / speed}), 0};
}

void Walker::stand(const Pose& pose, Seconds time, Degrees spin) {
  leg_ = {leg_.step, Phase::kActing, pose, pose.at, spin, pose.facing, ticks(time), 0};
}

void Walker::stop(const Pose& pose) { leg_ = {leg_.step, Phase::kStopped, pose, pose.at, {}, pose.facing, 0, 0}; }

/// Durations are binary fractions, so that their sums are exact and guards in the same phase compare equal.
double Walker::ticks(Seconds time) const {
  constexpr double kParts = 0x1p40;
  return std::rint(time / level_.tick * kParts) / kParts;
}

}  // namespace skulk
