#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "skulk/level/level.hpp"
#include "skulk/level/route.hpp"

namespace skulk::test {

/// SplitMix64, with distributions of our own so that a seed means the same with every standard library.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  double between(double low, double high) { return low + (high - low) * static_cast<double>(next() >> 11) * 0x1p-53; }
  int below(int count) { return static_cast<int>(next() % count); }
  bool chance(double share) { return between(0, 1) < share; }
  Vec2 point_in(const Box& box) { return {between(box.low.x, box.high.x), between(box.low.y, box.high.y)}; }
  double one_of(std::initializer_list<double> values) { return values.begin()[below(static_cast<int>(values.size()))]; }

 private:
  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
  }

  std::uint64_t state_;
};

/// A level that was built round a legal route.
struct Planted {
  Level level;
  Route route;
};

struct Planting {
  /// By how much walls, cones, discs and the clock miss the route, in metres.
  double miss = 1e-4;
  int guards = 10;
  /// The most of the player's speed that the route uses.
  double pace = 1;
  /// No guard ever needs to walk round a wall.
  bool straight_walks = false;
};

/// Lays down a random route, and then adds walls and guards that only just miss it.
Planted plant(std::uint64_t seed, const Planting& planting = {});

/// The level with every place moved, and every direction turned to match.
Level transformed(Level level, const std::function<Vec2(Vec2)>& move);

std::string to_json(const Level& level);
std::string to_json(const Route& route);

}  // namespace skulk::test
