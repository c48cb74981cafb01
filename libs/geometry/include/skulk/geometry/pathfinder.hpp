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
  /// It goes through a point where two solids touch only if there is no other way.
  [[nodiscard]] std::optional<std::vector<Vec2>> path(Vec2 from, Vec2 to) const;
  /// The first point of that path, or `from` if there is no way.
  [[nodiscard]] Vec2 next_point(Vec2 from, Vec2 to) const;
  /// If that path goes through a point where two solids touch, one such point.
  [[nodiscard]] std::optional<Vec2> pinch_on_path(Vec2 from, Vec2 to) const;

 private:
  enum class Pinches { kShut, kOpen };
  struct Detour {
    std::optional<std::vector<Vec2>> points;
    std::optional<Vec2> pinch;
  };

  [[nodiscard]] bool is_clear(const Segment& leg, Pinches pinches) const;
  [[nodiscard]] Detour detour(Vec2 from, Vec2 to) const;
  [[nodiscard]] std::optional<Vec2> pinch_on(Vec2 from, const std::vector<Vec2>& points) const;
  [[nodiscard]] std::optional<std::vector<Vec2>> shortest(Vec2 from, Vec2 to, Pinches pinches) const;
  [[nodiscard]] std::optional<std::vector<Vec2>> search(Vec2 from, Vec2 to, Pinches pinches, double longest) const;
  [[nodiscard]] const std::vector<Corner>& corners(Pinches pinches) const;

  const Region& region_;
  mutable std::array<std::once_flag, 2> corners_found_;
  mutable std::array<std::vector<Corner>, 2> corners_;
  // Patrols ask for the same detours on every round.
  mutable std::mutex detours_mutex_;
  mutable std::map<std::array<double, 4>, Detour> detours_;
};

}  // namespace skulk
