#include "wave/hold_clock.hpp"

namespace skulk::solver {
namespace {

/// Raises each value to the most within `step` places to either side. The rim must be zero.
void spread_most(std::vector<Tick>& values, std::size_t step) {
  thread_local std::vector<Tick> buffer;
  std::vector<Tick>& old = buffer;
  old = values;
  for (std::size_t i = step; i + step < values.size(); ++i)
    values[i] = std::max({old[i - step], old[i], old[i + step]});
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
    // The rim is wide enough that nothing spreads from the end of one row to the start of the next.
    const Box area = raster.widened(raster.world.rules()[action].area).bounds();
    const Box grid{{0, 0}, {1.0 * raster.grid.columns(), 1.0 * raster.grid.rows()}};
    const Box box =
        Box{raster.grid.to_cells(area.low), raster.grid.to_cells(area.high)}.clipped(grid).padded(2 + raster.growths);
    corner_ = {static_cast<int>(std::floor(box.low.x)), static_cast<int>(std::floor(box.low.y))};
    width_ = static_cast<int>(box.size().x) + 2;
    height_ = static_cast<int>(box.size().y) + 2;
    ticks_.assign(static_cast<std::size_t>(width_) * height_, 0);
  }
  // An inner wave moves one cell a tick while it holds, which is always legal.
  for (int growth = 0; growth < raster.growths; ++growth) {
    spread_most(ticks_, 1);
    spread_most(ticks_, width_);
  }
  each_cell([&](Cell at, std::size_t place) {
    ticks_[place] = plane.has(at) && disc.has(at) ? ticks_[place] + 1 : 0;
    longest_ = std::max(longest_, ticks_[place]);
  });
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

Tick HoldClock::ticks_at(Cell at) const {
  const int column = at.column - corner_.column;
  const int row = at.row - corner_.row;
  if (ticks_.empty() || column < 0 || row < 0 || column >= width_ || row >= height_) return 0;
  return ticks_[static_cast<std::size_t>(row) * width_ + column];
}

void HoldClock::add_finished(Tick ticks, Plane& plane) const {
  each_cell([&](Cell at, std::size_t place) {
    if (ticks_[place] >= ticks) plane.set_run(at.row, at.column, at.column, true);
  });
}

}  // namespace skulk::solver
