#pragma once

#include "skulk/world/alarms.hpp"
#include "skulk/world/world.hpp"

namespace skulk::planning {

/// The alarms that somebody can hear, and the trips that one future has allowed for.
class Tripwires {
 public:
  explicit Tripwires(const World& world);

  [[nodiscard]] bool empty() const { return !alarms_; }
  void allow(const Trip& trip) { allowed_.push_back(trip); }
  /// The first time that a leg trips an alarm which has not been allowed for, or comes too near to its rim to tell.
  [[nodiscard]] std::optional<Trip> first_surprise(const Keyframe& from, const Keyframe& to) const;

 private:
  struct Alarm {
    DistractionId id{};
    Disc area;
    int uses = 0;
  };

  std::shared_ptr<const std::vector<Alarm>> alarms_;
  std::vector<Trip> allowed_;
};

}  // namespace skulk::planning
