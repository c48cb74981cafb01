#include "skulk/planning/sight_span.hpp"

#include <bit>

#include "skulk/planning/costs.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::planning {
namespace {

using tolerance::kRouteMargin;

float narrow(double value) { return static_cast<float>(value); }

/// Fills in a glide's ticks, from `first` of the span on.
void fill(SightSpan& sight_span, const Glide& glide, int first) {
  const Pose pose = glide.pose(0);
  const float x = narrow(pose.at.x - sight_span.origin.x);
  const float y = narrow(pose.at.y - sight_span.origin.y);
  const float step_x = narrow(glide.step.at.x);
  const float step_y = narrow(glide.step.at.y);
  const int ticks = glide.ticks;
  for (int tick = 0; tick < ticks; ++tick) sight_span.x[first + tick] = x + step_x * static_cast<float>(tick);
  for (int tick = 0; tick < ticks; ++tick) sight_span.y[first + tick] = y + step_y * static_cast<float>(tick);
  Vec2 way = direction(pose.facing);
  if (glide.step.facing.value == 0) {
    std::fill_n(&sight_span.facing_x[first], ticks, narrow(way.x));
    std::fill_n(&sight_span.facing_y[first], ticks, narrow(way.y));
    return;
  }
  const Vec2 turn = direction(glide.step.facing);
  for (int tick = first; tick < first + ticks; ++tick, way = rotate(way, turn)) {
    sight_span.facing_x[tick] = narrow(way.x);
    sight_span.facing_y[tick] = narrow(way.y);
  }
}

const SightSpan::Near* make_near(std::pmr::memory_resource& memory, double metres, const Eyes& eyes,
                                 const MemberGlides& glides) {
  std::pmr::polymorphic_allocator<> allocator(&memory);
  const auto is_own = [&](const Glide& glide) { return glide.member == glides.member; };
  const std::size_t count = std::count_if(glides.glides.begin(), glides.glides.end(), is_own);
  Glide* const own = allocator.allocate_object<Glide>(count);
  Glide* next = own;
  for (const Glide& glide : glides.glides) {
    if (is_own(glide)) std::construct_at(next++, glide);
  }
  return allocator.new_object<SightSpan::Near>(SightSpan::Near{narrow(metres), eyes, {own, count}});
}

Segment walk_over(Vec2 at, Vec2 velocity, TickBits ticks) {
  return {at + velocity * std::countr_zero(ticks), at + velocity * (kSpan - 1 - std::countl_zero(ticks))};
}

TickBits noticed_exactly(const Visibility& visibility, const SightSpan::Near& near, Vec2 at, Vec2 velocity,
                         TickBits ticks, Work& meter) {
  TickBits seen = 0;
  int first = 0;
  for (const Glide& glide : near.glides) {
    const bool is_still = velocity == Vec2{} && glide.step == Pose{};
    for (TickBits left = ticks & tick_bits(first, first + glide.ticks - 1); left != 0;) {
      const int tick = std::countr_zero(left);
      const TickBits alike = is_still ? left : tick_bits(tick, tick);
      if (visibility.notices(near.eyes, glide.pose(tick - first), at + velocity * tick, -kRouteMargin)) seen |= alike;
      left &= ~alike;
      meter += cost::kMarginTick;
    }
    first += glide.ticks;
  }
  return seen;
}

}  // namespace

Box MemberGlides::bounds() const {
  Box box;
  for (const Glide& glide : glides) {
    if (glide.member == member) box.add(Segment{glide.pose(0).at, glide.pose(glide.ticks - 1).at}.bounds());
  }
  return box;
}

void SightSpanMaker::make(SightSpan& sight_span, const Eyes& eyes, const MemberGlides& glides, double leeway) const {
  const Box places = sight_span.places = glides.bounds();
  sight_span.reach = eyes.reach();
  sight_span.origin = lerp(places.low, places.high, 0.5);
  sight_span.wander_x = narrow(places.size().x / 2);
  sight_span.wander_y = narrow(places.size().y / 2);

  const double farthest = std::min(eyes.reach(), length(visibility.bounds().size()));
  const double margin =
      leeway + tolerance::kFloatSight + tolerance::kFloatSightShare * (farthest + length(places.size()));
  const Vec2 half_fov = direction(eyes.fov * 0.5);
  sight_span.margin = narrow(margin);
  sight_span.range_squared = narrow(square(eyes.range + margin));
  sight_span.touch_squared = narrow(square(eyes.touch + margin));
  sight_span.half_fov_cos = narrow(half_fov.x);
  sight_span.half_fov_sin = narrow(half_fov.y);
  const double near = visibility.margin() * (1 + tolerance::kFloatSightShare) + margin;
  sight_span.near = visibility.margin() > 0 && leeway == 0 ? make_near(memory, near, eyes, glides) : nullptr;

  int first = 0;
  for (const Glide& glide : glides.glides) {
    if (glide.member != glides.member) continue;
    fill(sight_span, glide, first);
    for (int tick = 0; tick < glide.ticks && visibility.has_blind_places(); ++tick) {
      if (visibility.is_blind_at(glide.pose(tick).at, margin))
        sight_span.blind |= tick_bits(first + tick, first + tick);
    }
    first += glide.ticks;
  }
}

