#include "sight_tracker.hpp"

#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"

namespace skulk {
namespace {

/// In ticks. A longer skip would have to allow for more of a turn.
constexpr double kLongestSkip = 64;

/// How far both ends of a look can move with the wall still across it. It is 0 if the wall is not across it.
double depth_behind(const Segment& wall, const Segment& look) {
  const auto clearance = [](const Segment& line, const Segment& other) {
    const double a = line.side(other.from);
    const double b = line.side(other.to);
    return a * b < 0 ? std::min(a * a, b * b) / dot(line.span(), line.span()) : 0;
  };
  const double squared = clearance(wall, look);
  return squared == 0 ? 0 : std::sqrt(std::min(squared, clearance(look, wall)));
}

}  // namespace

SightTracker::SightTracker(const World& world, GuardId guard, const Route& route, const FactHistory& facts,
                           double benefit, std::optional<Tick> body_from)
    : world_(world),
      visibility_(world.visibility()),
      facts_(facts),
      guard_(guard),
      eyes_(visibility_.keenest_eyes(guard)),
      route_(route),
      benefit_(benefit),
      is_body_(body_from.has_value()),
      hidden_(tolerance::kSurelyHidden + world.margin()),
      half_fov_(direction(eyes_.fov * 0.5)),
      tick_(body_from.value_or(0)) {}

void SightTracker::follow(const Glide& glide) {
  if (glide_ != nullptr) glide_start_ += glide_->ticks;
  glide_ = &glide;
}

std::optional<SightTracker::Detection> SightTracker::next() {
  const Glide& glide = *glide_;
  const double guard_speed = length(glide.step.at);
  const double turn = std::abs(radians(glide.step.facing));
  while (tick_ < glide_start_ + glide.ticks) {
    while (route_[leg_end_].tick < tick_) ++leg_end_;
    const Keyframe& to = route_[leg_end_];
    const Keyframe& from = route_[leg_end_ > 0 ? leg_end_ - 1 : 0];
    const double speed = guard_speed + distance(from.at, to.at) / std::max(to.tick - from.tick, 1) + 1e-9;
    const Tick last = std::min(to.tick, glide_start_ + glide.ticks - 1);
    const Gait gait = is_body_ ? Gait::kCrouching : world_.mobility().gait_of(from, to, benefit_);
    const double heard = longest_earshot(world_, gait);
    if (!from.take.empty()) tick_ = std::min(to.tick, last + 1);
    while (tick_ <= last) {
      const Tick now = tick_;
      const Pose pose = glide.pose(now - glide_start_);
      const Segment look{pose.at, position_between(from, to, now)};
      double safe = ticks_safe(look, pose.facing, speed, turn);
      if (heard > 0) safe = std::min(safe, (length(look.span()) - heard - hidden_) / speed);
      tick_ += 1 + static_cast<Tick>(std::clamp<double>(safe, 0, last - now));
      if (safe >= 0) continue;
      const Vec2 at = is_body_ ? near_side_of(world_, look.to, pose.at) : look.to;
      if (const std::optional<Sense> sense = detects(world_, facts_.at(now), guard_, pose, at, gait, benefit_))
        return Detection{now, pose, *sense};
    }
  }
  return std::nullopt;
}

double SightTracker::ticks_safe(const Segment& look, Degrees facing, double speed, double turn) {
  const Vec2 way = look.span();
  const double gap = length(way);
  double safe = (std::max(gap - eyes_.reach(), depth_behind(wall_, look)) - hidden_) / speed;
  if (safe >= kLongestSkip / 4) return safe;

  if (facing != aimed_at_) aim_ = direction(aimed_at_ = facing);
  const double outside_cone =
      std::min(cross(half_fov_, {dot(aim_, way), std::abs(cross(aim_, way))}), gap - eyes_.touch);
  // As the guard sees it, a turn swings the player round at a speed that grows with the distance.
  const double swing = turn * (gap + kLongestSkip * speed);
  safe = std::max(safe, std::min((outside_cone - hidden_) / (speed + swing), kLongestSkip));
  if (safe >= 0) return safe;

  const std::optional<Segment> wall = visibility_.wall_across(look, hidden_);
  if (!wall) return safe;
  wall_ = *wall;
  return 0;
}

}  // namespace skulk
