#include "wave/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "wave/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace skulk::solver::kernels::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Rows = hn::CappedTag<Word, 8>;
using Bits = hn::Vec<Rows>;
using Reals = hn::Rebind<double, Rows>;
using Columns = hn::Vec<Reals>;

HWY_INLINE int lanes() { return static_cast<int>(hn::Lanes(Rows())); }
HWY_INLINE Bits load(const Word* words) { return hn::LoadU(Rows(), words); }
HWY_INLINE bool any(Bits bits) { return !hn::AllTrue(Rows(), hn::Eq(bits, hn::Zero(Rows()))); }
HWY_INLINE std::ptrdiff_t first_word(std::size_t tile) { return static_cast<std::ptrdiff_t>(tile) * kTileRows; }

/// Writes `next(at, old)` for each vector of a tile to `out`, which may be the tile itself.
template <class Next>
HWY_INLINE Outcome update_tile(const Word* words, TileId tile, Word* out, Next next) {
  Bits changes = hn::Zero(Rows());
  Bits remains = hn::Zero(Rows());
  for (int row = 0; row < kTileRows; row += lanes()) {
    const Bits old = load(words + first_word(tile) + row);
    const Bits now = next(first_word(tile) + row, old);
    hn::Store(now, Rows(), out + row);
    changes = hn::Or(changes, hn::Xor(old, now));
    remains = hn::Or(remains, now);
  }
  return {any(changes), any(remains)};
}

/// Tiles read their neighbours as they grow, so none is written back until all are done.
template <class Next>
HWY_INLINE void grow(const Batch& batch, Word* scratch, Next next) {
  for (std::size_t i = 0; i < batch.tiles.size(); ++i) {
    batch.outcomes[i] = update_tile(batch.words, batch.tiles[i], scratch + first_word(i), next);
  }
  for (std::size_t i = 0; i < batch.tiles.size(); ++i) {
    Word* const tile = batch.words + first_word(batch.tiles[i]);
    for (int row = 0; row < kTileRows; row += lanes())
      hn::Store(load(scratch + first_word(i) + row), Rows(), tile + row);
  }
}

HWY_INLINE Bits widened(Bits left, Bits middle, Bits right) {
  return hn::Or(hn::Or3(middle, hn::ShiftLeft<1>(middle), hn::ShiftRight<1>(middle)),
                hn::Or(hn::ShiftRight<63>(left), hn::ShiftLeft<63>(right)));
}

HWY_INLINE Bits within_one_cell(const Word* words, std::ptrdiff_t strip_words) {
  const auto tall = [](const Word* at) HWY_ATTR { return hn::Or3(load(at - 1), load(at), load(at + 1)); };
  return widened(tall(words - strip_words), tall(words), tall(words + strip_words));
}

/// The cells within a brush of those that `source(offset)` gives. As in Horner's rule, rows join from the middle out,
/// and all that have joined are widened together, so the cost is the brush's height plus its width.
template <class Source>
HWY_INLINE Bits within_brush(const Brush& brush, std::ptrdiff_t strip_words, Source source) {
  const Bits none = hn::Zero(Rows());
  Bits left = source(-strip_words);
  Bits middle = source(0);
  Bits right = source(strip_words);
  const int height = static_cast<int>(brush.size());
  for (int row = 1; row <= height; ++row) {
    for (int more = brush[row - 1] - (row < height ? brush[row] : 0); more > 0; --more) {
      const Bits next_left = widened(none, left, middle);
      const Bits next_right = widened(middle, right, none);
      middle = widened(left, middle, right);
      left = next_left;
      right = next_right;
    }
    if (row == height) break;
    left = hn::Or3(left, source(-strip_words - row), source(-strip_words + row));
    middle = hn::Or3(middle, source(-row), source(row));
    right = hn::Or3(right, source(strip_words - row), source(strip_words + row));
  }
  return middle;
}

void spread_tiles(const Batch& batch, const Word* floor, Word* scratch) {
  const Word* const words = batch.words;
  const std::ptrdiff_t strip_words = batch.strip_words;
  grow(batch, scratch, [=](std::ptrdiff_t at, Bits) HWY_ATTR {
    return hn::And(within_one_cell(words + at, strip_words), load(floor + at));
  });
}

