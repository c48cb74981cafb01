#pragma once

#include <optional>

#include "skulk/geometry/pathfinder.hpp"
#include "skulk/geometry/region.hpp"
#include "skulk/level/level.hpp"

namespace skulk {

/// A level's floor and walls, merged into the regions that movement and sight ask about.
class Terrain {
 public:
  explicit Terrain(const Level& level);
  Terrain(const Terrain&) = delete;
  Terrain& operator=(const Terrain&) = delete;
  ~Terrain() = default;

  /// Where a point can walk.
  [[nodiscard]] const Region& walkable() const { return walkable_; }
  /// The same, with fences and water. Everything outside it blocks both sight and movement.
  [[nodiscard]] const Region& open_to_sight() const { return open_to_sight_ ? *open_to_sight_ : walkable_; }
  /// The walls that block sight only.
  [[nodiscard]] const Region& curtains() const { return curtains_; }
  [[nodiscard]] const Pathfinder& pathfinder() const { return pathfinder_; }

 private:
  Region walkable_;
  std::optional<Region> open_to_sight_;
  Region curtains_;
  Pathfinder pathfinder_{walkable_};
};

}  // namespace skulk
