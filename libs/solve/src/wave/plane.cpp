#include "wave/plane.hpp"

namespace skulk::solver {
namespace {

/// Buffers that are reused from call to call, since a call takes less time than allocating them would.
struct Scratch {
  std::vector<TileId> tiles;
  std::vector<const Word*> stamp_tiles;
  Words words;

  Word* room_for_tiles() {
    if (words.size() < tiles.size() * kTileRows) words.resize(2 * tiles.size() * kTileRows);
    return words.data();
  }
};

Scratch& empty_scratch() {
  thread_local Scratch scratch;
  scratch.tiles.clear();
  scratch.stamp_tiles.clear();
  return scratch;
}

}  // namespace

std::optional<std::size_t> PackedPlane::word_of(const Grid& grid, Cell at) const {
  if (!grid.has(at)) return std::nullopt;
  const std::size_t word = grid.word(at);
  const auto found = std::lower_bound(tiles_.begin(), tiles_.end(), word / kTileRows);
  if (found == tiles_.end() || *found != word / kTileRows) return std::nullopt;
  return (found - tiles_.begin()) * kTileRows + word % kTileRows;
}

bool PackedPlane::has(const Grid& grid, Cell at) const {
  const std::optional<std::size_t> word = word_of(grid, at);
  return word && (words_[*word] & Grid::bit(at)) != 0;
}

void PackedPlane::erase(const Grid& grid, Cell at) {
  if (const std::optional<std::size_t> word = word_of(grid, at)) words_[*word] &= ~Grid::bit(at);
}

void PackedPlane::erase(const PackedPlane& other) {
  std::size_t kept = 0;
  for (std::size_t mine = 0, theirs = 0; mine < tiles_.size(); ++mine) {
    while (theirs < other.tiles_.size() && other.tiles_[theirs] < tiles_[mine]) ++theirs;
    const bool is_shared = theirs < other.tiles_.size() && other.tiles_[theirs] == tiles_[mine];
    Word remains = 0;
    for (std::size_t row = 0; row < kTileRows; ++row) {
      const Word left = words_[mine * kTileRows + row] & ~(is_shared ? other.words_[theirs * kTileRows + row] : 0);
      remains |= words_[kept * kTileRows + row] = left;
    }
    if (remains != 0) tiles_[kept++] = tiles_[mine];
  }
  tiles_.resize(kept);
  words_.resize(kept * kTileRows);
}

Plane::Plane(const Grid& grid)
    : grid_(&grid), words_(grid.tile_count() * kTileRows), occupied_(grid), restless_(grid), unanchored_(grid) {}

void Plane::note(TileId id, kernels::Outcome outcome) {
  if (!outcome.changed) return;
  restless_.add(id);
  unanchored_.add(id);
  if (outcome.occupied) {
    occupied_.add(id);
  } else {
    occupied_.remove(id);
  }
}

/// Replaces each word of a tile with `next(row, old)`.
template <class Next>
void Plane::rewrite(TileId id, Next next) {
  Word changes = 0;
  Word remains = 0;
  Word* const words = tile(id);
  for (int row = 0; row < kTileRows; ++row) {
    const Word now = next(row, words[row]);
    changes |= now ^ words[row];
    remains |= now;
    words[row] = now;
  }
  work_ += 2 * cost::kTile;
  note(id, {changes != 0, remains != 0});
}

template <class Kernel>
void Plane::apply(const std::vector<TileId>& tiles, Work each, Kernel kernel) {
  work_ += cost::kPlaneCall + each * std::ssize(tiles);
  if (tiles.empty()) return;
  thread_local std::vector<kernels::Outcome> buffer;
  std::vector<kernels::Outcome>& outcomes = buffer;
  if (outcomes.size() < tiles.size()) outcomes.resize(2 * tiles.size());
  kernel(kernels::Batch{words_.data(), std::ptrdiff_t{grid_->strip_tiles()} * kTileRows, tiles, outcomes.data()});
  for (std::size_t i = 0; i < tiles.size(); ++i) note(tiles[i], outcomes[i]);
}

bool Plane::meets(const Stamp& stamp) const {
  Word shared = 0;
  grid_->each_tile(stamp.rect, [&](TileId id, int number) {
    if (!occupied_.has(id)) return;
    for (int row = 0; row < kTileRows; ++row) shared |= tile(id)[row] & stamp.tile(number)[row];
  });
  return shared != 0;
}

void Plane::clip(Stamp& stamp) const {
  grid_->each_tile(stamp.rect, [&](TileId id, int number) {
    for (int row = 0; row < kTileRows; ++row) stamp.words[number * kTileRows + row] &= tile(id)[row];
  });
}

void Plane::cut_out_of(Stamp& stamp, const Stamp* spared) const {
  grid_->each_tile(stamp.rect, [&](TileId id, int number) {
    for (int row = 0; row < kTileRows && occupied_.has(id); ++row)
      stamp.words[number * kTileRows + row] &= ~tile(id)[row] | (spared != nullptr ? spared->tile(number)[row] : 0);
  });
}

void Plane::set_run(int row, int first, int last, bool value) {
  first = std::max(first, 0);
  last = std::min(last, grid_->columns() - 1);
  if (row < 0 || row >= grid_->rows()) return;
  for (; first <= last; first = (first / kWordCells + 1) * kWordCells) {
    const int top = std::min(last - first / kWordCells * kWordCells, kWordCells - 1);
    const Word run = ~Word{0} << (first % kWordCells) & ~Word{0} >> (kWordCells - 1 - top);
    const std::size_t at = grid_->word({first, row});
    words_[at] = value ? words_[at] | run : words_[at] & ~run;
    // A tile that is cleared this way still counts as occupied, which only wastes a little work.
    if (value) note(static_cast<TileId>(at / kTileRows), {true, true});
  }
}

void Plane::clear() {
  occupied_.each([&](TileId id) {
    std::fill_n(tile(id), kTileRows, 0);
    work_ += cost::kTile;
  });
  occupied_.clear();
  restless_.clear();
  unanchored_.clear();
}

void Plane::add(const Plane& other) {
  other.occupied_.each(
      [&](TileId id) { rewrite(id, [from = other.tile(id)](int row, Word old) { return old | from[row]; }); });
}

void Plane::add(const Plane& other, const Stamp& within) {
  grid_->each_tile(within.rect, [&](TileId id, int number) {
    rewrite(id, [from = other.tile(id), mask = within.tile(number)](int row, Word old) {
      return old | (from[row] & mask[row]);
    });
  });
}

void Plane::add(const PackedPlane& packed) {
  for (std::size_t i = 0; i < packed.tiles_.size(); ++i) {
    rewrite(packed.tiles_[i], [from = &packed.words_[i * kTileRows]](int row, Word old) { return old | from[row]; });
  }
}

void Plane::keep_only(const Stamp& stamp) {
  TileSet elsewhere = occupied_;
  grid_->each_tile(stamp.rect, [&](TileId id, int number) {
    rewrite(id, [mask = stamp.tile(number)](int row, Word old) { return old & mask[row]; });
    elsewhere.remove(id);
  });
  elsewhere.each([&](TileId id) { erase(id); });
}

void Plane::keep_only(const Plane& other) {
  TileSet(occupied_).each(
      [&](TileId id) { rewrite(id, [mask = other.tile(id)](int row, Word old) { return old & mask[row]; }); });
}

void Plane::erase(const Stamp& stamp) {
  Scratch& scratch = empty_scratch();
  grid_->each_tile(stamp.rect, [&](TileId id, int number) {
    if (!occupied_.has(id)) return;
    scratch.tiles.push_back(id);
    scratch.stamp_tiles.push_back(stamp.tile(number));
  });
  apply(scratch.tiles, cost::kTile,
        [&](const kernels::Batch& batch) { kernels::erase(batch, scratch.stamp_tiles.data()); });
}

void Plane::erase(TileId id) {
  rewrite(id, [](int /*row*/, Word /*old*/) { return Word{0}; });
}

void Plane::take_restless(int bands, const Plane& floor, std::vector<TileId>& tiles) {
  restless_.list_near(*grid_, bands, floor.occupied_, tiles);
  restless_.clear();
  work_ += std::ssize(words_) / cost::kWordsScanned;
}

void Plane::spread(const Plane& floor) {
  Scratch& scratch = empty_scratch();
  take_restless(1, floor, scratch.tiles);
  apply(scratch.tiles, 3 * cost::kTile,
        [&](const kernels::Batch& batch) { kernels::spread(batch, floor.words_.data(), scratch.room_for_tiles()); });
}

void Plane::stride(const Plane& floor, const Plane& roomy, const kernels::Brush& brush) {
  Scratch& scratch = empty_scratch();
  take_restless(static_cast<int>(brush.size()) / kTileRows + 1, floor, scratch.tiles);
  apply(scratch.tiles, (2 + 2 * std::ssize(brush)) * cost::kTile, [&](const kernels::Batch& batch) {
    kernels::stride(batch, floor.words_.data(), roomy.words_.data(), brush, scratch.room_for_tiles());
  });
}

void Plane::tether(const Plane& anchor, const kernels::Brush& brush) {
  Scratch& scratch = empty_scratch();
  unanchored_.each([&](TileId id) { scratch.tiles.push_back(id); });
  apply(scratch.tiles, std::ssize(brush) * cost::kTile,
        [&](const kernels::Batch& batch) { kernels::tether(batch, anchor.words_.data(), brush); });
}

void Plane::keep_near(const Plane& other, const kernels::Brush& brush) {
  unanchored_.add(occupied_);
  tether(other, brush);
}

void Plane::drop_anchor(Plane& anchor) {
  unanchored_.each([&](TileId id) { std::copy_n(tile(id), kTileRows, anchor.tile(id)); });
  anchor.occupied_ = occupied_;
  unanchored_.clear();
}

PackedPlane Plane::pack() const {
  PackedPlane packed;
  occupied_.each([&](TileId id) { packed.tiles_.push_back(id); });
  packed.words_.reserve(packed.tiles_.size() * kTileRows);
  for (const TileId id : packed.tiles_) packed.words_.insert(packed.words_.end(), tile(id), tile(id) + kTileRows);
  return packed;
}

PackedPlane Plane::pack(const Stamp& within) const {
  PackedPlane packed;
  grid_->each_tile(within.rect, [&](TileId id, int number) {
    if (!occupied_.has(id)) return;
    std::array<Word, kTileRows> shared;
    Word any = 0;
    for (int row = 0; row < kTileRows; ++row) any |= shared[row] = tile(id)[row] & within.tile(number)[row];
    if (any == 0) return;
    packed.tiles_.push_back(id);
    packed.words_.insert(packed.words_.end(), shared.begin(), shared.end());
  });
  return packed;
}

void Plane::unpack(const PackedPlane& packed, const TileRect& window) {
  grid_->each_tile(window, [&](TileId id, int /*number*/) {
    const auto found = std::lower_bound(packed.tiles_.begin(), packed.tiles_.end(), id);
    if (found == packed.tiles_.end() || *found != id) return;
    const Word* from = packed.words_.data() + (found - packed.tiles_.begin()) * kTileRows;
    rewrite(id, [from](int row, Word old) { return old | from[row]; });
  });
}

}  // namespace skulk::solver
