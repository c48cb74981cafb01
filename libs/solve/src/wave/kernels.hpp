#pragma once

#include <array>
#include <span>

#include "wave/grid.hpp"

// The loops that a wave spends its time in, written once for every vector width. Lanes never mix and nothing is fused
// or approximated, so each width gives the same bits.
namespace skulk::solver::kernels {

/// What a kernel did to a tile.
struct Outcome {
  bool changed = false;
  bool occupied = false;
};

/// Some tiles of a plane, and where to note what became of each.
struct Batch {
  Word* words = nullptr;
  std::ptrdiff_t strip_words = 0;
  std::span<const TileId> tiles;
  Outcome* outcomes = nullptr;
};

/// A convex, symmetric set of offsets: for each distance in rows, the most columns to either side. At most 62 of each.
using Brush = std::vector<int>;

/// Grows a plane by one cell in all eight directions, within `floor`. `scratch` has room for the tiles.
void spread(const Batch& batch, const Word* floor, Word* scratch);
/// The same, and also by `brush` from any cell of `roomy` to any other.
void stride(const Batch& batch, const Word* floor, const Word* roomy, const Brush& brush, Word* scratch);
/// Clears the cells that are not within `brush` of a cell of `anchor`.
void tether(const Batch& batch, const Word* anchor, const Brush& brush);
/// Clears the cells of a stamp. `stamp_tiles` has its words for each tile of the batch.
void erase(const Batch& batch, const Word* const* stamp_tiles);

/// A convex shape in the units of `Grid::to_cells`, as limits on the columns of each row.
struct Figure {
  /// The column at which an edge crosses a row is `at_zero + slope * row`.
  struct Edge {
    double at_zero;
    double slope;
  };

  Box bounds;
  bool clears = false;
  int left_count = 0;
  int right_count = 0;
  std::array<Edge, 3> left;
  std::array<Edge, 3> right;
  /// With a radius of 0 or more, a disc limits it too. Each centre is tested as a square that reaches `inset` each way,
  /// which must lie wholly in the disc; with an inset below 0, it need only touch the disc.
  Disc disc{{}, -1};
  double inset = 0;
};

/// Makes a stamp by setting or clearing the cells of each figure in turn; the first must set.
/// Its rectangle must be chosen already.
void paint(Stamp& stamp, std::span<const Figure> figures);

}  // namespace skulk::solver::kernels
