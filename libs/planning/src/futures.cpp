#include "skulk/planning/futures.hpp"

#include "skulk/base/names.hpp"

namespace skulk::planning {

FutureId Futures::after(FutureId before, Use use) {
  const auto [entry, is_new] = known_.try_emplace({before, use}, static_cast<FutureId>(forks_.size() + 1));
  if (is_new) forks_.push_back({before, use});
  return entry->second;
}

FutureId Futures::of(const Route& route) {
  FutureId id = FutureId::kUndisturbed;
  for (const Keyframe& keyframe : route) {
    for (const std::string& name : keyframe.use) {
      const std::optional<std::size_t> number = find_id(level_.distractions, name);
      if (number) id = after(id, {static_cast<DistractionId>(*number), keyframe.tick});
    }
  }
  for (const Trip& trip : trips_of(level_, route)) id = after(id, {trip.alarm, trip.tick});
  return id;
}

std::optional<FutureId> Futures::after_entering(FutureId before, DistractionId alarm, const Keyframe& from,
                                                const Keyframe& to) {
  const std::optional<Tick> entry = entry_into(level_.distractions[index(alarm)].area, from, to);
  if (!entry) return std::nullopt;
  const FutureId id = after(before, {alarm, *entry});
  return timeline(id).unseen(from.at, from.tick, to.at, to.tick) ? std::optional(id) : std::nullopt;
}

Timeline& Futures::timeline(FutureId id) {
  if (id == FutureId::kUndisturbed) return undisturbed_;
  Fork& fork = forks_[index(id) - 1];
  if (!fork.timeline) {
    const Firing firing{fork.use.tick + level_.delay_ticks(fork.use.distraction), fork.use.distraction};
    fork.timeline = std::make_unique<Timeline>(timeline(fork.before).fork(firing));
  }
  return *fork.timeline;
}

std::vector<Use> Futures::uses_of(FutureId id) const {
  std::vector<Use> uses;
  for (; id != FutureId::kUndisturbed; id = forks_[index(id) - 1].before) uses.push_back(forks_[index(id) - 1].use);
  std::reverse(uses.begin(), uses.end());
  return uses;
}

bool Futures::can_use(FutureId id, DistractionId distraction) const {
  int left = level_.distractions[index(distraction)].uses;
  for (; id != FutureId::kUndisturbed; id = forks_[index(id) - 1].before) left -= last_use(id) == distraction ? 1 : 0;
  return left > 0;
}

void Futures::clear() {
  known_.clear();
  forks_.clear();
}

}  // namespace skulk::planning
