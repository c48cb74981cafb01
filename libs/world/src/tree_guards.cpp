#include "tree_guards.hpp"

#include "skulk/level/guard_ways.hpp"

namespace skulk {

TreeGuards::TreeGuards(const Level& level, const Terrain& terrain, const ai::Force& force)
    : level_(level), terrain_(terrain), force_(force), scripted_(level, terrain) {
  Crew thinkers;
  for (std::size_t i = 0; i < scripted_.crews().size(); ++i) {
    const Crew& crew = scripted_.crews()[i];
    const Guard& guard = level.guards[index(crew.guards.front())];
    if (guard.tree.empty()) {
      scripted_crews_.push_back(static_cast<CrewId>(i));
      crews_.push_back(crew);
    } else {
      thinkers.guards.push_back(crew.guards.front());
      members_.push_back(force.find(guard.id).value());
    }
  }
  for (std::size_t i = 0; i < level.distractions.size(); ++i) {
    if (level.distractions[i].noise && level.distractions[i].uses > 0)
      thinkers.hears.push_back(static_cast<DistractionId>(i));
  }
  crews_.push_back(std::move(thinkers));
}

CrewState TreeGuards::start(CrewId crew) const {
  if (is_scripted(crew)) return scripted_.start(scripted_crews_[index(crew)]);
  CrewState state;
  state.assign(force_.start());
  return state;
}

void TreeGuards::fire(CrewId crew, CrewState& state, DistractionId distraction) const {
  if (is_scripted(crew)) return scripted_.fire(scripted_crews_[index(crew)], state, distraction);
  const Noise* noise = level_.noise_of(distraction);
  if (noise != nullptr && !noise->is_placed_by_use) force_.hear(state.bytes(), ai::sound_of(*noise));
}

void TreeGuards::fire_at(CrewId crew, CrewState& state, DistractionId distraction, Vec2 at) const {
  if (is_scripted(crew)) return scripted_.fire_at(scripted_crews_[index(crew)], state, distraction, at);
  if (const Noise* noise = level_.noise_of(distraction)) force_.hear(state.bytes(), ai::sound_of(noise->made_at(at)));
}

void TreeGuards::take_down(CrewId crew, CrewState& state, GuardId guard) const {
  if (is_scripted(crew)) return scripted_.take_down(scripted_crews_[index(crew)], state, guard);
  force_.take_down(state.bytes(), members_[crews_.back().member(guard)]);
}

void TreeGuards::look(CrewId crew, const CrewState& state, std::span<Pose> poses) const {
  if (is_scripted(crew)) return scripted_.look(scripted_crews_[index(crew)], state, poses);
  for (std::size_t i = 0; i < members_.size(); ++i) {
    poses[i] = force_.pose(state.bytes(), members_[i]);
    if (level_.player.takedown && force_.is_down(state.bytes(), members_[i]))
      poses[i].at = GuardWays(level_, terrain_).nowhere(poses[i].at);
  }
}

void TreeGuards::advance(CrewId crew, CrewState& state, std::span<Pose> poses) const {
  if (is_scripted(crew)) return scripted_.advance(scripted_crews_[index(crew)], state, poses);
  for (; !poses.empty(); poses = poses.subspan(members_.size())) {
    force_.step(state.bytes());
    look(crew, state, poses);
  }
}

void TreeGuards::glide(CrewId crew, CrewState& state, Tick ticks, std::vector<Glide>& glides) const {
  if (is_scripted(crew)) return scripted_.glide(scripted_crews_[index(crew)], state, ticks, glides);
  GuardModel::glide(crew, state, ticks, glides);
}

void TreeGuards::sweep(CrewId crew, const CrewState& state, std::vector<Sweep>& sweeps) const {
  if (is_scripted(crew)) return scripted_.sweep(scripted_crews_[index(crew)], state, sweeps);
  GuardModel::sweep(crew, state, sweeps);
}

}  // namespace skulk
