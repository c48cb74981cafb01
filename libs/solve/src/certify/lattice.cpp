#include "certify/lattice.hpp"

#include <bit>

#include "skulk/world/mobility.hpp"

namespace skulk::solver::certify {

bool Block::meets_outline(const Region& region) const {
  // An edge whose bounds overlap the square meets it unless all four corners are on one side.
  bool is_met = false;
  region.edges_in(Box{centre, centre}.padded(half), [&](const Segment& edge) {
    is_met = is_met || std::abs(edge.side(centre)) <= half * (std::abs(edge.span().x) + std::abs(edge.span().y));
  });
  return is_met;
}

bool Block::touches(const Region& region) const { return meets_outline(region) || region.encloses(centre); }

bool Block::is_in(const Region& region) const { return !meets_outline(region) && region.encloses(centre); }

bool Block::is_crowded_by(const Region& region, double radius) const {
  // What is within a radius of one edge is convex, so the corners speak for the block.
  const auto crowds = [&](const Segment& edge) {
    return std::ranges::all_of(corners(), [&](Vec2 at) { return distance_squared(edge, at) < square(radius); });
  };
  return radius > 0 && region.any_edge_near({centre, centre}, radius, crowds);
}

std::array<CellId, 2> Lattice::column_and_row(Vec2 place) const {
  const Box& bounds = world_.mobility().floor().bounds();
  const Vec2 on_floor{std::clamp(place.x, bounds.low.x, bounds.high.x),
                      std::clamp(place.y, bounds.low.y, bounds.high.y)};
  const Vec2 cells = (on_floor - world_.level().player.start) / cell_;
  return {std::llround(cells.x), std::llround(cells.y)};
}

CellId Lattice::cell_at(Vec2 place) const {
  const auto [column, row] = column_and_row(place);
  return row * kRow + column;
}

Cells Lattice::carve(const Box& bounds, const std::function<Share(const Block&)>& judge) const {
  const auto [left, bottom] = column_and_row(bounds.padded(tolerance::kBoundsPadding).low);
  const auto [right, top] = column_and_row(bounds.padded(tolerance::kBoundsPadding).high);
  const auto side = std::bit_ceil(static_cast<std::uint64_t>(std::max(right - left, top - bottom) + 1));
  std::vector<std::array<CellId, 3>> open{{left, bottom, static_cast<CellId>(side)}};
  std::vector<Run> runs;
  while (!open.empty()) {
    const auto [column, row, size] = open.back();
    open.pop_back();
    if (column > right || row > top) continue;
    const Vec2 twice{static_cast<double>(2 * column + size - 1), static_cast<double>(2 * row + size - 1)};
    const Share share = judge({world_.level().player.start + twice * (cell_ / 2),
                               static_cast<double>(size) * cell_ / 2 + tolerance::kProofMargin, size == 1});
    for (CellId y = row; share == Share::kAll && y < std::min(row + size, top + 1); ++y)
      runs.push_back({y * kRow + column, y * kRow + column + size});
    if (share != Share::kSome || size == 1) continue;
    const CellId half = size / 2;
    for (const CellId quarter : {0, 1, 2, 3})
      open.push_back({column + quarter % 2 * half, row + quarter / 2 * half, half});
  }
  return Cells(std::move(runs));
}

Cells Lattice::floor() const {
  const Region& floor = world_.mobility().floor();
  const double radius = world_.mobility().least_radius();
  return carve(floor.bounds(), [&](const Block& block) {
    // There is floor for a radius all round a player, so from deeper in a wall than this the block reaches none.
    const double depth = block.half_diagonal() - radius;
    if (!floor.encloses(block.centre) && (depth <= 0 || floor.keeps_clear(block.centre, depth))) return Share::kNone;
    if (floor.keeps_clear(block.centre, block.half_diagonal() + radius)) return Share::kAll;
    if (block.is_crowded_by(floor, radius)) return Share::kNone;
    return block.is_cell ? Share::kAll : Share::kSome;
  });
}

Cells Lattice::touching(const Disc& disc) const {
  return carve(disc.bounds(), [&](const Block& block) {
    if (!block.touches(disc)) return Share::kNone;
    return block.is_cell || block.is_in(disc) ? Share::kAll : Share::kSome;
  });
}

Cells Lattice::wholly_in(const Disc& disc) const {
  return carve(disc.bounds(), [&](const Block& block) {
    if (!block.touches(disc)) return Share::kNone;
    return block.is_in(disc) ? Share::kAll : Share::kSome;
  });
}

Cells Lattice::wholly_in(const Region& region) const {
  return carve(region.bounds(), [&](const Block& block) {
    if (!block.touches(region)) return Share::kNone;
    return block.is_in(region) ? Share::kAll : Share::kSome;
  });
}

Cells Lattice::near(const Region& region, double gap) const {
  return carve(region.bounds().padded(gap), [&](const Block& block) {
    if (!Block{block.centre, block.half + gap}.touches(region)) return Share::kNone;
    return block.is_cell || block.is_in(region) ? Share::kAll : Share::kSome;
  });
}

Cells Lattice::barred_by(const Gate& gate) const {
  const double radius = world_.mobility().least_radius();
  return carve(gate.solid.bounds().padded(radius), [&](const Block& block) {
    if (block.is_crowded_by(gate.solid, radius) || (!gate.is_door && block.is_in(gate.solid))) return Share::kAll;
    return Block{block.centre, block.half + radius}.touches(gate.solid) ? Share::kSome : Share::kNone;
  });
}

}  // namespace skulk::solver::certify
