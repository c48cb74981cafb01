#include "proof/outer_wave.hpp"

#include <numeric>

#include "tuning.hpp"

namespace skulk::solver::proof {
namespace {

/// An epoch ends just after a pull of the tether, when the cells are all that there is to keep.
Tick epoch_of(const RasterLevel& raster) {
  const int between_pulls = raster.tether / std::gcd(raster.tether, raster.growths);
  const int periods = std::clamp(tuning::kMostGrowthsInEpoch / raster.growths, 1, tuning::kPeriodsInEpoch);
  return (periods + between_pulls - 1) / between_pulls * between_pulls * raster.period;
}

}  // namespace

OuterWave::OuterWave(const GameRules& game, const RasterLevel& raster, ConeCache& cones, Spectator spectator)
    : game_(game),
      raster_(raster),
      rules_(game.world.rules()),
      cones_(cones),
      spectator_(std::move(spectator)),
      epoch_(epoch_of(raster)),
      crossing_(raster) {}

Outcome OuterWave::start(const Aim& aim) {
  Branch root;
  for (const GameRules::Watcher& watcher : game_.watchers)
    root.watches.push_back({game_.world.guards().start(watcher.crew)});
  begin(std::move(root), aim, 0);
  const Cell start = raster_.grid.anchor();
  if (Live* sheet = find_or_add(game_.start)) sheet->plane.set_run(start.row, start.column, start.column, true);
  count_holds();
  take_actions(0);
  return finish();
}

Outcome OuterWave::play(Branch branch, const Aim& aim) {
  const std::size_t next_action = branch.next_action;
  const Tick end = std::min((branch.tick / epoch_ + 1) * epoch_, std::max(aim.deadline, branch.tick));
  begin(std::move(branch), aim, end);
  take_actions(next_action);
  while (goes_on() && tick_ < end) {
    fire();
    move();
    if (aim_.time_left != nullptr && tick_ % (tuning::kTicksBetweenTidying * raster_.period) == 0) drop_stragglers();
    count_holds();
    take_actions(0);
  }
  if (goes_on() && game_.game.forgets && live_.front()->state.pending.empty() && watchers_.forget())
    outcome_.is_relaxed = true;
  return finish();
}

void OuterWave::begin(Branch branch, const Aim& aim, Tick end) {
  aim_ = aim;
  outcome_ = {};
  outcome_.is_relaxed = branch.is_relaxed;
  tick_ = branch.tick;
  rank_ = branch.rank;
  chances_.assign(game_.moves.size(), {0, -2});
  watchers_.begin(std::move(branch.watches), tick_, end);
  for (Sheet& sheet : branch.sheets) {
    crossing_.plane.add(sheet.cells);
    crossing_.clocks = std::move(sheet.clocks);
    pour_into(sheet.state);
  }
}

Outcome OuterWave::finish() {
  if (goes_on() && tick_ < aim_.deadline) {
    Branch& rest = add_branch(game_.moves.size(), rank_);
    for (const auto& sheet : live_) rest.sheets.push_back({sheet->state, sheet->plane.pack(), sheet->clocks});
  }
  for (const auto& sheet : live_) sheet->clear();
  drop_empty();
  for (const Branch& branch : outcome_.branches) work_ += static_cast<Work>(branch.bytes()) / cost::kBytesCopied;
  outcome_.work = std::exchange(work_, 0) + crossing_.plane.take_work();
  return std::move(outcome_);
}

void OuterWave::move() {
  // A wave that grows once in several ticks does so at the first of them, so that it holds the player at all of them.
  const bool grows = tick_ % raster_.period == 0;
  for (std::size_t i = 0; grows && i < live_.size(); ++i) live_[i]->grow(raster_, tick_ / raster_.period);
  ++tick_;
  watchers_.advance();
  if (tick_ % raster_.period != 0) return;
  thread_local TileSet occupied;
  occupied = live_.front()->plane.occupied();
  for (std::size_t i = 1; i < live_.size(); ++i) occupied.add(live_[i]->plane.occupied());
  watchers_.each_pose([&](GuardId guard, const Pose& pose) {
    const Stamp* seen = cones_.find(guard, pose, occupied, work_);
    for (std::size_t i = 0; seen != nullptr && i < live_.size(); ++i) live_[i]->plane.erase(*seen);
  });
}

void OuterWave::drop_stragglers() {
  for (const auto& sheet : live_) {
    sheet->plane.occupied().each([&](TileId tile) {
      if (tick_ + aim_.time_left->from_tile(tile, sheet->state.facts) > aim_.deadline) sheet->plane.erase(tile);
    });
  }
}

void OuterWave::count_holds() {
  const std::span<const ActionId> holds = rules_.required();
  for (const auto& sheet : live_) {
    for (std::size_t i = 0; i < holds.size(); ++i) {
      if (rules_[holds[i]].hold > 0 && Rules::can_take(sheet->state, holds[i]))
        sheet->clocks[i].tick(raster_, holds[i], sheet->plane);
    }
  }
  // Hold by hold, since one tick may finish several.
  for (std::size_t i = 0; i < holds.size(); ++i) {
    for (std::size_t number = 0, count = live_.size(); number < count; ++number) finish_hold(*live_[number], i);
  }
  if (spectator_ && tick_ < aim_.deadline) return;
  for (const auto& sheet : live_) {
    if (rules_.is_goal_open(sheet->state.facts) && sheet->plane.meets(raster_.goal)) outcome_.arrival = tick_;
  }
}

/// Adds the cells where a hold has lasted long enough to the sheet that has it done. `clock` is its place among them.
void OuterWave::finish_hold(Live& sheet, std::size_t clock) {
  const ActionId id = rules_.required()[clock];
  const Tick hold = rules_[id].hold;
  const Stamp& area = raster_.areas[index(id)];
  if (!Rules::can_take(sheet.state, id)) return;
  if (!(hold > 0 ? sheet.clocks[clock].has_run(hold + 1) : sheet.plane.meets(area))) return;
  RuleState after = sheet.state;
  rules_.take(after, id, tick_);
  if (!game_.game.tracks_holds) {
    sheet.state = std::move(after);
    sheet.clocks[clock] = {};
    return;
  }
  if (hold > 0) sheet.clocks[clock].add_finished(hold + 1, crossing_.plane);
  if (hold == 0) crossing_.plane.add(sheet.plane, area);
  for (std::size_t other = 0; other < sheet.clocks.size(); ++other) {
    if (other == clock) continue;
    crossing_.clocks[other] = sheet.clocks[other];
    crossing_.clocks[other].keep_only(crossing_.plane);
  }
  pour_into(after);
}

/// Moves the cells that are crossing into the sheet of a state.
void OuterWave::pour_into(const RuleState& state) {
  if (Live* sheet = find_or_add(state)) sheet->absorb(crossing_);
  crossing_.clear();
}

OuterWave::Live* OuterWave::find_or_add(const RuleState& state) {
  work_ += cost::kListItem * std::ssize(live_);
  for (const auto& sheet : live_) {
    if (sheet->state == state) return sheet.get();
  }
  if (spare_.empty()) {
    if (bytes() > tuning::kWaveBytes) {
      outcome_.is_out_of_memory = true;
      return nullptr;
    }
    spare_.push_back(std::make_unique<Live>(raster_));
    work_ += cost::kNewTile * static_cast<Work>(raster_.grid.tile_count());
  }
  Live* sheet = live_.emplace_back(std::move(spare_.back())).get();
  spare_.pop_back();
  sheet->state = state;
  return sheet;
}

void OuterWave::drop_empty() {
  for (auto& sheet : live_) {
    work_ += sheet->take_work(raster_);
    if (!sheet->plane.empty()) continue;
    sheet->clear();
    spare_.push_back(std::move(sheet));
  }
  std::erase(live_, nullptr);
}

}  // namespace skulk::solver::proof
