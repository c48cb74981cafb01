#include "skulk/planning/watch.hpp"

#include <bit>

#include "skulk/planning/blockers.hpp"
#include "skulk/planning/footing.hpp"
#include "skulk/world/sight.hpp"

namespace skulk::planning {
namespace {

float narrow(double value) { return static_cast<float>(value); }

/// Fills in a glide's ticks, from `first` of the span on.
void fill(Watch& watch, const Glide& glide, int first) {
  const Pose pose = glide.pose(0);
  const float x = narrow(pose.at.x - watch.origin.x);
  const float y = narrow(pose.at.y - watch.origin.y);
  const float step_x = narrow(glide.step.at.x);
  const float step_y = narrow(glide.step.at.y);
  const int ticks = glide.ticks;
  for (int tick = 0; tick < ticks; ++tick) watch.x[first + tick] = x + step_x * static_cast<float>(tick);
  for (int tick = 0; tick < ticks; ++tick) watch.y[first + tick] = y + step_y * static_cast<float>(tick);
  Vec2 way = direction(pose.facing);
  if (glide.step.facing.value == 0) {
    std::fill_n(&watch.facing_x[first], ticks, narrow(way.x));
    std::fill_n(&watch.facing_y[first], ticks, narrow(way.y));
    return;
  }
  const Vec2 turn = direction(glide.step.facing);
  for (int tick = first; tick < first + ticks; ++tick, way = rotate(way, turn)) {
    watch.facing_x[tick] = narrow(way.x);
    watch.facing_y[tick] = narrow(way.y);
  }
}

}  // namespace

Box MemberGlides::bounds() const {
  Box box;
  for (const Glide& glide : glides) {
    if (glide.member == member) box.add(Segment{glide.pose(0).at, glide.pose(glide.ticks - 1).at}.bounds());
  }
  return box;
}

void WatchMaker::make(Watch& watch, const Eyes& eyes, const MemberGlides& glides, double leeway) const {
  const Box places = watch.places = glides.bounds();
  watch.reach = eyes.reach();
  watch.origin = lerp(places.low, places.high, 0.5);
  watch.wander_x = narrow(places.size().x / 2);
  watch.wander_y = narrow(places.size().y / 2);

  const double farthest = std::min(eyes.reach(), length(terrain.walkable().bounds().size()));
  const double margin = leeway + 1e-4 + 1e-6 * (farthest + length(places.size()));
  const Vec2 half_fov = direction(eyes.fov * 0.5);
  watch.margin = narrow(margin);
  watch.range_squared = narrow(square(eyes.range + margin));
  watch.touch_squared = narrow(square(eyes.touch + margin));
  watch.half_fov_cos = narrow(half_fov.x);
  watch.half_fov_sin = narrow(half_fov.y);

  int first = 0;
  for (const Glide& glide : glides.glides) {
    if (glide.member != glides.member) continue;
    fill(watch, glide, first);
    for (int tick = 0; tick < glide.ticks && !terrain.curtains().empty(); ++tick) {
      if (is_curtained(terrain, glide.pose(tick).at, margin)) watch.blind |= tick_bits(first + tick, first + tick);
    }
    first += glide.ticks;
  }
}

void WatchMaker::add_edges(Watch& watch) const {
  thread_local std::vector<Blocker> blockers;
  find_blockers(terrain, watch.places, watch.places.padded(watch.reach), blockers);
  Watch::Edge* edge = std::pmr::polymorphic_allocator<Watch::Edge>(&memory).allocate(blockers.size());
  watch.edges.emplace(edge, blockers.size());
  for (const Blocker& blocker : blockers) {
    const Vec2 a = blocker.edge.from - watch.origin;
    const Vec2 b = blocker.edge.to - watch.origin;
    const Vec2 normal = left_of(unit(blocker.edge.span()));
    *edge++ = {narrow(a.x), narrow(a.y), narrow(b.x), narrow(b.y), narrow(normal.x), narrow(normal.y)};
  }
}

TickBits despite_shade(const Terrain& terrain, const Watch& watch, Vec2 at, Vec2 velocity, TickBits ticks) {
  const Segment walk{at + velocity * std::countr_zero(ticks), at + velocity * (kSpan - 1 - std::countl_zero(ticks))};
  const bool is_even = std::all_of(terrain.shades().begin(), terrain.shades().end(),
                                   [&](const Shade& shade) { return shade.area.keeps_clear(walk, kRouteMargin); });
  const Shade* const throughout = is_even ? terrain.shade_over(walk, -kRouteMargin) : nullptr;
  if (is_even && (throughout == nullptr || throughout->hides)) return throughout == nullptr ? ticks : 0;
  for (TickBits left = ticks; left != 0; left &= left - 1) {
    const int tick = std::countr_zero(left);
    const Vec2 player = at + velocity * tick;
    const Shade* shade = is_even ? throughout : terrain.shade_over({player, player}, -kRouteMargin);
    if (shade == nullptr) continue;
    const double reach = std::sqrt(std::max<double>(watch.range_squared * square(shade->sight), watch.touch_squared));
    const double gap = distance(player, watch.origin + Vec2{watch.x[tick], watch.y[tick]});
    if (shade->hides || gap > reach + watch.margin) ticks &= ~tick_bits(tick, tick);
  }
  return ticks;
}

SweptWatch::SweptWatch(const World& world, GuardId guard, const SpanSweeps& sweeps, const MemberGlides& glides,
                       const WatchMaker& maker)
    : terrain_(&world.terrain()), eyes_(&world.level().guards[index(guard)].eyes) {
  double most_walked = 0;
  double most_turned = 0;
  for (int tick = 0; tick < kSpan; ++tick) {
    double walked = 0;
    double turned = 0;
    for (const Sweep& sweep : sweeps[tick]) {
      if (sweep.member != glides.member) continue;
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
  maker.make(wide_, wide, glides, most_walked + world.level().stride());
  maker.add_edges(wide_);
}

TickBits SweptWatch::glimpses(Vec2 at, Vec2 velocity, TickBits ticks) const {
  TickBits seen = 0;
  ticks = in_view(wide_, at, velocity, ticks);
  for (TickBits doubts = ticks != 0 ? in_the_open(wide_, at, velocity, ticks) : 0; doubts != 0; doubts &= doubts - 1) {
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
  return sizeof(*this) + sweeps_.size() * sizeof(Sweep) + wide_.edges->size_bytes();
}

}  // namespace skulk::planning
