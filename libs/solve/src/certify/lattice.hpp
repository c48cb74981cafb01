#pragma once

#include <array>
#include <functional>

#include "certify/cells.hpp"
#include "skulk/level/gates.hpp"
#include "skulk/world/world.hpp"

namespace skulk::solver::certify {

/// A square of cells, a little larger than they are so that close calls go to the player.
struct Block {
  Vec2 centre;
  double half = 0;  ///< Of a side.
  bool is_cell = false;

  [[nodiscard]] double half_diagonal() const { return half * std::numbers::sqrt2; }
  [[nodiscard]] std::array<Vec2, 4> corners() const {
    return {centre + Vec2{-half, -half}, centre + Vec2{half, -half}, centre + Vec2{half, half},
            centre + Vec2{-half, half}};
  }
  [[nodiscard]] bool touches(const Disc& disc) const { return reach_squared(disc, -half) <= square(disc.radius); }
  [[nodiscard]] bool is_in(const Disc& disc) const { return reach_squared(disc, half) < square(disc.radius); }
  /// Whether it touches a region, or lies in it.
  [[nodiscard]] bool touches(const Region& region) const;
  [[nodiscard]] bool is_in(const Region& region) const;
  /// Whether all of it is nearer than `radius` to one edge of a region.
  [[nodiscard]] bool is_crowded_by(const Region& region, double radius) const;

 private:
  [[nodiscard]] bool meets_outline(const Region& region) const;
  [[nodiscard]] double reach_squared(const Disc& disc, double out) const {
    const Vec2 way = centre - disc.centre;
    return square(std::max(std::abs(way.x) + out, 0.0)) + square(std::max(std::abs(way.y) + out, 0.0));
  }
};

/// How much of a block belongs to a set.
enum class Share { kNone, kSome, kAll };

/// Square cells over the floor. Cell 0 is centred on the start. The world must outlive it.
class Lattice {
 public:
  Lattice(const World& world, double cell) : world_(world), cell_(cell) {}

  [[nodiscard]] double cell() const { return cell_; }
  /// A place beyond the floor's bounds counts as on them.
  [[nodiscard]] CellId cell_at(Vec2 place) const;

  /// Quarters the blocks that `judge` is unsure of, and gives the cells under `bounds` that it is sure of.
  [[nodiscard]] Cells carve(const Box& bounds, const std::function<Share(const Block&)>& judge) const;

  /// Every cell with a place where the player fits, and perhaps some with none.
  [[nodiscard]] Cells floor() const;
  [[nodiscard]] Cells touching(const Disc& disc) const;
  [[nodiscard]] Cells wholly_in(const Disc& disc) const;
  [[nodiscard]] Cells wholly_in(const Region& region) const;
  /// Every cell within `gap` of a region, and perhaps some others.
  [[nodiscard]] Cells near(const Region& region, double gap) const;
  /// Cells with no place where the player fits while a gate is closed. It may leave some out.
  [[nodiscard]] Cells barred_by(const Gate& gate) const;

 private:
  [[nodiscard]] std::array<CellId, 2> column_and_row(Vec2 place) const;

  const World& world_;
  double cell_;
};

}  // namespace skulk::solver::certify
