#include "skulk/world/guard_model.hpp"

namespace skulk {

void GuardModel::glide(CrewId crew, CrewState& state, Tick ticks, std::vector<Glide>& glides) const {
  const std::size_t size = crews()[index(crew)].guards.size();
  std::vector<Pose> poses(size * ticks);
  advance(crew, state, poses);
  for (std::size_t i = 0; i < poses.size(); ++i) glides.push_back({i % size, 1, poses[i]});
}

void GuardModel::sweep(CrewId crew, const CrewState& state, std::vector<Sweep>& sweeps) const {
  std::vector<Pose> before(crews()[index(crew)].guards.size());
  std::vector<Pose> after(before.size());
  look(crew, state, before);
  CrewState next = state;
  advance(crew, next, after);
  for (std::size_t member = 0; member < before.size(); ++member) {
    const Pose& from = before[member];
    const Degrees facing = from.facing + turn_between(from.facing, after[member].facing);
    sweeps.push_back({member, 0, 1, from, {after[member].at, facing}});
  }
}

void GuardModel::fire_at(CrewId crew, CrewState& state, DistractionId distraction, Vec2 /*at*/) const {
  fire(crew, state, distraction);
}

void GuardModel::take_down(CrewId /*crew*/, CrewState& /*state*/, GuardId /*guard*/) const {}

CrewId GuardModel::crew_of(GuardId guard) const {
  const auto found = std::ranges::find_if(crews(), [&](const Crew& crew) { return crew.has(guard); });
  return static_cast<CrewId>(found - crews().begin());
}

}  // namespace skulk
