#pragma once

#include <memory>
#include <mutex>

#include "skulk/geometry/region.hpp"

namespace skulk::ai {

/// Short paths for a round body through a region, which must outlive it. Safe to call from any thread.
class Navigator {
 public:
  enum class BendId : std::uint32_t {};

  Navigator(const Region& floor, double radius);

  [[nodiscard]] bool fits(Vec2 at) const { return floor_.keeps_clear(at, radius_) && floor_.encloses(at); }
  /// Whether a body that fits at `from` can go straight to `to`.
  [[nodiscard]] bool is_clear(Vec2 from, Vec2 to) const { return floor_.keeps_clear(Segment{from, to}, radius_); }
  /// The place itself if the body fits there, or else one near it.
  [[nodiscard]] std::optional<Vec2> footing_near(Vec2 at) const;

  /// The bends between two places where the body fits. They last until the thread's next call. Nothing if there is no
  /// way.
  [[nodiscard]] std::optional<std::span<const BendId>> path(Vec2 from, Vec2 to) const;
  [[nodiscard]] Vec2 operator[](BendId bend) const { return bends_[static_cast<std::size_t>(bend)]; }

 private:
  struct Links {
    std::once_flag found;
    std::vector<std::uint32_t> to;
  };

  [[nodiscard]] const std::vector<std::uint32_t>& links_of(std::uint32_t bend) const;
  [[nodiscard]] bool skirts(std::uint32_t bend, Vec2 other) const;

  const Region& floor_;
  double radius_;
  std::vector<Vec2> bends_;
  std::vector<Vec2> outward_;         // From each bend's corner.
  mutable std::vector<Links> links_;  // A large map has many that no path ever needs.
};

}  // namespace skulk::ai
