#pragma once

#include <map>

#include "skulk/planning/timeline.hpp"

namespace skulk::planning {

struct Use {
  DistractionId distraction{};
  Tick tick = 0;

  friend auto operator<=>(const Use&, const Use&) = default;
};

/// A history of uses of distractions.
enum class FutureId : std::uint32_t { kUndisturbed };

/// The guards' future for each history that a search has tried. Equal histories share one.
class Futures {
 public:
  /// `undisturbed` is the future in which nothing fires.
  Futures(const World& world, Timeline& undisturbed) : level_(world.level()), undisturbed_(undisturbed) {}

  FutureId after(FutureId before, Use use);
  /// The future after a leg that walks into an alarm, if it does, and goes unseen.
  std::optional<FutureId> after_entering(FutureId before, DistractionId alarm, const Keyframe& from,
                                         const Keyframe& to);
  FutureId of(const Route& route);
  Timeline& timeline(FutureId id);

  [[nodiscard]] DistractionId last_use(FutureId id) const { return forks_[index(id) - 1].use.distraction; }
  [[nodiscard]] std::vector<Use> uses_of(FutureId id) const;
  [[nodiscard]] bool can_use(FutureId id, DistractionId distraction) const;

  [[nodiscard]] std::size_t bytes() const { return undisturbed_.family_bytes() + forks_.size() * 3 * sizeof(Fork); }
  /// Forgets all but the undisturbed future.
  void clear();

 private:
  struct Fork {
    FutureId before{};
    Use use;
    std::unique_ptr<Timeline> timeline{};  // Many are never asked for.
  };

  const Level& level_;
  Timeline& undisturbed_;
  std::vector<Fork> forks_;
  std::map<std::pair<FutureId, Use>, FutureId> known_;
};

}  // namespace skulk::planning
