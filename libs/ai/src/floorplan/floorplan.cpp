#include "skulk/ai/floorplan.hpp"

#include <cassert>
#include <map>

#include "partition.hpp"
#include "skulk/base/text.hpp"
#include "tuning.hpp"

namespace skulk::ai {
namespace {

template <class Cost>
CellIndex cheapest(const std::vector<CellIndex>& cells, Cost cost) {
  assert(!cells.empty());
  std::pair<double, CellIndex> best{kInfinity, cells.front()};
  for (const CellIndex cell : cells) best = std::min(best, {cost(cell), cell});
  return best.second;
}

class PlaceFinder {
 public:
  PlaceFinder(const Level& level, const Terrain& terrain, const Raster& raster, const Partition& cut)
      : level_(level), terrain_(terrain), raster_(raster), cut_(cut) {}

  /// The cell nearest to a place, among those with room to stand if there are any.
  [[nodiscard]] Vec2 standing_place(const std::vector<CellIndex>& cells, Vec2 near) const {
    return raster_.centre(cheapest(
        cells, [&](CellIndex cell) { return distance(raster_.centre(cell), near) + (has_room(cell) ? 0 : 1e6); }));
  }

  [[nodiscard]] Vec2 mean_of(const std::vector<CellIndex>& cells) const {
    Vec2 sum;
    for (const CellIndex cell : cells) sum = sum + raster_.centre(cell);
    return sum / static_cast<double>(cells.size());
  }

  [[nodiscard]] std::vector<Doorway> doors() const {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<CellIndex>> borders;
    for (CellIndex cell = 0; cell < raster_.size(); ++cell) {
      raster_.neighbours(cell, Raster::Doors::kOpen, [&](CellIndex next) {
        if (cut_.part_of[cell] < cut_.part_of[next]) borders[{cut_.part_of[cell], cut_.part_of[next]}].push_back(cell);
      });
    }
    std::vector<Doorway> doors;
    for (auto& [parts, border] : borders) {
      while (!border.empty()) {
        const std::vector<CellIndex> gap = take_touching(border);
        const Vec2 at = standing_place(gap, mean_of(gap));
        const auto is_open = [&](CellIndex cell) {
          return raster_.clearance(cell) + raster_.side / 2 >= level_.ai.radius;
        };
        if (std::none_of(gap.begin(), gap.end(), is_open)) continue;
        doors.push_back(
            {{AreaId{parts.first}, AreaId{parts.second}}, at, {inside(parts.first, at), inside(parts.second, at)}});
      }
    }
    return doors;
  }

  /// As the report does it: take a spot near the middle, drop those round it, and so on. Spots behind a screen stay.
  [[nodiscard]] std::vector<Vec2> search_points(const std::vector<CellIndex>& cells, Vec2 centre) const {
    std::vector<Vec2> spots;
    for (const CellIndex cell : cells) {
      if (has_room(cell)) spots.push_back(raster_.centre(cell));
    }
    std::stable_sort(spots.begin(), spots.end(),
                     [&](Vec2 a, Vec2 b) { return distance_squared(a, centre) < distance_squared(b, centre); });
    double radius = level_.ai.search_radius;
    for (double blind = radius / 2;; blind *= tuning::kSearchPointSpread, radius = std::max(radius, blind)) {
      std::vector<Vec2> points{centre};
      for (auto spot = spots.begin(); spot != spots.end() && points.size() <= kMostSearchPoints; ++spot) {
        const auto serves = [&](Vec2 point) {
          const double gap = distance_squared(point, *spot);
          return gap < square(blind) ||
                 (gap < square(radius) && terrain_.open_to_sight().covers(Segment{point, *spot}));
        };
        if (std::none_of(points.rbegin(), points.rend(), serves)) points.push_back(*spot);
      }
      if (points.size() <= kMostSearchPoints) return points;
    }
  }

 private:
  [[nodiscard]] bool has_room(CellIndex cell) const {
    return raster_.clearance(cell) >= tuning::kSearchPointClearanceRadii * level_.ai.radius;
  }

