#pragma once

#include <cstdint>
#include <initializer_list>
#include <vector>

#include "skulk/base/scramble.hpp"
#include "skulk/geometry/shapes.hpp"

namespace skulk::planning {

/// SplitMix64, with distributions of our own so that a seed means the same with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}
  /// One of many unrelated sequences for a seed.
  Random(std::uint64_t seed, std::uint64_t stream) : state_(Random(Random(seed).bits() + stream).bits()) {}

  std::uint64_t bits() { return scrambled(state_ += 0x9e3779b97f4a7c15); }
  double between(double low, double high) { return low + (high - low) * static_cast<double>(bits() >> 11) * 0x1p-53; }
  double share() { return between(0, 1); }
  int below(int count) { return static_cast<int>(bits() % count); }
  bool chance(double odds) { return share() < odds; }
  Vec2 point_in(const Box& box) { return {between(box.low.x, box.high.x), between(box.low.y, box.high.y)}; }

  double one_of(std::initializer_list<double> values) { return values.begin()[below(static_cast<int>(values.size()))]; }
  template <class Item>
  const Item& one_of(const std::vector<Item>& items) {
    return items[bits() % items.size()];
  }
  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[bits() % left]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace skulk::planning
