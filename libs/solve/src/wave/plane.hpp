#pragma once

#include <utility>

#include "job.hpp"
#include "wave/kernels.hpp"

namespace skulk::solver {

/// A plane with only its occupied tiles kept, for storing.
class PackedPlane {
 public:
  [[nodiscard]] bool has(const Grid& grid, Cell at) const;
  [[nodiscard]] std::size_t bytes() const { return words_.size() * sizeof(Word); }
  [[nodiscard]] bool empty() const { return tiles_.empty(); }
  void erase(const Grid& grid, Cell at);
  void erase(const PackedPlane& other);

 private:
  friend class Plane;
  [[nodiscard]] std::optional<std::size_t> word_of(const Grid& grid, Cell at) const;

  std::vector<TileId> tiles_;  // Rising.
  std::vector<Word> words_;
};

/// A set of cells. It knows which tiles are occupied and which have changed, and works only on those.
/// The grid must outlive it.
class Plane {
 public:
  explicit Plane(const Grid& grid);

  [[nodiscard]] bool has(Cell at) const { return grid_->has(at) && (words_[grid_->word(at)] & Grid::bit(at)) != 0; }
  [[nodiscard]] bool empty() const { return occupied_.empty(); }
  /// Whether growing could change it.
  [[nodiscard]] bool restless() const { return !restless_.empty(); }
  [[nodiscard]] const TileSet& occupied() const { return occupied_; }
  [[nodiscard]] bool meets(const Stamp& stamp) const;
  /// Clears the cells of a stamp that are not in this plane.
  void clip(Stamp& stamp) const;
  /// Clears the cells of a stamp that are in this plane, but for those of `spared`: null, or a stamp of the same tiles.
  void cut_out_of(Stamp& stamp, const Stamp* spared) const;

  /// Sets or clears the cells of one row from `first` to `last`, as far as they are on the grid.
  void set_run(int row, int first, int last, bool value);
  void clear();
  void add(const Plane& other);
  /// Adds the cells of `other` that are in a stamp.
  void add(const Plane& other, const Stamp& within);
  void add(const PackedPlane& packed);
  void keep_only(const Stamp& stamp);
  void keep_only(const Plane& other);
  void erase(const Stamp& stamp);
  void erase(TileId id);

  /// See the kernels of the same names.
  void spread(const Plane& floor);
  void stride(const Plane& floor, const Plane& roomy, const kernels::Brush& brush);
  void tether(const Plane& anchor, const kernels::Brush& brush);
  /// The same in every tile, for a plane that is not this one's own anchor.
  void keep_near(const Plane& other, const kernels::Brush& brush);
  /// Makes `anchor` equal to this plane. It must differ only where this plane has changed since the last call.
  void drop_anchor(Plane& anchor);
  /// Notes that the anchor has been changed in these tiles.
  void mark_unanchored(const TileSet& tiles) { unanchored_.add(tiles); }

  /// The work that it has done since it was last asked.
  Work take_work() { return std::exchange(work_, 0); }

  [[nodiscard]] PackedPlane pack() const;
  /// Only the cells that are in a stamp.
  [[nodiscard]] PackedPlane pack(const Stamp& within) const;
  /// Adds the tiles of a packed plane that are in `window`.
  void unpack(const PackedPlane& packed, const TileRect& window);

 private:
  [[nodiscard]] Word* tile(TileId id) { return words_.data() + std::size_t{id} * kTileRows; }
  [[nodiscard]] const Word* tile(TileId id) const { return words_.data() + std::size_t{id} * kTileRows; }
  /// Lists the tiles of the floor that growing could change, and forgets that they were restless.
  void take_restless(int bands, const Plane& floor, std::vector<TileId>& tiles);
  void note(TileId id, kernels::Outcome outcome);
  template <class Next>
  void rewrite(TileId id, Next next);
  /// `each` is the cost of one tile.
  template <class Kernel>
  void apply(const std::vector<TileId>& tiles, Work each, Kernel kernel);

  const Grid* grid_;
  Words words_;
  TileSet occupied_;
  TileSet restless_;    // Changed since the plane last grew.
  TileSet unanchored_;  // Changed since it last dropped anchor.
  Work work_ = 0;
};

}  // namespace skulk::solver
