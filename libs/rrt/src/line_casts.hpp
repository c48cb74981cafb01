#pragma once

#include "skulk/world/mobility.hpp"
#include "skulk/world/world.hpp"

namespace skulk::rrt {

/// A table of what the walls do to walks between any two cells of a grid. An entry is worked out once, when it is first
/// needed. It settles a walk only if the answer is the same from all of one cell to all of the other, so it is exact.
class LineCasts {
 public:
  explicit LineCasts(const World& world);

  /// The same as `Mobility::can_walk`.
  bool fits(Vec2 from, Vec2 to);

 private:
  enum class Cast : std::uint8_t { kUnknown, kClear, kBlocked, kMixed };
  static constexpr int kSide = 16;

  [[nodiscard]] int cell_of(Vec2 point) const;
  [[nodiscard]] Vec2 centre_of(int cell) const;
  [[nodiscard]] Cast cast(const Segment& centres) const;

  const Region& floor_;
  const Mobility& mobility_;
  Vec2 cell_size_;
  std::vector<Cast> table_;
};

}  // namespace skulk::rrt
