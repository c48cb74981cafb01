#include "site.hpp"

#include "skulk/planning/forced_actions.hpp"
#include "skulk/world/detection.hpp"
#include "skulk/world/verify.hpp"
#include "tuning.hpp"

namespace skulk::rrt {
namespace {

Landmark landmark_of(const Site& site, const Area& area, Tick hold, const Condition& condition) {
  const Region& floor = site.world.mobility().floor();
  Landmark landmark{area.disc(), hold, {}, area.shape ? std::optional(area) : std::nullopt, 0, condition};
  const auto offer = [&](Vec2 at) {
    if (!landmark.has(at) || !floor.encloses(at) || !site.mobility.can_walk(at, at)) return;
    const bool is_next_door =
        !landmark.spots.empty() && site.mesh.size() > 0 && site.mobility.can_walk(landmark.spots[0].at, at);
    landmark.spots.push_back(is_next_door
                                 ? Spot{at, site.mesh.follow(landmark.spots[0].triangle, {landmark.spots[0].at, at})}
                                 : site.spot_at(at));
  };
  offer(area.centre);
  for (int i = 0; i < 8 && area.radius > 0; ++i)
    offer(area.centre + direction(Degrees{45.0 * i}) * (0.9 * area.radius));
  for (int i = 0; i < 16 && area.shape; ++i) {
    const int row = i / 4;
    const Box box = area.bounds();
    offer(box.low + Vec2{box.size().x * (i % 4 + 0.5), box.size().y * (row + 0.5)} / 4);
  }
  // A disc on a wall may reach only a sliver of the floor.
  if (landmark.spots.empty()) {
    floor.edges_in(area.bounds().padded(site.mobility.clearance()), [&](const Segment& wall) {
      offer(wall.nearest(area.centre) + left_of(unit(wall.span())) * (1.001 * site.mobility.clearance()));
    });
  }
  return landmark;
}

Landmark landmark_of(const Site& site, ActionId id) {
  const Action& action = site.rules[id];
  if (action.uses == 0) return {};
  const std::optional<Action::Pocket>& pocket = action.pocket;
  if (action.area.is_everywhere() && !pocket) return {};
  Landmark landmark = pocket ? landmark_of(site, Area({site.level.guards[index(pocket->guard)].at, pocket->radius}),
                                           pocket->hold, action.condition)
                             : landmark_of(site, action.area, action.hold, action.condition);
  landmark.pocket = pocket;
  landmark.action = id;
  landmark.is_objective = action.trigger == Trigger::kHold;
  if (action.is_forced() || (action.hold == 0 && planning::is_sprung(site.world, id))) {
    landmark.doorstep = tuning::kDoorstep.count() * site.level.player.speed + site.mobility.stride();
    landmark.area.radius += landmark.doorstep;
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
      ground(world, {}, with_mesh),
      mesh(ground.mesh),
      start(spot_at(level.player.start)),
      atlas(world) {
  goal = landmark_of(*this, rules.goal(), 0, rules.goal_condition());
  for (const ActionId id : rules.ids()) {
    const Landmark& landmark = landmarks.emplace_back(landmark_of(*this, id));
    if (rules[id].area.is_everywhere() && !rules[id].pocket && rules[id].uses > 0) carried.push_back(id);
    if (landmark.spots.empty()) continue;
    if (rules[id].stimulus() && !landmark.is_objective && !landmark.pocket) usable.push_back(id);
    if ((rules[id].facts() & (rules.named_facts() | rules.goal_needs())) == 0) continue;
    deeds.push_back(id);
    own_facts |= rules[id].facts();
  }
  for (const Pace& pace : distinct_paces(world)) {
    if (pace.stride > 0) paces.insert(paces.begin(), pace);
  }
  for (const Passage& passage : mobility.passages())
    entrances.emplace_back(landmark_of(*this, Area(passage.entry), 0, passage.condition)).passage = &passage;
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
