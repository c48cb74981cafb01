#pragma once

#include "job.hpp"
#include "skulk/planning/halo.hpp"
#include "skulk/world/visibility.hpp"
#include "skulk/world/world.hpp"
#include "wave/plane.hpp"
#include "wave/resolution.hpp"

namespace skulk::solver {

/// Turns cones and discs into cells. It shares no code with `sees`, so that each is a check on the other.
class Rasteriser {
 public:
  /// A guard's eyes at one pose, in the units of `Grid::to_cells`.
  struct Cone {
    Vec2 place;  ///< In metres.
    Vec2 eye;
    Vec2 right;  ///< Along the cone's two sides.
    Vec2 left;
    Vec2 facing;
    Box bounds;  ///< They take in the world's margin.
  };

  Rasteriser(const World& world, const Grid& grid, Side side);

  /// Inner: the cells whose centre is in the disc. Outer: every cell that touches it.
  [[nodiscard]] Stamp stamp_disc(const Disc& disc) const { return stamp_of(disc, shade_); }
  /// For a disc that is bad for the player. Inner: every cell whose centre may be in it. Outer: the cells wholly in it.
  [[nodiscard]] Stamp stamp_hazard(const Disc& disc) const { return stamp_of(disc, light_); }
  /// These two do the same for any area. The first takes in all that is within `gap` of it.
  [[nodiscard]] Stamp stamp_area(const Area& area, double gap = 0) const;
  [[nodiscard]] Stamp stamp_hazard(const Area& area) const;
  /// Outer: the cells that are wholly within earshot of a guard and on its storey, and on some loud ground if that is
  /// given by its place in `Terrain::loud_ground`.
  [[nodiscard]] Stamp stamp_earshot(const Disc& earshot, std::optional<std::size_t> loud) const;
  /// Outer: every cell that may hold a point of a disc from which a straight line to its centre stays on the floor.
  [[nodiscard]] Stamp stamp_arms_length(const Disc& reach) const;
  /// Outer: cells in which no player can be while a gate is closed.
  [[nodiscard]] Stamp stamp_gate(const Gate& gate) const;
  /// Inner: the cells whose centre is in an area. Outer: every cell that touches it.
  [[nodiscard]] Plane cells_of(const Region& area) const;

  [[nodiscard]] std::size_t bytes() const { return dark_.size() * grid_.tile_count() * kTileRows * sizeof(Word); }

  /// `half_fov` is the direction of half the field of view, worked out once by the caller.
  [[nodiscard]] Cone cone(const Eyes& eyes, Vec2 half_fov, const Pose& pose) const;
  /// The edges that matter to a guard anywhere in `places`, in the units of `Grid::to_cells`.
  void blockers_for(const Eyes& eyes, const Box& places, std::vector<Blocker>& blockers) const;
  /// Inner: every cell whose centre may be seen. Outer: only cells in which each place that a player fits is seen.
  /// With a margin, "seen" is as `Visibility::notices` has it. Returns the work done.
  Work stamp_sight(const Eyes& eyes, const Cone& cone, std::span<const Blocker> blockers, Stamp& stamp) const;

 private:
  /// How a figure is rounded: by the half side of the square that stands for a cell, and by a margin on top.
  /// Above 0 shrinks the figure, and below 0 grows it.
  struct Inset {
    double square;
    double margin;
  };

  [[nodiscard]] Stamp stamp_of(const Disc& disc, Inset inset) const;
  [[nodiscard]] Plane cells_wholly_in(const Region& area) const;
  Work dim(const Eyes& eyes, const Cone& cone, Stamp& stamp) const;
  static kernels::Figure figure_in(const Box& bounds, Inset inset);
  static kernels::Figure disc_figure(const Disc& disc, const Box& bounds, Inset inset);
  static void keep_left_of(kernels::Figure& figure, Vec2 point, Vec2 way, Inset inset);
  void add_cone(const Eyes& eyes, const Cone& cone, std::vector<kernels::Figure>& figures) const;
  void add_shadow(const Eyes& eyes, const Cone& cone, const Blocker& blocker,
                  std::vector<kernels::Figure>& figures) const;
  Work add_margin(const Eyes& eyes, const Cone& cone, Stamp& stamp) const;
  Work add_glow(const planning::Halo::Glow& glow, Stamp& stamp) const;
  void add_star(Vec2 centre, double reach, std::span<const Segment> walls, std::vector<kernels::Figure>& figures) const;
  void add_strip(const Segment& source, double reach, std::span<const Segment> walls,
                 std::vector<kernels::Figure>& figures) const;

  const Level& level_;
  const Terrain& terrain_;
  const Mobility& mobility_;
  const Visibility& visibility_;
  const Grid& grid_;
  Side side_;
  double per_metre_;
  double standoff_;          // No player is this near to a solid edge.
  Inset light_;              // For what is bad for the player.
  Inset shade_;              // For what is good.
  std::vector<Plane> dark_;  // For each of the shades.
  std::vector<Plane> loud_;  // For each of the loud grounds.
};

}  // namespace skulk::solver
