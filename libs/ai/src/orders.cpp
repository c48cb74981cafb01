// What a leader decides: which room is next, who keeps its door, and who searches where.

#include <bit>
#include <cassert>
#include <queue>

#include "scene.hpp"

namespace skulk::ai {
namespace {

constexpr DoorwayId kNoDoor{UINT32_MAX};

struct Destination {
  AreaId room{};
  DoorwayId door = kNoDoor;  // The way in.
  double way = kInfinity;
  double score = 0;
};

/// The leader, and those of its squad who can hear it.
std::vector<Mind*> listeners(const Scene& scene, Mind& leader) {
  std::vector<Mind*> squad{&leader};
  for (Mind& mind : scene.minds) {
    if (&mind != &leader && mind.leader == leader.leader && scene.can_talk(leader, mind)) squad.push_back(&mind);
  }
  return squad;
}

/// By area, the shortest way to it from door to door.
std::vector<Destination> ways_from(const Floorplan& plan, AreaId here, Vec2 at) {
  std::vector<Destination> destinations(plan.areas().size());
  std::vector<bool> passed(plan.doors().size());
  using Entry = std::tuple<double, DoorwayId, AreaId>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open;
  const auto enter = [&](AreaId area, DoorwayId by, Vec2 from, double way) {
    if (way < destinations[index(area)].way) destinations[index(area)] = {area, by, way};
    for (const DoorwayId door : plan[area].doors) {
      if (!passed[index(door)])
        open.emplace(way + distance(from, plan[door].at), door, plan[door].joins[plan[door].joins[0] == area ? 1 : 0]);
    }
  };
  enter(here, kNoDoor, at, 0);
  while (!open.empty()) {
    const auto [way, door, area] = open.top();
    open.pop();
    if (passed[index(door)]) continue;
    passed[index(door)] = true;
    enter(area, door, plan[door].at, way);
  }
  for (const DoorwayId door : plan[here].doors) {
    Destination& destination = destinations[index(here)];
    if (destination.door == kNoDoor || distance(at, plan[door].at) < destination.way)
      destination = {here, door, distance(at, plan[door].at)};
  }
  return destinations;
}

/// The two best rooms. Any room is in reach, not only the next ones: that is what would keep squads in a central room.
std::array<Destination, 2> best_rooms(const Scene& scene, const Mind& leader) {
  const Floorplan& plan = scene.setting.floorplan;
  std::array<Destination, 2> best;
  const std::optional<AreaId> here = plan.area_at(leader.pose.at);
  if (!here) return best;
  for (Destination destination : ways_from(plan, *here, leader.pose.at)) {
    if (destination.way == kInfinity || plan[destination.room].points.empty()) continue;
    destination.score = square(scene.weight(leader, destination.room) + 1) /
                        (destination.way + tuning::kRoomDistanceOffset) *
                        (1 + scene.chance(leader, index(destination.room) + 1));
    if (destination.score > best[1].score) best[1] = destination;
    if (destination.score > best[0].score) std::swap(best[0], best[1]);
  }
  return best;
}

/// A place of its own for each guard, round one spot.
Vec2 stand_near(const Scene& scene, Vec2 spot, std::size_t number) {
  const Navigator& navigator = scene.setting.navigator;
  for (std::size_t turn = number; turn > 0 && turn < number + tuning::kMeetingTries * tuning::kMeetingTryStride;
       turn += tuning::kMeetingTryStride) {
    const auto count = static_cast<double>(turn);
    const Vec2 at =
        spot + direction(tuning::kSpiralTurn * count) * (tuning::kMeetingSpacingRadii * scene.setting.ai.radius *
                                                         std::sqrt(std::min(count, static_cast<double>(number) + 1)));
    if (navigator.is_clear(spot, at)) return at;
  }
  return spot;
}

void claim(const Scene& scene, const std::vector<Mind*>& squad, AreaId room) {
  for (const Mind* mind : squad) scene.rooms(*mind)[index(room)] = {scene.now, 0};
}

void send(const Scene& scene, std::span<Mind* const> squad, const Destination& destination) {
  const Floorplan& plan = scene.setting.floorplan;
  assert(!squad.empty());
  const Mind& leader = *squad.front();
  const Area& room = plan[destination.room];
  const bool has_door = destination.door != kNoDoor;
  const Vec2 spot = has_door
                        ? plan[destination.door].inside[plan[destination.door].joins[0] == destination.room ? 0 : 1]
                        : room.centre;
  const double way = has_door ? destination.way : distance(leader.pose.at, spot);
  const StepCount expires =
      scene.now +
      scene.setting.steps_for(tuning::kOrderTimeFactor * way / scene.guard(leader).speed + tuning::kOrderGraceSeconds);
  for (std::size_t i = 0; i < squad.size(); ++i) {
    squad[i]->leader = scene.member(leader);
    squad[i]->orders = {stand_near(scene, spot, i),
                        heading(room.centre - spot),
                        0,
                        Order::kMeet,
                        destination.room,
                        scene.now,
                        expires,
                        destination.door,
                        0,
                        1};
  }
}

/// Gives each searcher a slice of the room, as seen from the door. Returns the most points that one has.
std::size_t share_points(const Area& room, Vec2 door, std::span<Mind* const> searchers) {
  assert(!searchers.empty() && room.points.size() <= 64);  // `Orders::points` has a bit for each.
  std::vector<std::pair<double, std::size_t>> bearings;
  for (std::size_t i = 0; i < room.points.size(); ++i)
    bearings.emplace_back(turn_between(heading(room.centre - door), heading(room.points[i] - door)).value, i);
  std::sort(bearings.begin(), bearings.end());
  for (std::size_t i = 0; i < bearings.size(); ++i)
    searchers[i * searchers.size() / bearings.size()]->orders.points |= std::uint64_t{1} << bearings[i].second;
  return (bearings.size() + searchers.size() - 1) / searchers.size();
}

}  // namespace

bool has_gathered(const Scene& scene, const Mind& leader) {
  return scene.now >= leader.orders.expires ||
         std::none_of(scene.minds.begin(), scene.minds.end(), [&](const Mind& mind) {
           return &mind != &leader && mind.leader == leader.leader && mind.orders.given == leader.orders.given &&
                  (mind.orders.is_done == 0 || !scene.can_talk(leader, mind));
         });
}

bool order_next_room(const Scene& scene, Mind& leader) {
  const auto [first, second] = best_rooms(scene, leader);
  if (first.score == 0) return false;
  const std::vector<Mind*> squad = listeners(scene, leader);
  // A squad that can spare two splits when it is too strong, or when a second room is long overdue as well.
  const bool splits =
      squad.size() >= tuning::kSmallestSplittingSquad && second.score > 0 &&
      (squad.size() > scene.setting.squad_size || scene.weight(leader, second.room) > tuning::kOverdueSeconds);
  const std::size_t kept = splits ? (squad.size() + 1) / 2 : squad.size();
  claim(scene, squad, first.room);
  send(scene, std::span(squad).first(kept), first);
  if (!splits) return true;
  claim(scene, squad, second.room);
  send(scene, std::span(squad).subspan(kept), second);
  scene.tell(Event::Kind::kSplit, *squad[kept]);
  return true;
}

bool order_search(const Scene& scene, Mind& leader) {
  if (leader.orders.kind != Order::kMeet) return false;
  const Floorplan& plan = scene.setting.floorplan;
  const Orders met = leader.orders;
  const Area& room = plan[met.area];
  const std::vector<Mind*> squad = listeners(scene, leader);
  const bool posts = squad.size() > 1 && met.door != kNoDoor;
  for (std::size_t i = 0; i < squad.size(); ++i)
    squad[i]->orders = {
        stand_near(scene, met.place, i), met.facing, 0, Order::kSearch, met.area, scene.now, 0, met.door, 0, 1};
  if (posts) {
    Orders& post = squad.back()->orders;
    post.kind = Order::kPost;
    post.facing = heading(plan[met.door].at - post.place);
  }
  const std::size_t most = share_points(room, met.place, std::span(squad).first(squad.size() - (posts ? 1 : 0)));
  const double way = static_cast<double>(most) * scene.setting.ai.search_radius + 2 * std::sqrt(room.size);
  for (Mind* mind : squad)
    mind->orders.expires =
        scene.now +
        scene.setting.steps_for(tuning::kOrderTimeFactor * (way / scene.guard(leader).speed +
                                                            tuning::kSearchPointSeconds * static_cast<double>(most)) +
                                tuning::kOrderGraceSeconds);
  claim(scene, squad, met.area);
  return true;
}

}  // namespace skulk::ai
