#pragma once

#include "scripted_guards.hpp"
#include "skulk/ai/force.hpp"

namespace skulk {

/// A level in which some guards run trees, against a player whom they neither see nor hear. They talk, so they are
/// one crew, which is the last. The other guards follow their routines. What it is given must outlive it.
class TreeGuards final : public GuardModel {
 public:
  TreeGuards(const Level& level, const Terrain& terrain, const ai::Force& force);

  [[nodiscard]] const std::vector<Crew>& crews() const override { return crews_; }
  [[nodiscard]] CrewState start(CrewId crew) const override;
  void fire(CrewId crew, CrewState& state, DistractionId distraction) const override;
  void look(CrewId crew, const CrewState& state, std::span<Pose> poses) const override;
  void advance(CrewId crew, CrewState& state, std::span<Pose> poses) const override;
  void glide(CrewId crew, CrewState& state, Tick ticks, std::vector<Glide>& glides) const override;
  void sweep(CrewId crew, const CrewState& state, std::vector<Sweep>& sweeps) const override;
  void fire_at(CrewId crew, CrewState& state, DistractionId distraction, Vec2 at) const override;
  void take_down(CrewId crew, CrewState& state, GuardId guard) const override;

 private:
  [[nodiscard]] bool is_scripted(CrewId crew) const { return index(crew) < scripted_crews_.size(); }

  const Level& level_;
  const Terrain& terrain_;
  const ai::Force& force_;
  ScriptedGuards scripted_;
  std::vector<CrewId> scripted_crews_;
  std::vector<ai::Member> members_;  // For each guard of the last crew.
  std::vector<Crew> crews_;
};

}  // namespace skulk
