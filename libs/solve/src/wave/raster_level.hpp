#pragma once

#include <optional>

#include "wave/plane.hpp"
#include "wave/rasteriser.hpp"

namespace skulk::solver {

/// The resolutions worth trying on a level, coarsest first, up to the finest that memory allows.
std::vector<Resolution> resolutions(const World& world, Side side);

/// A level at one resolution: all that waves read and never change. The world must outlive it.
class RasterLevel {
 public:
  RasterLevel(const World& world, Resolution resolution);
  RasterLevel(const RasterLevel&) = delete;
  RasterLevel& operator=(const RasterLevel&) = delete;
  ~RasterLevel() = default;

  /// Inner: whether the wave makes this move in one tick.
  [[nodiscard]] bool allows(Cell from, Cell to) const;
  [[nodiscard]] Work work_to_make() const;

  const World& world;
  const Side side;
  /// The wave grows this many times, once in this many ticks. Guards look at the end of each such period.
  const int growths;
  const int period;
  const int tether;
  /// Inner: the player's stride. Outer: the length of the tether.
  const kernels::Brush brush;
  /// The moves that a player who holds an objective may make in one tick.
  const kernels::Brush step;
  const Grid grid;
  const Rasteriser rasteriser;
  const Plane floor;
  /// Inner: the cells so far from walls that a full stride between two of them is clear.
  const std::optional<Plane> roomy;
  const Stamp goal;
  const std::vector<Stamp> areas;  ///< By action.
  /// By action: for one that is sprung with no hold, where a player cannot be without having entered it.
  const std::vector<std::optional<Stamp>> cores;
  const std::vector<Stamp> gates;      ///< Outer, by gate: where no player can be while it is closed.
  const std::vector<Stamp> crawlways;  ///< The same, for a player who does not crouch.
  const std::vector<Stamp> entries;    ///< By passage.
  const std::vector<Stamp> exits;

  /// The disc that stands for an action's area.
  [[nodiscard]] Disc widened(const Disc& disc) const;

 private:
  [[nodiscard]] std::vector<Stamp> stamp_areas() const;
};

/// The offsets between two cells that hold points at most `cells` apart.
kernels::Brush tether_brush(int cells);

}  // namespace skulk::solver
