#include "skulk/planning/watch.hpp"

#include <bit>

#include "skulk/planning/blockers.hpp"
#include "skulk/planning/footing.hpp"
#include "skulk/world/sight.hpp"

namespace skulk::planning {
namespace {

float narrow(double value) { return static_cast<float>(value); }

}  // namespace

Watch make_watch(const Terrain& terrain, const Eyes& eyes, std::span<const Pose> poses, std::size_t member,
                 std::size_t crew_size, double leeway) {
  Box places;
  for (int tick = 0; tick < kSpan; ++tick) places.add(poses[tick * crew_size + member].at);
  Watch watch;
  watch.origin = lerp(places.low, places.high, 0.5);
  watch.wander_x = narrow(places.size().x / 2);
  watch.wander_y = narrow(places.size().y / 2);
  Degrees facing{kInfinity};
  Vec2 way;
  for (int tick = 0; tick < kSpan; ++tick) {
    const Pose& pose = poses[tick * crew_size + member];
    if (pose.facing != facing) way = direction(facing = pose.facing);
    watch.x[tick] = narrow(pose.at.x - watch.origin.x);
    watch.y[tick] = narrow(pose.at.y - watch.origin.y);
    watch.facing_x[tick] = narrow(way.x);
    watch.facing_y[tick] = narrow(way.y);
  }

  const double farthest = std::min(eyes.reach(), length(terrain.walkable().bounds().size()));
  const double margin = leeway + 1e-4 + 1e-6 * (farthest + length(places.size()));
  const Vec2 half_fov = direction(eyes.fov * 0.5);
  watch.margin = narrow(margin);
  watch.range_squared = narrow(square(eyes.range + margin));
  watch.touch_squared = narrow(square(eyes.touch + margin));
  watch.half_fov_cos = narrow(half_fov.x);
  watch.half_fov_sin = narrow(half_fov.y);

  for (int tick = 0; tick < kSpan && !terrain.curtains().empty(); ++tick) {
    if (is_curtained(terrain, poses[tick * crew_size + member].at, margin)) watch.blind |= tick_bits(tick, tick);
  }
  thread_local std::vector<Blocker> blockers;
  find_blockers(terrain, places, places.padded(eyes.reach()), blockers);
  watch.edges.reserve(blockers.size());
  for (const Blocker& blocker : blockers) {
    const Vec2 a = blocker.edge.from - watch.origin;
    const Vec2 b = blocker.edge.to - watch.origin;
    const Vec2 normal = left_of(unit(blocker.edge.span()));
    watch.edges.push_back({narrow(a.x), narrow(a.y), narrow(b.x), narrow(b.y), narrow(normal.x), narrow(normal.y)});
  }
  return watch;
}

SweptWatch::SweptWatch(const World& world, GuardId guard, const SpanSweeps& sweeps, std::span<const Pose> poses,
                       std::size_t member)
    : terrain_(&world.terrain()), eyes_(&world.level().guards[index(guard)].eyes) {
  double most_walked = 0;
  double most_turned = 0;
  for (int tick = 0; tick < kSpan; ++tick) {
    double walked = 0;
    double turned = 0;
    for (const Sweep& sweep : sweeps[tick]) {
      if (sweep.member != member) continue;
      sweeps_.push_back(sweep);
      walked += distance(sweep.from.at, sweep.to.at);
      turned += std::abs((sweep.to.facing - sweep.from.facing).value);
    }
    first_sweep_[tick + 1] = static_cast<std::uint32_t>(sweeps_.size());
    most_walked = std::max(most_walked, walked);
    most_turned = std::max(most_turned, turned);
  }
  Eyes wide = *eyes_;
  wide.fov = std::min(wide.fov + Degrees{2 * most_turned}, Degrees{360});
  wide_ = make_watch(*terrain_, wide, poses, member, poses.size() / kSpan, most_walked + world.level().stride());
}

TickBits SweptWatch::glimpses(Vec2 at, Vec2 velocity, TickBits ticks) const {
  TickBits seen = 0;
  for (TickBits doubts = exposure(wide_, at, velocity, ticks); doubts != 0; doubts &= doubts - 1) {
    const int tick = std::countr_zero(doubts);
    const Segment walk{at + velocity * (tick - 1), at + velocity * tick};
    const auto sees = [&](const Sweep& sweep) { return glimpse(*terrain_, *eyes_, sweep, walk, -kRouteMargin); };
    if (std::any_of(sweeps_.begin() + first_sweep_[tick], sweeps_.begin() + first_sweep_[tick + 1], sees)) {
      seen |= tick_bits(tick, tick);
    }
  }
  return seen;
}

std::size_t SweptWatch::bytes() const {
  return sizeof(*this) + sweeps_.size() * sizeof(Sweep) + wide_.edges.size() * sizeof(Watch::Edge);
}

}  // namespace skulk::planning
