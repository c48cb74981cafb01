#pragma once

#include "skulk/world/guard_model.hpp"

namespace skulk::solver {

/// Poses of one guard: all within `radius` of a place, and all facing within `turn` of a direction.
struct PoseRange {
  Pose middle;
  double radius = 0;
  Degrees turn{};
};

/// The states that one crew may be in. With none, it may be in any, and so is taken as blind.
class CrewStates {
 public:
  CrewStates() = default;
  explicit CrewStates(CrewState state) { states_.push_back(std::move(state)); }

  [[nodiscard]] std::size_t size() const { return states_.size(); }
  [[nodiscard]] std::span<const CrewState> states() const { return states_; }
  [[nodiscard]] std::size_t hash() const;
  friend bool operator==(const CrewStates&, const CrewStates&) = default;

  /// Moves on by one tick, and gives a range for each guard of the crew. There must be a state.
  void advance(const GuardModel& model, CrewId crew, std::vector<PoseRange>& ranges);
  /// Returns whether it may have changed the true state. It may, if nothing is known of that.
  bool fire(const GuardModel& model, CrewId crew, DistractionId distraction);
  void add(const CrewStates& other);
  /// Drops repeats and sorts the rest, so that equal sets compare equal.
  void tidy();

 private:
  std::vector<CrewState> states_;
};

}  // namespace skulk::solver
