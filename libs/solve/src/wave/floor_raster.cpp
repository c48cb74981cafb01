#include "wave/floor_raster.hpp"

namespace skulk::solver {
namespace {

/// Columns of one row, in the units of `Grid::to_cells`.
struct Span {
  double left = kInfinity;
  double right = -kInfinity;

  void include(double x) {
    left = std::min(left, x);
    right = std::max(right, x);
  }
};

/// A shape may reach far off the grid.
int whole(double cells) { return static_cast<int>(std::clamp(cells, -1.0, 1e9)); }

void fill(Plane& plane, int row, Span run, bool value) {
  if (run.left > run.right) return;
  plane.set_run(row, whole(std::ceil(run.left)), whole(std::floor(run.right)), value);
}

/// `row` counts from the bottom of the stamp.
void fill(Stamp& stamp, int row, Span run) {
  if (run.left > run.right) return;
  const int left = stamp.rect.first_strip * kWordCells;
  const int first = std::max(whole(std::ceil(run.left)) - left, 0);
  const int last = std::min(whole(std::floor(run.right)) - left, stamp.rect.strips * kWordCells - 1);
  for (int column = first; column <= last; column = (column | (kWordCells - 1)) + 1) {
    const int end = std::min(last, column | (kWordCells - 1));
    stamp.words[static_cast<std::size_t>(column / kWordCells) * stamp.rect.bands * kTileRows + row] |=
        ~Word{0} << (column % kWordCells) & ~Word{0} >> (kWordCells - 1 - end % kWordCells);
  }
}

/// The points within a radius of an edge, in the units of `Grid::to_cells`.
class Capsule {
 public:
  Capsule(const Grid& grid, const Segment& edge, double metres)
      : edge_{grid.to_cells(edge.from), grid.to_cells(edge.to)},
        radius_(metres / grid.cell()),
        aside_(edge.from == edge.to ? Vec2{} : left_of(unit(edge.span())) * radius_),
        bottom_(whole(std::ceil(std::max(edge_.bounds().low.y - radius_, 0.0)))),
        top_(whole(std::min(edge_.bounds().high.y + radius_, grid.rows() - 1.0))) {}

  [[nodiscard]] int bottom() const { return bottom_; }
  [[nodiscard]] int top() const { return top_; }

  /// It is convex, so a line meets it between the outermost crossings of its two ends and two sides.
  [[nodiscard]] Span at(double y) const {
    Span run;
    for (const Vec2 end : {edge_.from, edge_.to}) {
      const double room = square(radius_) - square(y - end.y);
      if (room < 0) continue;
      run.include(end.x - std::sqrt(room));
      run.include(end.x + std::sqrt(room));
    }
    if (edge_.span().y == 0) return run;
    for (const Vec2 side : {edge_.from + aside_, edge_.from - aside_}) {
      const double share = (y - side.y) / edge_.span().y;
      if (share >= 0 && share <= 1) run.include(side.x + share * edge_.span().x);
    }
    return run;
  }

 private:
  Segment edge_;
  double radius_;
  Vec2 aside_;
  int bottom_;
  int top_;
};

Plane centres_inside(const Grid& grid, const Region& floor) {
  Plane plane(grid);
  std::vector<double> xs;
  for (int row = 0; row < grid.rows(); ++row) {
    floor.crossings(grid.centre({0, row}).y, xs);
    for (std::size_t i = 0; i + 1 < xs.size(); i += 2) {
      fill(plane, row, {grid.to_cells({xs[i], 0}).x, grid.to_cells({xs[i + 1], 0}).x}, true);
    }
  }
  return plane;
}

void fill_centres(Plane& plane, const Capsule& capsule, bool value) {
  for (int row = capsule.bottom(); row <= capsule.top(); ++row) fill(plane, row, capsule.at(row), value);
}

void fill_centres_near_outline(Plane& plane, const Grid& grid, const Region& floor, double gap, bool value) {
  for (const Segment& edge : floor.outline()) fill_centres(plane, Capsule(grid, edge, gap), value);
}

}  // namespace

Plane centres_clear_of_walls(const Grid& grid, const Region& floor, double gap, double length) {
  // A move that does not cross an edge is nearest to it at one of its own ends, or where it passes a corner.
  Plane plane = centres_inside(grid, floor);
  fill_centres_near_outline(plane, grid, floor, std::max(gap, 0.501 * length), false);
  for (const Corner& corner : floor.corners()) {
    fill_centres(plane, Capsule(grid, {corner.at, corner.at}, std::hypot(gap, length / 2)), false);
  }
  return plane;
}

Plane cells_near(const Grid& grid, const Region& area, double gap) {
  Plane plane = centres_inside(grid, area);
  fill_centres_near_outline(plane, grid, area, 0.7072 * grid.cell() + gap, true);
  return plane;
}

Plane cells_maybe_clear_of_walls(const Grid& grid, const Region& floor, double gap) {
  Plane plane = centres_inside(grid, floor);
  // A cell that is large beside the gap can hold such a point though its centre is in a wall.
  const double half_diagonal = 0.7072 * grid.cell();
  if (half_diagonal > gap) fill_centres_near_outline(plane, grid, floor, half_diagonal - gap, true);
  // A cell with all four corners too near to one edge holds none.
  for (const Segment& edge : floor.outline()) {
    const Capsule capsule(grid, edge, gap);
    Span below = capsule.at(capsule.bottom() - 0.5);
    for (int row = capsule.bottom(); row <= capsule.top(); ++row) {
      const Span above = capsule.at(row + 0.5);
      fill(plane, row, {std::max(below.left, above.left) + 0.5, std::min(below.right, above.right) - 0.5}, false);
      below = above;
    }
  }
  return plane;
}

Work add_cells_near(Stamp& stamp, const Grid& grid, const Polygon& convex, double gap, bool wholly) {
  const int bottom = stamp.rect.first_band * kTileRows;
  const int rows = stamp.rect.bands * kTileRows;
  // The shape is convex, so it holds a cell if it holds the cell's lower and upper sides.
  const double half = wholly ? 0.5 : 0;
  thread_local std::vector<Span> lines;
  lines.assign(rows + 1, {});
  Work work = rows;
  for (std::size_t i = 0; i < convex.size(); ++i) {
    const Capsule capsule(grid, {convex[i], convex[(i + 1) % convex.size()]}, gap);
    for (int row = std::max(capsule.bottom(), bottom); row <= std::min(capsule.top() + 1, bottom + rows); ++row) {
      const Span run = capsule.at(row - half);
      Span& line = lines[row - bottom];
      line = {std::min(line.left, run.left), std::max(line.right, run.right)};
      work += cost::kListItem;
    }
  }
  for (int row = 0; row < rows; ++row) {
    const Span& above = lines[wholly ? row + 1 : row];
    fill(stamp, row, {std::max(lines[row].left, above.left) + half, std::min(lines[row].right, above.right) - half});
  }
  return work;
}

}  // namespace skulk::solver
