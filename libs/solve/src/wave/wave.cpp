#include "wave/wave.hpp"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

#include <utility>

namespace skulk::solver {
namespace {

constexpr Tick kNever = std::numeric_limits<Tick>::max();
constexpr int kMostCountedUses = 6;
constexpr Tick kTicksBetweenTidying = 8;

std::vector<CrewId> select_crews(const World& world, const WaveRules& rules, bool forked) {
  std::vector<CrewId> crews;
  std::copy_if(rules.crews.begin(), rules.crews.end(), std::back_inserter(crews), [&](CrewId id) {
    const Crew& crew = world.guards().crews()[index(id)];
    return std::any_of(rules.forked.begin(), rules.forked.end(), [&](auto d) { return crew.can_hear(d); }) == forked;
  });
  return crews;
}

/// Branches that differ only in a count cannot merge, so a large count is dropped where that cannot hurt the player.
int counted_uses(const Level& level, const Distraction& distraction, const WaveRules& rules) {
  // A player need not make spare uses.
  if (!distraction.is_alarm) return distraction.uses > kMostCountedUses ? kEndlessUses : distraction.uses;
  // An alarm leaves no choice, so it is endless only if nobody has time to wear it out. Each entry takes two ticks.
  if (distraction.uses > (level.last_tick() + 1) / 2) return kEndlessUses;
  // Its last counted use stands for all the rest: see `enter_alarm`.
  return std::min(distraction.uses, rules.counted_entries);
}

std::vector<Firing> planned_firings(const Level& level, const std::vector<PlannedUse>& plan) {
  std::vector<Firing> firings;
  firings.reserve(plan.size());
  for (const PlannedUse& use : plan)
    firings.push_back({use.tick + level.delay_ticks(use.distraction), use.distraction});
  std::sort(firings.begin(), firings.end());
  return firings;
}

}  // namespace

std::vector<CrewId> all_crews(const World& world) {
  std::vector<CrewId> crews(world.guards().crews().size());
  for (std::size_t i = 0; i < crews.size(); ++i) crews[i] = static_cast<CrewId>(i);
  return crews;
}

Wave::Wave(const Medium& medium, WaveRules rules, Tick now)
    : medium_(medium),
      level_(medium.world.level()),
      guards_(medium.world.guards()),
      rules_(std::move(rules)),
      forked_crews_(select_crews(medium.world, rules_, true)),
      lookout_(medium, select_crews(medium.world, rules_, false), planned_firings(level_, rules_.plan), now),
      stamps_(medium),
      blind_from_(guards_.crews().size(), kNever),
      chances_(level_.distractions.size()),
      tick_(now),
      work_(Work{5} * now * std::ssize(rules_.crews)) {
  if (Lookout::bytes_per_look(medium, rules_.crews) > kJobBytes / 2) status_ = Status::kOutOfMemory;
}

Wave::Wave(const Medium& medium, WaveRules rules) : Wave(medium, std::move(rules), 0) {
  History history;
  for (const CrewId crew : forked_crews_) history.crews.emplace_back(guards_.start(crew));
  for (const DistractionId distraction : rules_.forked) {
    const Distraction& item = level_.distractions[index(distraction)];
    history.uses_left.push_back(counted_uses(level_, item, rules_));
    if (item.is_alarm && item.area.contains(level_.player.start)) history.inside.push_back(distraction);
  }
  std::sort(history.inside.begin(), history.inside.end());
  // Whether the start is seen at tick 0 is settled exactly, before any wave is made.
  const Cell start = medium.grid.anchor();
  if (Branch* root = add_branch(history)) root->plane.set_run(start.row, start.column, start.column, true);
  act();
}

Wave::Wave(const Medium& medium, WaveRules rules, const Snapshot& from, const TileRect& window)
    : Wave(medium, std::move(rules), from.tick) {
  for (const Snapshot::Layer& layer : from.layers) {
    if (Branch* branch = add_branch({{}, {}, {}, layer.done})) {
      branch->plane.unpack(layer.plane, window);
      branch->clocks = layer.clocks;
    }
  }
}

Work Wave::run(Tick last_tick, Work budget) {
  const auto goes_on = [&] { return status_ == Status::kRunning && tick_ < last_tick && work_ < budget; };
  const auto run_batch = [&] {
    while (goes_on() && tick_ < lookout_.last_ready()) step();
  };
  while (goes_on()) {
    if (tick_ == lookout_.last_ready() && lookout_.has_next()) lookout_.take_next();
    if (lookout_.has_next() || lookout_.last_ready() >= last_tick) {
      run_batch();
      continue;
    }
    TileSet occupied(medium_.grid);
    for (const auto& branch : branches_) occupied.add(branch->plane.occupied());
    Work ahead = 0;
    tbb::parallel_invoke([&, now = tick_, blind = blind_from_] { ahead = lookout_.prepare_next(occupied, now, blind); },
                         run_batch);
    work_ += ahead;
  }
  return std::exchange(work_, 0);
}

void Wave::step() {
  ++tick_;
  const bool guards_look = tick_ % medium_.period == 0;
  if (!forked_crews_.empty()) move_forked_crews(guards_look);
  if (status_ == Status::kRunning) move_player(guards_look);
  if (distance_ != nullptr && tick_ % (kTicksBetweenTidying * medium_.period) == 0) drop_stragglers();
  act();
}

/// All that happens at a tick once everybody has moved and the guards have looked.
void Wave::act() {
  if (status_ != Status::kRunning) return;
  const std::size_t moved = branches_.size();
  visit_objectives();
  visit_goal();
  follow_plan();
  visit_distractions();
  // An alarm that is entered on arrival is too late to matter.
  if (medium_.side == Side::kInner && status_ == Status::kRunning) avoid_alarms();
  fire();
  if (rules_.bundle > 1) {
    merge_bundles();
    if (tick_ % kTicksBetweenTidying == 0) merge();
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
      work_ += kBranchWork / 2 * static_cast<Work>(states.size());
      for (std::size_t member = 0; guards_look && member < members.size(); ++member) {
        if (const Stamp* stamp = stamps_.want(members[member], poses[member], occupied))
          branch->stamps.push_back(stamp);
      }
      work_ += 2 * kBranchWork;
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
  const bool grows = (tick_ - 1) % medium_.period == 0;
  const auto move = [&](Branch& branch) {
    if (grows) branch.grow(medium_, (tick_ - 1) / medium_.period);
    if (!guards_look) return;
    lookout_.each_stamp(tick_, [&](CrewId crew, const Stamp& stamp) {
      if (!is_blind(crew, tick_)) branch.work += branch.plane.erase(stamp);
    });
    for (const Stamp* stamp : branch.stamps) branch.work += branch.plane.erase(*stamp);
  };
  constexpr std::size_t kBranchesPerTask = 8;
  if (branches_.size() <= kBranchesPerTask) {
    for (const auto& branch : branches_) move(*branch);
  } else if (grows || guards_look) {
    tbb::parallel_for(tbb::blocked_range<std::size_t>(0, branches_.size(), kBranchesPerTask), [&](const auto& range) {
      for (std::size_t i = range.begin(); i != range.end(); ++i) move(*branches_[i]);
    });
  }
}

void Wave::drop_stragglers() {
  for (const auto& branch : branches_) {
    branch->plane.occupied().each([&](TileId tile) {
      if (tick_ + distance_->from_tile(tile) > deadline_) branch->plane.erase(tile);
      work_ += 2;
    });
  }
}

void Wave::visit_goal() {
  if (status_ != Status::kRunning || (!rules_.plan.empty() && tick_ <= rules_.plan.back().tick)) return;
  for (const auto& branch : branches_) {
    const bool may_finish = (branch->history.done | done_by_anyone_) == all_objectives(level_);
    if (may_finish && branch->plane.meets(medium_.goal)) status_ = Status::kArrived;
  }
}

/// With no guards, a wave that has stood still for longer than any hold takes will never move again.
bool Wave::has_settled() const {
  if (!rules_.crews.empty() || !rules_.plan.empty()) return false;
  Tick longest_hold = 0;
  for (std::size_t i = 0; i < level_.objectives.size(); ++i) {
    longest_hold = std::max(longest_hold, level_.hold_ticks(static_cast<ObjectiveId>(i)));
  }
  return tick_ - last_stirred_ > longest_hold + medium_.period;
}

bool Wave::has_blinded() const {
  return std::any_of(blind_from_.begin(), blind_from_.end(), [&](Tick from) { return from <= tick_; });
}

Snapshot Wave::snapshot() const {
  Snapshot snapshot{tick_, {}};
  for (const auto& branch : branches_)
    snapshot.layers.push_back({branch->history.done, branch->plane.pack(), branch->clocks});
  return snapshot;
}

}  // namespace skulk::solver
