#pragma once

#include <map>

#include "skulk/planning/timeline.hpp"

namespace skulk::planning {

/// A history of the actions that guards hear.
enum class FutureId : std::uint32_t { kUndisturbed };

/// The guards' future for each history that a search has tried. Equal histories share one.
class Futures {
 public:
  /// Stands for a takedown in a history.
  static constexpr auto kTakedown = ActionId{~0U};

  /// `undisturbed` is the future in which nothing fires.
  Futures(const World& world, Timeline& undisturbed)
      : level_(world.level()), rules_(world.rules()), undisturbed_(undisturbed) {}

  FutureId after(FutureId before, Occurrence taken);
  /// The same for a noise that has a place, or for a takedown. Such futures are never shared.
  FutureId after_firing(FutureId before, const Firing& firing);
  /// The future after a leg that steps into a forced action, if it does, and goes unseen.
  std::optional<FutureId> after_entering(FutureId before, ActionId action, const Keyframe& from, const Keyframe& to);
  FutureId of(const Route& route);
  Timeline& timeline(FutureId id);

  [[nodiscard]] ActionId last_action(FutureId id) const { return forks_[index(id) - 1].taken.action; }
  /// Writes the last thing that was done into the keyframe at which it was.
  void record(FutureId id, Keyframe& keyframe) const;
  [[nodiscard]] std::vector<Occurrence> history_of(FutureId id) const;
  [[nodiscard]] bool can_take(FutureId id, ActionId action) const;

  [[nodiscard]] std::size_t bytes() const { return undisturbed_.family_bytes() + forks_.size() * 3 * sizeof(Fork); }
  /// Forgets all but the undisturbed future.
  void clear();

 private:
  struct Fork {
    FutureId before{};
    Occurrence taken;
    std::unique_ptr<Timeline> timeline{};  // Many are never asked for.
    std::optional<Firing> firing{};
  };

  const Level& level_;
  const Rules& rules_;
  Timeline& undisturbed_;
  std::vector<Fork> forks_;
  std::map<std::pair<FutureId, Occurrence>, FutureId> known_;
};

}  // namespace skulk::planning
