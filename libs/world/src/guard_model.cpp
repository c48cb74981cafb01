#include "skulk/world/guard_model.hpp"

namespace skulk {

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

}  // namespace skulk