void stride_tiles(const Batch& batch, const Word* floor, const Word* roomy, const Brush& brush, Word* scratch) {
  const Word* const words = batch.words;
  const std::ptrdiff_t strip_words = batch.strip_words;
  grow(batch, scratch, [=, &brush](std::ptrdiff_t at, Bits old) HWY_ATTR {
    if (!any(hn::AndNot(old, load(floor + at)))) return old;
    const Bits far = within_brush(brush, strip_words, [=](std::ptrdiff_t offset) HWY_ATTR {
      return hn::And(load(words + at + offset), load(roomy + at + offset));
    });
    return hn::Or3(old, hn::And(far, load(roomy + at)),
                   hn::And(within_one_cell(words + at, strip_words), load(floor + at)));
  });
}

void tether_tiles(const Batch& batch, const Word* anchor, const Brush& brush) {
  for (std::size_t i = 0; i < batch.tiles.size(); ++i) {
    const TileId tile = batch.tiles[i];
    batch.outcomes[i] =
        update_tile(batch.words, tile, batch.words + first_word(tile), [&](std::ptrdiff_t at, Bits old) HWY_ATTR {
          if (!any(hn::AndNot(load(anchor + at), old))) return old;
          const auto source = [=](std::ptrdiff_t offset) HWY_ATTR { return load(anchor + at + offset); };
          return hn::And(old, within_brush(brush, batch.strip_words, source));
        });
  }
}

void erase_tiles(const Batch& batch, const Word* const* stamp_tiles) {
  for (std::size_t i = 0; i < batch.tiles.size(); ++i) {
    const std::ptrdiff_t first = first_word(batch.tiles[i]);
    const Word* const stamp = stamp_tiles[i];
    batch.outcomes[i] =
        update_tile(batch.words, batch.tiles[i], batch.words + first,
                    [=](std::ptrdiff_t at, Bits old) HWY_ATTR { return hn::AndNot(load(stamp + (at - first)), old); });
  }
}

HWY_INLINE Columns all(double value) { return hn::Set(Reals(), value); }

/// A whole number from 0 as an integer. Adding 2^52 leaves it in the low bits, which beats a conversion before AVX-512.
HWY_INLINE Bits to_integer(Columns whole) {
  return hn::Xor(hn::BitCast(Rows(), hn::Add(whole, all(0x1p52))), hn::BitCast(Rows(), all(0x1p52)));
}

/// A run of cells has two ends in each row, and everything from an end rightward is flipped. This gives the flips
/// within an end's own word. Vectors are never members of a struct, because on SVE they have no size.
HWY_INLINE Bits bits_from(Bits column) {
  return hn::Shl(hn::Set(Rows(), ~Word{0}), hn::And(column, hn::Set(Rows(), kWordCells - 1)));
}

/// Flips a word at the ends that are in its strip, and with it the value of all the words beyond.
HWY_INLINE void flip(hn::Mask<Rows> is_here, Bits bits, Bits& word, Bits& beyond) {
  word = hn::IfThenElse(is_here, hn::Xor(word, bits), word);
  beyond = hn::IfThenElse(is_here, hn::Not(beyond), beyond);
}

/// For a vector of rows, the first column in a figure and the one after its last.
HWY_INLINE void limits(const Figure& figure, double leftmost, Columns rows, Columns& first, Columns& end) {
  const auto crossing = [&](Figure::Edge edge)
                            HWY_ATTR { return hn::Add(all(edge.at_zero), hn::Mul(all(edge.slope), rows)); };
  Columns left = all(leftmost);
  Columns right = all(figure.bounds.high.x);
  for (int i = 0; i < figure.left_count; ++i) left = hn::Max(left, crossing(figure.left[i]));
  for (int i = 0; i < figure.right_count; ++i) right = hn::Min(right, crossing(figure.right[i]));
  auto outside = hn::Or(hn::Lt(rows, all(figure.bounds.low.y)), hn::Gt(rows, all(figure.bounds.high.y)));
  if (figure.disc.radius >= 0) {
    const Columns rise = hn::Max(hn::Add(hn::Abs(hn::Sub(rows, all(figure.disc.centre.y))), all(figure.inset)), all(0));
    const Columns room = hn::Sub(all(square(figure.disc.radius)), hn::Mul(rise, rise));
    const Columns half = hn::Sub(hn::Sqrt(hn::Max(room, all(0))), all(figure.inset));
    outside = hn::Or(outside, hn::Lt(room, all(0)));
    left = hn::Max(left, hn::Sub(all(figure.disc.centre.x), half));
    right = hn::Min(right, hn::Add(all(figure.disc.centre.x), half));
  }
  first = hn::Ceil(hn::Min(left, all(0x1p30)));
  end = hn::IfThenElse(outside, first, hn::Max(first, hn::Add(hn::Floor(hn::Max(right, all(-1))), all(1))));
}

