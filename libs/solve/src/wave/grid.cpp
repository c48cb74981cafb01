#include "wave/grid.hpp"

namespace skulk::solver {

Grid::Grid(const Box& bounds, Vec2 anchor, double cell, int overreach)
    : anchor_(anchor), cell_(cell), per_metre_(1 / cell), padding_((overreach + kTileRows - 1) / kTileRows) {
  const auto cells_in = [&](double metres) { return static_cast<int>(std::ceil(metres * per_metre_)); };
  anchor_cell_ = {cells_in(anchor.x - bounds.low.x), cells_in(anchor.y - bounds.low.y)};
  strips_ = (anchor_cell_.column + cells_in(bounds.high.x - anchor.x)) / kWordCells + 1;
  bands_ = (anchor_cell_.row + cells_in(bounds.high.y - anchor.y)) / kTileRows + 1;
  strip_tiles_ = bands_ + padding_;
}

TileRect Grid::tiles_under(const Box& box) const {
  const Box part = box.padded(0.5).clipped({{0, 0}, {columns() - 1.0, rows() - 1.0}});
  if (part.empty()) return {};
  const int first_strip = static_cast<int>(part.low.x) / kWordCells;
  const int first_band = static_cast<int>(part.low.y) / kTileRows;
  return {first_strip, static_cast<int>(part.high.x) / kWordCells + 1 - first_strip, first_band,
          static_cast<int>(part.high.y) / kTileRows + 1 - first_band};
}

void TileSet::add(const TileSet& other) {
  for (std::size_t word = 0; word < bits_.size(); ++word) bits_[word] |= other.bits_[word];
}

bool TileSet::empty() const {
  return std::all_of(bits_.begin(), bits_.end(), [](Word word) { return word == 0; });
}

bool TileSet::any_in(const Grid& grid, const TileRect& rect) const {
  for (int strip = rect.first_strip; strip < rect.first_strip + rect.strips; ++strip) {
    for (int band = rect.first_band; band < rect.first_band + rect.bands; ++band) {
      if (has(grid.tile(strip, band))) return true;
    }
  }
  return false;
}

void TileSet::list_near(const Grid& grid, int bands, const TileSet& allowed, std::vector<TileId>& tiles) const {
  // Margins of zeros let both passes read past the ends.
  const std::size_t far = grid.strip_tiles() / 64;
  const int shift = grid.strip_tiles() % 64;
  thread_local std::vector<Word> tall;
  tall.assign(bits_.size() + 2 * far + 2, 0);
  for (std::size_t word = 0; word < bits_.size(); ++word) {
    const Word below = word > 0 ? bits_[word - 1] : 0;
    const Word above = word + 1 < bits_.size() ? bits_[word + 1] : 0;
    Word near = bits_[word];
    for (int by = 1; by <= bands; ++by)
      near |= bits_[word] << by | bits_[word] >> by | below >> (64 - by) | above << (64 - by);
    tall[word + far + 1] = near;
  }
  tiles.clear();
  for (std::size_t word = 0; word < bits_.size(); ++word) {
    const std::size_t at = word + far + 1;
    Word near = tall[at] | tall[at - far] << shift | tall[at + far] >> shift;
    if (shift != 0) near |= tall[at - far - 1] >> (64 - shift) | tall[at + far + 1] << (64 - shift);
    for (near &= allowed.bits_[word]; near != 0; near &= near - 1) {
      tiles.push_back(static_cast<TileId>(word * 64 + std::countr_zero(near)));
    }
  }
}

bool Stamp::has(Cell at) const {
  const int strip = at.column / kWordCells - rect.first_strip;
  const int row = at.row - rect.first_band * kTileRows;
  if (strip < 0 || strip >= rect.strips || row < 0 || row >= rect.bands * kTileRows) return false;
  return (tile(strip * rect.bands)[row] & Grid::bit(at)) != 0;
}

}  // namespace skulk::solver
