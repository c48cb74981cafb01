#include "raster.hpp"

#include "tuning.hpp"

namespace skulk::ai {
namespace {

/// Whether an island is only a door's width from something else, as a piece of wall between two doors is.
bool is_beside_more(const Region& open, const Polygon& ring, const Box& box) {
  bool is_beside = false;
  for (const Vec2 corner : ring) {
    open.edges_in(Disc{corner, tuning::kWallGap}.bounds(), [&](const Segment& edge) {
      is_beside =
          is_beside || (!box.contains(edge.bounds()) && distance_squared(edge, corner) < square(tuning::kWallGap));
    });
  }
  return is_beside;
}

/// The edges of the building: all but those of islands as small as a desk or a pillar, or a few cubicles in the open.
std::vector<Segment> structure_of(const Level& level, const Terrain& terrain) {
  std::vector<Segment> edges;
  for (const Polygon& ring : terrain.open_to_sight().rings()) {
    const Box box = bounds_of(ring);
    double area = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      area += cross(ring[i], ring[(i + 1) % ring.size()]) / 2;
    }
    const double across = length(box.size());
    const bool is_small = area < 0 && -area < tuning::kLargestFurnitureArea && across < tuning::kLargestFurnitureSpan;
    if (is_small && (across < tuning::kLargestFurnitureSpan / 3 || !is_beside_more(terrain.open_to_sight(), ring, box)))
      continue;
    for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
  }
  for (const Door& door : level.doors) edges.push_back(door.span);
  return edges;
}

void offer(Vec2& nearest, Vec2 offset) {
  if (dot(offset, offset) < dot(nearest, nearest)) nearest = offset;
}

/// Hands nearest points on from the bottom left, or with `way` -1 from the top right.
void sweep(const CellGrid& grid, int way, std::vector<Vec2>& offsets) {
  const auto& [corner, side, columns, rows] = grid;
  for (int row = way > 0 ? 1 : rows - 2; row > 0 && row < rows - 1; row += way) {
    for (int column = way > 0 ? 1 : columns - 2; column > 0 && column < columns - 1; column += way) {
      const int cell = row * columns + column;
      offer(offsets[cell], offsets[cell - way] - Vec2{way * side, 0});
      for (const int across : {-1, 0, 1})
        offer(offsets[cell], offsets[cell - way * columns + across] + Vec2{across * side, -way * side});
    }
  }
}

}  // namespace

Raster::Raster(const Level& level, const Terrain& terrain) {
  const Region& floor = terrain.walkable();
  const Vec2 extent = floor.bounds().size();
  side = std::max(tuning::kFinestCell, std::sqrt(extent.x * extent.y / tuning::kMostCells));
  corner = floor.bounds().low - Vec2{side, side};
  columns = static_cast<int>(extent.x / side) + 3;
  rows = static_cast<int>(extent.y / side) + 3;
  const std::vector<float> to_walls = distances_to(floor.outline());
  clearance_.resize(size());
  cells_in(floor, [&](CellIndex cell) {
    clearance_[cell] = to_walls[cell] > side / tuning::kFloorToleranceDivisor ? to_walls[cell] : 0;
  });
  openness_ = distances_to(structure_of(level, terrain));

  links_.resize(size());
  for (CellIndex cell = 0; cell < size(); ++cell) {
    for (int way = 0; way < 2 && is_floor(cell); ++way) {
      const CellIndex next = cell + (way == 0 ? 1 : columns);
      if (!is_floor(next)) continue;
      if (clearance(cell) + clearance(next) < tuning::kSurelyLinkedClearance * side &&
          !floor.keeps_clear(Segment{centre(cell), centre(next)}, side / tuning::kLinkToleranceDivisor))
        continue;
      links_[cell] |= static_cast<std::uint8_t>(0x11 << way);
      links_[next] |= static_cast<std::uint8_t>(0x44 << way);
    }
  }
  for (const Door& door : level.doors) shut(door.span);
}

void Raster::shut(const Segment& door) {
  const Box box = door.bounds().padded(side);
  for (CellIndex row = cell_at(box.low) / columns; row <= cell_at(box.high) / columns; ++row) {
    for (CellIndex column = cell_at(box.low) % columns; column <= cell_at(box.high) % columns; ++column) {
      const CellIndex cell = row * columns + column;
      for (int way = 0; way < 2; ++way) {
        const CellIndex next = cell + (way == 0 ? 1 : columns);
        if (distance_squared(door, Segment{centre(cell), centre(next)}) > 0) continue;
        links_[cell] &= static_cast<std::uint8_t>(~(0x10 << way));
        links_[next] &= static_cast<std::uint8_t>(~(0x40 << way));
      }
    }
  }
}

/// Cells beside an edge measure to it. The rest take over their neighbours' nearest points, in two sweeps.
std::vector<float> Raster::distances_to(const std::vector<Segment>& edges) const {
  std::vector<Vec2> offsets(size(), {1e6, 1e6});
  for (const Segment& edge : edges) {
    const int steps = static_cast<int>(std::min(length(edge.span()) / side, 2.0 * (columns + rows))) + 1;
    for (int step = 0; step <= steps; ++step) {
      const CellIndex middle = cell_at(lerp(edge.from, edge.to, static_cast<double>(step) / steps));
      for (const CellIndex row : {middle - columns, middle, middle + columns}) {
        for (const CellIndex cell : {row - 1, row, row + 1})
          offer(offsets[cell], edge.nearest(centre(cell)) - centre(cell));
      }
    }
  }
  for (const int way : {1, -1}) sweep(*this, way, offsets);
  std::vector<float> distances(size());
  std::transform(offsets.begin(), offsets.end(), distances.begin(),
                 [](Vec2 offset) { return static_cast<float>(length(offset)); });
  return distances;
}

}  // namespace skulk::ai
