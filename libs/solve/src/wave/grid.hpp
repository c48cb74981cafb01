#pragma once

#include <bit>
#include <cstdint>
#include <new>
#include <vector>

#include "skulk/geometry/shapes.hpp"

namespace skulk::solver {

/// 64 cells of one row, the leftmost in the lowest bit.
using Word = std::uint64_t;
inline constexpr int kWordCells = 64;
/// A tile is this many words, one above another. Work is tracked tile by tile.
inline constexpr int kTileRows = 32;
using TileId = std::uint32_t;

/// Keeps vectors of words on cache lines.
template <class T>
struct LineAllocator {
  using value_type = T;
  static constexpr std::align_val_t kLine{64};

  LineAllocator() = default;
  template <class U>
  explicit LineAllocator(const LineAllocator<U>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(::operator new(count * sizeof(T), kLine)); }
  void deallocate(T* items, std::size_t /*count*/) { ::operator delete(items, kLine); }
  friend bool operator==(LineAllocator, LineAllocator) = default;
};
using Words = std::vector<Word, LineAllocator<Word>>;

struct Cell {
  int column = 0;
  int row = 0;

  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.column + b.column, a.row + b.row}; }
};

/// A rectangle of tiles. A strip is a column of tiles and a band is a row of them.
struct TileRect {
  int first_strip = 0;
  int strips = 0;
  int first_band = 0;
  int bands = 0;

  [[nodiscard]] bool empty() const { return strips <= 0 || bands <= 0; }
};

/// Square cells over a level, and where each is kept in memory.
///
/// The words of a strip lie end to end, bottom to top. A vector therefore holds neighbouring rows, moving up or down is
/// an unaligned load, and no lane ever needs another. Empty tiles surround the strips, so that kernels test no
/// edges.
class Grid {
 public:
  /// A cell is centred on `anchor`. Kernels may read `overreach` rows beyond a tile.
  Grid(const Box& bounds, Vec2 anchor, double cell, int overreach);

  [[nodiscard]] double cell() const { return cell_; }
  [[nodiscard]] int columns() const { return strips_ * kWordCells; }
  [[nodiscard]] int rows() const { return bands_ * kTileRows; }
  [[nodiscard]] Cell anchor() const { return anchor_cell_; }
  [[nodiscard]] bool has(Cell at) const {
    return at.column >= 0 && at.row >= 0 && at.column < columns() && at.row < rows();
  }

  /// In these units the centre of each cell is at its column and row.
  [[nodiscard]] Vec2 to_cells(Vec2 at) const {
    return (at - anchor_) * per_metre_ + Vec2{1.0 * anchor_cell_.column, 1.0 * anchor_cell_.row};
  }
  [[nodiscard]] Vec2 centre(Cell at) const {
    return anchor_ + Vec2{1.0 * (at.column - anchor_cell_.column), 1.0 * (at.row - anchor_cell_.row)} * cell_;
  }
  /// The tiles of all cells that touch a box, which is in the units of `to_cells`.
  [[nodiscard]] TileRect tiles_under(const Box& box) const;

  [[nodiscard]] std::size_t tile_count() const {
    return static_cast<std::size_t>(strips_ + 2) * strip_tiles_ + padding_;
  }
  /// From a tile to the one on its right.
  [[nodiscard]] int strip_tiles() const { return strip_tiles_; }
  [[nodiscard]] TileId tile(int strip, int band) const { return (strip + 1) * strip_tiles_ + padding_ + band; }
  [[nodiscard]] std::size_t word(Cell at) const {
    return std::size_t{tile(at.column / kWordCells, 0)} * kTileRows + at.row;
  }
  static Word bit(Cell at) { return Word{1} << (at.column % kWordCells); }

  /// Calls `visit(tile, number)` for each tile of a rectangle, numbered strip by strip.
  template <class Visit>
  void each_tile(const TileRect& rect, Visit&& visit) const {
    for (int strip = 0, number = 0; strip < rect.strips; ++strip) {
      for (int band = 0; band < rect.bands; ++band)
        visit(tile(rect.first_strip + strip, rect.first_band + band), number++);
    }
  }

 private:
  Vec2 anchor_;
  Cell anchor_cell_;
  double cell_;
  double per_metre_;
  int strips_ = 0;
  int bands_ = 0;
  int padding_ = 0;
  int strip_tiles_ = 0;
};

class TileSet {
 public:
  TileSet() = default;
  explicit TileSet(const Grid& grid) : bits_(grid.tile_count() / 64 + 1) {}

  [[nodiscard]] bool has(TileId tile) const { return (bits_[tile / 64] >> (tile % 64) & 1) != 0; }
  void add(TileId tile) { bits_[tile / 64] |= Word{1} << (tile % 64); }
  void remove(TileId tile) { bits_[tile / 64] &= ~(Word{1} << (tile % 64)); }
  void add(const TileSet& other);
  void clear() { std::fill(bits_.begin(), bits_.end(), 0); }
  [[nodiscard]] bool empty() const;
  [[nodiscard]] bool any_in(const Grid& grid, const TileRect& rect) const;

  /// Lists the tiles of `allowed` that are in this set or within `bands` bands and one strip of it.
  void list_near(const Grid& grid, int bands, const TileSet& allowed, std::vector<TileId>& tiles) const;

  template <class Visit>
  void each(Visit&& visit) const {
    for (std::size_t word = 0; word < bits_.size(); ++word) {
      for (Word left = bits_[word]; left != 0; left &= left - 1)
        visit(static_cast<TileId>(word * 64 + std::countr_zero(left)));
    }
  }

 private:
  std::vector<Word> bits_;
};

/// Bits for a rectangle of tiles only: what one guard sees, or one disc.
struct Stamp {
  TileRect rect;
  Words words;  ///< Tile by tile, in the order of `Grid::each_tile`.

  [[nodiscard]] const Word* tile(int number) const {
    return words.data() + static_cast<std::ptrdiff_t>(number) * kTileRows;
  }
  [[nodiscard]] bool has(Cell at) const;
};

}  // namespace skulk::solver
