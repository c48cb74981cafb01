#pragma once

#include <cmath>
#include <compare>
#include <numbers>

#include "skulk/geometry/vec2.hpp"

namespace skulk {

/// An angle, counter-clockwise from +x.
struct Degrees {
  double value = 0;

  friend constexpr auto operator<=>(Degrees, Degrees) = default;
  friend constexpr Degrees operator+(Degrees a, Degrees b) { return {a.value + b.value}; }
  friend constexpr Degrees operator-(Degrees a, Degrees b) { return {a.value - b.value}; }
  friend constexpr Degrees operator*(Degrees a, double k) { return {a.value * k}; }
};

constexpr double radians(Degrees angle) { return angle.value * (std::numbers::pi / 180); }

/// The same direction, from 0 up to 360.
inline Degrees normalized(Degrees angle) {
  if (angle.value > 0 && angle.value < 360) return angle;
  const double wrapped = angle.value - 360 * std::floor(angle.value / 360);
  return {wrapped > 0 && wrapped < 360 ? wrapped : 0.0};
}

inline Vec2 direction(Degrees angle) { return {std::cos(radians(angle)), std::sin(radians(angle))}; }

inline Degrees heading(Vec2 way) { return normalized({std::atan2(way.y, way.x) * (180 / std::numbers::pi)}); }

/// The shorter turn between two directions. A half turn goes counter-clockwise.
inline Degrees turn_between(Degrees from, Degrees to) {
  const Degrees turn = normalized(to - from);
  return turn.value > 180 + 1e-6 ? turn - Degrees{360} : turn;
}

}  // namespace skulk
