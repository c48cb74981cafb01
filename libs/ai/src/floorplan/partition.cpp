// Rooms grow from their most open spots, and stay apart where they meet at a place much narrower than either. What
// is left over when a wide square is slid round a room is a passage.

#include "partition.hpp"

#include <numeric>
#include <utility>

#include "skulk/geometry/overlay.hpp"
#include "tuning.hpp"

namespace skulk::ai {
namespace {

using Doors = Raster::Doors;
using Labels = std::vector<std::uint32_t>;

/// Labels each cell with the most open cell of its room.
Labels basins(const Raster& raster, const Labels& named) {
  std::vector<CellIndex> order;
  for (CellIndex cell = 0; cell < raster.size(); ++cell) {
    if (raster.is_floor(cell) && named[cell] == kNoPart) order.push_back(cell);
  }
  std::stable_sort(order.begin(), order.end(),
                   [&](CellIndex a, CellIndex b) { return raster.openness(a) > raster.openness(b); });
  Labels up(raster.size(), kNoPart);
  const auto peak_of = [&](CellIndex cell) {
    while (up[cell] != cell) cell = up[cell] = up[up[cell]];
    return cell;
  };
  for (const CellIndex cell : order) {
    up[cell] = cell;
    raster.neighbours(cell, Doors::kShut, [&](CellIndex next) {
      if (up[next] == kNoPart) return;
      CellIndex low = peak_of(cell);
      CellIndex high = peak_of(next);
      if (raster.openness(low) > raster.openness(high)) std::swap(low, high);
      const double gap = raster.openness(cell) + raster.side / 2;
      const bool is_among_furniture =
          raster.clearance(cell) < tuning::kDoorNarrowing * raster.openness(cell) && gap > tuning::kRoomHalfWidth;
      if (low == cell || is_among_furniture || gap > tuning::kWidestDoorHalfWidth ||
          gap > tuning::kDoorNarrowing * (raster.openness(low) + raster.side / 2))
        up[low] = high;
    });
  }
  for (const CellIndex cell : order) up[cell] = peak_of(cell);
  return up;
}

std::vector<bool> wide_cells(const Raster& raster, const Labels& peaks) {
  std::vector<bool> is_wide(raster.size());
  std::vector<std::pair<CellIndex, CellIndex>> queue;  // Each with the cell that the square is on.
  for (CellIndex cell = 0; cell < raster.size(); ++cell) {
    is_wide[cell] = peaks[cell] != kNoPart && raster.openness(cell) >= tuning::kRoomHalfWidth;
    if (is_wide[cell]) queue.emplace_back(cell, cell);
  }
  for (std::size_t done = 0; done < queue.size(); ++done) {
    const CellIndex source = queue[done].second;
    raster.neighbours(queue[done].first, Doors::kShut, [&](CellIndex next) {
      const Vec2 way = raster.centre(next) - raster.centre(source);
      if (is_wide[next] || peaks[next] != peaks[source] ||
          std::max(std::abs(way.x), std::abs(way.y)) > raster.openness(source))
        return;
      is_wide[next] = true;
      queue.emplace_back(next, source);
    });
  }
  // Where corridors cross there is room for the square, but that makes no room of them.
  std::vector<int> lead(raster.size());
  for (CellIndex cell = 0; cell < raster.size(); ++cell) {
    if (peaks[cell] != kNoPart) lead[peaks[cell]] += is_wide[cell] ? 1 : -1;
  }
  for (CellIndex cell = 0; cell < raster.size(); ++cell)
    is_wide[cell] = is_wide[cell] && (lead[peaks[cell]] > 0 || raster.openness(peaks[cell]) >
                                                                   tuning::kCrossingOpenness * tuning::kRoomHalfWidth);
  return is_wide;
}

/// Gives the cells that have no part to the nearest that they can be walked to from.
void spread(const Raster& raster, Partition& result) {
  std::vector<CellIndex> queue;
  for (const Partition::Part& part : result.parts) queue.insert(queue.end(), part.cells.begin(), part.cells.end());
  for (const Doors doors : {Doors::kShut, Doors::kOpen}) {
    for (std::size_t done = 0; done < queue.size(); ++done) {
      const std::uint32_t part = result.part_of[queue[done]];
      raster.neighbours(queue[done], doors, [&](CellIndex next) {
        if (result.part_of[next] != kNoPart) return;
        result.part_of[next] = part;
        result.parts[part].cells.push_back(next);
        queue.push_back(next);
      });
    }
  }
}

}  // namespace

Partition partition(const Level& level, const Raster& raster) {
  Partition result{{}, Labels(raster.size(), kNoPart)};
  // Where named rooms overlap the later wins, so that a booth may be named inside a hall.
  for (std::uint32_t room = 0; room < level.rooms.size(); ++room) {
    result.parts.push_back({room});
    raster.cells_in(Region(outline_of(level.rooms[room].shape)), [&](CellIndex cell) {
      if (raster.is_floor(cell)) result.part_of[cell] = room;
    });
  }
  for (CellIndex cell = 0; cell < raster.size(); ++cell) {
    if (result.part_of[cell] != kNoPart) result.parts[result.part_of[cell]].cells.push_back(cell);
  }

  Labels labels = basins(raster, result.part_of);
  const std::vector<bool> is_wide = wide_cells(raster, labels);
  constexpr std::uint32_t kPassage = kNoPart - 1;
  for (CellIndex cell = 0; cell < raster.size(); ++cell) {
    if (labels[cell] != kNoPart && !is_wide[cell] && is_wide[labels[cell]]) labels[cell] = kPassage;
  }
  for (CellIndex first = 0; first < raster.size(); ++first) {
    const std::uint32_t label = std::exchange(labels[first], kNoPart);
    if (label == kNoPart) continue;
    std::vector<CellIndex> cells{first};
    double widest = 0;
    for (std::size_t done = 0; done < cells.size(); ++done) {
      widest = std::max(widest, raster.openness(cells[done]) + raster.side / 2);
      raster.neighbours(cells[done], Doors::kShut, [&](CellIndex next) {
        if (labels[next] != label) return;
        labels[next] = kNoPart;
        cells.push_back(next);
      });
    }
    const double area = static_cast<double>(cells.size()) * square(raster.side);
    if (area < tuning::kSmallestRoomArea) continue;
    for (const CellIndex cell : cells) result.part_of[cell] = static_cast<std::uint32_t>(result.parts.size());
    result.parts.push_back({std::nullopt,
                            !is_wide[first] && (label == kPassage || widest < tuning::kRoomHalfWidth ||
                                                area > tuning::kPassageAspect * square(2 * widest)),
                            std::move(cells)});
  }
  spread(raster, result);
  return result;
}

}  // namespace skulk::ai
