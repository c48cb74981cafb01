#include "certify/board.hpp"

#include "certify/limits.hpp"
#include "certify/sure_sight.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/rules.hpp"
#include "skulk/world/scenes.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::solver::certify {
namespace {

/// It is asked only about the floor, sight and guards. A guard takes as long in a link as it did.
World with_ticks_cut(const World& world, Tick parts) {
  if (parts == 1) return world;
  const Level& level = world.level();
  Level cut = level;
  cut.tick = level.tick / parts;
  for (std::size_t i = 0; i < cut.links.size(); ++i)
    cut.links[i].time = level.time_of(level.link_ticks(static_cast<LinkId>(i)));
  return {std::move(cut), world};
}

/// Gates, scenes and links need to know where the players are at every tick.
bool allows_periods(const World& world) {
  return world.rules().named_facts() == 0 && world.mobility().passages().empty();
}

}  // namespace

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

Board::Board(const World& world, double cells_per_step, int tether, Tick steps_in_tick)
    : world_(with_ticks_cut(world, steps_in_tick)),
      steps_in_tick_(steps_in_tick),
      growths_(std::max(1, static_cast<int>(cells_per_step))),
      period_(steps_in_tick == 1 && allows_periods(world) ? std::max(1, static_cast<Tick>(1 / cells_per_step)) : 1),
      steps_between_pulls_(period_ * std::max(1, (tether + growths_ - 1) / growths_)),
      lead_(world_.mobility().longest_stride() * (period_ - 1)),
      lattice_(world_, world_.mobility().longest_stride() * period_ / growths_),
      floor_(lattice_.floor()) {
  for (const Gate& gate : world_.mobility().gates()) barred_.push_back(lattice_.barred_by(gate));
}

Cells Board::touching(const Area& area) const {
  const Cells disc = lattice_.touching({area.centre, area.radius + lead_});
  return area.shape ? disc.within(lattice_.near(*area.shape, lead_)) : disc;
}

Cells Board::wholly_in(const Area& area) const {
  const Cells disc = lattice_.wholly_in(area.disc());
  return area.shape ? disc.within(lattice_.wholly_in(*area.shape)) : disc;
}

const Cells& Board::floor_between(const Outlook& before, const Outlook& after) {
  if (barred_.empty()) return floor_;
  std::vector<bool> is_closed;
  for (const Gate& gate : world_.mobility().gates())
    is_closed.push_back(!gate.may_be_open(before) || !gate.may_be_open(after));
  if (open_floors_.size() > kMostFloors) open_floors_.clear();
  const auto [found, is_new] = open_floors_.try_emplace(is_closed, floor_);
  for (std::size_t i = 0; is_new && i < barred_.size(); ++i) {
    if (is_closed[i]) found->second = found->second.without(barred_[i]);
  }
  return found->second;
}

void Board::move(Wave& wave, Tick step, const Cells& floor) const {
  if (step % period_ != 0) return;
  // Nobody is in a gate as it closes.
  if (!barred_.empty()) wave.cells = wave.cells.within(floor);
  if (wave.growths == 0) wave.anchor = wave.cells;
  wave.growths += growths_;
  // In one growth's time a player goes less than a cell's width, so it is in a neighbour, and it fits there.
  Cells grown = wave.cells.grown().within(floor);
  if (growths_ > 1) {
    // Whoever gets further leaves by a cell that the first growth added.
    Cells fringe = grown.without(wave.cells);
    for (int growth = 1; growth < growths_; ++growth) fringe = fringe.grown().within(floor);
    grown = grown.with(fringe);
  }
  wave.cells = std::move(grown);
  if ((step + period_) % steps_between_pulls_ != 0) return;

  // Growth makes squares, but a player keeps within a circle. Places in cells that are n apart are n - 1 apart.
  Cells too_far = wave.cells;
  for (int rows = 0; rows <= wave.growths; ++rows) {
    const auto columns = static_cast<int>(std::ceil(std::sqrt(square(wave.growths) - square(std::max(rows - 1, 0)))));
    too_far = too_far.without(wave.anchor, rows, columns).without(wave.anchor, -rows, columns);
  }
  wave = {wave.cells.without(too_far)};
}

bool Board::erase_noticed(Wave& wave, const Outlook& facts, GuardId guard, const Pose& pose) {
  if (facts.may_fail(world_.visibility().condition(guard))) return false;
  const Box reach = Disc{pose.at, world_.visibility().eyes(guard).reach() + world_.margin()}.bounds();
  if (!wave.cells.any_between(lattice_.cell_at(reach.low), lattice_.cell_at(reach.high))) return false;
  if (noticed_bytes_ > kSightBytes) {
    noticed_.clear();
    noticed_bytes_ = 0;
  }
  const World& scene = scene_of(world_, facts);
  const auto [found, is_new] = noticed_.try_emplace({&scene, guard, pose.at.x, pose.at.y, pose.facing.value});
  Cells& noticed = found->second;
  if (is_new) {
    noticed = surely_noticed(scene, lattice_, guard, pose);
    noticed_bytes_ += kNodeBytes + noticed.bytes();
    drawn_ += noticed.runs();
  }
  if (!wave.cells.meets(noticed)) return false;
  wave.cells = wave.cells.without(noticed);
  return true;
}

}  // namespace skulk::solver::certify
