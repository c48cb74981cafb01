#pragma once

#include "skulk/geometry/region.hpp"

namespace skulk::solver {

/// Rounds places to a power of ten that is at most a hundredth of some length. Round numbers read better in a route.
class Rounding {
 public:
  explicit Rounding(double length) {
    while (per_quantum_ * length < 100) per_quantum_ *= 10;
  }

  [[nodiscard]] double quantum() const { return 1 / per_quantum_; }
  [[nodiscard]] double down(double value) const { return std::floor(value * per_quantum_) / per_quantum_; }
  Vec2 operator()(Vec2 at) const {
    return Vec2{std::rint(at.x * per_quantum_), std::rint(at.y * per_quantum_)} / per_quantum_;
  }

 private:
  double per_quantum_ = 1;
};

/// Calls `add` with each corner of the line that passes round `corner` at `standoff`. There is one, where the two
/// offset edges meet, unless the cosine of the turn is below `least_cosine`. Then the turn is made in two.
template <class Add>
void go_round(const Corner& corner, double standoff, double least_cosine, Add add) {
  const auto mitre = [&](Vec2 in, Vec2 out) {
    add(Corner{corner.at + left_of(in + out) * (standoff / (1 + dot(in, out))), in, out});
  };
  if (dot(corner.arriving, corner.leaving) > least_cosine) return mitre(corner.arriving, corner.leaving);
  const Vec2 between = -left_of(unit(corner.arriving - corner.leaving));
  mitre(corner.arriving, between);
  mitre(between, corner.leaving);
}

}  // namespace skulk::solver
