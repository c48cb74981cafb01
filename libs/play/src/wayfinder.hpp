#pragma once

#include "skulk/world/world.hpp"

namespace skulk::play {

/// What a player reads off the minimap: the floor as spots, and how far each is from every place worth going to.
class Wayfinder {
 public:
  using Spot = std::uint32_t;
  struct Link {
    Spot to;
    float length;
  };

  struct Target {
    Disc area;
    std::optional<DistractionId> distraction{};
    std::vector<float> way_left{};  ///< By spot.
  };

  explicit Wayfinder(const World& world);

  [[nodiscard]] std::size_t size() const { return places_.size(); }
  [[nodiscard]] double spacing() const { return spacing_; }
  [[nodiscard]] Vec2 place(Spot spot) const { return places_[spot]; }
  [[nodiscard]] const std::vector<Link>& links(Spot spot) const { return links_[spot]; }
  /// The share of a guard's range that reaches it.
  [[nodiscard]] double light(Spot spot) const { return light_[spot]; }
  /// The objectives, the exit, and then the switches.
  [[nodiscard]] const std::vector<Target>& targets() const { return targets_; }
  [[nodiscard]] double way_left(std::size_t target, Spot spot) const { return targets_[target].way_left[spot]; }
  [[nodiscard]] std::optional<Spot> spot_near(Vec2 at) const;

 private:
  [[nodiscard]] std::optional<Spot> spot_in(int column, int row) const;
  [[nodiscard]] std::vector<float> ways_to(const Disc& area) const;

  const Region& floor_;
  double spacing_;
  int columns_;
  int rows_;
  std::vector<std::optional<Spot>> spots_;
  std::vector<Vec2> places_;
  std::vector<float> light_;
  std::vector<std::vector<Link>> links_;
  std::vector<Target> targets_;
};

}  // namespace skulk::play
