#include "wave/crew_states.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// The range of every `stride`-th pose.
PoseRange range_of(std::span<const Pose> poses, std::size_t stride) {
  const Pose& first = poses.front();
  if (poses.size() <= stride) return {first};
  Box places;
  Degrees least{};
  Degrees most{};
  for (std::size_t i = 0; i < poses.size(); i += stride) {
    places.add(poses[i].at);
    const Degrees turn = poses[i].facing == first.facing ? Degrees{} : turn_between(first.facing, poses[i].facing);
    least = std::min(least, turn);
    most = std::max(most, turn);
  }
  return {{lerp(places.low, places.high, 0.5), first.facing + (least + most) * 0.5},
          length(places.size()) / 2,
          (most - least) * 0.5};
}

}  // namespace

std::size_t CrewStates::hash() const {
  std::size_t hash = 0;
  for (const CrewState& state : states_) hash = 31 * hash + state.hash();
  return hash;
}

void CrewStates::advance(const GuardModel& model, CrewId crew, std::vector<PoseRange>& ranges) {
  const std::size_t guards = model.crews()[index(crew)].guards.size();
  thread_local std::vector<Pose> buffer;
  buffer.resize(states_.size() * guards);
  const std::span<Pose> poses = buffer;
  for (std::size_t i = 0; i < states_.size(); ++i) model.advance(crew, states_[i], poses.subspan(i * guards, guards));
  ranges.clear();
  for (std::size_t member = 0; member < guards; ++member) ranges.push_back(range_of(poses.subspan(member), guards));
}

bool CrewStates::fire(const GuardModel& model, CrewId crew, DistractionId distraction) {
  bool changed = states_.empty();
  thread_local CrewState before;
  for (CrewState& state : states_) {
    before = state;
    model.fire(crew, state, distraction);
    changed = changed || state != before;
  }
  return changed;
}

void CrewStates::add(const CrewStates& other) {
  if (states_ == other.states_) return;
  if (other.states_.empty()) states_.clear();
  if (states_.empty()) return;
  states_.insert(states_.end(), other.states_.begin(), other.states_.end());
  tidy();
  if (states_.size() > tuning::kMostStates) states_.clear();
}

void CrewStates::tidy() {
  std::sort(states_.begin(), states_.end());
  states_.erase(std::unique(states_.begin(), states_.end()), states_.end());
}

}  // namespace skulk::solver
