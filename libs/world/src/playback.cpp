#include "skulk/world/playback.hpp"

#include <algorithm>
#include <cassert>

#include "skulk/level/storeys.hpp"
#include "skulk/world/rules.hpp"

namespace skulk {

std::vector<Firing> firings_of(const Level& level, const Route& route) {
  return Rules(level).firings_of(laid_out(level, route));
}

void Firing::act_on(const GuardModel& model, CrewId crew, CrewState& state) const {
  if (victim) {
    if (can_change(model.crews()[index(crew)])) model.take_down(crew, state, *victim);
  } else if (at) {
    model.fire_at(crew, state, distraction, *at);
  } else {
    model.fire(crew, state, distraction);
  }
}

Playback::Playback(const GuardModel& model, CrewId crew) : model_(&model), crew_(crew), state_(model.start(crew)) {}

template <class Advance>
void Playback::play_on(std::span<const Firing> firings, Tick ticks, Advance advance) {
  for (const Tick end = next_tick_ + ticks; next_tick_ < end;) {
    firings = fire(firings);
    const Tick until = firings.empty() ? end : std::min(end, firings.front().tick + 1);
    advance(until - next_tick_);
    next_tick_ = until;
  }
}

void Playback::play(std::span<const Firing> firings, std::span<Pose> poses) {
  const std::size_t size = model_->crews()[index(crew_)].guards.size();
  if (next_tick_ == 0 && !poses.empty()) {
    model_->look(crew_, state_, poses.first(size));
    poses = poses.subspan(size);
    next_tick_ = 1;
  }
  play_on(firings, static_cast<Tick>(poses.size() / size), [&](Tick ticks) {
    model_->advance(crew_, state_, poses.first(ticks * size));
    poses = poses.subspan(ticks * size);
  });
}

void Playback::glide(std::span<const Firing> firings, Tick ticks, std::vector<Glide>& glides) {
  if (next_tick_ == 0 && ticks > 0) {
    thread_local std::vector<Pose> poses;
    poses.resize(model_->crews()[index(crew_)].guards.size());
    play(firings, poses);
    for (std::size_t member = 0; member < poses.size(); ++member) glides.push_back({member, 1, poses[member]});
    --ticks;
  }
  play_on(firings, ticks, [&](Tick some) { model_->glide(crew_, state_, some, glides); });
}

void Playback::sweep(std::span<const Firing> firings, std::vector<Sweep>& sweeps) {
  if (next_tick_ > 0) {
    fire(firings);
    model_->sweep(crew_, state_, sweeps);
    std::vector<Pose> poses(model_->crews()[index(crew_)].guards.size());
    model_->advance(crew_, state_, poses);
  }
  ++next_tick_;
}

bool Playback::reacts_to(Firing firing, std::span<const Firing> firings) const {
  assert(next_tick_ <= firing.tick + 1);
  const std::span<const Firing> earlier(firings.begin(), std::upper_bound(firings.begin(), firings.end(), firing));
  thread_local std::vector<Glide> glides;
  glides.clear();
  Playback then = *this;
  then.glide(earlier, firing.tick + 1 - next_tick_, glides);
  then.fire(earlier);
  CrewState after = then.state_;
  firing.act_on(*model_, crew_, after);
  return after != then.state_;
}

std::span<const Firing> Playback::fire(std::span<const Firing> firings) {
  assert(next_tick_ > 0);
  auto firing = std::lower_bound(firings.begin(), firings.end(), Firing{next_tick_ - 1, {}});
  for (; firing != firings.end() && firing->tick < next_tick_; ++firing) firing->act_on(*model_, crew_, state_);
  return {firing, firings.end()};
}

std::vector<Pose> poses_at(const World& world, std::span<const Firing> firings, Tick tick) {
  std::vector<Pose> result(world.level().guards.size());
  const std::vector<Crew>& crews = world.guards().crews();
  std::vector<Pose> poses;
  for (std::size_t crew = 0; crew < crews.size(); ++crew) {
    const std::vector<GuardId>& guards = crews[crew].guards;
    poses.resize((tick + 1) * guards.size());
    Playback(world.guards(), static_cast<CrewId>(crew)).play(firings, poses);
    for (std::size_t i = 0; i < guards.size(); ++i) result[index(guards[i])] = poses[tick * guards.size() + i];
  }
  return result;
}

}  // namespace skulk
