#include "skulk/planning/futures.hpp"

namespace skulk::planning {

FutureId Futures::after(FutureId before, Occurrence taken) {
  const auto [entry, is_new] = known_.try_emplace({before, taken}, static_cast<FutureId>(forks_.size() + 1));
  if (is_new) forks_.push_back({before, taken});
  return entry->second;
}

FutureId Futures::after_firing(FutureId before, const Firing& firing) {
  const ActionId id = firing.victim ? kTakedown : Rules::action_of(firing.distraction);
  forks_.push_back({before, {firing.tick - (firing.victim ? 0 : rules_[id].delay), id}, nullptr, firing});
  return static_cast<FutureId>(forks_.size());
}

void Futures::record(FutureId id, Keyframe& keyframe) const {
  const std::optional<Firing>& firing = forks_[index(id) - 1].firing;
  if (firing && firing->victim) {
    keyframe.takedown = level_.guards[index(*firing->victim)].id;
    return;
  }
  rules_.record(last_action(id), keyframe);
  // Where the aim makes no difference, it is dropped at the player's feet.
  if (rules_[last_action(id)].throw_range) keyframe.aim = firing ? firing->at : keyframe.at;
}

FutureId Futures::of(const Route& route) {
  FutureId id = FutureId::kUndisturbed;
  for (const Occurrence taken : rules_.taken_by(route)) id = after(id, taken);
  return id;
}

std::optional<FutureId> Futures::after_entering(FutureId before, ActionId action, const Keyframe& from,
                                                const Keyframe& to) {
  const std::optional<Tick> entry = entry_into(rules_[action].area, from, to);
  if (!entry) return std::nullopt;
  const Condition& condition = rules_[action].condition;
  if (!condition.is_always() && !condition.holds(timeline(before).facts().at(*entry))) return std::nullopt;
  const FutureId id = after(before, {*entry, action});
  return timeline(id).unseen(from.at, from.tick, to.at, to.tick) ? std::optional(id) : std::nullopt;
}

Timeline& Futures::timeline(FutureId id) {
  if (id == FutureId::kUndisturbed) return undisturbed_;
  Fork& fork = forks_[index(id) - 1];
  if (!fork.timeline) {
    Timeline& before = timeline(fork.before);
    fork.timeline = std::make_unique<Timeline>(fork.firing ? before.fork(*fork.firing) : before.after(fork.taken));
  }
  return *fork.timeline;
}

std::vector<Occurrence> Futures::history_of(FutureId id) const {
  std::vector<Occurrence> history;
  for (; id != FutureId::kUndisturbed; id = forks_[index(id) - 1].before)
    history.push_back(forks_[index(id) - 1].taken);
  std::reverse(history.begin(), history.end());
  return history;
}

bool Futures::can_take(FutureId id, ActionId action) const {
  int left = rules_[action].uses;
  for (; id != FutureId::kUndisturbed; id = forks_[index(id) - 1].before) left -= last_action(id) == action ? 1 : 0;
  return left > 0;
}

void Futures::clear() {
  known_.clear();
  forks_.clear();
}

}  // namespace skulk::planning
