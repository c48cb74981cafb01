#include "certify/board.hpp"

#include "certify/limits.hpp"
#include "certify/sure_hearing.hpp"
#include "certify/sure_sight.hpp"
#include "skulk/world/detection.hpp"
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

/// Gates, scenes, links and the player's moves need to know where the players are at every tick.
bool allows_periods(const World& world) {
  return world.rules().named_facts() == 0 && world.mobility().passages().empty() && !world.rules().has_moves();
}

/// In one growth's time a player goes less than a cell's width, so it is in a neighbour, and it fits there.
Cells grown_over(const Cells& floor, const Cells& cells, int growths) {
  Cells grown = cells.grown().within(floor);
  if (growths == 1) return grown;
  // Whoever gets further leaves by a cell that the first growth added.
  Cells fringe = grown.without(cells);
  for (int growth = 1; growth < growths; ++growth) fringe = fringe.grown().within(floor);
  return grown.with(fringe);
}

bool erase_from(Cells& cells, const Cells& some) {
  if (!cells.meets(some)) return false;
  cells = cells.without(some);
  return true;
}

}  // namespace

Board::Board(const World& world, double cells_per_step, int tether, Tick steps_in_tick)
    : world_(with_ticks_cut(world, steps_in_tick)),
      steps_in_tick_(steps_in_tick),
      growths_(std::max(1, static_cast<int>(cells_per_step))),
      period_(steps_in_tick == 1 && allows_periods(world) ? std::max(1, static_cast<Tick>(1 / cells_per_step)) : 1),
      tether_(tether),
      steps_between_pulls_(period_ * std::max(1, (tether + growths_ - 1) / growths_)),
      lead_(world_.mobility().longest_stride() * (period_ - 1)),
      lattice_(world_, world_.mobility().longest_stride() * period_ / growths_),
      floor_(lattice_.floor()) {
  for (const Gate& gate : world_.mobility().gates()) barred_.push_back(lattice_.barred_by(gate));
  for (const Gate& gate : world_.mobility().crawlways()) crawlways_.push_back(lattice_.barred_by(gate));
  while (epoch_ < kPeriodsInEpoch * period_) epoch_ += steps_between_pulls_;
}

template <class Draw>
const Cells& Board::drawing(const Sketch& sketch, Draw draw) {
  if (drawing_bytes_ > kSightBytes) {
    drawings_.clear();
    drawing_bytes_ = 0;
  }
  const auto [found, is_new] = drawings_.try_emplace(sketch);
  if (is_new) {
    found->second = draw();
    drawing_bytes_ += kNodeBytes + found->second.bytes();
    drawn_ += found->second.runs();
  }
  return found->second;
}

Cells Board::touching(const Area& area) const {
  const Cells disc = lattice_.touching({area.centre, area.radius + lead_});
  return area.shape ? disc.within(lattice_.near(*area.shape, lead_)) : disc;
}

Cells Board::wholly_in(const Area& area) const {
  const Cells disc = lattice_.wholly_in(area.disc());
  return area.shape ? disc.within(lattice_.wholly_in(*area.shape)) : disc;
}

const Cells& Board::touching_briefly(const Disc& disc) {
  return drawing({Subject::kDisc, {disc.centre.x, disc.centre.y, 0, disc.radius}},
                 [&] { return lattice_.touching(disc); });
}

bool Board::is_near(const Cells& cells, const Disc& disc) const {
  const Box bounds = disc.bounds().padded(tolerance::kBoundsPadding);
  return cells.any_between(lattice_.cell_at(bounds.low), lattice_.cell_at(bounds.high));
}

Cells Board::in_arms_reach(const Cells& cells, const Disc& reach) {
  if (!is_near(cells, reach)) return {};
  return cells.within(drawing({Subject::kReach, {reach.centre.x, reach.centre.y, 0, reach.radius}},
                              [&] { return maybe_in_reach(world_, lattice_, reach); }));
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
  wave.cells = grown_over(floor, wave.cells, growths_);
  if ((step + period_) % steps_between_pulls_ != 0) return;
  // Growth makes squares, but a player keeps within a circle.
  wave.cells = wave.cells.near(std::exchange(wave.anchor, {}), std::exchange(wave.growths, 0));
}

Cells Board::spread(Cells cells, int growths) const {
  return growths == 0 ? std::move(cells) : grown_over(floor_, cells, growths);
}

bool Board::erase_noticed(Cells& cells, const Outlook& facts, GuardId guard, const Pose& pose, Stance stance,
                          bool with_cone) {
  Eyes eyes = world_.visibility().eyes(guard);
  if (!with_cone) eyes = touch_of(eyes);
  if ((!with_cone && eyes.touch == 0) || !is_near(cells, {pose.at, eyes.reach() + world_.margin()})) return false;
  const World& scene = scene_of(world_, facts, stance);
  // So that to crouch is never worse than to stand.
  eyes.range = std::min(eyes.range, scene.visibility().eyes(guard).range);
  const Sketch sketch{Subject::kSight, {pose.at.x, pose.at.y, pose.facing.value, eyes.range}, guard, &scene};
  return erase_from(cells, drawing(sketch, [&] { return surely_noticed(scene, lattice_, eyes, pose); }));
}

bool Board::erase_heard(Cells& cells, GuardId guard, Vec2 at, Gait gait) {
  if (!can_listen(world_, guard, at, at) || !is_near(cells, {at, longest_earshot(world_, gait)})) return false;
  const Sketch sketch{Subject::kHearing, {at.x, at.y}, guard, nullptr, gait};
  return erase_from(cells, drawing(sketch, [&] { return surely_heard(world_, lattice_, guard, at, gait); }));
}

void Board::erase_crawlways(Cells& cells, const Outlook& facts) const {
  for (std::size_t i = 0; i < crawlways_.size(); ++i) {
    if (!world_.mobility().crawlways()[i].may_be_open(facts)) erase_from(cells, crawlways_[i]);
  }
}

}  // namespace skulk::solver::certify
