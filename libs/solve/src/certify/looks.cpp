// A player comes to each tick at some pace, is not caught at that pace, and is on the leashes of that pace and of all
// faster ones. So a cell stays if there is any such pace for it.

#include "certify/looks.hpp"

#include "skulk/world/detection.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"
#include "skulk/world/scenes.hpp"
#include "skulk/world/visibility.hpp"

namespace skulk::solver::certify {

Looks::Looks(const World& world, Rigour rigour, Board& board, const std::vector<CrewId>& crews)
    : world_(world),
      board_(board),
      crews_(crews),
      grace_(world.level().grace_ticks()),
      keeps_meter_(grace_ > 0 && rigour.meter) {
  // All that catches a player at the slowest pace does so at the others too.
  const bool tells_paces = rigour.paces && world.rules().has_moves();
  const std::span<const Pace> paces = world.mobility().paces().first(tells_paces ? world.mobility().paces().size() : 1);
  for (const Pace& pace : paces) gaits_.push_back(pace.gait);
  for (const Pace& pace : paces.first(paces.size() - 1)) {
    SlowPace& slow = slow_.emplace_back();
    if (pace.stride == 0) continue;
    slow.cells_per_tick = (pace.stride + tolerance::kProofMargin) / board.cell();
    slow.span = static_cast<Tick>(std::clamp<double>(board.tether() / slow.cells_per_tick, 1, board.epoch()));
  }
}

void Looks::at_tick(Branch& branch, const Outlook& facts, Tick tick) {
  if (!world_.rules().has_moves()) return glance(branch, facts);
  post_lookouts(branch.future, facts);
  Waves survivors;
  const auto keep = [&](Record record, Wave wave, bool is_seen) {
    if (wave.cells.empty()) return;
    record.meter = meter_after(record.meter, is_seen);
    pull_in(wave, tick);
    survivors[std::move(record)].absorb(std::move(wave));
  };
  while (!branch.waves.empty()) {
    auto node = branch.waves.extract(branch.waves.begin());
    if (is_body_found(node.key(), facts)) continue;
    if (!node.key().is_in_link()) {
      auto [hidden, glimpsed] = sort(node.key(), std::move(node.mapped()), facts);
      if (!glimpsed.cells.empty()) keep(node.key(), std::move(glimpsed), true);
      node.mapped() = std::move(hidden);
    }
    keep(std::move(node.key()), std::move(node.mapped()), false);
  }
  branch.waves = std::move(survivors);
}

void Looks::glance(Branch& branch, const Outlook& facts) {
  post_lookouts(branch.future, facts);
  for (auto& [record, wave] : branch.waves) {
    if (!record.is_in_link()) wave.cells = unseen(std::move(wave.cells), record, facts, gaits_.front(), grace_ == 0);
  }
}

void Looks::post_lookouts(const Future& future, const Outlook& facts) {
  lookouts_.clear();
  for (std::size_t i = 0; i < crews_.size(); ++i) {
    const std::optional<CrewState>& state = future.watches[i].state;
    if (!state) continue;
    const std::vector<GuardId>& members = board_.guards().crews()[index(crews_[i])].guards;
    poses_.resize(members.size());
    board_.guards().look(crews_[i], *state, poses_);
    for (std::size_t member = 0; member < members.size(); ++member) {
      if (!facts.may_fail(world_.visibility().condition(members[member])))
        lookouts_.push_back({i, members[member], poses_[member]});
    }
  }
}

bool Looks::is_body_found(const Record& record, const Outlook& facts) {
  for (const auto& [x, y] : record.bodies) {
    const Visibility& sight = scene_of(world_, facts, Stance::kCrouching).visibility();
    for (const auto& [watch, guard, pose] : lookouts_) {
      const Vec2 body = near_side_of(world_, {x, y}, pose.at);
      if (record.has_lost(watch) || !sight.notices(guard, pose, body, tolerance::kProofMargin)) continue;
      witnesses_.insert(guard);
      return true;
    }
  }
  return false;
}

std::array<Wave, 2> Looks::sort(const Record& record, Wave wave, const Outlook& facts) {
  Cells able = std::exchange(wave.cells, {});
  const bool is_forgiven = keeps_meter_ && record.meter < grace_;
  std::array<Wave, 2> sorted{Wave{}, is_forgiven ? wave : Wave{}};
  auto& [hidden, glimpsed] = sorted;
  hidden = std::move(wave);
  for (std::size_t pace = gaits_.size(); pace-- > 0;) {
    if (pace < hidden.leashes.size()) {
      // One growth more is for the part of a cell's width that has not been paid out yet.
      const Cells& reach = hidden.leashes[pace].reach;
      able = able.within(slow_[pace].cells_per_tick > 0 ? reach.grown() : reach);
      // Those who have been kept so far may have gone faster than this.
      hidden.leashes[pace].add(hidden.cells);
      if (is_forgiven) glimpsed.leashes[pace].add(glimpsed.cells);
    }
    const Gait gait = gaits_[pace];
    Cells quiet = hidden.cells.empty() ? able : able.without(hidden.cells);
    if (gait != Gait::kCrouching) board_.erase_crawlways(quiet, facts);
    quiet = unheard(std::move(quiet), record, gait);
    const Cells out_of_sight = unseen(quiet, record, facts, gait, grace_ == 0 || keeps_meter_);
    hidden.cells = hidden.cells.with(out_of_sight);
    if (is_forgiven)
      glimpsed.cells = glimpsed.cells.with(unseen(quiet.without(out_of_sight), record, facts, gait, false));
  }
  return sorted;
}

Cells Looks::unheard(Cells cells, const Record& record, Gait gait) {
  if (longest_earshot(world_, gait) == 0) return cells;
  for (const auto& [watch, guard, pose] : lookouts_) {
    if (!record.has_lost(watch) && board_.erase_heard(cells, guard, pose.at, gait)) witnesses_.insert(guard);
  }
  return cells;
}

Cells Looks::unseen(Cells cells, const Record& record, const Outlook& facts, Gait gait, bool with_cones) {
  for (const auto& [watch, guard, pose] : lookouts_) {
    if (!record.has_lost(watch) && board_.erase_noticed(cells, facts, guard, pose, stance_of(gait), with_cones))
      witnesses_.insert(guard);
  }
  return cells;
}

/// From any tick to any later one, the whole cells paid out are less than one short of what the pace covers.
void Looks::pay_out(Wave& wave, Tick tick) const {
  if (wave.leashes.empty() && !slow_.empty()) wave.leashes.assign(slow_.size(), {wave.cells, wave.cells});
  for (std::size_t i = 0; i < slow_.size(); ++i) {
    const Tick ticks = age(slow_[i], tick);
    const auto whole_cells = [&](Tick after) { return static_cast<int>(after * slow_[i].cells_per_tick); };
    Leash& leash = wave.leashes[i];
    if (ticks == 0) leash = {wave.cells, wave.cells};
    leash.reach = board_.spread(std::move(leash.reach), whole_cells(ticks + 1) - whole_cells(ticks));
  }
}

/// Growth makes squares. So before a leash is tied afresh, its players are pulled back to a circle.
void Looks::pull_in(Wave& wave, Tick tick) const {
  for (std::size_t i = 0; i < wave.leashes.size(); ++i) {
    if (age(slow_[i], tick) != 0) continue;
    const double cells = (age(slow_[i], tick - 1) + 1) * slow_[i].cells_per_tick;
    wave.cells = wave.cells.near(wave.leashes[i].anchor, static_cast<int>(std::ceil(cells)));
  }
}

}  // namespace skulk::solver::certify
