#include "skulk/planning/exposure.hpp"

#include <bit>

#include "skulk/geometry/tolerances.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "exposure.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skulk::planning::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, 16>;
using Vector = hn::Vec<Floats>;

/// The player's straight walk through the span, round the sight span's origin.
struct Walk {
  float x, y, step_x, step_y;
};

HWY_INLINE Vector all(float value) { return hn::Set(Floats(), value); }

HWY_INLINE TickBits bits_of(hn::Mask<Floats> mask) {
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Floats(), mask, bytes.data());
  return bytes[0] | TickBits{bytes[1]} << 8;
}

/// Calls `test` on each vector of ticks that holds one of `ticks`, and returns those of them for which it holds.
template <class Test>
HWY_INLINE TickBits among(const SightSpan& sight_span, const Walk& walk, TickBits ticks, Test test) {
  const Floats d;
  const int lanes = static_cast<int>(hn::Lanes(d));
  TickBits found = 0;
  for (TickBits left = ticks; left != 0;) {
    const int first = std::countr_zero(left) & -lanes;
    left &= ~tick_bits(0, first + lanes - 1);
    const Vector tick = hn::Add(hn::Iota(d, 0), all(static_cast<float>(first)));
    const Vector eye_x = hn::Load(d, &sight_span.x[first]);
    const Vector eye_y = hn::Load(d, &sight_span.y[first]);
    const Vector look_x = hn::Sub(hn::Add(all(walk.x), hn::Mul(all(walk.step_x), tick)), eye_x);
    const Vector look_y = hn::Sub(hn::Add(all(walk.y), hn::Mul(all(walk.step_y), tick)), eye_y);
    found |= bits_of(test(first, eye_x, eye_y, look_x, look_y)) << first;
  }
  return found & ticks;
}

HWY_INLINE Vector dot(Vector ax, Vector ay, Vector bx, Vector by) { return hn::Add(hn::Mul(ax, bx), hn::Mul(ay, by)); }
HWY_INLINE Vector cross(Vector ax, Vector ay, Vector bx, Vector by) {
  return hn::Sub(hn::Mul(ax, by), hn::Mul(ay, bx));
}

HWY_INLINE Walk walk_of(const SightSpan& sight_span, Vec2 at, Vec2 velocity) {
  return {static_cast<float>(at.x - sight_span.origin.x), static_cast<float>(at.y - sight_span.origin.y),
          static_cast<float>(velocity.x), static_cast<float>(velocity.y)};
}

TickBits test_view(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks) {
  return among(sight_span, walk_of(sight_span, at, velocity), ticks & ~sight_span.blind,
               [&](int first, Vector, Vector, Vector look_x, Vector look_y) HWY_ATTR {
                 const Vector facing_x = hn::Load(Floats(), &sight_span.facing_x[first]);
                 const Vector facing_y = hn::Load(Floats(), &sight_span.facing_y[first]);
                 const Vector gap = dot(look_x, look_y, look_x, look_y);
                 const Vector aside = hn::Abs(cross(facing_x, facing_y, look_x, look_y));
                 const Vector ahead = dot(facing_x, facing_y, look_x, look_y);
                 const Vector outside = cross(aside, ahead, all(sight_span.half_fov_sin), all(sight_span.half_fov_cos));
                 const auto in_cone =
                     hn::And(hn::Le(gap, all(sight_span.range_squared)), hn::Le(outside, all(sight_span.margin)));
                 return hn::Or(in_cone, hn::Le(gap, all(sight_span.touch_squared)));
               });
}

TickBits test_distance(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks, double metres) {
  const auto most = static_cast<float>(square(metres * (1 + tolerance::kFloatSightShare) + sight_span.margin));
  return among(sight_span, walk_of(sight_span, at, velocity), ticks,
               [&](int, Vector, Vector, Vector look_x, Vector look_y)
                   HWY_ATTR { return hn::Le(dot(look_x, look_y, look_x, look_y), all(most)); });
}

HWY_INLINE TickBits hidden_by(const SightSpan::Edge& edge, const SightSpan& sight_span, const Walk& walk,
                              TickBits ticks) {
  return among(sight_span, walk, ticks, [&](int, Vector eye_x, Vector eye_y, Vector look_x, Vector look_y) HWY_ATTR {
    const Vector ax = hn::Sub(all(edge.ax), eye_x);
    const Vector ay = hn::Sub(all(edge.ay), eye_y);
    const Vector bx = hn::Sub(all(edge.bx), eye_x);
    const Vector by = hn::Sub(all(edge.by), eye_y);
    const Vector eye_in_front = hn::Neg(dot(ax, ay, all(edge.normal_x), all(edge.normal_y)));
    const Vector depth = hn::Neg(hn::Add(eye_in_front, dot(look_x, look_y, all(edge.normal_x), all(edge.normal_y))));
    const Vector between = hn::Min(cross(ax, ay, look_x, look_y), cross(look_x, look_y, bx, by));
    const Vector clearance = hn::Mul(hn::Add(hn::Abs(look_x), hn::Abs(look_y)), all(sight_span.margin));
    return hn::And(hn::Gt(hn::Min(eye_in_front, depth), all(sight_span.margin)), hn::Gt(between, clearance));
  });
}

