#pragma once

#include <cstdint>
#include <vector>

#include "skulk/geometry/shapes.hpp"

namespace skulk {

/// A set of square tiles, with row 0 at the bottom and the first tile's lower left corner at the origin.
struct TileMask {
  int columns = 0;
  int rows = 0;
  double tile = 1;
  std::vector<std::uint8_t> filled;

  [[nodiscard]] bool has(int column, int row) const {
    return column >= 0 && row >= 0 && column < columns && row < rows && filled[row * columns + column] != 0;
  }
  /// The outline of the set, with the inside on the left and straight runs joined.
  [[nodiscard]] std::vector<Segment> outline() const;
  /// How many edges the outline has, found without building it.
  [[nodiscard]] std::size_t count_corners() const;
};

}  // namespace skulk
