#include "skulk/ai/floorplan.hpp"

#include <map>

#include "partition.hpp"
#include "skulk/base/text.hpp"

namespace skulk::ai {
namespace {

template <class Cost>
Cell cheapest(const std::vector<Cell>& cells, Cost cost) {
  std::pair<double, Cell> best{kInfinity, cells.front()};
  for (const Cell cell : cells) best = std::min(best, {cost(cell), cell});
  return best.second;
}

class Surveyor {
 public:
  Surveyor(const Level& level, const Terrain& terrain, const Raster& raster, const Partition& cut)
      : level_(level), terrain_(terrain), raster_(raster), cut_(cut) {}

  /// The cell nearest to a place, among those with room to stand if there are any.
  [[nodiscard]] Vec2 footing(const std::vector<Cell>& cells, Vec2 near) const {
    return raster_.centre(
        cheapest(cells, [&](Cell cell) { return distance(raster_.centre(cell), near) + (has_room(cell) ? 0 : 1e6); }));
  }

  [[nodiscard]] Vec2 mean_of(const std::vector<Cell>& cells) const {
    Vec2 sum;
    for (const Cell cell : cells) sum = sum + raster_.centre(cell);
    return sum / static_cast<double>(cells.size());
  }

  [[nodiscard]] std::vector<Doorway> doors() const {
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<Cell>> borders;
    for (Cell cell = 0; cell < raster_.size(); ++cell) {
      raster_.neighbours(cell, Raster::Doors::kOpen, [&](Cell next) {
        if (cut_.part_of[cell] < cut_.part_of[next]) borders[{cut_.part_of[cell], cut_.part_of[next]}].push_back(cell);
      });
    }
    std::vector<Doorway> doors;
    for (auto& [parts, border] : borders) {
      while (!border.empty()) {
        const std::vector<Cell> gap = take_touching(border);
        const Vec2 at = footing(gap, mean_of(gap));
        const auto is_open = [&](Cell cell) { return raster_.clearance(cell) + raster_.side / 2 >= level_.ai.radius; };
        if (std::none_of(gap.begin(), gap.end(), is_open)) continue;
        doors.push_back(
            {{AreaId{parts.first}, AreaId{parts.second}}, at, {inside(parts.first, at), inside(parts.second, at)}});
      }
    }
    return doors;
  }

  /// As the report does it: take a spot near the middle, drop those round it, and so on. Spots behind a screen stay.
  [[nodiscard]] std::vector<Vec2> search_points(const std::vector<Cell>& cells, Vec2 centre) const {
    std::vector<Vec2> spots;
    for (const Cell cell : cells) {
      if (has_room(cell)) spots.push_back(raster_.centre(cell));
    }
    std::stable_sort(spots.begin(), spots.end(),
                     [&](Vec2 a, Vec2 b) { return distance_squared(a, centre) < distance_squared(b, centre); });
    double radius = level_.ai.search_radius;
    for (double blind = radius / 2;; blind *= 1.25, radius = std::max(radius, blind)) {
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
  [[nodiscard]] bool has_room(Cell cell) const { return raster_.clearance(cell) >= 1.5 * level_.ai.radius; }

  std::vector<Cell> take_touching(std::vector<Cell>& cells) const {
    std::vector<Cell> taken{cells.back()};
    for (std::size_t done = 0; done < taken.size(); ++done) {
      const Vec2 at = raster_.centre(taken[done]);
      const auto near = std::stable_partition(cells.begin(), cells.end(), [&](Cell cell) {
        return distance(raster_.centre(cell), at) > 1.5 * raster_.side;
      });
      taken.insert(taken.end(), near, cells.end());
      cells.erase(near, cells.end());
    }
    return taken;
  }

  /// A step or two from a door, and out in the open.
  [[nodiscard]] Vec2 inside(std::uint32_t part, Vec2 door) const {
    constexpr double kSteps = 1.6;
    return raster_.centre(cheapest(cut_.parts[part].cells, [&](Cell cell) {
      const double off = std::abs(distance(raster_.centre(cell), door) - kSteps);
      if (off > kSteps) return off + 10;
      return off - std::min(raster_.clearance(cell), 1.5) +
             (terrain_.walkable().covers(Segment{door, raster_.centre(cell)}) ? 0 : 5);
    }));
  }

  const Level& level_;
  const Terrain& terrain_;
  const Raster& raster_;
  const Partition& cut_;
};

}  // namespace

struct Floorplan::Cells {
  Lattice lattice;
  std::vector<std::uint32_t> area_of;
};

Floorplan::Floorplan(const Level& level, const Terrain& terrain) {
  const Raster raster(level, terrain);
  Partition cut = partition(level, raster);
  const Surveyor surveyor(level, terrain, raster, cut);
  doors_ = surveyor.doors();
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
    area.centre = surveyor.footing(part.cells, surveyor.mean_of(part.cells));
    if (!area.is_hallway) area.points = surveyor.search_points(part.cells, area.centre);
  }
  cells_ = std::make_shared<Cells>(Cells{raster, std::move(cut.part_of)});
}

std::optional<AreaId> Floorplan::area_at(Vec2 at) const {
  const Lattice& lattice = cells_->lattice;
  const Cell middle = lattice.cell_at(at);
  if (cells_->area_of[middle] != kNoPart) return AreaId{cells_->area_of[middle]};
  std::pair<double, std::uint32_t> nearest{kInfinity, kNoPart};
  for (const Cell row : {middle - lattice.columns, middle, middle + lattice.columns}) {
    for (const Cell cell : {row - 1, row, row + 1}) {
      if (cells_->area_of[cell] != kNoPart)
        nearest = std::min(nearest, {distance(lattice.centre(cell), at), cells_->area_of[cell]});
    }
  }
  return nearest.second != kNoPart ? std::optional(AreaId{nearest.second}) : std::nullopt;
}

double weight_of_sound(double volume, double to_guard, double to_room) {
  // The loudest sound in the middle of a room counts as much as two minutes.
  constexpr double kC = 1.0 / 120;
  return to_room < to_guard ? volume / kC * (to_guard - to_room) / to_guard : 0;
}

}  // namespace skulk::ai
