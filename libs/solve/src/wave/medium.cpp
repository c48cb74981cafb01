#include "wave/medium.hpp"

#include "skulk/geometry/overlay.hpp"
#include "skulk/planning/footing.hpp"
#include "wave/floor_raster.hpp"

namespace skulk::solver {
namespace {

constexpr double kMostCells = 0x1p27;
constexpr double kMostFirstCells = 0x1p22;
constexpr int kShortestTether = 16;
constexpr int kLongestTether = 60;

double cell_size(const Level& level, Resolution resolution) {
  // An outer stride is a shade over the true one, so that rounding never takes a legal player out of the wave.
  const double stride = resolution.side == Side::kOuter ? level.stride() + kProofMargin : level.stride();
  return stride / resolution.cells_per_tick;
}

double cell_count(const World& world, Resolution resolution) {
  const Vec2 size = world.terrain().walkable().bounds().size() / cell_size(world.level(), resolution);
  return (size.x + 3 * kWordCells) * (size.y + 3 * kTileRows);
}

kernels::Brush stride_brush(double cells) {
  const double most = std::round(square(cells));
  kernels::Brush brush;
  for (int row = 0; square(row) <= most; ++row) brush.push_back(static_cast<int>(std::sqrt(most - square(row))));
  return brush;
}

Plane centres_for_moves(const World& world, const Grid& grid, double length) {
  return centres_clear_of_walls(grid, world.terrain().walkable(), Footing(world).radius(), length);
}

Plane floor_of(const World& world, const Grid& grid, Side side) {
  if (side == Side::kInner) return centres_for_moves(world, grid, 1.4143 * grid.cell());
  return cells_maybe_clear_of_walls(grid, world.terrain().walkable(), world.level().player.radius - kProofMargin);
}

Stamp goal_of(const Level& level, const Rasteriser& rasteriser) {
  Stamp goal = rasteriser.stamp_disc(level.goal);
  if (level.goal_shape) rasteriser.cells_of(Region(outline_of(*level.goal_shape))).clip(goal);
  return goal;
}

std::vector<std::optional<Stamp>> alarms_of(const World& world, const Rasteriser& rasteriser) {
  std::vector<std::optional<Stamp>> alarms;
  for (const Distraction& distraction : world.level().distractions) {
    const bool matters = distraction.is_alarm && world.guards().is_heard(static_cast<DistractionId>(alarms.size()));
    alarms.push_back(matters ? std::optional(rasteriser.stamp_hazard(distraction.area)) : std::nullopt);
  }
  return alarms;
}

}  // namespace

std::vector<Resolution> resolutions(const World& world, Side side) {
  const Level& level = world.level();
  std::vector<Resolution> ladder;
  if (side == Side::kInner) {
    // Squared strides with lattice points near their circle in many directions, so that little speed is lost.
    for (const double squared : {5, 10, 25, 74, 200, 625, 2500}) ladder.push_back({side, std::sqrt(squared), 0});
    const auto too_coarse = [&](Resolution r) { return cell_size(level, r) > 2 * level.player.radius; };
    ladder.erase(ladder.begin(), std::find_if_not(ladder.begin(), ladder.end() - 1, too_coarse));
  } else {
    // Cells much wider than the player leak through thin walls, but a huge level must begin somewhere.
    Resolution next{side, 1.0 / 1024, kShortestTether};
    const auto finer = [](Resolution r) { return Resolution{r.side, 2 * r.cells_per_tick, r.tether}; };
    while (cell_size(level, next) > 2 * level.player.radius && cell_count(world, finer(next)) <= kMostFirstCells &&
           next.cells_per_tick < 1024) {
      next = finer(next);
    }
    // A longer tether loses less speed to rounding, and is as short in metres when the cells are smaller.
    for (; next.cells_per_tick <= 1024; next = finer(next)) {
      ladder.push_back(next);
      next.tether = std::min(next.tether * 3 / 2, kLongestTether);
    }
  }
  std::erase_if(ladder, [&](Resolution r) { return cell_count(world, r) > kMostCells; });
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

Medium::Medium(const World& world, Resolution resolution)
    : world(world),
      side(resolution.side),
      growths(side == Side::kOuter ? std::max(1, static_cast<int>(resolution.cells_per_tick)) : 1),
      period(std::max(1, static_cast<int>(1 / resolution.cells_per_tick))),
      tether(resolution.tether),
      brush(side == Side::kOuter ? tether_brush(tether) : stride_brush(resolution.cells_per_tick)),
      grid(world.terrain().walkable().bounds(), world.level().player.start, cell_size(world.level(), resolution),
           static_cast<int>(brush.size())),
      rasteriser(world, grid, side),
      floor(floor_of(world, grid, side)),
      roomy(side == Side::kInner ? std::optional(centres_for_moves(world, grid, world.level().stride()))
                                 : std::nullopt),
      goal(goal_of(world.level(), rasteriser)),
      objectives(stamp_all(world.level().objectives)),
      distractions(stamp_all(world.level().distractions)),
      alarms(alarms_of(world, rasteriser)) {}

Disc Medium::widened(const Disc& disc) const {
  // Between growths, a cell must still hold a player who has walked on out of the disc.
  return {disc.centre, disc.radius + (period > 1 ? grid.cell() : 0)};
}

template <class Item>
std::vector<Stamp> Medium::stamp_all(const std::vector<Item>& items) const {
  std::vector<Stamp> stamps;
  stamps.reserve(items.size());
  for (const Item& item : items) stamps.push_back(rasteriser.stamp_disc(widened(item.area)));
  return stamps;
}

bool Medium::allows(Cell from, Cell to) const {
  const int columns = std::abs(to.column - from.column);
  const int rows = std::abs(to.row - from.row);
  if (from == to || (columns <= 1 && rows <= 1 && floor.has(to))) return true;
  return rows < std::ssize(brush) && columns <= brush[rows] && roomy && roomy->has(from) && roomy->has(to);
}

Work Medium::cost() const {
  const auto outline_cells = static_cast<Work>(world.terrain().walkable().perimeter() / grid.cell());
  return 80 * outline_cells + 4 * kTileRows * static_cast<Work>(grid.tile_count());
}

}  // namespace skulk::solver