TickBits test_edges(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits seen) {
  const Walk walk = walk_of(sight_span, at, velocity);
  const auto first = static_cast<float>(std::countr_zero(seen));
  const auto last = static_cast<float>(kSpan - 1 - std::countl_zero(seen));
  const float x0 = walk.x + walk.step_x * first;
  const float y0 = walk.y + walk.step_y * first;
  const float x1 = walk.x + walk.step_x * last;
  const float y1 = walk.y + walk.step_y * last;
  const float left = std::min({x0, x1, -sight_span.wander_x});
  const float right = std::max({x0, x1, sight_span.wander_x});
  const float bottom = std::min({y0, y1, -sight_span.wander_y});
  const float top = std::max({y0, y1, sight_span.wander_y});
  for (const SightSpan::Edge& edge : *sight_span.edges) {
    const float front = std::min((x0 - edge.ax) * edge.normal_x + (y0 - edge.ay) * edge.normal_y,
                                 (x1 - edge.ax) * edge.normal_x + (y1 - edge.ay) * edge.normal_y);
    if (front >= 0 || std::max(edge.ax, edge.bx) < left || std::min(edge.ax, edge.bx) > right ||
        std::max(edge.ay, edge.by) < bottom || std::min(edge.ay, edge.by) > top) {
      continue;
    }
    seen &= ~hidden_by(edge, sight_span, walk, seen);
    if (seen == 0) break;
  }
  return seen;
}

TickBits test_near_view(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks) {
  const float near = sight_span.near->metres;
  const auto range = static_cast<float>(sight_span.near->eyes.range);
  const float touch = static_cast<float>(sight_span.near->eyes.touch) + near;
  return among(sight_span, walk_of(sight_span, at, velocity), ticks & ~sight_span.blind,
               [&](int first, Vector, Vector, Vector look_x, Vector look_y) HWY_ATTR {
                 const Vector facing_x = hn::Load(Floats(), &sight_span.facing_x[first]);
                 const Vector facing_y = hn::Load(Floats(), &sight_span.facing_y[first]);
                 const Vector gap = dot(look_x, look_y, look_x, look_y);
                 const Vector aside = hn::Abs(cross(facing_x, facing_y, look_x, look_y));
                 const Vector ahead = dot(facing_x, facing_y, look_x, look_y);
                 // From the nearer side of the cone, which is a segment.
                 const Vector outside = cross(aside, ahead, all(sight_span.half_fov_sin), all(sight_span.half_fov_cos));
                 const Vector along = dot(aside, ahead, all(sight_span.half_fov_sin), all(sight_span.half_fov_cos));
                 const Vector past = hn::Sub(along, hn::Min(hn::Max(along, all(0)), all(range)));
                 const auto by_side = hn::Le(dot(outside, past, outside, past), all(near * near));
                 const auto by_arc =
                     hn::And(hn::Le(outside, all(0)), hn::Le(gap, all((range + near) * (range + near))));
                 return hn::Or(hn::Or(by_side, by_arc), hn::Le(gap, all(touch * touch)));
               });
}

/// A shadow is bounded by its edge and by a ray from each end. No line from the player crosses a solid edge.
HWY_INLINE TickBits wholly_hidden_by(const SightSpan::Edge& edge, bool is_solid, const SightSpan& sight_span,
                                     const Walk& walk, TickBits ticks) {
  const float near = sight_span.near->metres;
  return among(sight_span, walk, ticks, [&](int, Vector eye_x, Vector eye_y, Vector look_x, Vector look_y) HWY_ATTR {
    const Vector ax = hn::Sub(all(edge.ax), eye_x);
    const Vector ay = hn::Sub(all(edge.ay), eye_y);
    const Vector bx = hn::Sub(all(edge.bx), eye_x);
    const Vector by = hn::Sub(all(edge.by), eye_y);
    const Vector eye_in_front = hn::Neg(dot(ax, ay, all(edge.normal_x), all(edge.normal_y)));
    const Vector depth = hn::Neg(hn::Add(eye_in_front, dot(look_x, look_y, all(edge.normal_x), all(edge.normal_y))));
    const Vector rounding = hn::Mul(hn::Add(hn::Abs(look_x), hn::Abs(look_y)), all(sight_span.margin));
    const auto clears_ray = [&](Vector x, Vector y, Vector within) HWY_ATTR {
      const Vector across = hn::Sub(within, rounding);
      const Vector short_of = hn::Min(hn::Add(dot(x, y, hn::Sub(look_x, x), hn::Sub(look_y, y)), rounding), all(0));
      return hn::And(hn::Gt(across, all(0)),
                     hn::Gt(dot(across, short_of, across, short_of), hn::Mul(dot(x, y, x, y), all(near * near))));
    };
    const auto is_behind =
        hn::And(hn::Gt(eye_in_front, all(sight_span.margin)), hn::Gt(depth, all(is_solid ? sight_span.margin : near)));
    return hn::And(is_behind, hn::And(clears_ray(ax, ay, cross(ax, ay, look_x, look_y)),
                                      clears_ray(bx, by, cross(look_x, look_y, bx, by))));
  });
}

