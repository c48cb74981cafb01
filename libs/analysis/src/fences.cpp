#include "fences.hpp"

#include <set>

#include "gazetteer.hpp"
#include "rays.hpp"
#include "skulk/world/mobility.hpp"

namespace skulk::analysis {
namespace {

class Fencer {
 public:
  Fencer(const World& world, const Route& route) : mobility_(world.mobility()), route_(route) {
    for (const Polygon& ring : mobility_.floor().rings()) {
      if (!is_hole(ring)) anchor(ring);
    }
  }

  /// Of the lines straight out from an obstacle's sides, the one that leaves the route most room.
  std::optional<Segment> fence_for(const Polygon& ring) {
    constexpr std::size_t kMostSides = 24;
    std::optional<Segment> best;
    double most_room = mobility_.clearance();
    for (std::size_t i = 0; i < ring.size(); i += ring.size() / kMostSides + 1) {
      const Segment side{ring[i], ring[(i + 1) % ring.size()]};
      const std::optional<Segment> line = line_to_anchor(lerp(side.from, side.to, 0.5), left_of(unit(side.span())));
      const double room = line ? room_beside(*line) : 0;
      if (room <= most_room) continue;
      most_room = room;
      best = line;
    }
    if (best) anchor(ring);
    return best;
  }

 private:
  void anchor(const Polygon& ring) {
    for (const Vec2 corner : ring) anchored_.emplace(corner.x, corner.y);
  }

  [[nodiscard]] std::optional<Segment> line_to_anchor(Vec2 from, Vec2 way) const {
    const Region& floor = mobility_.floor();
    const std::optional<RayHit> hit = cast_ray(floor, from, way, length(floor.bounds().size()));
    if (!hit || !anchored_.contains({hit->edge.from.x, hit->edge.from.y})) return std::nullopt;
    return Segment{from, from + way * hit->metres};
  }

  [[nodiscard]] double room_beside(const Segment& line) const {
    double least = kInfinity;
    for (std::size_t i = 1; i < route_.size(); ++i) {
      if (route_[i - 1].take.empty())
        least = std::min(least, distance_squared(line, Segment{route_[i - 1].at, route_[i].at}));
    }
    return std::sqrt(least);
  }

  const Mobility& mobility_;
  const Route& route_;
  std::set<std::pair<double, double>> anchored_;  // The corners of the outer walls, and of what is joined to them.
};

}  // namespace

std::vector<Segment> fences_beside(const World& world, const std::vector<Polygon>& obstacles, const Route& route) {
  Fencer fencer(world, route);
  std::vector<Segment> fences;
  std::vector<Polygon> loose = obstacles;
  const auto is_fenced = [&](const Polygon& ring) {
    const std::optional<Segment> fence = fencer.fence_for(ring);
    if (fence) fences.push_back(*fence);
    return fence.has_value();
  };
  // One that is joined can hold another.
  while (std::erase_if(loose, is_fenced) > 0) continue;
  return fences;
}

}  // namespace skulk::analysis
