#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "skulk/geometry/shapes.hpp"

namespace skulk {

/// Finds which of a few segments may overlap a box, with four look-ups. It is a part of `Region`.
class BoxSieve {
 public:
  static constexpr std::size_t kMostSegments = 64;

  BoxSieve() = default;
  /// `bounds` holds them all.
  BoxSieve(std::span<const Segment> segments, const Box& bounds)
      : origin_(bounds.low), per_metre_{kSlots / (bounds.size().x + 1e-9), kSlots / (bounds.size().y + 1e-9)} {
    for (std::size_t i = 0; i < segments.size(); ++i) {
      const Box box = segments[i].bounds();
      begun_x_[column(box.low)] |= std::uint64_t{1} << i;
      begun_y_[row(box.low)] |= std::uint64_t{1} << i;
      unfinished_x_[column(box.high)] |= std::uint64_t{1} << i;
      unfinished_y_[row(box.high)] |= std::uint64_t{1} << i;
    }
    for (int slot = 1; slot < kSlots; ++slot) {
      begun_x_[slot] |= begun_x_[slot - 1];
      begun_y_[slot] |= begun_y_[slot - 1];
      unfinished_x_[kSlots - 1 - slot] |= unfinished_x_[kSlots - slot];
      unfinished_y_[kSlots - 1 - slot] |= unfinished_y_[kSlots - slot];
    }
  }

  /// A bit for each segment whose bounds overlap the box, and for some that nearly do.
  [[nodiscard]] std::uint64_t near(const Box& box) const {
    return begun_x_[column(box.high)] & unfinished_x_[column(box.low)] & begun_y_[row(box.high)] &
           unfinished_y_[row(box.low)];
  }

 private:
  static constexpr int kSlots = 32;
  using Masks = std::array<std::uint64_t, kSlots>;

  static int slot_of(double place) { return static_cast<int>(std::min(std::max(0.0, place), kSlots - 1.0)); }
  [[nodiscard]] int column(Vec2 at) const { return slot_of((at.x - origin_.x) * per_metre_.x); }
  [[nodiscard]] int row(Vec2 at) const { return slot_of((at.y - origin_.y) * per_metre_.y); }

  Vec2 origin_;
  Vec2 per_metre_;
  // For each slot along an axis, the segments that begin in or before it, and those that end in or after it.
  Masks begun_x_{};
  Masks begun_y_{};
  Masks unfinished_x_{};
  Masks unfinished_y_{};
};

}  // namespace skulk