void paint_figures(Stamp& stamp, std::span<const Figure> figures) {
  const TileRect& rect = stamp.rect;
  const int height = rect.bands * kTileRows;
  stamp.words.resize(static_cast<std::size_t>(rect.strips) * height);
  const Vec2 corner{1.0 * rect.first_strip * kWordCells, 1.0 * rect.first_band * kTileRows};
  const Box whole{corner, corner + Vec2{rect.strips * kWordCells - 1.0, height - 1.0}};
  for (const Figure& figure : figures) {
    // The first figure writes every word, which saves clearing them.
    const bool is_first = &figure == figures.data();
    const Box part = is_first ? whole : figure.bounds.clipped(whole);
    if (part.empty() || rect.empty()) continue;
    const int first_strip = static_cast<int>(part.low.x - corner.x) / kWordCells;
    const int last_strip = static_cast<int>(part.high.x - corner.x) / kWordCells;
    const int last_row = static_cast<int>(part.high.y - corner.y);
    const bool clears = figure.clears;
    for (int row = static_cast<int>(part.low.y - corner.y) & -lanes(); row <= last_row; row += lanes()) {
      Columns first;
      Columns end;
      limits(figure, std::max(figure.bounds.low.x, part.low.x), hn::Add(hn::Iota(Reals(), 0), all(corner.y + row)),
             first, end);
      const Bits opening_strip = hn::ShiftRight<6>(to_integer(first));
      const Bits opening_bits = bits_from(to_integer(first));
      const Bits closing_strip = hn::ShiftRight<6>(to_integer(end));
      const Bits closing_bits = bits_from(to_integer(end));
      Bits beyond = hn::Zero(Rows());
      for (int strip = first_strip; strip <= last_strip; ++strip) {
        const Bits at_strip = hn::Set(Rows(), rect.first_strip + strip);
        Bits inside = beyond;
        flip(hn::Eq(opening_strip, at_strip), opening_bits, inside, beyond);
        flip(hn::Eq(closing_strip, at_strip), closing_bits, inside, beyond);
        Word* const words = stamp.words.data() + static_cast<std::ptrdiff_t>(strip) * height + row;
        if (!is_first) inside = clears ? hn::AndNot(inside, load(words)) : hn::Or(inside, load(words));
        hn::Store(inside, Rows(), words);
      }
    }
  }
}

}  // namespace
}  // namespace skulk::solver::kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace skulk::solver::kernels {

HWY_EXPORT(spread_tiles);
HWY_EXPORT(stride_tiles);
HWY_EXPORT(tether_tiles);
HWY_EXPORT(erase_tiles);
HWY_EXPORT(paint_figures);

void spread(const Batch& batch, const Word* floor, Word* scratch) {
  HWY_DYNAMIC_DISPATCH(spread_tiles)(batch, floor, scratch);
}
void stride(const Batch& batch, const Word* floor, const Word* roomy, const Brush& brush, Word* scratch) {
  HWY_DYNAMIC_DISPATCH(stride_tiles)(batch, floor, roomy, brush, scratch);
}
void tether(const Batch& batch, const Word* anchor, const Brush& brush) {
  HWY_DYNAMIC_DISPATCH(tether_tiles)(batch, anchor, brush);
}
void erase(const Batch& batch, const Word* const* stamp_tiles) {
  HWY_DYNAMIC_DISPATCH(erase_tiles)(batch, stamp_tiles);
}
void paint(Stamp& stamp, std::span<const Figure> figures) { HWY_DYNAMIC_DISPATCH(paint_figures)(stamp, figures); }

}  // namespace skulk::solver::kernels
#endif
