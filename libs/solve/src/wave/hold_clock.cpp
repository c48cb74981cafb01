#include "wave/hold_clock.hpp"

namespace skulk::solver {
namespace {

/// Raises each value of `to` to the most of those `step` places to either side in `from`.
void raise_from(const std::vector<Tick>& from, std::size_t step, std::vector<Tick>& to) {
  for (std::size_t i = step; i < to.size(); ++i) to[i] = std::max(to[i], from[i - step]);
  for (std::size_t i = step; i < to.size(); ++i) to[i - step] = std::max(to[i - step], from[i]);
}

/// Raises each value to the most within a brush. The first column must be zero.
void spread_most(std::vector<Tick>& values, std::size_t width, const kernels::Brush& brush) {
  thread_local std::array<std::vector<Tick>, 2> buffers;
  auto& [first, narrower] = buffers;
  first = values;
  for (std::size_t row = 1; row <= brush.size(); ++row) {
    for (int more = brush[row - 1] - (row < brush.size() ? brush[row] : 0); more > 0; --more) {
      raise_from(narrower = values, 1, values);
      // Nothing may spread from the end of one row to the start of the next.
      for (std::size_t i = 0; i < values.size(); i += width) values[i] = 0;
    }
    if (row < brush.size()) raise_from(first, row * width, values);
  }
}

}  // namespace

template <class Visit>
void HoldClock::each_cell(Visit visit) const {
  if (ticks_.empty()) return;
  std::size_t place = 0;
  for (int row = 0; row < height_; ++row) {
    for (int column = 0; column < width_; ++column) visit(corner_ + Cell{column, row}, place++);
  }
}

void HoldClock::tick(const RasterLevel& raster, ActionId action, const Plane& plane) {
  const Stamp& disc = raster.areas[index(action)];
  longest_ = 0;
  if (!plane.meets(disc)) {
    ticks_.clear();
    return;
  }
  if (ticks_.empty()) {
    // It has a rim of cells that do not touch the disc.
    const Box area = raster.widened(raster.world.rules()[action].area.disc()).bounds();
    const Box grid{{0, 0}, {1.0 * raster.grid.columns(), 1.0 * raster.grid.rows()}};
    const Box box = Box{raster.grid.to_cells(area.low), raster.grid.to_cells(area.high)}.clipped(grid).padded(2);
    corner_ = {static_cast<int>(std::floor(box.low.x)), static_cast<int>(std::floor(box.low.y))};
    width_ = static_cast<int>(box.size().x) + 2;
    height_ = static_cast<int>(box.size().y) + 2;
    ticks_.assign(static_cast<std::size_t>(width_) * height_, 0);
  }
  // An inner wave moves one cell a tick while it holds, which is always legal.
  spread_most(ticks_, width_, raster.step);
  const Tick enough = raster.world.rules()[action].hold + 1;
  each_cell([&](Cell at, std::size_t place) {
    // The rim may be off the grid, which only the plane allows for.
    ticks_[place] = !plane.has(at) || !disc.has(at) ? 0 : std::min(ticks_[place] + 1, enough);
    longest_ = std::max(longest_, ticks_[place]);
  });
}

void HoldClock::fill(const RasterLevel& raster, ActionId action, const Plane& plane) {
  tick(raster, action, plane);
  for (Tick& ticks : ticks_) {
    if (ticks > 0) longest_ = ticks = raster.world.rules()[action].hold + 1;
  }
}

void HoldClock::keep_only(const Plane& plane) {
  longest_ = 0;
  each_cell([&](Cell at, std::size_t place) {
    if (!plane.has(at)) ticks_[place] = 0;
    longest_ = std::max(longest_, ticks_[place]);
  });
  if (longest_ == 0) ticks_.clear();
}

void HoldClock::merge(const HoldClock& other) {
  if (ticks_.empty()) {
    *this = other;
    return;
  }
  for (std::size_t place = 0; place < other.ticks_.size(); ++place)
    ticks_[place] = std::max(ticks_[place], other.ticks_[place]);
  longest_ = std::max(longest_, other.longest_);
}

std::vector<Cell> HoldClock::ahead_of(const HoldClock& other) const {
  std::vector<Cell> cells;
  each_cell([&](Cell at, std::size_t place) {
    if (ticks_[place] > (other.ticks_.empty() ? 0 : other.ticks_[place])) cells.push_back(at);
  });
  return cells;
}

Tick HoldClock::ticks_at(Cell at) const {
  const int column = at.column - corner_.column;
  const int row = at.row - corner_.row;
  if (ticks_.empty() || column < 0 || row < 0 || column >= width_ || row >= height_) return 0;
  return ticks_[static_cast<std::size_t>(row) * width_ + column];
}

void HoldClock::add_finished(Tick ticks, Plane& plane) const {
  // The rim ends every run.
  int run = 0;
  each_cell([&](Cell at, std::size_t place) {
    if (ticks_[place] < ticks && run > 0) plane.set_run(at.row, at.column - run, at.column - 1, true);
    run = ticks_[place] < ticks ? 0 : run + 1;
  });
}

}  // namespace skulk::solver
