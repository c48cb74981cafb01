#include "futures.hpp"

#include "skulk/level/names.hpp"

namespace skulk::rrt {

Futures::Futures(const World& world) : world_(world) { futures_.emplace_back().timeline.emplace(world, meter_); }

FutureId Futures::after(FutureId before, DistractionId used, Tick tick) {
  const auto [entry, is_new] = known_.try_emplace({before, used, tick}, static_cast<FutureId>(futures_.size()));
  if (is_new) futures_.push_back({before, used, tick});
  return entry->second;
}

FutureId Futures::of(const Route& route) {
  FutureId id = FutureId::kUndisturbed;
  for (const Keyframe& keyframe : route) {
    for (const std::string& name : keyframe.use) {
      const std::optional<std::size_t> number = ids_of(world_.level().distractions).find(name);
      if (number) id = after(id, static_cast<DistractionId>(*number), keyframe.tick);
    }
  }
  return id;
}

Timeline& Futures::timeline(FutureId id) {
  Future& future = futures_[index(id)];
  if (future.timeline) return *future.timeline;
  const Firing firing{future.tick + world_.level().delay_ticks(future.used), future.used};
  return future.timeline.emplace(timeline(future.before).fork(firing));
}

bool Futures::can_use(FutureId id, DistractionId distraction) const {
  int left = world_.level().distractions[index(distraction)].uses;
  for (; id != FutureId::kUndisturbed; id = futures_[index(id)].before) left -= last_use(id) == distraction ? 1 : 0;
  return left > 0;
}

std::size_t Futures::bytes() const {
  const std::optional<Timeline>& first = futures_.front().timeline;
  return (first ? first->family_bytes() : 0) + 2 * futures_.size() * sizeof(Future);
}

void Futures::tidy() {
  if (bytes() < planning::kJobBytes / 8) return;
  known_.clear();
  futures_.clear();
  futures_.emplace_back().timeline.emplace(world_, meter_);
}

}  // namespace skulk::rrt
