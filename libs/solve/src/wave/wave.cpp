#include "wave/wave.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <cassert>
#include <utility>
#include "tuning.hpp"

namespace skulk::solver {
namespace {

constexpr Tick kNever = std::numeric_limits<Tick>::max();

std::vector<CrewId> select_crews(const World& world, const WaveGame& game, bool forked) {
  std::vector<CrewId> crews;
  std::copy_if(game.crews.begin(), game.crews.end(), std::back_inserter(crews), [&](CrewId id) {
    const auto is_heard = [&](ActionId action) {
      return hears(world.guards().crews()[index(id)], world.rules()[action]);
    };
    return std::any_of(game.forked.begin(), game.forked.end(), is_heard) == forked;
  });
  return crews;
}

/// Branches that differ only in a count cannot merge, so a large count is dropped where that cannot hurt the player.
int counted_uses(const Level& level, const Action& action, const WaveGame& game) {
  // A player need not make spare uses.
  if (!action.is_forced()) return action.uses > tuning::kMostCountedUses ? kEndlessUses : action.uses;
  // What is forced leaves no choice, so it is endless only if nobody has time to wear it out. An entry takes two ticks.
  if (action.uses > (level.last_tick() + 1) / 2) return kEndlessUses;
  // Its last counted use stands for all the rest: see `enter`.
  return std::min(action.uses, game.counted_entries);
}

std::vector<Firing> planned_firings(const Rules& rules, const std::vector<Occurrence>& plan) {
  std::vector<Firing> firings;
  firings.reserve(plan.size());
  for (const Occurrence taken : plan) firings.push_back(rules.firing_of(taken));
  std::sort(firings.begin(), firings.end());
  return firings;
}

}  // namespace

std::vector<CrewId> all_crews(const World& world) {
  std::vector<CrewId> crews(world.guards().crews().size());
  for (std::size_t i = 0; i < crews.size(); ++i) crews[i] = static_cast<CrewId>(i);
  return crews;
}

Wave::Wave(const RasterLevel& raster, WaveGame game, Tick now)
    : raster_(raster),
      level_(raster.world.level()),
      rules_(raster.world.rules()),
      guards_(raster.world.guards()),
      game_(std::move(game)),
      forked_crews_(select_crews(raster.world, game_, true)),
      cones_(raster, select_crews(raster.world, game_, false), planned_firings(rules_, game_.plan), now),
      stamps_(raster),
      blind_from_(guards_.crews().size(), kNever),
      chances_(rules_.actions().size()),
      tick_(now),
      work_(cost::kCrewTick * now * std::ssize(game_.crews)) {
  if (ConeBatches::bytes_per_look(raster, game_.crews) > kJobBytes / 2) status_ = Status::kOutOfMemory;
}

Wave::Wave(const RasterLevel& raster, WaveGame game) : Wave(raster, std::move(game), 0) {
  History history{{}, rules_.start()};
  for (const CrewId crew : forked_crews_) history.crews.emplace_back(guards_.start(crew));
  for (const ActionId id : game_.forked) history.state.uses_left[index(id)] = counted_uses(level_, rules_[id], game_);
  // Whether the start is seen at tick 0 is settled exactly, before any wave is made.
  const Cell start = raster.grid.anchor();
  if (Branch* root = add_branch(history)) root->plane.set_run(start.row, start.column, start.column, true);
  act();
}

Wave::Wave(const RasterLevel& raster, WaveGame game, const Snapshot& from, const TileRect& window)
    : Wave(raster, std::move(game), from.tick) {
  for (const Snapshot::Layer& layer : from.layers) {
    RuleState state = rules_.start();
    for (const ActionId id : rules_.required()) {
      if ((rules_[id].facts() & layer.facts) != 0) rules_.take(state, id, from.tick);
    }
    if (Branch* branch = add_branch({{}, state})) {
      branch->plane.unpack(layer.plane, window);
      branch->clocks = layer.clocks;
    }
  }
}

Work Wave::run(Tick last_tick, Work budget) {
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
    for (const auto& branch : branches_) occupied.add(branch->plane.occupied());
    Work ahead = 0;
    tbb::parallel_invoke([&, now = tick_, blind = blind_from_] { ahead = cones_.prepare_next(occupied, now, blind); },
                         run_batch);
    work_ += ahead;
  }
  return std::exchange(work_, 0);
}

void Wave::step() {
  assert(status_ == Status::kRunning && tick_ < cones_.last_ready());
  ++tick_;
  const bool guards_look = tick_ % raster_.period == 0;
  if (!forked_crews_.empty()) move_forked_crews(guards_look);
  if (status_ == Status::kRunning) move_player(guards_look);
  if (distance_ != nullptr && tick_ % (tuning::kTicksBetweenTidying * raster_.period) == 0) drop_stragglers();
  act();
}

