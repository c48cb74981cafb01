// How a wave splits into branches at objectives and distractions, and how they merge again.

#include <utility>

#include "wave/wave.hpp"

namespace skulk::solver {
namespace {

void spend(int& uses_left) { uses_left -= uses_left == kEndlessUses ? 0 : 1; }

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

void Wave::visit_objectives() {
  const auto each_open = [&](const Branch& branch, auto visit) {
    for (std::size_t i = 0; i < level_.objectives.size(); ++i) {
      const auto objective = static_cast<ObjectiveId>(i);
      if (((branch.history.done | done_by_anyone_) & only(objective)) == 0) visit(objective);
    }
  };
  for (const auto& branch : branches_) {
    each_open(*branch, [&](ObjectiveId id) { work_ += branch->clocks[index(id)].tick(medium_, id, branch->plane); });
  }
  // The list grows as it is walked, since one tick may finish several objectives.
  for (std::size_t next = 0; next < branches_.size() && !level_.objectives.empty();) {
    const Branch& parent = *branches_[next++];
    each_open(parent, [&](ObjectiveId id) {
      const Tick needed = level_.hold_ticks(id) + 1;
      if (!parent.clocks[index(id)].has_run(needed)) return;
      if (!rules_.tracks_objectives) {
        done_by_anyone_ |= only(id);
      } else if (Branch* child = add_branch(parent.history, parent.bundles)) {
        child->history.done |= only(id);
        parent.clocks[index(id)].add_finished(needed, child->plane);
        if (medium_.side == Side::kOuter) child->inherit_holds(parent);
      }
    });
  }
}

void Wave::follow_plan() {
  for (const PlannedUse& use : rules_.plan) {
    if (use.tick != tick_) continue;
    for (const auto& branch : branches_) {
      work_ += branch->plane.keep_only(medium_.distractions[index(use.distraction)]);
      for (HoldClock& clock : branch->clocks) clock.keep_only(branch->plane);
    }
  }
}

void Wave::visit_distractions() {
  for (std::size_t i = 0; i < level_.distractions.size(); ++i) {
    const auto distraction = static_cast<DistractionId>(i);
    const auto is_in_reach = [&](const auto& branch) { return branch->plane.meets(medium_.distractions[i]); };
    if (level_.distractions[i].uses == 0) continue;
    work_ += 10 * std::ssize(branches_);
    const auto forked = std::find(rules_.forked.begin(), rules_.forked.end(), distraction);
    if (const std::optional<Stamp>& core = medium_.alarms[i]; core && forked != rules_.forked.end()) {
      cross_rim(forked - rules_.forked.begin(), *core);
    } else if (forked != rules_.forked.end()) {
      for (std::size_t parent = 0, count = branches_.size(); parent < count; ++parent) {
        if (is_in_reach(branches_[parent])) fork(*branches_[parent], forked - rules_.forked.begin());
      }
    } else if (medium_.side == Side::kInner || chances_[i].empty()) {
      if (std::none_of(branches_.begin(), branches_.end(), is_in_reach)) continue;
      chances_[i].push_back(tick_);
      if (medium_.side == Side::kOuter) blind_hearers(distraction);
    }
  }
}

void Wave::blind_hearers(DistractionId distraction) {
  for (const CrewId crew : rules_.crews) {
    if (!guards_.crews()[index(crew)].can_hear(distraction)) continue;
    blind_from_[index(crew)] = std::min(blind_from_[index(crew)], tick_ + level_.delay_ticks(distraction) + 1);
  }
}

Branch* Wave::fork(Branch& parent, std::size_t forked) {
  const DistractionId distraction = rules_.forked[forked];
  const Firing firing{tick_ + level_.delay_ticks(distraction), distraction};
  const bool is_too_late = firing.tick >= level_.last_tick();
  if (distance_ != nullptr && tick_ + distance_->from(distraction) > deadline_) return nullptr;
  // A use that is too late to matter need not be made, but a player who enters an alarm has no such choice.
  if (parent.history.uses_left[forked] == 0 || (is_too_late && !medium_.alarms[index(distraction)])) return nullptr;
  Branch* child = add_branch(parent.history, parent.bundles);
  if (child == nullptr) return nullptr;
  std::vector<Firing>& pending = child->history.pending;
  if (!is_too_late) pending.insert(std::upper_bound(pending.begin(), pending.end(), firing), firing);
  spend(child->history.uses_left[forked]);
  work_ += child->plane.add(parent.plane, medium_.distractions[index(distraction)]);
  child->inherit_holds(parent);
  return child;
}

void Wave::enter_alarm(Branch& parent, std::size_t forked) {
  const DistractionId alarm = rules_.forked[forked];
  Branch* armed = fork(parent, forked);
  if (armed == nullptr) return;
  if (armed->history.uses_left[forked] == 0) {
    if (level_.distractions[index(alarm)].uses <= rules_.counted_entries) return;
    // Its count was cut short, so this firing may be its last and may not. The player gets both.
    armed = fork(parent, forked);
    if (armed == nullptr) return;
    armed->history.uses_left[forked] = 1;
  }
  std::vector<DistractionId>& inside = armed->history.inside;
  inside.insert(std::upper_bound(inside.begin(), inside.end(), alarm), alarm);
}

/// Splits each branch by whether the player has crossed an alarm's rim. Cells on the rim go both ways.
void Wave::cross_rim(std::size_t forked, const Stamp& core) {
  const DistractionId alarm = rules_.forked[forked];
  const Stamp& disc = medium_.distractions[index(alarm)];
  const auto is_inside = [&](const Branch& branch) {
    return std::binary_search(branch.history.inside.begin(), branch.history.inside.end(), alarm);
  };
  for (std::size_t number = 0, count = branches_.size(); number < count && tick_ > 0; ++number) {
    Branch& parent = *branches_[number];
    if (is_inside(parent)) {
      Branch* child = add_branch(parent.history, parent.bundles);
      if (child == nullptr) return;
      std::erase(child->history.inside, alarm);
      child->absorb(parent);
    } else if (parent.plane.meets(disc)) {
      enter_alarm(parent, forked);
    }
  }
  // Until the end of a period, the cells must still hold the player at its later ticks.
  if (tick_ % medium_.period != 0) return;
  for (const auto& branch : branches_) {
    if (branch->history.uses_left[forked] == 0) continue;
    work_ += is_inside(*branch) ? branch->plane.keep_only(disc) : branch->plane.erase(core);
  }
}

/// Keeps the player out of each alarm until the plan enters it, and just before it does so again.
/// A route that enters at other times as well is left for `verify` to judge.
void Wave::avoid_alarms() {
  for (std::size_t i = 0; i < medium_.alarms.size(); ++i) {
    const std::optional<Stamp>& alarm = medium_.alarms[i];
    if (!alarm) continue;
    bool is_open = level_.distractions[i].area.contains(level_.player.start);
    for (const PlannedUse& use : rules_.plan) {
      if (index(use.distraction) == i && use.tick <= tick_ + 1) is_open = use.tick <= tick_;
    }
    for (const auto& branch : branches_) work_ += is_open ? 0 : branch->plane.erase(*alarm);
  }
}

/// Returns whether it changed anything.
bool Wave::fire_once(History& history, DistractionId distraction) {
  bool changed = false;
  for (std::size_t i = 0; i < forked_crews_.size(); ++i) {
    const CrewId crew = forked_crews_[i];
    if (is_blind(crew, tick_ + 1) || !guards_.crews()[index(crew)].can_hear(distraction)) continue;
    changed = history.crews[i].fire(guards_, crew, distraction) || changed;
    work_ += 3 * kBranchWork * static_cast<Work>(history.crews[i].size());
  }
  return changed;
}

void Wave::fire() {
  for (std::size_t next = 0; next < branches_.size() && !rules_.forked.empty();) {
    Branch& branch = *branches_[next++];
    History& history = branch.history;
    while (!history.pending.empty() && history.pending.front().tick == tick_ && !branch.plane.empty()) {
      const DistractionId distraction = history.pending.front().distraction;
      history.pending.erase(history.pending.begin());
      const bool has_changed = fire_once(history, distraction);
      if (medium_.alarms[index(distraction)]) {
        // It may fire without end, so only its last firing tells bundles apart.
        if (!has_changed || rules_.bundle == 1) continue;
        std::erase_if(branch.bundles, [&](const Firing& firing) { return firing.distraction == distraction; });
        branch.bundles.push_back({tick_ / rules_.bundle, distraction});
      } else if (!has_changed) {
        // A use that does nothing might as well not have been made, and the branch that did not make it has its places.
        branch.clear();
      } else {
        if (rules_.bundle > 1) branch.bundles.push_back({tick_ / rules_.bundle, distraction});
        repeat_firing(branch, distraction);
      }
    }
  }
}

/// A player may use a distraction several times in one tick. That is forked here, where it is known to matter.
void Wave::repeat_firing(const Branch& branch, DistractionId distraction) {
  const auto forked = std::find(rules_.forked.begin(), rules_.forked.end(), distraction) - rules_.forked.begin();
  std::vector<std::vector<CrewStates>> tried{branch.history.crews};
  for (History again = branch.history; again.uses_left[forked] != 0 && fire_once(again, distraction);) {
    if (std::find(tried.begin(), tried.end(), again.crews) != tried.end()) return;
    tried.push_back(again.crews);
    spend(again.uses_left[forked]);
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
    for (CrewStates& states : branches_[i]->history.crews) {
      states.tidy();
      work_ += kBranchWork * static_cast<Work>(states.size());
    }
    order.emplace_back(branches_[i]->history.hash(), i);
  }
  merge_alike(branches_, order, [](Branch& older, const Branch& newer) { return older.history == newer.history; });
  work_ += kBranchWork * std::ssize(order);
}

void Wave::merge_bundles() {
  std::vector<std::pair<std::size_t, std::size_t>> order;
  order.reserve(branches_.size());
  for (std::size_t i = 0; i < branches_.size(); ++i) {
    const Branch& branch = *branches_[i];
    if (!branch.plane.empty()) order.emplace_back(branch.history.hash_without_crews(branch.bundles), i);
  }
  merge_alike(branches_, order, [&](Branch& older, const Branch& newer) {
    History& history = older.history;
    const History& other = newer.history;
    if (std::tie(older.bundles, history.pending, history.uses_left, history.done, history.inside) !=
        std::tie(newer.bundles, other.pending, other.uses_left, other.done, other.inside))
      return false;
    for (std::size_t i = 0; i < history.crews.size(); ++i) {
      history.crews[i].add(other.crews[i]);
      work_ += kBranchWork * static_cast<Work>(history.crews[i].size());
    }
    return true;
  });
  work_ += kBranchWork * std::ssize(order);
}

Branch* Wave::add_branch(const History& history, const std::vector<Firing>& bundles) {
  if (spare_.empty()) {
    if ((branches_.size() + 1) * Branch::bytes(medium_) > kJobBytes) {
      status_ = Status::kOutOfMemory;
      return nullptr;
    }
    spare_.push_back(std::make_unique<Branch>(medium_));
  }
  Branch* branch = branches_.emplace_back(std::move(spare_.back())).get();
  spare_.pop_back();
  branch->history = history;
  branch->bundles = bundles;
  for (const CrewStates& states : history.crews) work_ += kBranchWork / 2 * static_cast<Work>(states.size());
  branch->stamps.clear();
  work_ += 4 * kBranchWork;
  return branch;
}

void Wave::drop_empty_branches() {
  for (auto& branch : branches_) {
    work_ += kBranchWork + std::exchange(branch->work, 0);
    if (branch->plane.restless()) last_stirred_ = tick_;
    if (!branch->plane.empty()) continue;
    branch->clear();
    spare_.push_back(std::move(branch));
  }
  std::erase(branches_, nullptr);
}

}  // namespace skulk::solver
