#include "skulk/geometry/tile_mask.hpp"

namespace skulk {
namespace {

/// A stretch of grid line along which the set lies on the same side.
struct Run {
  int side = 0;  ///< Positive when the inside is on the left of the way that the line is scanned.
  Vec2 start;

  void extend(int next_side, Vec2 at, std::vector<Segment>& edges) {
    if (next_side == side) return;
    if (side != 0) edges.push_back(side > 0 ? Segment{start, at} : Segment{at, start});
    side = next_side;
    start = at;
  }
};

}  // namespace

std::vector<Segment> TileMask::outline() const {
  std::vector<Segment> edges;
  std::vector<Run> upright(columns + 1);
  for (int row = 0; row <= rows; ++row) {
    Run level;
    for (int column = 0; column <= columns; ++column) {
      const Vec2 at{column * tile, row * tile};
      const int here = static_cast<int>(has(column, row));
      level.extend(here - static_cast<int>(has(column, row - 1)), at, edges);
      upright[column].extend(static_cast<int>(has(column - 1, row)) - here, at, edges);
    }
  }
  return edges;
}

std::size_t TileMask::count_corners() const {
  std::size_t corners = 0;
  for (int row = 0; row <= rows; ++row) {
    int previous = 0;
    for (int column = 0; column <= columns; ++column) {
      const int side = static_cast<int>(has(column, row)) - static_cast<int>(has(column, row - 1));
      corners += std::abs(side - previous);
      previous = side;
    }
  }
  return corners;
}

}  // namespace skulk