/// All that happens at a tick once everybody has moved and the guards have looked.
void Wave::act() {
  if (status_ != Status::kRunning) return;
  const std::size_t moved = branches_.size();
  count_holds();
  visit_goal();
  follow_plan();
  offer_actions();
  // An area that is entered on arrival is too late to matter.
  if (raster_.side == Side::kInner && status_ == Status::kRunning) avoid_forced_actions();
  fire();
  if (game_.bundle > 1) {
    merge_bundles();
    if (tick_ % tuning::kTicksBetweenTidying == 0) merge();
  } else if (branches_.size() > moved || (moved > 1 && !forked_crews_.empty())) {
    merge();
  }
  drop_empty_branches();
  if (status_ == Status::kRunning && (branches_.empty() || has_settled())) status_ = Status::kDied;
}

void Wave::move_forked_crews(bool guards_look) {
  if (guards_look) stamps_.begin_look();
  std::vector<PoseRange> poses;
  for (const auto& branch : branches_) {
    branch->stamps.clear();
    const TileSet& occupied = branch->plane.occupied();
    for (std::size_t i = 0; i < forked_crews_.size(); ++i) {
      CrewStates& states = branch->history.crews[i];
      if (is_blind(forked_crews_[i], tick_)) states = {};  // It no longer tells histories apart.
      if (states.size() == 0) continue;
      const std::vector<GuardId>& members = guards_.crews()[index(forked_crews_[i])].guards;
      states.advance(guards_, forked_crews_[i], poses);
      for (std::size_t member = 0; guards_look && member < members.size(); ++member) {
        if (const Stamp* stamp = stamps_.want(members[member], poses[member], occupied))
          branch->stamps.push_back(stamp);
      }
    }
  }
  if (stamps_.bytes() > kJobBytes / 2) {
    status_ = Status::kOutOfMemory;
    return;
  }
  work_ += stamps_.rasterise();
}

void Wave::move_player(bool guards_look) {
  // A wave that grows once in several ticks does so at the first of them, so that it holds the player at all of them.
  const bool grows = (tick_ - 1) % raster_.period == 0;
  const auto move = [&](Branch& branch) {
    if (grows) branch.grow(raster_, (tick_ - 1) / raster_.period);
    if (!guards_look) return;
    cones_.each_stamp(tick_, [&](CrewId crew, const Stamp& stamp) {
      if (!is_blind(crew, tick_)) branch.plane.erase(stamp);
    });
    for (const Stamp* stamp : branch.stamps) branch.plane.erase(*stamp);
  };
  if (branches_.size() <= tuning::kBranchesPerTask) {
    for (const auto& branch : branches_) move(*branch);
  } else if (grows || guards_look) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, branches_.size(), tuning::kBranchesPerTask),
                      [&](const auto& range) {
                        for (std::size_t i = range.begin(); i != range.end(); ++i) move(*branches_[i]);
                      });
  }
}

void Wave::drop_stragglers() {
  for (const auto& branch : branches_) {
    branch->plane.occupied().each([&](TileId tile) {
      if (tick_ + distance_->from_tile(tile) > deadline_) branch->plane.erase(tile);
    });
  }
}

void Wave::visit_goal() {
  if (status_ != Status::kRunning || (!game_.plan.empty() && tick_ <= game_.plan.back().tick)) return;
  for (const auto& branch : branches_) {
    const bool may_finish = rules_.is_goal_open(branch->history.state.facts | granted_facts_);
    if (may_finish && branch->plane.meets(raster_.goal)) status_ = Status::kArrived;
  }
}

/// With no guards, a wave that has stood still for longer than any hold takes will never move again.
bool Wave::has_settled() const {
  if (!game_.crews.empty() || !game_.plan.empty()) return false;
  Tick longest_hold = 0;
  for (const Action& action : rules_.actions()) longest_hold = std::max(longest_hold, action.hold);
  return tick_ - last_stirred_ > longest_hold + raster_.period;
}

bool Wave::has_blinded() const {
  return std::any_of(blind_from_.begin(), blind_from_.end(), [&](Tick from) { return from <= tick_; });
}

Snapshot Wave::snapshot() const {
  Snapshot snapshot{tick_, {}};
  for (const auto& branch : branches_)
    snapshot.layers.push_back({branch->history.state.facts, branch->plane.pack(), branch->clocks});
  return snapshot;
}

}  // namespace skulk::solver
