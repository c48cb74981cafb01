#include "proof/outer_wave.hpp"

#include <numeric>

#include "skulk/world/scenes.hpp"
#include "tuning.hpp"

namespace skulk::solver::proof {
namespace {

/// An epoch ends just after a pull of the tether, when the cells are all that there is to keep.
Tick epoch_of(const RasterLevel& raster) {
  const int between_pulls = raster.tether / std::gcd(raster.tether, raster.growths);
  const int periods = std::clamp(tuning::kMostGrowthsInEpoch / raster.growths, 1, tuning::kPeriodsInEpoch);
  return (periods + between_pulls - 1) / between_pulls * between_pulls * raster.period;
}

/// A crew at the end of the rules' opening, before what is due then has fired.
CrewState state_at_outset(const World& world, CrewId crew) {
  CrewState state = world.guards().start(crew);
  if (world.rules().opening().empty()) return state;
  const Tick end = outset(world).tick;
  std::vector<Glide> glides;
  Tick now = 0;
  for (const Firing& firing : world.rules().firings_of(world.rules().opening())) {
    if (firing.tick >= end) break;
    world.guards().glide(crew, state, firing.tick - std::exchange(now, firing.tick), glides);
    world.guards().fire(crew, state, firing.distraction);
  }
  world.guards().glide(crew, state, end - now, glides);
  return state;
}

}  // namespace

OuterWave::OuterWave(const GameRules& game, const RasterLevel& raster, ConeCache& cones, Spectator spectator)
    : game_(game),
      raster_(raster),
      rules_(game.world.rules()),
      cones_(cones),
      spectator_(std::move(spectator)),
      epoch_(epoch_of(raster)),
      crossing_(raster) {
  if (!rules_.has_moves()) return;
  scratch_.emplace(raster.grid);
  glare_.emplace(raster.grid);
  for (const Pace& pace : std::span(game.paces).first(game.paces.size() - 1))
    windows_.push_back({pace.stride > 0 ? (pace.stride + tolerance::kProofMargin) / raster.grid.cell() : 0});
}

Outcome OuterWave::start(const Aim& aim) {
  const Keyframe from = outset(game_.world);
  Branch root{.tick = from.tick, .watches = {}, .sheets = {}, .loose = game_.game.presumed};
  for (const GameRules::Watcher& watcher : game_.watchers)
    root.watches.push_back({state_at_outset(game_.world, watcher.crew)});
  for (const Occurrence due : game_.start.pending) {
    root.loose |= game_[due.action].is_tracked ? 0 : game_[due.action].fact;
    for (const std::size_t hearer : game_[due.action].hearers) {
      if (game_.watchers[hearer].is_followed) continue;
      root.watches[hearer] = {};
      root.is_relaxed = true;
    }
  }
  begin(std::move(root), aim, from.tick);
  if (Live* sheet = find_or_add(game_.start); sheet != nullptr && rules_.opening().empty()) {
    const Cell start = raster_.grid.anchor();
    sheet->plane.set_run(start.row, start.column, start.column, true);
  } else if (sheet != nullptr) {
    sheet->plane.add(raster_.floor, raster_.rasteriser.stamp_disc({from.at, 0}));
    // The opening may end part of the way through a hold.
    for (const ActionId id : rules_.holds()) sheet->clocks[clock_of(id)].fill(raster_, id, sheet->plane);
  }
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
  loose_ = branch.loose;
  end_ = end;
  for (SlowWave::Window& window : windows_) window.ticks = 0;
  chances_.assign(game_.moves.size(), {0, -2});
  watchers_.begin(std::move(branch.watches), tick_, end);
  for (Sheet& sheet : branch.sheets) {
    crossing_.plane.add(sheet.cells);
    crossing_.clocks = std::move(sheet.clocks);
    crossing_.arrivals = std::move(sheet.arrivals);
    pour_into(sheet.state);
  }
}

Outcome OuterWave::finish() {
  if (goes_on() && tick_ < aim_.deadline) {
    Branch& rest = add_branch(game_.moves.size(), rank_);
    for (const auto& sheet : live_)
      rest.sheets.push_back({sheet->state, sheet->plane.pack(), sheet->clocks, sheet->arrivals});
  }
  for (const auto& sheet : live_) sheet->drain();
  drop_empty();
  for (const Branch& branch : outcome_.branches) work_ += static_cast<Work>(branch.bytes()) / cost::kBytesCopied;
  outcome_.has_loose_facts = loose_ != 0;
  if (scratch_ && glare_) work_ += scratch_->take_work() + glare_->take_work();
  outcome_.work = std::exchange(work_, 0) + crossing_.plane.take_work();
  return std::move(outcome_);
}

void OuterWave::move() {
  // A wave that grows once in several ticks does so at the first of them, so that it holds the player at all of them.
  const bool grows = tick_ % raster_.period == 0;
  for (std::size_t pace = 0; pace < windows_.size(); ++pace) {
    if (windows_[pace].ticks++ > 0) continue;
    for (const auto& sheet : live_) sheet->slow[pace].begin_window(sheet->plane);
  }
  for (std::size_t i = 0; grows && i < live_.size(); ++i) grow(*live_[i]);
  ++tick_;
  watchers_.advance();
  if (rules_.named_facts() != 0) merge_equal_sheets();
  if (!raster_.exits.empty()) come_out_of_links();
  if (tick_ % raster_.period == 0) look();
}

/// It moves the sheet's state on to the next tick too, since a gate stops the player if it is closed at either.
void OuterWave::grow(Live& sheet) {
  if (rules_.named_facts() == 0 && raster_.gates.empty()) return sheet.grow(raster_, tick_ / raster_.period);
  const Outlook before = outlook(sheet);
  rules_.begin_tick(sheet.state, tick_ + 1);
  const Outlook after = Outlook::exactly(rules_.facts_at(sheet.state, tick_ + 1)).unsure_of(loose_);
  const std::vector<Gate>& gates = game_.world.mobility().gates();
  thread_local std::vector<const Stamp*> closed;
  closed.clear();
  for (std::size_t i = 0; i < gates.size(); ++i) {
    if (!gates[i].may_be_open(before) || !gates[i].may_be_open(after)) closed.push_back(&raster_.gates[i]);
  }
  sheet.grow(raster_, tick_, closed);
}

void OuterWave::merge_equal_sheets() {
  work_ += cost::kListItem * std::ssize(live_) * std::ssize(live_) / 2;
  for (auto sheet = live_.begin(); sheet != live_.end(); ++sheet) {
    const auto is_equal = [&](const auto& other) { return other->state == (*sheet)->state; };
    const auto first = std::find_if(live_.begin(), sheet, is_equal);
    if (first == sheet) continue;
    join(**first, **sheet);
    (*sheet)->drain();
  }
}

void OuterWave::take_links() {
  const std::vector<Passage>& passages = game_.world.mobility().passages();
  for (std::uint32_t i = 0; i < passages.size(); ++i) {
    const Arrival arrival{tick_ + passages[i].ticks, i};
    for (std::size_t number = 0, count = live_.size(); number < count && arrival.tick <= aim_.deadline; ++number) {
      Live* sheet = live_[number].get();
      work_ += cost::kActionInReach;
      if (!outlook(*sheet).may_hold(passages[i].condition) || !sheet->plane.meets(raster_.entries[i])) continue;
      if (!sheet->state.inside.empty()) {
        RuleState outside = sheet->state;
        outside.inside.clear();
        sheet = find_or_add(outside);
      }
      if (sheet != nullptr) sheet->expect(arrival);
    }
  }
}

void OuterWave::come_out_of_links() {
  for (const auto& sheet : live_) {
    std::vector<Arrival>& arrivals = sheet->arrivals;
    const auto later = std::ranges::find_if(arrivals, [&](Arrival arrival) { return arrival.tick > tick_; });
    if (later == arrivals.begin()) continue;
    for (auto arrival = arrivals.begin(); arrival != later; ++arrival)
      crossing_.plane.add(raster_.floor, raster_.exits[arrival->passage]);
    arrivals.erase(arrivals.begin(), later);
    join_crossing(*sheet);
    crossing_.clear();
  }
}

void OuterWave::look() {
  if (rules_.has_moves()) return look_at_moves();
  if (rules_.named_facts() == 0) {
    thread_local TileSet occupied;
    occupied = live_.front()->plane.occupied();
    for (std::size_t i = 1; i < live_.size(); ++i) occupied.add(live_[i]->plane.occupied());
    return watchers_.each_pose([&](GuardId guard, const Pose& pose) {
      const Stamp* seen = cones_.find(raster_.world, guard, pose, occupied, work_);
      for (std::size_t i = 0; seen != nullptr && i < live_.size(); ++i) live_[i]->plane.erase(*seen);
    });
  }
  for (const auto& sheet : live_) {
    const Outlook facts = outlook(*sheet);
    const World& scene = scene_of(raster_.world, facts);
    watchers_.each_pose([&](GuardId guard, const Pose& pose) {
      if (facts.may_fail(scene.visibility().condition(guard))) return;
      if (const Stamp* seen = cones_.find(scene, guard, pose, sheet->plane.occupied(), work_))
        sheet->plane.erase(*seen);
    });
  }
}

void OuterWave::drop_stragglers() {
  for (const auto& sheet : live_) {
    sheet->plane.occupied().each([&](TileId tile) {
      if (tick_ + aim_.time_left->from_tile(tile, sheet->state.facts) > aim_.deadline) sheet->plane.erase(tile);
    });
  }
}

/// Moves the cells that are crossing into the sheet of a state.
void OuterWave::pour_into(const RuleState& state) {
  if (Live* sheet = find_or_add(state)) join_crossing(*sheet);
  crossing_.clear();
}

OuterWave::Live* OuterWave::find_or_add(const RuleState& state) {
  work_ += cost::kListItem * std::ssize(live_);
  for (const auto& sheet : live_) {
    if (sheet->state == state) return sheet.get();
  }
  return add_sheet(state);
}

void OuterWave::join(Live& sheet, const Live& other) {
  sheet.absorb(other);
  for (std::size_t pace = 0; pace < sheet.slow.size(); ++pace) sheet.slow[pace].absorb(other.slow[pace]);
}

void OuterWave::join_crossing(Live& sheet) {
  sheet.absorb(crossing_);
  for (std::size_t pace = 0; pace < windows_.size(); ++pace) {
    scratch_->add(crossing_.plane);
    sheet.slow[pace].admit(*scratch_, windows_[pace]);
    scratch_->clear();
  }
}

OuterWave::Live* OuterWave::add_sheet(const RuleState& state) {
  if (spare_.empty()) {
    if (bytes() > tuning::kWaveBytes ||
        ((game_.game.tracked != 0 || game_.game.rigour.any()) && live_.size() >= tuning::kMostTrackedSheets)) {
      outcome_.is_out_of_memory = true;
      return nullptr;
    }
    spare_.push_back(std::make_unique<Live>(raster_));
    for (std::size_t pace = 0; pace < windows_.size(); ++pace) spare_.back()->slow.emplace_back(raster_);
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
    for (SlowWave& wave : sheet->slow) work_ += wave.take_work();
    if (!sheet->empty()) continue;
    sheet->drain();
    spare_.push_back(std::move(sheet));
  }
  std::erase(live_, nullptr);
}

}  // namespace skulk::solver::proof
