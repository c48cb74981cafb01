#include "wave/raster_level.hpp"

#include "skulk/planning/forced_actions.hpp"
#include "skulk/world/mobility.hpp"
#include "tuning.hpp"
#include "wave/floor_raster.hpp"

namespace skulk::solver {
namespace {

double cell_size(const Mobility& mobility, Resolution resolution) {
  return (resolution.side == Side::kOuter ? mobility.longest_stride() : mobility.stride()) / resolution.cells_per_tick;
}

double cell_count(const World& world, Resolution resolution) {
  const Vec2 size = world.mobility().floor().bounds().size() / cell_size(world.mobility(), resolution);
  return (size.x + 3 * kWordCells) * (size.y + 3 * kTileRows);
}

kernels::Brush stride_brush(double cells) {
  const double most = std::round(square(cells));
  kernels::Brush brush;
  for (int row = 0; square(row) <= most; ++row) brush.push_back(static_cast<int>(std::sqrt(most - square(row))));
  return brush;
}

Plane centres_for_moves(const World& world, const Grid& grid, double length) {
  return centres_clear_of_walls(grid, world.mobility().floor(), world.mobility().clearance(), length);
}

Plane floor_of(const World& world, const Grid& grid, Side side) {
  if (side == Side::kInner) return centres_for_moves(world, grid, 1.4143 * grid.cell());
  return cells_maybe_clear_of_walls(grid, world.mobility().floor(), world.mobility().least_radius());
}

std::vector<std::optional<Stamp>> cores_of(const World& world, const Rasteriser& rasteriser) {
  std::vector<std::optional<Stamp>> cores;
  for (const ActionId id : world.rules().ids()) {
    const Action& action = world.rules()[id];
    const bool matters = action.hold == 0 && is_sprung(world, id);
    cores.push_back(matters ? std::optional(rasteriser.stamp_hazard(action.area)) : std::nullopt);
  }
  return cores;
}

template <class Item, class Draw>
std::vector<Stamp> stamps_of(const std::vector<Item>& items, Draw draw) {
  std::vector<Stamp> stamps;
  stamps.reserve(items.size());
  for (const Item& item : items) stamps.push_back(draw(item));
  return stamps;
}

}  // namespace

std::vector<Resolution> resolutions(const World& world, Side side) {
  const Mobility& mobility = world.mobility();
  std::vector<Resolution> ladder;
  if (side == Side::kInner) {
    // Squared strides with lattice points near their circle in many directions, so that little speed is lost.
    for (const double squared : {5, 10, 25, 74, 200, 625, 2500}) ladder.push_back({side, std::sqrt(squared), 0});
    const auto too_coarse = [&](Resolution r) { return cell_size(mobility, r) > 2 * mobility.radius(); };
    ladder.erase(ladder.begin(), std::find_if_not(ladder.begin(), ladder.end() - 1, too_coarse));
  } else {
    // Cells much wider than the player leak through thin walls, but a huge level must begin somewhere.
    // A gate that opens or a link that ends needs the wave to grow at every tick.
    Resolution next{side, is_fixed(world) ? 1.0 / 1024 : 1, tuning::kShortestTether};
    const auto finer = [](Resolution r) { return Resolution{r.side, 2 * r.cells_per_tick, r.tether}; };
    while (cell_size(mobility, next) > 2 * mobility.radius() &&
           cell_count(world, finer(next)) <= tuning::kMostFirstCells && next.cells_per_tick < 1024) {
      next = finer(next);
    }
    // A longer tether loses less speed to rounding, and is as short in metres when the cells are smaller.
    for (; next.cells_per_tick <= 1024; next = finer(next)) {
      ladder.push_back(next);
      next.tether = std::min(next.tether * 3 / 2, tuning::kLongestTether);
    }
  }
  std::erase_if(ladder, [&](Resolution r) { return cell_count(world, r) > tuning::kMostCells; });
  return ladder;
}

kernels::Brush tether_brush(int cells) {
  // Points in cells that are n apart are more than n - 1 apart.
  kernels::Brush brush;
  for (int row = 0; row <= cells; ++row) {
    int columns = cells;
    while (square(std::max(row - 1, 0)) + square(columns - 1) >= square(cells)) --columns;
    brush.push_back(columns);
  }
  return brush;
}

RasterLevel::RasterLevel(const World& world, Resolution resolution)
    : world(world),
      side(resolution.side),
      growths(side == Side::kOuter ? std::max(1, static_cast<int>(resolution.cells_per_tick)) : 1),
      period(std::max(1, static_cast<int>(1 / resolution.cells_per_tick))),
      tether(resolution.tether),
      brush(side == Side::kOuter ? tether_brush(tether) : stride_brush(resolution.cells_per_tick)),
      step(tether_brush(growths)),
      grid(world.mobility().floor().bounds(), world.level().player.start, cell_size(world.mobility(), resolution),
           static_cast<int>(brush.size())),
      rasteriser(world, grid, side),
      floor(floor_of(world, grid, side)),
      roomy(side == Side::kInner ? std::optional(centres_for_moves(world, grid, world.mobility().stride()))
                                 : std::nullopt),
      goal(rasteriser.stamp_area(world.rules().goal())),
      areas(stamp_areas()),
      cores(cores_of(world, rasteriser)),
      gates(stamps_of(world.mobility().gates(), [&](const Gate& gate) { return rasteriser.stamp_gate(gate); })),
      crawlways(stamps_of(world.mobility().crawlways(), [&](const Gate& gate) { return rasteriser.stamp_gate(gate); })),
      entries(
          stamps_of(world.mobility().passages(), [&](const Passage& way) { return rasteriser.stamp_disc(way.entry); })),
      exits(stamps_of(world.mobility().passages(), [&](const Passage& way) {
        return rasteriser.stamp_disc({way.exit, 0});
      })) {}

Disc RasterLevel::widened(const Disc& disc) const {
  // Between growths, a cell must still hold a player who has walked on out of the disc.
  return {disc.centre, disc.radius + (period > 1 ? grid.cell() : 0)};
}

std::vector<Stamp> RasterLevel::stamp_areas() const {
  return stamps_of(world.rules().actions(),
                   [&](const Action& action) { return rasteriser.stamp_area(action.area, widened({}).radius); });
}

bool RasterLevel::allows(Cell from, Cell to) const {
  const int columns = std::abs(to.column - from.column);
  const int rows = std::abs(to.row - from.row);
  if (from == to || (columns <= 1 && rows <= 1 && floor.has(to))) return true;
  return rows < std::ssize(brush) && columns <= brush[rows] && roomy && roomy->has(from) && roomy->has(to);
}

Work RasterLevel::work_to_make() const {
  const auto outline_cells = static_cast<Work>(world.mobility().floor().perimeter() / grid.cell());
  return cost::kOutlineCell * outline_cells + cost::kNewTile / 2 * static_cast<Work>(grid.tile_count());
}

}  // namespace skulk::solver
