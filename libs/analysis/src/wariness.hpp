#pragma once

#include "skulk/level/route.hpp"
#include "skulk/world/world.hpp"

namespace skulk::analysis {

/// On how many of the rungs of a `Wariness`, from the first, something is unseen. With 0 it relies on grace.
using Comfort = int;

/// One level under ever stricter rules of sight: as it is, with guards who look between ticks, and then with wider and
/// wider margins. Any thread may use it.
class Wariness {
 public:
  explicit Wariness(const World& world);
  /// For a variant of the other's level, with the same terrain.
  Wariness(const World& variant, const Wariness& same_terrain);

  /// The first is the level as it is.
  [[nodiscard]] const std::vector<World>& rungs() const { return rungs_; }
  [[nodiscard]] Comfort at_ease() const { return static_cast<Comfort>(rungs_.size()); }
  /// Of a winning route, so it is at least 1.
  [[nodiscard]] Comfort comfort_of(const Route& route) const;
  /// The widest margin that a winning route keeps, between ticks too, if it is unseen between them.
  [[nodiscard]] std::optional<double> margin_of(const Route& route) const;
  /// Where to look for a route of some comfort. Guards look as in the level itself, which is much quicker to search,
  /// and the margin is a little wider, so that a route of it is mostly one of the rung too.
  [[nodiscard]] World stand_in_for(Comfort comfort) const;

 private:
  void add_rungs(const World& continuous);

  std::vector<World> rungs_;
};

}  // namespace skulk::analysis