  std::vector<CellIndex> take_touching(std::vector<CellIndex>& cells) const {
    std::vector<CellIndex> taken{cells.back()};
    for (std::size_t done = 0; done < taken.size(); ++done) {
      const Vec2 at = raster_.centre(taken[done]);
      const auto near = std::stable_partition(cells.begin(), cells.end(), [&](CellIndex cell) {
        return distance(raster_.centre(cell), at) > 1.5 * raster_.side;
      });
      taken.insert(taken.end(), near, cells.end());
      cells.erase(near, cells.end());
    }
    return taken;
  }

  /// A step or two from a door, and out in the open.
  [[nodiscard]] Vec2 inside(std::uint32_t part, Vec2 door) const {
    return raster_.centre(cheapest(cut_.parts[part].cells, [&](CellIndex cell) {
      const double off = std::abs(distance(raster_.centre(cell), door) - tuning::kMeetingDepth);
      if (off > tuning::kMeetingDepth) return off + tuning::kTooDeepPenalty;
      return off - std::min(raster_.clearance(cell), tuning::kMeetingClearance) +
             (terrain_.walkable().covers(Segment{door, raster_.centre(cell)}) ? 0 : tuning::kBehindWallPenalty);
    }));
  }

  const Level& level_;
  const Terrain& terrain_;
  const Raster& raster_;
  const Partition& cut_;
};

}  // namespace

struct Floorplan::Cells {
  CellGrid grid;
  std::vector<std::uint32_t> area_of;
};

Floorplan::Floorplan(const Level& level, const Terrain& terrain) {
  const Raster raster(level, terrain);
  Partition cut = partition(level, raster);
  const PlaceFinder finder(level, terrain, raster, cut);
  doors_ = finder.doors();
  areas_.resize(cut.parts.size());
  for (std::size_t door = 0; door < doors_.size(); ++door) {
    for (const AreaId area : doors_[door].joins) areas_[index(area)].doors.push_back(static_cast<DoorwayId>(door));
  }
  std::array<int, 2> counts{};
  for (std::size_t i = 0; i < areas_.size(); ++i) {
    const Partition::Part& part = cut.parts[i];
    Area& area = areas_[i];
    area.is_hallway = part.named ? level.rooms[*part.named].is_hallway || part.cells.empty()
                                 : part.is_narrow && area.doors.size() > 1;
    area.name = part.named ? level.rooms[*part.named].id
                           : joined(area.is_hallway ? "hallway " : "room ", ++counts[area.is_hallway ? 1 : 0]);
    area.size = static_cast<double>(part.cells.size()) * square(raster.side);
    if (part.cells.empty()) continue;
    area.centre = finder.standing_place(part.cells, finder.mean_of(part.cells));
    if (!area.is_hallway) area.points = finder.search_points(part.cells, area.centre);
  }
  cells_ = std::make_shared<Cells>(Cells{raster, std::move(cut.part_of)});
}

std::optional<AreaId> Floorplan::area_at(Vec2 at) const {
  const CellGrid& grid = cells_->grid;
  const CellIndex middle = grid.cell_at(at);
  if (cells_->area_of[middle] != kNoPart) return AreaId{cells_->area_of[middle]};
  std::pair<double, std::uint32_t> nearest{kInfinity, kNoPart};
  for (const CellIndex row : {middle - grid.columns, middle, middle + grid.columns}) {
    for (const CellIndex cell : {row - 1, row, row + 1}) {
      if (cells_->area_of[cell] != kNoPart)
        nearest = std::min(nearest, {distance(grid.centre(cell), at), cells_->area_of[cell]});
    }
  }
  return nearest.second != kNoPart ? std::optional(AreaId{nearest.second}) : std::nullopt;
}

double weight_of_sound(double volume, double to_guard, double to_room) {
  return to_room < to_guard ? volume / tuning::kVolumePerSecondUnsearched * (to_guard - to_room) / to_guard : 0;
}

}  // namespace skulk::ai
