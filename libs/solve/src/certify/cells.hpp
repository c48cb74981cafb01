#pragma once

#include <cstdint>
#include <vector>

namespace skulk::solver::certify {

/// Cells are numbered row after row. Rows are so long that nothing spreads from one into the next.
using CellId = std::int64_t;
inline constexpr CellId kRow = CellId{1} << 32;

/// From `begin` up to `end`, which is left out.
struct Run {
  CellId begin = 0;
  CellId end = 0;
};

/// A set of cells, as sorted runs that do not touch.
class Cells {
 public:
  Cells() = default;
  /// They may overlap, and be in any order.
  explicit Cells(std::vector<Run> runs);

  [[nodiscard]] bool empty() const { return runs_.empty(); }
  [[nodiscard]] std::size_t runs() const { return runs_.size(); }
  [[nodiscard]] std::size_t bytes() const { return runs_.capacity() * sizeof(Run); }
  [[nodiscard]] bool meets(const Cells& other) const;
  /// Whether any is in the rectangle with these two cells at its lower left and upper right.
  [[nodiscard]] bool any_between(CellId low, CellId high) const;

  /// These two first move `other` up by `rows`, and widen each of its runs by `columns` at both ends.
  [[nodiscard]] Cells with(const Cells& other, int rows = 0, int columns = 0) const;
  [[nodiscard]] Cells without(const Cells& other, int rows = 0, int columns = 0) const;

  [[nodiscard]] Cells within(const Cells& other) const;
  /// Those that have a place within `widths` cells' widths of a place in one of the others, and perhaps some more.
  [[nodiscard]] Cells near(const Cells& others, int widths) const;

  /// With the eight neighbours of each.
  [[nodiscard]] Cells grown() const { return Cells().with(*this, 0, 1).with(*this, -1, 1).with(*this, 1, 1); }

 private:
  /// It must begin no sooner than the last one.
  void append(Run run);

  std::vector<Run> runs_;
};

}  // namespace skulk::solver::certify
