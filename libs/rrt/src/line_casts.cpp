#include "line_casts.hpp"

namespace skulk::rrt {

LineCasts::LineCasts(const World& world)
    : floor_(world.mobility().floor()),
      mobility_(world.mobility()),
      cell_size_(floor_.bounds().size() / kSide),
      table_(std::size_t{kSide} * kSide * kSide * kSide) {}

int LineCasts::cell_of(Vec2 point) const {
  const Vec2 offset = point - floor_.bounds().low;
  const auto slot = [](double place) { return std::clamp(static_cast<int>(place), 0, kSide - 1); };
  return slot(offset.y / cell_size_.y) * kSide + slot(offset.x / cell_size_.x);
}

Vec2 LineCasts::centre_of(int cell) const {
  const int row = cell / kSide;
  return floor_.bounds().low + Vec2{(cell % kSide + 0.5) * cell_size_.x, (row + 0.5) * cell_size_.y};
}

LineCasts::Cast LineCasts::cast(const Segment& centres) const {
  // Every walk between the two cells stays this near to the one between their centres.
  const double spread = length(cell_size_) / 2 + kOnOutline;
  if (floor_.keeps_clear(centres, spread + mobility_.clearance())) return Cast::kClear;
  const auto blocks = [&](const Segment& wall) { return crosses(centres, wall, spread); };
  return floor_.any_edge_near(centres, 0, blocks) ? Cast::kBlocked : Cast::kMixed;
}

bool LineCasts::fits(Vec2 from, Vec2 to) {
  const int first = std::min(cell_of(from), cell_of(to));
  const int second = std::max(cell_of(from), cell_of(to));
  Cast& known = table_[first * kSide * kSide + second];
  if (known == Cast::kUnknown) known = cast({centre_of(first), centre_of(second)});
  return known == Cast::kMixed ? mobility_.can_walk(from, to) : known == Cast::kClear;
}

}  // namespace skulk::rrt
