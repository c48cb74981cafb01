#pragma once

#include "skulk/world/rules.hpp"

namespace skulk::planning {

/// Whether a route that walks into an action's area is changed by that, and perhaps not for the better: it is an alarm
/// that somebody can hear, or an objective that guards react to or that can shut something.
bool is_sprung(const World& world, ActionId id);

/// Those actions, and the occurrences of them that one future has allowed for.
class ForcedActions {
 public:
  /// The world must outlive it.
  explicit ForcedActions(const World& world);

  [[nodiscard]] bool empty() const { return !sprung_; }
  /// Whether the area of one is within `distance` of a place.
  [[nodiscard]] bool is_near(Vec2 at, double distance) const {
    const auto is_in_reach = [&](ActionId id) { return (*rules_)[id].area.contains(at, distance); };
    return sprung_ && std::any_of(sprung_->begin(), sprung_->end(), is_in_reach);
  }
  void allow(Occurrence forced) { allowed_.push_back(forced); }
  /// The first time that a leg sets off one which has not been allowed for, or comes too near to its rim to tell.
  /// An objective that takes a hold is left for `verify` to judge.
  [[nodiscard]] std::optional<Occurrence> first_surprise(const Keyframe& from, const Keyframe& to,
                                                         const FactHistory& facts) const;

 private:
  [[nodiscard]] bool is_surprise(Occurrence entry) const;

  const Rules* rules_;
  std::shared_ptr<const std::vector<ActionId>> sprung_;
  std::vector<Occurrence> allowed_;
};

}  // namespace skulk::planning
