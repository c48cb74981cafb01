#pragma once

#include <deque>
#include <map>
#include <tuple>

#include "skulk/planning/timeline.hpp"

namespace skulk::rrt {

using planning::Timeline;

/// A history of uses of distractions.
enum class FutureId : std::uint32_t { kUndisturbed };

/// The guards' future for each history that a tree has tried. Equal histories share one.
class Futures {
 public:
  explicit Futures(const World& world);
  Futures(const Futures&) = delete;
  Futures& operator=(const Futures&) = delete;
  ~Futures() = default;

  FutureId after(FutureId before, DistractionId used, Tick tick);
  FutureId of(const Route& route);
  Timeline& timeline(FutureId id);

  [[nodiscard]] DistractionId last_use(FutureId id) const { return futures_[index(id)].used; }
  [[nodiscard]] bool can_use(FutureId id, DistractionId distraction) const;

  /// Whether they hold so much memory that the attempt should end.
  [[nodiscard]] bool are_full() const { return bytes() > planning::kJobBytes; }
  /// Forgets them all if they have grown large. No id may be in use.
  void tidy();

 private:
  struct Future {
    FutureId before{};
    DistractionId used{};
    Tick tick = 0;
    std::optional<Timeline> timeline{};  // Most nodes get no child, so it is forked only when asked for.
  };

  [[nodiscard]] std::size_t bytes() const;

  const World& world_;
  planning::Work meter_ = 0;
  std::deque<Future> futures_;
  std::map<std::tuple<FutureId, DistractionId, Tick>, FutureId> known_;
};

}  // namespace skulk::rrt
