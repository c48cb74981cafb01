#include "proof/watchers.hpp"

#include "posts.hpp"

namespace skulk::solver::proof {

void Watchers::begin(std::vector<Watch> watches, Tick now, Tick end) {
  watches_ = std::move(watches);
  tracks_.resize(watches_.size());
  now_ = now;
  end_ = end;
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    tracks_[i].state_at = now;
    if (watches_[i].state) look_ahead(i);
  }
}

void Watchers::play(std::size_t watcher, CrewState& state, Tick ticks) {
  if (ticks == 0) return;
  glides_.clear();
  guards_.glide(rules_.watchers[watcher].crew, state, ticks, glides_);
  meter_ += cost::kCrewState * std::ssize(glides_);
}

CrewState& Watchers::catch_up(std::size_t watcher) {
  CrewState& state = watches_[watcher].state.value();
  play(watcher, state, now_ - std::exchange(tracks_[watcher].state_at, now_));
  return state;
}

void Watchers::look_ahead(std::size_t watcher) {
  const CrewId crew = rules_.watchers[watcher].crew;
  Track& track = tracks_[watcher];
  CrewState state = catch_up(watcher);
  track.first = now_ + 1;
  track.poses.resize(static_cast<std::size_t>(end_ - now_) * guards_.crews()[index(crew)].guards.size());
  guards_.advance(crew, state, track.poses);
  meter_ +=
      cost::kSpan + (rules_.world.force() != nullptr ? cost::kThought : cost::kCrewTick) * std::ssize(track.poses);
}

Pose Watchers::pose(std::size_t watcher, std::size_t member, Tick later) {
  const CrewId crew = rules_.watchers[watcher].crew;
  const std::size_t size = guards_.crews()[index(crew)].guards.size();
  const Track& track = tracks_[watcher];
  const Tick tick = now_ + later;
  if (tick >= track.first && tick <= end_)
    return track.poses[static_cast<std::size_t>(tick - track.first) * size + member];
  CrewState state = catch_up(watcher);
  play(watcher, state, later);
  std::vector<Pose> poses(size);
  guards_.look(crew, state, poses);
  return poses[member];
}

const std::vector<Watch>& Watchers::watches() {
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    if (watches_[i].state) catch_up(i);
  }
  return watches_;
}

bool Watchers::hear(std::size_t watcher, CrewState& state, ActionId id) const {
  const CrewId crew = rules_.watchers[watcher].crew;
  const DistractionId stimulus = rules_.world.rules()[id].stimulus().value();
  if (!guards_.crews()[index(crew)].can_hear(stimulus)) return false;
  const CrewState before = state;
  guards_.fire(crew, state, stimulus);
  meter_ += cost::kCrewState;
  return state != before;
}

bool Watchers::reacts(std::size_t watcher, ActionId id, std::span<const Occurrence> pending) {
  if (!watches_[watcher].state) return false;
  const Occurrence firing{now_ + rules_.world.rules()[id].delay, id};
  CrewState state = catch_up(watcher);
  Tick tick = now_;
  for (const Occurrence earlier : pending) {
    if (earlier > firing) break;
    play(watcher, state, earlier.tick - std::exchange(tick, earlier.tick));
    if (!hear(watcher, state, earlier.action)) continue;
    // Repeats are forked only when they fire, so if one would matter, the state that this action finds is not known
    // yet.
    const Action& action = rules_.world.rules()[earlier.action];
    if (action.uses > 1 && !action.is_forced() && hear(watcher, state, earlier.action)) return true;
  }
  play(watcher, state, firing.tick - tick);
  return hear(watcher, state, id);
}

bool Watchers::would_react(ActionId id, std::span<const Occurrence> pending) {
  const std::vector<std::size_t>& hearers = rules_[id].hearers;
  return std::any_of(hearers.begin(), hearers.end(),
                     [&](std::size_t i) { return rules_.watchers[i].is_followed && reacts(i, id, pending); });
}

bool Watchers::blind_hearers(ActionId id) {
  bool has_blinded = false;
  for (const std::size_t i : rules_[id].hearers) {
    if (rules_.watchers[i].is_followed || !reacts(i, id, {})) continue;
    watches_[i] = {};
    has_blinded = true;
  }
  return has_blinded;
}

bool Watchers::fire(ActionId id) {
  bool has_changed = false;
  for (const std::size_t i : rules_[id].hearers) {
    if (!rules_.watchers[i].is_followed || !watches_[i].state || !hear(i, catch_up(i), id)) continue;
    has_changed = watches_[i].is_disturbed = true;
    look_ahead(i);
  }
  return has_changed;
}

bool Watchers::fire(ActionId id, std::vector<Watch>& watches) const {
  bool has_changed = false;
  for (const std::size_t i : rules_[id].hearers) {
    std::optional<CrewState>& state = watches[i].state;
    if (rules_.watchers[i].is_followed && state && hear(i, *state, id)) has_changed = watches[i].is_disturbed = true;
  }
  return has_changed;
}

bool Watchers::forget() {
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    const GameRules::Watcher& watcher = rules_.watchers[i];
    if (watcher.keeps_a_post && !is_blind(i) && !is_at_rest(guards_, watcher.crew, catch_up(i))) return false;
  }
  bool has_forgotten = false;
  for (std::size_t i = 0; i < watches_.size(); ++i) {
    if (rules_.watchers[i].keeps_a_post || !watches_[i].is_disturbed) continue;
    watches_[i] = {};
    has_forgotten = true;
  }
  return has_forgotten;
}

}  // namespace skulk::solver::proof