void SightSpanMaker::add_edges(SightSpan& sight_span) const {
  thread_local std::vector<Blocker> blockers;
  visibility.find_blockers(sight_span.places, sight_span.places.padded(sight_span.reach), blockers);
  SightSpan::Edge* edge = std::pmr::polymorphic_allocator<SightSpan::Edge>(&memory).allocate(blockers.size());
  sight_span.edges.emplace(edge, blockers.size());
  sight_span.solid_edges = 0;
  for (const Blocker& blocker : blockers) {
    const Vec2 a = blocker.edge.from - sight_span.origin;
    const Vec2 b = blocker.edge.to - sight_span.origin;
    const Vec2 normal = left_of(unit(blocker.edge.span()));
    sight_span.solid_edges += blocker.solid ? 1 : 0;
    *edge++ = {narrow(a.x), narrow(a.y), narrow(b.x), narrow(b.y), narrow(normal.x), narrow(normal.y)};
  }
}

TickBits despite_shade(const Visibility& visibility, const SightSpan& sight_span, Vec2 at, Vec2 velocity,
                       TickBits ticks) {
  const Segment walk = walk_over(at, velocity, ticks);
  const bool is_even = std::all_of(visibility.shades().begin(), visibility.shades().end(),
                                   [&](const Shade& shade) { return shade.area.keeps_clear(walk, kRouteMargin); });
  const Shade* const throughout = is_even ? visibility.shade_over(walk, -kRouteMargin) : nullptr;
  if (is_even && (throughout == nullptr || throughout->hides)) return throughout == nullptr ? ticks : 0;
  for (TickBits left = ticks; left != 0; left &= left - 1) {
    const int tick = std::countr_zero(left);
    const Vec2 player = at + velocity * tick;
    const Shade* shade = is_even ? throughout : visibility.shade_over({player, player}, -kRouteMargin);
    if (shade == nullptr) continue;
    const double reach =
        std::sqrt(std::max<double>(sight_span.range_squared * square(shade->sight), sight_span.touch_squared));
    const double gap = distance(player, sight_span.origin + Vec2{sight_span.x[tick], sight_span.y[tick]});
    if (shade->hides || gap > reach + sight_span.margin) ticks &= ~tick_bits(tick, tick);
  }
  return ticks;
}

TickBits noticed_near(const Visibility& visibility, const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks,
                      Work& meter) {
  meter += 2 * cost::kExposure;
  const Shadowing shadows = shadowing(sight_span, at, velocity, ticks);
  ticks &= ~shadows.whole;
  if (ticks == 0) return 0;

  const Segment walk = walk_over(at, velocity, ticks);
  const double near = sight_span.near->metres;
  const bool is_even = std::all_of(visibility.shades().begin(), visibility.shades().end(),
                                   [&](const Shade& shade) { return shade.area.keeps_clear(walk, near); });
  const Shade* const throughout = is_even ? visibility.shade_over({walk.from, walk.from}, 0) : nullptr;
  if (throughout != nullptr && throughout->hides) return 0;
  const bool is_lit = is_even && throughout == nullptr;
  // With nothing in the way, being near the cone is the whole of the rule.
  TickBits seen = is_lit && visibility.has_whole_margin(walk) ? ticks & ~shadows.some : 0;

  TickBits direct = in_view(sight_span, at, velocity, ticks & ~seen);
  if (direct != 0) direct = in_the_open(sight_span, at, velocity, direct);
  seen |= direct == 0 || is_lit ? direct : despite_shade(visibility, sight_span, at, velocity, direct);
  meter += cost::kExactExposure;
  return seen | noticed_exactly(visibility, *sight_span.near, at, velocity, ticks & ~seen, meter);
}

SweptSightSpan::SweptSightSpan(const World& world, GuardId guard, const SpanSweeps& sweeps, const MemberGlides& glides,
                               const SightSpanMaker& maker)
    : visibility_(&world.visibility()), guard_(guard) {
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
  Eyes wide = visibility_->eyes(guard);
  wide.fov = std::min(wide.fov + Degrees{2 * most_turned}, Degrees{360});
  maker.make(wide_, wide, glides, most_walked + world.mobility().stride() + world.margin());
  maker.add_edges(wide_);
}

TickBits SweptSightSpan::glimpses(Vec2 at, Vec2 velocity, TickBits ticks) const {
  TickBits seen = 0;
  ticks = in_view(wide_, at, velocity, ticks);
  for (TickBits doubts = ticks != 0 ? in_the_open(wide_, at, velocity, ticks) : 0; doubts != 0; doubts &= doubts - 1) {
    const int tick = std::countr_zero(doubts);
    const Segment walk{at + velocity * (tick - 1), at + velocity * tick};
    const auto sees = [&](const Sweep& sweep) {
      return visibility_->notices_during(guard_, sweep, walk, -kRouteMargin);
    };
    if (std::any_of(sweeps_.begin() + first_sweep_[tick], sweeps_.begin() + first_sweep_[tick + 1], sees)) {
      seen |= tick_bits(tick, tick);
    }
  }
  return seen;
}

std::size_t SweptSightSpan::bytes() const {
  return sizeof(*this) + sweeps_.size() * sizeof(Sweep) + wide_.edges->size_bytes();
}

}  // namespace skulk::planning
