#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <vector>

#include "skulk/geometry/region.hpp"

namespace skulk {

/// Shortest paths of a point through a region, which must outlive it. Safe to call from any thread.
class Pathfinder {
 public:
  explicit Pathfinder(const Region& region) : region_(region) {}

  /// The points to walk to in turn, ending with `to`; nothing if there is no way.
  /// Of two equally short ways, the one that sets off further to the left wins.
  [[nodiscard]] std::optional<std::vector<Vec2>> path(Vec2 from, Vec2 to) const;
  /// The first point of that path, or `from` if there is no way.
  [[nodiscard]] Vec2 next_point(Vec2 from, Vec2 to) const;

 private:
  [[nodiscard]] std::optional<std::vector<Vec2>> detour(Vec2 from, Vec2 to) const;
  [[nodiscard]] std::optional<std::vector<Vec2>> search(Vec2 from, Vec2 to, double longest) const;

  const Region& region_;
  mutable std::once_flag corners_found_;
  mutable std::vector<Corner> corners_;
  // Patrols ask for the same detours on every round.
  mutable std::mutex detours_mutex_;
  mutable std::map<std::array<double, 4>, std::optional<std::vector<Vec2>>> detours_;
};

}  // namespace skulk
