#include "walker.hpp"

#include <utility>

#include "skulk/level/storeys.hpp"

namespace skulk {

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
    : level_(level), terrain_(terrain), guard_(level.guards[index(crew)]), segment_(state.load<MotionSegment>()) {
  if (state.size() == sizeof(InvestigatingSegment)) investigation_ = state.load<InvestigatingSegment>().investigation;
}

void Walker::store(CrewState& state) const {
  if (is_investigating()) return state.store(InvestigatingSegment{segment_, investigation_});
  state.store(segment_);
}

void Walker::fall() {
  investigation_ = {};
  segment_.step = kNoStep;
  stop({ways().nowhere(pose().at), {}});
}

void Walker::hear(DistractionId distraction, std::optional<Vec2> at) {
  if (is_down()) return;
  const Reaction* reaction = segment_.step == kNoStep ? nullptr : find_reaction(step().on, distraction);
  if (reaction == nullptr) reaction = find_reaction(guard_.on, distraction);
  const Pose now{pose().at, normalized(pose().facing)};
  if (segment_.phase == Phase::kInLink) {
    // No noise reaches into a link, and a new step begins at its end.
    if (reaction == nullptr || !reaction->step) return;
    investigation_ = {};
    segment_.step = *reaction->step;
  } else if (reaction == nullptr) {
    const Noise* noise = level_.noise_of(distraction);
    if (noise != nullptr && (at || !noise->is_placed_by_use))
      investigate(distraction, at ? noise->made_at(*at) : *noise, now);
  } else if (reaction->step) {
    // Starting again on a move or a turn that is under way changes nothing, and would make equal futures look
    // different.
    const bool is_under_way =
        reaction->step == segment_.step && segment_.phase != Phase::kStopped && !is_investigating();
    if (is_under_way && !std::holds_alternative<Step::Wait>(step().action)) return;
    investigation_ = {};
    begin(*reaction->step, now);
  }
  settle();
}

void Walker::investigate(DistractionId distraction, const Noise& noise, const Pose& pose) {
  if (guard_.is_camera || !noise.earshot.contains(pose.at, tolerance::kAlreadyThere)) return;
  const Vec2 there = noise.earshot.centre;
  if (investigation_.progress == Progress::kGoing && investigation_.noise == distraction &&
      investigation_.there == there)
    return;
  if (!terrain_.walkable().covers(there)) return;
  if (storey_at(level_, pose.at) != storey_at(level_, there) || !terrain_.walkable().covers(guard_.at)) return;
  const Pathfinder& pathfinder = terrain_.pathfinder();
  const bool has_links_there = ways().has_links() && ways().stages(pose.at, there, guard_.speed).size() > 1;
  if (!has_links_there && (!pathfinder.path(pose.at, there) || pathfinder.pinch_on_path(pose.at, there))) return;
  if (!is_investigating())
    investigation_ = {pose, {}, {}, {}, segment_.phase == Phase::kStopped ? Afterwards::kStand : Afterwards::kResume};
  investigation_.there = there;
  investigation_.noise = distraction;
  investigation_.progress = Progress::kGoing;
  go_on_investigating(pose);
}

void Walker::go_on_investigating(const Pose& pose) {
  const Noise noise = level_.distractions[index(investigation_.noise)].noise.value_or(Noise{});
  if (investigation_.progress == Progress::kGoing) {
    if (pose.at != investigation_.there) return head_for(pose, {investigation_.there});
    investigation_.progress = Progress::kLooking;
    return stand(pose, noise.look, Degrees{360});
  }
  const bool resumes = investigation_.afterwards == Afterwards::kResume;
  if (investigation_.progress != Progress::kTurningBack) {
    investigation_.progress = Progress::kReturning;
    if (pose.at != investigation_.home.at) return head_for(pose, {investigation_.home.at});
    investigation_.progress = Progress::kTurningBack;
    const auto* move = resumes ? std::get_if<Step::Move>(&step().action) : nullptr;
    if (move == nullptr || move->strafe) return turn(Phase::kActing, pose, pose.at, investigation_.home.facing);
  }
  investigation_ = {};
  if (resumes) return begin(segment_.step, pose);
  stop(pose);
}

Glide Walker::glide(Tick most) {
  if (segment_.phase != Phase::kStopped) segment_.elapsed += 1;
  settle();
  if (segment_.phase == Phase::kStopped) return segment_.glide_from(0, most);
  const auto more =
      static_cast<Tick>(std::clamp<double>(segment_.duration - segment_.elapsed - 2 * tolerance_, 0, most - 1));
  return segment_.glide_from(std::exchange(segment_.elapsed, segment_.elapsed + more), 1 + more);
}

void Walker::sweep(std::vector<Sweep>& sweeps) {
  double done = 0;
  const auto follow_segment = [&](double until) {
    const double end = std::min(1.0, 1 - (segment_.elapsed - until));
    if (end <= done) return;
    sweeps.push_back(
        {0, done, end, segment_.pose_after(std::max(0.0, until - (end - done))), segment_.pose_after(until)});
    done = end;
  };
  if (segment_.phase != Phase::kStopped) segment_.elapsed += 1;
  while (has_ended()) {
    follow_segment(segment_.duration);
    take_next_segment();
  }
  follow_segment(segment_.elapsed);
}

void Walker::take_next_segment() {
  const double spare = std::max(0.0, segment_.elapsed - segment_.duration);
  finish_segment();
  if (segment_.phase != Phase::kStopped) segment_.elapsed = spare;
}

void Walker::finish_segment() {
  const bool has_travelled = segment_.phase == Phase::kWalking || segment_.phase == Phase::kInLink;
  const Pose pose{has_travelled ? segment_.to : segment_.from.at, segment_.final_facing};
  if (segment_.phase == Phase::kTurningToWalk) return walk(pose, segment_.to);
  if (is_investigating()) return go_on_investigating(pose);
  if (segment_.phase == Phase::kInLink) return begin(segment_.step, pose);
  if (segment_.phase == Phase::kWalking && segment_.to != std::get<Step::Move>(step().action).to)
    return begin(segment_.step, pose);
  const std::optional<StepId> next = step().next;
  if (next) return begin(*next, pose);
  stop(pose);
}

void Walker::begin(StepId id, const Pose& pose) {
  segment_.step = id;
  if (const auto* face = std::get_if<Step::Face>(&step().action))
    return turn(Phase::kActing, pose, pose.at, normalized(face->toward));
  if (const auto* wait = std::get_if<Step::Wait>(&step().action)) return stand(pose, wait->time);
  head_for(pose, std::get<Step::Move>(step().action));
}

void Walker::head_for(const Pose& pose, const Step::Move& move) {
  const auto [next, link] = ways().next(pose.at, move.to, speed());
  if (link) {
    const Pose nowhere{ways().nowhere(pose.at), pose.facing};
    segment_ = {segment_.step, Phase::kInLink, nowhere, next, {}, pose.facing, 1.0 * level_.link_ticks(*link), 0};
    return;
  }
  if (distance(pose.at, next) < tolerance::kAlreadyThere) {
    // A waypoint with no way to it is refused on reading; in a level built in code, the guard stays put.
    if (next != move.to) return stop(pose);
    return stand({move.to, pose.facing}, Seconds{0});
  }
  if (move.strafe) return walk(pose, next);
  turn(Phase::kTurningToWalk, pose, next, heading(next - pose.at));
}

void Walker::turn(Phase phase, const Pose& pose, Vec2 to, Degrees facing) {
  const Degrees angle = turn_between(pose.facing, facing);
  const double rate = is_investigating() ? guard_.turn_rate : step().turn_rate.value_or(guard_.turn_rate);
  segment_ = {segment_.step, phase, pose, to, angle, facing, ticks(Seconds{std::abs(angle.value) / rate}), 0};
}

void Walker::walk(const Pose& pose, Vec2 to) {
  segment_ = {
      segment_.step, Phase::kWalking, pose, to, {}, pose.facing, ticks(Seconds{distance(pose.at, to) / speed()}), 0};
}

void Walker::stand(const Pose& pose, Seconds time, Degrees spin) {
  segment_ = {segment_.step, Phase::kActing, pose, pose.at, spin, pose.facing, ticks(time), 0};
}

void Walker::stop(const Pose& pose) {
  segment_ = {segment_.step, Phase::kStopped, pose, pose.at, {}, pose.facing, 0, 0};
}

/// Durations are binary fractions, so that their sums are exact and guards in the same phase compare equal.
double Walker::ticks(Seconds time) const {
  constexpr double kParts = 0x1p40;
  return std::rint(time / level_.tick * kParts) / kParts;
}

}  // namespace skulk
