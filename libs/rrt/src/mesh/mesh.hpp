#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "skulk/geometry/region.hpp"
#include "skulk/level/units.hpp"

namespace skulk::rrt {

enum class TriangleId : std::uint32_t {};
inline constexpr auto kNoTriangle = TriangleId{~0U};

struct Triangle {
  std::array<Vec2, 3> corners;           ///< Counter-clockwise.
  std::array<TriangleId, 3> neighbours;  ///< Across each side, or `kNoTriangle` at a wall.
  std::array<bool, 3> is_only_way{};     ///< Whether there is no way round to the neighbour across each side.

  [[nodiscard]] Segment side(int number) const { return {corners[number], corners[(number + 1) % 3]}; }
  [[nodiscard]] Vec2 centre() const { return (corners[0] + corners[1] + corners[2]) / 3; }
  [[nodiscard]] double area() const { return side(0).side(corners[2]) / 2; }
};

/// A region cut into triangles.
class Mesh {
 public:
  explicit Mesh(const Region& region);

  [[nodiscard]] std::size_t size() const { return triangles_.size(); }
  [[nodiscard]] const std::vector<Triangle>& triangles() const { return triangles_; }
  const Triangle& operator[](TriangleId id) const { return triangles_[index(id)]; }

  /// The triangle that holds a point, or the nearest. It looks at all of them.
  [[nodiscard]] TriangleId find(Vec2 point) const;
  /// The triangle in which a walk ends, given the one in which it begins. The walk must cross no wall.
  [[nodiscard]] TriangleId follow(TriangleId from, const Segment& walk) const;
  /// The thesis's distance to a neighbour: from centre to centre by the middle of the side between them.
  [[nodiscard]] double distance_across(TriangleId from, int side) const;

 private:
  void find_only_ways();

  std::vector<Triangle> triangles_;
};

}  // namespace skulk::rrt
