#include "wave/inner_wave.hpp"

#include <tbb/parallel_invoke.h>

#include <cassert>
#include <utility>

#include "tuning.hpp"

namespace skulk::solver {
namespace {

std::vector<Firing> planned_firings(const Rules& rules, const Plan& plan) {
  std::vector<Firing> firings;
  firings.reserve(plan.size());
  for (const Occurrence taken : plan) firings.push_back(rules.firing_of(taken));
  std::sort(firings.begin(), firings.end());
  return firings;
}

}  // namespace

InnerWave::InnerWave(const RasterLevel& raster, Plan plan, Tick now)
    : raster_(raster),
      rules_(raster.world.rules()),
      plan_(std::move(plan)),
      cones_(raster, every_crew(raster.world), planned_firings(rules_, plan_), now),
      chances_(rules_.actions().size()),
      tick_(now),
      work_(cost::kCrewTick * now * std::ssize(raster.world.guards().crews())) {
  if (ConeBatches::bytes_per_look(raster, every_crew(raster.world)) > tuning::kWaveBytes)
    status_ = Status::kOutOfMemory;
}

InnerWave::InnerWave(const RasterLevel& raster, Plan plan) : InnerWave(raster, std::move(plan), 0) {
  // Whether the start is seen at tick 0 is settled exactly, before any wave is made.
  const Cell start = raster.grid.anchor();
  if (Sheet* root = find_or_add(0)) root->plane.set_run(start.row, start.column, start.column, true);
  act();
}

InnerWave::InnerWave(const RasterLevel& raster, Plan plan, const Snapshot& from, const TileRect& window)
    : InnerWave(raster, std::move(plan), from.tick) {
  for (const Snapshot::Sheet& stored : from.sheets) {
    if (Sheet* sheet = find_or_add(stored.facts)) {
      sheet->plane.unpack(stored.plane, window);
      sheet->clocks = stored.clocks;
    }
  }
}

Work InnerWave::run(Tick last_tick, Work budget) {
  const auto goes_on = [&] { return status_ == Status::kRunning && tick_ < last_tick && work_ < budget; };
  const auto run_batch = [&] {
    while (goes_on() && tick_ < cones_.last_ready()) step();
  };
  while (goes_on()) {
    if (tick_ == cones_.last_ready() && cones_.has_next()) cones_.take_next();
    if (cones_.has_next() || cones_.last_ready() >= last_tick) {
      run_batch();
      continue;
    }
    TileSet occupied(raster_.grid);
    for (const auto& sheet : sheets_) occupied.add(sheet->plane.occupied());
    Work ahead = 0;
    tbb::parallel_invoke([&, now = tick_] { ahead = cones_.prepare_next(occupied, now); }, run_batch);
    work_ += ahead;
  }
  return std::exchange(work_, 0);
}

void InnerWave::step() {
  assert(status_ == Status::kRunning && tick_ < cones_.last_ready());
  ++tick_;
  for (const auto& sheet : sheets_) {
    sheet->grow(raster_, tick_ - 1);
    cones_.each_stamp(tick_, [&](const Stamp& stamp) { sheet->plane.erase(stamp); });
  }
  act();
}

/// All that happens at a tick once everybody has moved and the guards have looked.
void InnerWave::act() {
  if (status_ != Status::kRunning) return;
  count_holds();
  const auto has_won = [&](const auto& sheet) {
    return rules_.is_goal_open(sheet->facts) && sheet->plane.meets(raster_.goal);
  };
  if (status_ == Status::kRunning && (plan_.empty() || tick_ > plan_.back().tick) &&
      std::any_of(sheets_.begin(), sheets_.end(), has_won))
    status_ = Status::kArrived;
  follow_plan();
  note_chances();
  // An area that is entered on arrival is too late to matter.
  if (status_ == Status::kRunning) avoid_forced_actions();
  for (const auto& sheet : sheets_) work_ += sheet->take_work(raster_);
  std::erase_if(sheets_, [](const auto& sheet) { return sheet->plane.empty(); });
  if (status_ == Status::kRunning && sheets_.empty()) status_ = Status::kDied;
}

void InnerWave::count_holds() {
  const std::span<const ActionId> holds = rules_.required();
  const auto is_open = [&](const Sheet& sheet, ActionId id) { return (rules_[id].facts() & ~sheet.facts) != 0; };
  for (const auto& sheet : sheets_) {
    for (std::size_t i = 0; i < holds.size(); ++i) {
      if (is_open(*sheet, holds[i])) sheet->clocks[i].tick(raster_, holds[i], sheet->plane);
    }
  }
  for (std::size_t i = 0; i < holds.size(); ++i) {
    const Tick needed = rules_[holds[i]].hold + 1;
    for (std::size_t number = 0, count = sheets_.size(); number < count; ++number) {
      const Sheet& parent = *sheets_[number];
      if (!is_open(parent, holds[i]) || !parent.clocks[i].has_run(needed)) continue;
      if (Sheet* child = find_or_add(parent.facts | rules_[holds[i]].facts()))
        parent.clocks[i].add_finished(needed, child->plane);
    }
  }
}

void InnerWave::follow_plan() {
  for (const Occurrence planned : plan_) {
    if (planned.tick != tick_) continue;
    for (const auto& sheet : sheets_) {
      sheet->plane.keep_only(raster_.areas[index(planned.action)]);
      for (HoldClock& clock : sheet->clocks) clock.keep_only(sheet->plane);
    }
  }
}

void InnerWave::note_chances() {
  for (const ActionId id : rules_.ids()) {
    if (rules_[id].trigger == Trigger::kHold || rules_[id].uses == 0) continue;
    const auto is_in_reach = [&](const auto& sheet) { return sheet->plane.meets(raster_.areas[index(id)]); };
    if (std::any_of(sheets_.begin(), sheets_.end(), is_in_reach)) chances_[index(id)].push_back(tick_);
  }
}

/// Keeps the player out of each forced action's area until the plan enters it, and just before it does so again.
/// A route that enters at other times as well is left for `verify` to judge.
void InnerWave::avoid_forced_actions() {
  for (const ActionId id : rules_.ids()) {
    const std::optional<Stamp>& core = raster_.cores[index(id)];
    if (!core) continue;
    bool is_open = rules_[id].area.contains(raster_.world.level().player.start);
    for (const Occurrence planned : plan_) {
      if (planned.action == id && planned.tick <= tick_ + 1) is_open = planned.tick <= tick_;
    }
    if (is_open) continue;
    for (const auto& sheet : sheets_) sheet->plane.erase(*core);
  }
}

InnerWave::Sheet* InnerWave::find_or_add(FactSet facts) {
  work_ += cost::kListItem * std::ssize(sheets_);
  for (const auto& sheet : sheets_) {
    if (sheet->facts == facts) return sheet.get();
  }
  if ((sheets_.size() + 1) * Front::bytes(raster_) > tuning::kWaveBytes) {
    status_ = Status::kOutOfMemory;
    return nullptr;
  }
  work_ += cost::kNewTile * static_cast<Work>(raster_.grid.tile_count());
  sheets_.push_back(std::make_unique<Sheet>(raster_));
  sheets_.back()->facts = facts;
  return sheets_.back().get();
}

Snapshot InnerWave::snapshot() const {
  Snapshot snapshot{tick_, {}};
  for (const auto& sheet : sheets_) snapshot.sheets.push_back({sheet->facts, sheet->plane.pack(), sheet->clocks});
  return snapshot;
}

}  // namespace skulk::solver
