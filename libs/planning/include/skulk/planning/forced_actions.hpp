#pragma once

#include "skulk/world/rules.hpp"

namespace skulk::planning {

/// The forced actions that somebody can hear, and the occurrences of them that one future has allowed for.
class ForcedActions {
 public:
  /// The world must outlive it.
  explicit ForcedActions(const World& world);

  [[nodiscard]] bool empty() const { return !heard_; }
  /// Whether the area of one is within `distance` of a place.
  [[nodiscard]] bool is_near(Vec2 at, double distance) const {
    const auto is_in_reach = [&](ActionId id) { return (*rules_)[id].area.contains(at, distance); };
    return heard_ && std::any_of(heard_->begin(), heard_->end(), is_in_reach);
  }
  void allow(Occurrence forced) { allowed_.push_back(forced); }
  /// The first time that a leg sets off one which has not been allowed for, or comes too near to its rim to tell.
  [[nodiscard]] std::optional<Occurrence> first_surprise(const Keyframe& from, const Keyframe& to) const;

 private:
  const Rules* rules_;
  std::shared_ptr<const std::vector<ActionId>> heard_;
  std::vector<Occurrence> allowed_;
};

}  // namespace skulk::planning
