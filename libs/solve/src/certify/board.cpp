#include "certify/board.hpp"

#include "certify/limits.hpp"
#include "certify/sure_sight.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::solver::certify {

void Wave::absorb(Wave other) {
  if (cells.empty()) {
    *this = std::move(other);
    return;
  }
  if (growths + other.growths > 0)
    anchor = (growths > 0 ? anchor : cells).with(other.growths > 0 ? other.anchor : other.cells);
  cells = cells.with(other.cells);
  growths = std::max(growths, other.growths);
}

Board::Board(const World& world, double cells_per_tick, int tether)
    : world_(world),
      growths_(std::max(1, static_cast<int>(cells_per_tick))),
      period_(std::max(1, static_cast<Tick>(1 / cells_per_tick))),
      ticks_between_pulls_(period_ * std::max(1, (tether + growths_ - 1) / growths_)),
      lead_(world.mobility().longest_stride() * (period_ - 1)),
      lattice_(world, world.mobility().longest_stride() * period_ / growths_),
      floor_(lattice_.floor()) {}

Cells Board::goal() const {
  const Level& level = world_.level();
  const Cells disc = touching(level.goal);
  return level.goal_shape ? disc.within(lattice_.near(*level.goal_shape, lead_)) : disc;
}

void Board::move(Wave& wave, Tick tick) const {
  if (tick % period_ != 0) return;
  if (wave.growths == 0) wave.anchor = wave.cells;
  wave.growths += growths_;
  // In one growth's time a player goes less than a cell's width, so it is in a neighbour, and it fits there.
  Cells grown = wave.cells.grown().within(floor_);
  if (growths_ > 1) {
    // Whoever gets further leaves by a cell that the first growth added.
    Cells fringe = grown.without(wave.cells);
    for (int growth = 1; growth < growths_; ++growth) fringe = fringe.grown().within(floor_);
    grown = grown.with(fringe);
  }
  wave.cells = std::move(grown);
  if ((tick + period_) % ticks_between_pulls_ != 0) return;

  // Growth makes squares, but a player keeps within a circle. Places in cells that are n apart are n - 1 apart.
  Cells too_far = wave.cells;
  for (int rows = 0; rows <= wave.growths; ++rows) {
    const auto columns = static_cast<int>(std::ceil(std::sqrt(square(wave.growths) - square(std::max(rows - 1, 0)))));
    too_far = too_far.without(wave.anchor, rows, columns).without(wave.anchor, -rows, columns);
  }
  wave = {wave.cells.without(too_far)};
}

bool Board::erase_noticed(Wave& wave, GuardId guard, const Pose& pose) {
  const Box reach = Disc{pose.at, world_.visibility().eyes(guard).reach() + world_.margin()}.bounds();
  if (!wave.cells.any_between(lattice_.cell_at(reach.low), lattice_.cell_at(reach.high))) return false;
  if (noticed_bytes_ > kSightBytes) {
    noticed_.clear();
    noticed_bytes_ = 0;
  }
  const auto [found, is_new] = noticed_.try_emplace({guard, pose.at.x, pose.at.y, pose.facing.value});
  Cells& noticed = found->second;
  if (is_new) {
    noticed = surely_noticed(world_, lattice_, guard, pose);
    noticed_bytes_ += kNodeBytes + noticed.bytes();
    drawn_ += noticed.runs();
  }
  if (!wave.cells.meets(noticed)) return false;
  wave.cells = wave.cells.without(noticed);
  return true;
}

}  // namespace skulk::solver::certify
