#include "site.hpp"

#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::rrt {
namespace {

Landmark landmark_of(const Site& site, const Disc& area, Tick hold) {
  const Region& floor = site.world.mobility().floor();
  Landmark landmark{area, hold, {}};
  const auto offer = [&](Vec2 at) {
    if (!well_inside(area, at) || !floor.encloses(at) || !site.mobility.can_walk(at, at)) return;
    const bool is_next_door =
        !landmark.spots.empty() && site.mesh.size() > 0 && site.mobility.can_walk(landmark.spots[0].at, at);
    landmark.spots.push_back(is_next_door
                                 ? Spot{at, site.mesh.follow(landmark.spots[0].triangle, {landmark.spots[0].at, at})}
                                 : site.spot_at(at));
  };
  offer(area.centre);
  for (int i = 0; i < 8 && area.radius > 0; ++i)
    offer(area.centre + direction(Degrees{45.0 * i}) * (0.9 * area.radius));
  // A disc on a wall may reach only a sliver of the floor.
  if (landmark.spots.empty()) {
    floor.edges_in(area.bounds().padded(site.mobility.clearance()), [&](const Segment& wall) {
      offer(wall.nearest(area.centre) + left_of(unit(wall.span())) * (1.001 * site.mobility.clearance()));
    });
  }
  return landmark;
}

}  // namespace

Site::Site(const World& for_world, bool with_mesh)
    : world(for_world),
      level(world.level()),
      rules(world.rules()),
      mobility(world.mobility()),
      last_tick(level.last_tick()),
      mesh(with_mesh ? Mesh(world.mobility().floor()) : Mesh(Region())),
      start(spot_at(level.player.start)) {
  goal = landmark_of(*this, level.goal, 0);
  for (const ActionId id : rules.ids()) {
    const Action& action = rules[id];
    Landmark& landmark =
        landmarks.emplace_back(action.uses > 0 ? landmark_of(*this, action.area.disc(), action.hold) : Landmark{});
    // The walk to a forced action ends just short of it, and stepping in is the use.
    if (action.is_forced()) landmark.area.radius += tuning::kDoorstep.count() * level.player.speed + mobility.stride();
    if (action.stimulus() && !landmark.spots.empty()) usable.push_back(id);
  }
}

bool Site::is_open() const {
  const auto has_no_spot = [&](ActionId id) { return landmarks[index(id)].spots.empty(); };
  const std::optional<Violation> standing = verify(world, {{0, start.at}}, CloseCalls::kAgainstRoute);
  return !(standing && standing->rule == Rule::kSeen) && !goal.spots.empty() &&
         std::none_of(rules.required().begin(), rules.required().end(), has_no_spot);
}

std::vector<const Landmark*> Site::itinerary(planning::Random& random, double whim) const {
  std::vector<const Landmark*> order;
  order.reserve(rules.required().size() + 1);
  for (const ActionId id : rules.required()) order.push_back(&landmarks[index(id)]);
  Vec2 at = start.at;
  for (auto next = order.begin(); next != order.end(); at = (*next++)->area.centre) {
    double least = kInfinity;
    for (auto other = next; other != order.end(); ++other) {
      // Far from the goal is better done early.
      const Vec2 centre = (*other)->area.centre;
      const double gap = (distance(at, centre) + mobility.stride()) /
                         std::sqrt(distance(centre, goal.area.centre) + mobility.stride());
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