HWY_INLINE TickBits partly_hidden_by(const SightSpan::Edge& edge, const SightSpan& sight_span, const Walk& walk,
                                     TickBits ticks) {
  const float near = sight_span.near->metres;
  return among(sight_span, walk, ticks, [&](int, Vector eye_x, Vector eye_y, Vector look_x, Vector look_y) HWY_ATTR {
    const Vector ax = hn::Sub(all(edge.ax), eye_x);
    const Vector ay = hn::Sub(all(edge.ay), eye_y);
    const Vector bx = hn::Sub(all(edge.bx), eye_x);
    const Vector by = hn::Sub(all(edge.by), eye_y);
    const Vector eye_in_front = hn::Neg(dot(ax, ay, all(edge.normal_x), all(edge.normal_y)));
    const Vector depth = hn::Neg(hn::Add(eye_in_front, dot(look_x, look_y, all(edge.normal_x), all(edge.normal_y))));
    const auto nears_side = [&](Vector x, Vector y, Vector within) HWY_ATTR {
      return hn::Gt(within, hn::Mul(hn::Add(hn::Abs(x), hn::Abs(y)), all(-near)));
    };
    return hn::And(
        hn::And(hn::Gt(eye_in_front, all(0)), hn::Gt(depth, all(-near))),
        hn::And(nears_side(ax, ay, cross(ax, ay, look_x, look_y)), nears_side(bx, by, cross(look_x, look_y, bx, by))));
  });
}

Shadowing test_shadows(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks) {
  const Walk walk = walk_of(sight_span, at, velocity);
  const auto first = static_cast<float>(std::countr_zero(ticks));
  const auto last = static_cast<float>(kSpan - 1 - std::countl_zero(ticks));
  Shadowing found;
  for (std::size_t i = 0; i < sight_span.edges->size() && found.whole != ticks; ++i) {
    const SightSpan::Edge& edge = (*sight_span.edges)[i];
    const float front = (walk.x - edge.ax) * edge.normal_x + (walk.y - edge.ay) * edge.normal_y;
    const float step = walk.step_x * edge.normal_x + walk.step_y * edge.normal_y;
    if (front + std::min(step * first, step * last) >= sight_span.near->metres) continue;
    const TickBits some = partly_hidden_by(edge, sight_span, walk, ticks & ~found.whole);
    found.some |= some;
    found.whole |= wholly_hidden_by(edge, i < sight_span.solid_edges, sight_span, walk, some);
  }
  return found;
}

}  // namespace
}  // namespace skulk::planning::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skulk::planning {

HWY_EXPORT(test_view);
HWY_EXPORT(test_distance);
HWY_EXPORT(test_edges);
HWY_EXPORT(test_near_view);
HWY_EXPORT(test_shadows);

TickBits in_view(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks) {
  return HWY_DYNAMIC_DISPATCH(test_view)(sight_span, at, velocity, ticks);
}

TickBits within(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks, double metres) {
  return HWY_DYNAMIC_DISPATCH(test_distance)(sight_span, at, velocity, ticks, metres);
}

TickBits in_the_open(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks) {
  return HWY_DYNAMIC_DISPATCH(test_edges)(sight_span, at, velocity, ticks);
}

TickBits near_view(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks) {
  return HWY_DYNAMIC_DISPATCH(test_near_view)(sight_span, at, velocity, ticks);
}

Shadowing shadowing(const SightSpan& sight_span, Vec2 at, Vec2 velocity, TickBits ticks) {
  return HWY_DYNAMIC_DISPATCH(test_shadows)(sight_span, at, velocity, ticks);
}

}  // namespace skulk::planning
#endif
