// How a wave splits into branches at actions, and how they merge again.

#include <cassert>
#include <stdexcept>

#include "skulk/base/scramble.hpp"
#include "wave/wave.hpp"

namespace skulk::solver {
namespace {

/// `order` pairs a hash with each branch to consider. Where `join` agrees, the newer of two is emptied into the older.
template <class Join>
void merge_alike(const std::vector<std::unique_ptr<Branch>>& branches,
                 std::vector<std::pair<std::size_t, std::size_t>>& order, Join join) {
  std::sort(order.begin(), order.end());
  for (std::size_t first = 0, next = 1; next < order.size(); ++next) {
    Branch& older = *branches[order[first].second];
    Branch& newer = *branches[order[next].second];
    if (order[first].first != order[next].first || !join(older, newer)) {
      first = next;
      continue;
    }
    older.absorb(newer);
    newer.clear();
  }
}

}  // namespace

void Wave::count_holds() {
  const std::span<const ActionId> holds = rules_.required();
  const auto is_open = [&](const Branch& branch, ActionId id) {
    return Rules::can_take(branch.history.state, id) && (rules_[id].facts() & ~granted_facts_) != 0;
  };
  for (const auto& branch : branches_) {
    for (std::size_t i = 0; i < holds.size(); ++i) {
      if (is_open(*branch, holds[i])) branch->clocks[i].tick(raster_, holds[i], branch->plane);
    }
  }
  // The list grows as it is walked, since one tick may finish several holds.
  for (std::size_t next = 0; next < branches_.size() && !holds.empty();) {
    const Branch& parent = *branches_[next++];
    for (std::size_t i = 0; i < holds.size(); ++i) {
      const Tick needed = rules_[holds[i]].hold + 1;
      if (!is_open(parent, holds[i]) || !parent.clocks[i].has_run(needed)) continue;
      if (!game_.tracks_holds) {
        relax(holds[i]);
      } else if (Branch* child = add_branch(parent.history, parent.bundles)) {
        rules_.take(child->history.state, holds[i], tick_);
        parent.clocks[i].add_finished(needed, child->plane);
        if (raster_.side == Side::kOuter) child->inherit_holds(parent);
        child->clocks[i] = {};
      }
    }
  }
}

void Wave::follow_plan() {
  for (const Occurrence planned : game_.plan) {
    if (planned.tick != tick_) continue;
    for (const auto& branch : branches_) {
      branch->plane.keep_only(raster_.areas[index(planned.action)]);
      for (HoldClock& clock : branch->clocks) clock.keep_only(branch->plane);
    }
  }
}

/// Deals with the actions that take no hold.
void Wave::offer_actions() {
  for (const ActionId id : rules_.ids()) {
    if (rules_[id].trigger == Trigger::kHold || rules_[id].uses == 0) continue;
    const auto is_in_reach = [&](const auto& branch) { return branch->plane.meets(raster_.areas[index(id)]); };
    const bool is_forked = std::find(game_.forked.begin(), game_.forked.end(), id) != game_.forked.end();
    std::vector<Tick>& chances = chances_[index(id)];
    if (const std::optional<Stamp>& core = raster_.cores[index(id)]; core && is_forked) {
      cross_rim(id, *core);
    } else if (is_forked) {
      for (std::size_t parent = 0, count = branches_.size(); parent < count; ++parent) {
        if (is_in_reach(branches_[parent])) fork(*branches_[parent], id);
      }
    } else if (raster_.side == Side::kInner || chances.empty()) {
      if (std::none_of(branches_.begin(), branches_.end(), is_in_reach)) continue;
      chances.push_back(tick_);
      if (raster_.side == Side::kOuter) relax(id);
    }
  }
}

/// Stands for every way of taking an action, from this tick on.
void Wave::relax(ActionId id) {
  const Action& action = rules_[id];
  for (const Effect& effect : action.effects) {
    switch (effect.relaxation) {
      case Relaxation::kBlindHearers:
        for (const CrewId crew : game_.crews) {
          if (!guards_.crews()[index(crew)].can_hear(std::get<DistractionId>(effect.change))) continue;
          blind_from_[index(crew)] = std::min(blind_from_[index(crew)], tick_ + action.delay + 1);
        }
        break;
      case Relaxation::kGrantToAll:
        granted_facts_ |= std::get<FactSet>(effect.change);
        break;
      case Relaxation::kNone:
        throw std::logic_error("a proof was tried of a level that has an effect with no relaxation");
    }
  }
}

Branch* Wave::fork(Branch& parent, ActionId id) {
  const Action& action = rules_[id];
  const bool is_too_late = tick_ + action.delay >= level_.last_tick();
  if (distance_ != nullptr && tick_ + distance_->from(id) > deadline_) return nullptr;
  // An action that is too late to matter need not be taken, unless the player has no choice.
  if (!Rules::can_take(parent.history.state, id) || (is_too_late && !action.is_forced())) return nullptr;
  Branch* child = add_branch(parent.history, parent.bundles);
  if (child == nullptr) return nullptr;
  rules_.take(child->history.state, id, tick_);
  if (is_too_late) std::erase(child->history.state.pending, Occurrence{tick_ + action.delay, id});
  child->plane.add(parent.plane, raster_.areas[index(id)]);
  child->inherit_holds(parent);
  return child;
}

void Wave::enter(Branch& parent, ActionId id) {
  const Branch* child = fork(parent, id);
  if (child == nullptr || Rules::can_take(child->history.state, id) || rules_[id].uses <= game_.counted_entries) return;
  // Its count was cut short, so this firing may be its last and may not. The player gets both.
  int& uses_left = parent.history.state.uses_left[index(id)];
  ++uses_left;
  fork(parent, id);
  --uses_left;
}

/// Splits each branch by whether the player has crossed the rim of a forced action. Cells on the rim go both ways.
void Wave::cross_rim(ActionId id, const Stamp& core) {
  const Stamp& area = raster_.areas[index(id)];
  for (std::size_t number = 0, count = branches_.size(); number < count && tick_ > 0; ++number) {
    Branch& parent = *branches_[number];
    if (Rules::is_inside(parent.history.state, id)) {
      Branch* child = add_branch(parent.history, parent.bundles);
      if (child == nullptr) return;
      Rules::leave(child->history.state, id);
      child->absorb(parent);
    } else if (parent.plane.meets(area)) {
      enter(parent, id);
    }
  }
  // Until the end of a period, the cells must still hold the player at its later ticks.
  if (tick_ % raster_.period != 0) return;
  for (const auto& branch : branches_) {
    if (Rules::is_inside(branch->history.state, id)) {
      branch->plane.keep_only(area);
    } else if (Rules::can_take(branch->history.state, id)) {
      branch->plane.erase(core);
    }
  }
}

/// Keeps the player out of each forced action's area until the plan enters it, and just before it does so again.
/// A route that enters at other times as well is left for `verify` to judge.
void Wave::avoid_forced_actions() {
  for (const ActionId id : rules_.ids()) {
    const std::optional<Stamp>& core = raster_.cores[index(id)];
    if (!core) continue;
    bool is_open = rules_[id].area.contains(level_.player.start);
    for (const Occurrence planned : game_.plan) {
      if (planned.action == id && planned.tick <= tick_ + 1) is_open = planned.tick <= tick_;
    }
    if (is_open) continue;
    for (const auto& branch : branches_) branch->plane.erase(*core);
  }
}

/// Returns whether it may have changed anything.
bool Wave::fire_once(History& history, ActionId id) {
  const DistractionId stimulus = rules_[id].stimulus().value();
  bool changed = false;
  for (std::size_t i = 0; i < forked_crews_.size(); ++i) {
    const CrewId crew = forked_crews_[i];
    if (is_blind(crew, tick_ + 1) || !guards_.crews()[index(crew)].can_hear(stimulus)) continue;
    changed = history.crews[i].fire(guards_, crew, stimulus) || changed;
  }
  return changed;
}

void Wave::fire() {
  for (std::size_t next = 0; next < branches_.size() && !game_.forked.empty();) {
    Branch& branch = *branches_[next++];
    while (!branch.plane.empty()) {
      const std::optional<ActionId> id = Rules::next_to_fire(branch.history.state, tick_);
      if (!id) break;
      const bool has_changed = fire_once(branch.history, *id);
      if (rules_[*id].is_forced()) {
        // It may fire without end, so only its last firing tells bundles apart.
        if (!has_changed || game_.bundle == 1) continue;
        std::erase_if(branch.bundles, [&](Occurrence earlier) { return earlier.action == id; });
        branch.bundles.push_back({tick_ / game_.bundle, *id});
      } else if (!has_changed) {
        // A use that does nothing might as well not have been made, and the branch that did not make it has its places.
        branch.clear();
      } else {
        if (game_.bundle > 1) branch.bundles.push_back({tick_ / game_.bundle, *id});
        repeat_firing(branch, *id);
      }
    }
  }
}

/// A player may use an action several times in one tick. That is forked here, where it is known to matter.
void Wave::repeat_firing(const Branch& branch, ActionId id) {
  std::vector<std::vector<CrewStates>> tried{branch.history.crews};
  for (History again = branch.history; Rules::can_take(again.state, id) && fire_once(again, id);) {
    if (std::find(tried.begin(), tried.end(), again.crews) != tried.end()) return;
    tried.push_back(again.crews);
    Rules::spend_use(again.state, id);
    Branch* child = add_branch(again, branch.bundles);
    if (child == nullptr) return;
    child->absorb(branch);
  }
}

void Wave::merge() {
  std::vector<std::pair<std::size_t, std::size_t>> order;
  order.reserve(branches_.size());
  for (std::size_t i = 0; i < branches_.size(); ++i) {
    if (branches_[i]->plane.empty()) continue;
    for (CrewStates& states : branches_[i]->history.crews) states.tidy();
    order.emplace_back(branches_[i]->history.hash(), i);
  }
  merge_alike(branches_, order, [](Branch& older, const Branch& newer) { return older.history == newer.history; });
}

void Wave::merge_bundles() {
  std::vector<std::pair<std::size_t, std::size_t>> order;
  order.reserve(branches_.size());
  for (std::size_t i = 0; i < branches_.size(); ++i) {
    const Branch& branch = *branches_[i];
    if (branch.plane.empty()) continue;
    std::size_t hash = branch.history.state.hash();
    for (const Occurrence firing : branch.bundles)
      hash = scrambled(scrambled(hash) + firing.tick) + index(firing.action) + 1;
    order.emplace_back(hash, i);
  }
  merge_alike(branches_, order, [&](Branch& older, const Branch& newer) {
    if (older.bundles != newer.bundles || older.history.state != newer.history.state) return false;
    for (std::size_t i = 0; i < older.history.crews.size(); ++i) older.history.crews[i].add(newer.history.crews[i]);
    return true;
  });
}

Branch* Wave::add_branch(const History& history, const std::vector<Occurrence>& bundles) {
  assert(history.crews.size() == forked_crews_.size());
  if (spare_.empty()) {
    if ((branches_.size() + 1) * Branch::bytes(raster_) > kJobBytes) {
      status_ = Status::kOutOfMemory;
      return nullptr;
    }
    spare_.push_back(std::make_unique<Branch>(raster_));
    work_ += cost::kNewTile * static_cast<Work>(raster_.grid.tile_count());
  }
  Branch* branch = branches_.emplace_back(std::move(spare_.back())).get();
  spare_.pop_back();
  branch->history = history;
  branch->bundles = bundles;
  branch->stamps.clear();
  work_ += cost::kFork;
  return branch;
}

void Wave::drop_empty_branches() {
  for (auto& branch : branches_) {
    work_ += branch->take_work(raster_);
    if (branch->plane.restless()) last_stirred_ = tick_;
    if (!branch->plane.empty()) continue;
    branch->clear();
    spare_.push_back(std::move(branch));
  }
  std::erase(branches_, nullptr);
}

}  // namespace skulk::solver
