#include "skulk/geometry/overlay.hpp"

#include <numeric>

#include "geos.hpp"
#include "quick_overlay.hpp"
#include "skulk/geometry/region.hpp"

namespace skulk {
namespace {

using Group = std::vector<const Polygon*>;

/// Groups of polygons, such that no two from different groups can touch.
std::vector<Group> group_by_contact(std::span<const Polygon> polygons) {
  std::vector<std::pair<Box, const Polygon*>> sorted;
  for (const Polygon& polygon : polygons) sorted.emplace_back(bounds_of(polygon), &polygon);
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const auto& a, const auto& b) { return a.first.low.x < b.first.low.x; });
  std::vector<std::size_t> leaders(sorted.size());
  std::iota(leaders.begin(), leaders.end(), 0);
  const auto leader = [&](std::size_t i) {
    while (leaders[i] != i) i = leaders[i] = leaders[leaders[i]];
    return i;
  };
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    for (std::size_t j = i + 1; j < sorted.size() && sorted[j].first.low.x <= sorted[i].first.high.x; ++j) {
      if (sorted[i].first.overlaps(sorted[j].first)) leaders[leader(j)] = leader(i);
    }
  }
  std::vector<Group> groups(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) groups[leader(i)].push_back(sorted[i].second);
  std::erase_if(groups, [](const Group& group) { return group.empty(); });
  return groups;
}

std::vector<Geos::Geometry> polygons_of(Geos& geos, const Group& group) {
  std::vector<Geos::Geometry> parts;
  for (const Polygon* polygon : group) parts.push_back(geos.polygon(*polygon));
  return parts;
}

std::vector<Segment> combine(const TileMask* tiles, const Group& added, const Group& removed) {
  if (removed.empty() && added.empty()) return tiles != nullptr ? tiles->outline() : std::vector<Segment>{};
  if (removed.empty() && added.size() == 1 && tiles == nullptr) return outline_of(*added.front());
  Geos geos;
  std::vector<Geos::Geometry> parts = polygons_of(geos, added);
  if (tiles != nullptr) {
    for (Geos::Geometry& face : geos.faces(*tiles)) parts.push_back(std::move(face));
  }
  const Geos::Geometry area = geos.unite(std::move(parts), !added.empty());
  return removed.empty() ? geos.outline(area)
                         : geos.outline(geos.subtract(area, geos.unite(polygons_of(geos, removed), false)));
}

bool may_meet_outline(const Region& region, const Polygon& polygon) {
  const Box box = bounds_of(polygon);
  const std::vector<Segment> sides = outline_of(polygon);
  bool holds_a_vertex = false;
  region.edges_in(box, [&](const Segment& edge) {
    holds_a_vertex = holds_a_vertex || box.contains({edge.from, edge.from});
  });
  return holds_a_vertex || std::any_of(sides.begin(), sides.end(), [&](const Segment& side) {
           return !region.keeps_clear(side, tolerance::kShapesApart);
         });
}

}  // namespace

std::vector<Segment> outline_of(const Polygon& polygon) {
  std::vector<Segment> edges;
  edges.reserve(polygon.size());
  double twice_area = 0;
  for (std::size_t i = 0; i < polygon.size(); ++i) {
    twice_area += edges.emplace_back(Segment{polygon[i], polygon[(i + 1) % polygon.size()]}).side(polygon.front());
  }
  for (Segment& edge : edges) edge = twice_area < 0 ? Segment{edge.to, edge.from} : edge;
  return edges;
}

std::vector<Segment> overlay(const TileMask* tiles, std::span<const Polygon> added, std::span<const Polygon> removed) {
  if (tiles == nullptr) {
    if (std::optional<std::vector<Segment>> outline = quick_overlay(added, removed)) return std::move(*outline);
  }
  Group floors;
  for (const Polygon& polygon : added) floors.push_back(&polygon);
  std::vector<Segment> edges = combine(tiles, floors, {});
  if (removed.empty() || edges.empty()) return edges;

  // An island is a hole just as it stands. That spares GEOS most walls, and its time grows quickly with their number.
  const Region whole(edges);
  Group attached;
  std::vector<Segment> holes;
  for (const Group& group : group_by_contact(removed)) {
    if (std::any_of(group.begin(), group.end(),
                    [&](const Polygon* polygon) { return may_meet_outline(whole, *polygon); })) {
      attached.insert(attached.end(), group.begin(), group.end());
    } else if (whole.encloses(group.front()->front())) {
      for (const Segment& edge : combine(nullptr, group, {})) holes.push_back({edge.to, edge.from});
    }
  }
  if (!attached.empty()) edges = combine(tiles, floors, attached);
  edges.insert(edges.end(), holes.begin(), holes.end());
  return edges;
}

std::optional<Vec2> find_self_crossing(const Polygon& polygon) {
  Geos geos;
  return geos.fault(geos.polygon(polygon));
}

}  // namespace skulk
