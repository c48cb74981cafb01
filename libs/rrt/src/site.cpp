#include "site.hpp"

#include "skulk/world/verify.hpp"

namespace skulk::rrt {
namespace {

constexpr Seconds kDoorstep{0.6};

Landmark landmark_of(const Site& site, const Disc& area, Tick hold) {
  const Region& floor = site.world.terrain().walkable();
  Landmark landmark{area, hold, {}};
  const auto offer = [&](Vec2 at) {
    if (!planning::well_inside(area, at) || !floor.encloses(at) || !site.footing.fits(at, at)) return;
    const bool is_next_door =
        !landmark.spots.empty() && site.mesh.size() > 0 && site.footing.fits(landmark.spots[0].at, at);
    landmark.spots.push_back(is_next_door
                                 ? Spot{at, site.mesh.follow(landmark.spots[0].triangle, {landmark.spots[0].at, at})}
                                 : site.spot_at(at));
  };
  offer(area.centre);
  for (int i = 0; i < 8 && area.radius > 0; ++i)
    offer(area.centre + direction(Degrees{45.0 * i}) * (0.9 * area.radius));
  // A disc on a wall may reach only a sliver of the floor.
  if (landmark.spots.empty()) {
    floor.edges_in(area.bounds().padded(site.footing.radius()), [&](const Segment& wall) {
      offer(wall.nearest(area.centre) + left_of(unit(wall.span())) * (1.001 * site.footing.radius()));
    });
  }
  return landmark;
}

}  // namespace

Site::Site(const World& for_world, bool with_mesh)
    : world(for_world),
      level(world.level()),
      footing(world),
      last_tick(level.last_tick()),
      mesh(with_mesh ? Mesh(world.terrain().walkable()) : Mesh(Region())),
      start(spot_at(level.player.start)) {
  goal = landmark_of(*this, level.goal, 0);
  for (std::size_t i = 0; i < level.objectives.size(); ++i) {
    objectives.push_back(landmark_of(*this, level.objectives[i].area, level.hold_ticks(static_cast<ObjectiveId>(i))));
  }
  for (const Distraction& distraction : level.distractions) {
    const auto id = static_cast<DistractionId>(distractions.size());
    distractions.push_back(distraction.uses > 0 ? landmark_of(*this, distraction.area, 0) : Landmark{});
    // The walk to an alarm ends just short of it, and stepping in is the use.
    if (distraction.is_alarm)
      distractions.back().area.radius += kDoorstep.count() * level.player.speed + level.stride();
    if (!distractions.back().spots.empty()) usable.push_back(id);
  }
}

bool Site::is_open() const {
  const auto has_no_spot = [](const Landmark& landmark) { return landmark.spots.empty(); };
  const std::optional<Violation> standing = verify(world, {{0, start.at}}, CloseCalls::kAgainstRoute);
  return !(standing && standing->rule == Rule::kSeen) && !has_no_spot(goal) &&
         std::none_of(objectives.begin(), objectives.end(), has_no_spot);
}

std::vector<const Landmark*> Site::itinerary(planning::Random& random, double whim) const {
  std::vector<const Landmark*> order;
  order.reserve(objectives.size() + 1);
  for (const Landmark& objective : objectives) order.push_back(&objective);
  Vec2 at = start.at;
  for (auto next = order.begin(); next != order.end(); at = (*next++)->area.centre) {
    double least = kInfinity;
    for (auto other = next; other != order.end(); ++other) {
      // Far from the goal is better done early.
      const Vec2 centre = (*other)->area.centre;
      const double gap =
          (distance(at, centre) + level.stride()) / std::sqrt(distance(centre, goal.area.centre) + level.stride());
      const double blurred = gap * (1 + whim * square(random.share()));
      if (blurred >= least) continue;
      least = blurred;
      std::iter_swap(next, other);
    }
  }
  order.push_back(&goal);
  return order;
}

}  // namespace skulk::rrt
