#pragma once

#include "skulk/level/terrain.hpp"

namespace skulk::ai {

using CellIndex = std::uint32_t;

/// Square cells over a level, with a rim of cells that are not floor.
struct CellGrid {
  Vec2 corner;
  double side = 1;
  int columns = 0;
  int rows = 0;

  [[nodiscard]] CellIndex size() const { return static_cast<CellIndex>(columns * rows); }
  [[nodiscard]] Vec2 centre(CellIndex cell) const {
    const CellIndex row = cell / columns;
    return corner + Vec2{cell % columns + 0.5, row + 0.5} * side;
  }
  /// The nearest that is not on the rim.
  [[nodiscard]] CellIndex cell_at(Vec2 at) const {
    const Vec2 place = (at - corner) / side;
    return static_cast<CellIndex>(std::clamp(place.y, 1.0, rows - 2.0)) * columns +
           static_cast<CellIndex>(std::clamp(place.x, 1.0, columns - 2.0));
  }
  /// Calls `visit` for each cell whose centre is in a region.
  template <class Visit>
  void cells_in(const Region& region, Visit visit) const;
};

/// The floor as cells, and how one can be walked to from the next.
class Raster : public CellGrid {
 public:
  Raster(const Level& level, const Terrain& terrain);

  /// From a cell's centre to the nearest thing that blocks movement. It is 0 off the floor.
  [[nodiscard]] double clearance(CellIndex cell) const { return clearance_[cell]; }
  /// The same, but only to the building's walls and doors: furniture does not count.
  [[nodiscard]] double openness(CellIndex cell) const { return openness_[cell]; }
  [[nodiscard]] bool is_floor(CellIndex cell) const { return clearance_[cell] > 0; }

  enum class Doors { kOpen, kShut };
  template <class Visit>
  void neighbours(CellIndex cell, Doors doors, Visit visit) const {
    const unsigned links = links_[cell] >> (doors == Doors::kShut ? 4 : 0);
    const std::array<CellIndex, 4> around{cell + 1, cell + columns, cell - 1, cell - columns};
    for (std::size_t way = 0; way < around.size(); ++way) {
      if ((links >> way & 1) != 0) visit(around[way]);
    }
  }

 private:
  [[nodiscard]] std::vector<float> distances_to(const std::vector<Segment>& edges) const;
  void shut(const Segment& door);

  std::vector<float> clearance_;
  std::vector<float> openness_;
  std::vector<std::uint8_t> links_;  // A bit for each way, and again with the doors shut.
};

template <class Visit>
void CellGrid::cells_in(const Region& region, Visit visit) const {
  if (region.empty()) return;
  std::vector<double> xs;
  for (CellIndex row = cell_at(region.bounds().low) / columns; row <= cell_at(region.bounds().high) / columns; ++row) {
    xs.clear();
    region.crossings(centre(row * columns).y, xs);
    const auto column_from = [&](double x) {
      return static_cast<CellIndex>(std::clamp(std::ceil((x - corner.x) / side - 0.5), 1.0, columns - 1.0));
    };
    for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
      for (CellIndex column = column_from(xs[i]); column < column_from(xs[i + 1]); ++column)
        visit(row * columns + column);
    }
  }
}

}  // namespace skulk::ai
