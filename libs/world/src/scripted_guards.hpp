#pragma once

#include "skulk/level/terrain.hpp"
#include "skulk/world/guard_model.hpp"

namespace skulk {

/// Guards that follow the level's routines. Each is a crew of its own. The level and terrain must outlive it.
class ScriptedGuards final : public GuardModel {
 public:
  ScriptedGuards(const Level& level, const Terrain& terrain);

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
  const Level& level_;
  const Terrain& terrain_;
  std::vector<Crew> crews_;
};

}  // namespace skulk
