#pragma once

#include "wave/hold_clock.hpp"

namespace skulk::solver {

/// A player in a link, who will come out of it at a tick.
struct Arrival {
  Tick tick = 0;
  std::uint32_t passage = 0;

  friend auto operator<=>(const Arrival&, const Arrival&) = default;
};

/// Where a player with one history can be, and how long such a player can have held each objective.
struct Front {
  explicit Front(const RasterLevel& raster);

  /// The most memory that one takes.
  static std::size_t bytes(const RasterLevel& raster);

  /// Lets the player move for one period of the raster, and never into the cells of `closed`.
  void grow(const RasterLevel& raster, int periods_before, std::span<const Stamp* const> closed = {});
  void expect(Arrival arrival);
  [[nodiscard]] bool empty() const { return plane.empty() && arrivals.empty(); }
  /// Takes in the places of another.
  void absorb(const Front& other);
  /// Carries on the holds that are under way in `parent` at the places that this one has.
  void inherit_holds(const Front& parent);
  void clear();
  /// The work of one tick of it, and all that its planes have done since it was last asked.
  Work take_work(const RasterLevel& raster);

  Plane plane;
  std::vector<HoldClock> clocks;  ///< In the order of `Rules::holds`.
  std::vector<Arrival> arrivals;  ///< Sorted.
  /// Outer: where the player was `since_anchor` growths ago. At 0 growths it is stale, and the plane stands for it.
  std::optional<Plane> anchor;
  int since_anchor = 0;
};

}  // namespace skulk::solver
