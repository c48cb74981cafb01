#include "certify/overlaps.hpp"

#include <algorithm>
#include <set>

#include "skulk/geometry/tolerances.hpp"

namespace skulk::solver::certify {

/// What some discs have in common is either the whole of one, or has a corner where two rims cross.
std::vector<std::vector<std::size_t>> overlaps_of(std::span<const Disc> discs) {
  // Rims that are this much wider cross cleanly where the true ones only touch.
  constexpr double kWider = tolerance::kProofMargin / 4;
  std::set<std::vector<std::size_t>> found{std::vector<std::size_t>{}};
  const auto try_point = [&](Vec2 point) {
    std::vector<std::size_t> group;
    for (std::size_t i = 0; i < discs.size(); ++i) {
      if (discs[i].contains(point, 2 * kWider)) group.push_back(i);
    }
    found.insert(std::move(group));
  };
  for (std::size_t i = 0; i < discs.size(); ++i) {
    const Disc& one = discs[i];
    try_point(one.centre);
    for (const Disc& other : discs.first(i)) {
      const double gap = distance(one.centre, other.centre);
      if (gap == 0) continue;
      const double along = (gap + (one.radius - other.radius) * (one.radius + other.radius + 2 * kWider) / gap) / 2;
      const double aside_squared = square(one.radius + kWider) - square(along);
      if (aside_squared < 0) continue;
      const Vec2 way = (other.centre - one.centre) / gap;
      for (const double side : {-1.0, 1.0})
        try_point(one.centre + way * along + left_of(way) * (side * std::sqrt(aside_squared)));
    }
  }
  std::vector<std::vector<std::size_t>> groups;
  for (const std::vector<std::size_t>& group : found) {
    const auto is_larger = [&](const std::vector<std::size_t>& other) {
      return other.size() > group.size() && std::ranges::includes(other, group);
    };
    if (std::ranges::none_of(found, is_larger)) groups.push_back(group);
  }
  return groups;
}

}  // namespace skulk::solver::certify
