#include "gazetteer.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "rays.hpp"
#include "skulk/base/names.hpp"
#include "skulk/base/problem.hpp"
#include "skulk/level/storeys.hpp"
#include "skulk/world/mobility.hpp"
#include "tuning.hpp"

namespace skulk::analysis {
namespace {

Vec2 middle_of(const Box& box) { return lerp(box.low, box.high, 0.5); }

double gap_between(const Box& box, Vec2 at) {
  return distance(at, {std::clamp(at.x, box.low.x, box.high.x), std::clamp(at.y, box.low.y, box.high.y)});
}

std::string with_the(const std::string& id) {
  return (equal_ignoring_case(id.substr(0, 4), "the ") ? "" : "the ") + printable(id);
}

/// Where one thing lies among several, if that holds of no other. One word is enough if they lie along a line.
std::optional<std::string> compass_word(const Box& one, const std::vector<Box>& all) {
  Box spread;
  for (const Box& box : all) spread.add(middle_of(box));
  const Vec2 size = spread.size();
  const double longer = std::max(size.x, size.y);
  const auto word_for = [&](const Box& box) {
    const Vec2 off = middle_of(box) - middle_of(spread);
    const auto third = [&](double along, double extent, const char* low, const char* high) -> std::string {
      return extent < longer / 2 || std::abs(along) <= extent / 6 ? "" : along < 0 ? low : high;
    };
    const std::string row = third(off.y, size.y, "south", "north");
    const std::string column = third(off.x, size.x, "west", "east");
    return row.empty() && column.empty() ? "middle" : row + (row.empty() || column.empty() ? "" : "-") + column;
  };
  std::string word = word_for(one);
  if (std::ranges::count(all, word, word_for) == 1) return word;
  for (const auto& [way, name] : {std::pair{Vec2{0, 1}, "northernmost"},
                                  {{0, -1}, "southernmost"},
                                  {{1, 0}, "easternmost"},
                                  {{-1, 0}, "westernmost"}}) {
    const Vec2 toward = way;
    const auto is_as_far = [&](const Box& box) { return dot(middle_of(box) - middle_of(one), toward) > -longer / 10; };
    if (std::ranges::count_if(all, is_as_far) == 1) return name;
  }
  return std::nullopt;
}

/// Such as "the second block from the west", counted from the nearest side that leaves no doubt.
std::optional<std::string> place_in_row(const std::string& noun, const Box& one, const std::vector<Box>& all) {
  constexpr std::array kOrdinals{"first", "second", "third", "fourth"};
  constexpr std::array kSides{"west", "east", "south", "north"};
  constexpr std::array<Vec2, 4> kInward{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  for (std::ptrdiff_t before = 0; before < std::ssize(kOrdinals); ++before) {
    for (std::size_t side = 0; side < kSides.size(); ++side) {
      const auto count_up_to = [&](double metres) {
        return std::ranges::count_if(
            all, [&](const Box& box) { return dot(middle_of(box) - middle_of(one), kInward[side]) < metres; });
      };
      if (count_up_to(-tuning::kApartInRow) == before && count_up_to(tuning::kApartInRow) == before + 1)
        return fmt::format("the {} {} from the {}", kOrdinals[before], noun, kSides[side]);
    }
  }
  return std::nullopt;
}

/// An id such as "west" does not say what it is the id of.
std::string with_title(std::string_view title, const std::string& id) {
  const std::string_view stem = title.substr(0, 3);
  return equal_ignoring_case(id.substr(0, stem.size()), stem) ? id : fmt::format("{} {}", title, id);
}

std::string on_storey(const Level& level, Vec2 at) {
  return level.storeys.size() < 2 ? "" : " on " + in_quotes(level.storeys[index(storey_at(level, at))].name);
}

bool is_wall_like(const Box& box) {
  const Vec2 size = box.size();
  return std::max(size.x, size.y) > tuning::kWallAspect * std::min(size.x, size.y);
}

/// If a straight piece of wall stands between two narrow gaps, they are doors.
void add_doors_beside(const Region& floor, const Polygon& hole, std::vector<Door>& doors) {
  if (hole.size() != 4) return;
  const Vec2 middle = lerp(hole[0], hole[2], 0.5);
  const std::array<Vec2, 2> sides{hole[1] - hole[0], hole[2] - hole[1]};
  const auto [thick, along] = std::ranges::minmax(sides, {}, [](Vec2 side) { return length(side); });
  if (length(along) < tuning::kWallAspect * length(thick)) return;
  std::vector<Door> found;
  for (const Vec2 half : {along / 2, -along / 2}) {
    const Vec2 end = middle + half;
    const std::optional<RayHit> hit = cast_ray(floor, end, unit(half), tuning::kWidestDoor);
    if (!hit) return;
    found.push_back({"", {end, end + unit(half) * hit->metres}});
  }
  doors.insert(doors.end(), found.begin(), found.end());
}

/// The rooms as a designer sees them. Guards take the ways round a large table for corridors, and a short wall between
/// two doors for a table.
ai::Floorplan plan_without_furniture(const World& world, const std::vector<Polygon>& holes) {
  Level bare = world.level();
  for (const Polygon& hole : holes) {
    if (!is_furniture(world, hole)) {
      add_doors_beside(world.mobility().floor(), hole, bare.doors);
      continue;
    }
    const Box box = bounds_of(hole).padded(tolerance::kBoundsPadding);
    std::erase_if(bare.walls, [&](const Wall& wall) { return box.contains(bounds_of(wall.shape)); });
    bare.floor.push_back(hole);
  }
  if (bare.floor.size() == world.level().floor.size()) return {bare, world.terrain()};
  return {bare, Terrain(bare)};
}

}  // namespace

bool is_hole(const Polygon& ring) {
  double twice_area = 0;
  for (std::size_t i = 1; i < ring.size(); ++i) twice_area += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice_area < 0;
}

bool is_furniture(const World& world, const Polygon& hole) {
  for (std::size_t i = 0; i < hole.size(); ++i) {
    const Vec2 corner = hole[(i + 1) % hole.size()];
    if (cross(corner - hole[i], hole[(i + 2) % hole.size()] - corner) > kOnOutline) return false;
  }
  const Box box = bounds_of(hole);
  return world.terrain().open_to_sight().encloses(middle_of(box)) ||
         (!is_wall_like(box) && std::max(box.size().x, box.size().y) <= tuning::kLargestFurniture);
}

std::vector<Polygon> holes_of(const World& world) {
  std::vector<Polygon> rings = world.mobility().floor().rings();
  const auto size = [](const Polygon& ring) { return length(bounds_of(ring).size()); };
  std::erase_if(rings,
                [&](const Polygon& ring) { return !is_hole(ring) || size(ring) < 4 * world.mobility().radius(); });
  std::stable_sort(rings.begin(), rings.end(), [&](const Polygon& a, const Polygon& b) { return size(a) > size(b); });
  return rings;
}

Gazetteer::Gazetteer(const World& world, bool finds_rooms) : world_(world), level_(world.level()) {
  list_landmarks();
  const std::vector<Polygon> holes = holes_of(world);
  if (finds_rooms) name_rooms(plan_.emplace(plan_without_furniture(world, holes)));
  for (const Polygon& ring : holes) obstacles_.push_back(obstacle_of(ring));
}

void Gazetteer::list_landmarks() {
  const auto add_distractions = [&](bool are_facts) {
    for (const Distraction& one : level_.distractions) {
      if (one.has_place() && (one.fact != 0) == are_facts) landmarks_.push_back({printable(one.id), one.area.centre});
    }
  };
  const auto add_guards = [&](bool are_cameras) {
    for (const Guard& guard : level_.guards) {
      if (guard.is_camera == are_cameras)
        landmarks_.push_back({printable(guard.id), guard.at, !are_cameras, are_cameras ? "camera" : "guard"});
    }
  };
  for (const Objective& objective : level_.objectives)
    landmarks_.push_back({printable(objective.id), objective.area.centre});
  add_distractions(true);
  add_guards(false);
  add_distractions(false);
  for (const Link& link : level_.links) {
    for (const Vec2 end : {link.from, link.to}) landmarks_.push_back({printable(link.id), end});
  }
  add_guards(true);
}

void Gazetteer::name_rooms(const ai::Floorplan& plan) {
  const std::vector<ai::Area>& areas = plan.areas();
  rooms_.resize(areas.size());
  std::set<std::string> taken;
  const auto noun_of = [&](std::size_t area) { return areas[area].is_hallway ? "corridor" : "room"; };
  const auto offer = [&](std::size_t area, const std::string& name) {
    if (rooms_[area].empty() && taken.insert(name).second) rooms_[area] = name;
  };
  const auto offer_at = [&](Vec2 at, const std::string& before, const std::string& after) {
    if (const auto area = plan.area_at(at)) offer(index(*area), before + noun_of(index(*area)) + after);
  };
  for (std::size_t i = 0; i < level_.rooms.size(); ++i) offer(i, with_the(level_.rooms[i].id));
  offer_at(level_.player.start, "the start ", "");
  offer_at(level_.goal.centre, "the goal ", "");
  for (const Landmark& mark : landmarks_)
    offer_at(mark.at, mark.is_guard ? mark.id + "'s " : "the ", mark.is_guard ? "" : " with " + mark.id);
  std::map<std::pair<StoreyId, bool>, std::vector<Box>> alike;
  for (const ai::Area& area : areas)
    alike[{storey_at(level_, area.centre), area.is_hallway}].push_back({area.centre, area.centre});
  for (std::size_t i = 0; i < areas.size(); ++i) {
    const Vec2 at = areas[i].centre;
    if (!rooms_[i].empty()) continue;
    rooms_[i] =
        single_out(noun_of(i), {at, at}, alike[{storey_at(level_, at), areas[i].is_hallway}]) + on_storey(level_, at);
  }
}

std::string Gazetteer::single_out(const std::string& noun, const Box& one, const std::vector<Box>& all) const {
  if (all.size() < 2) return "the " + noun;
  if (const std::optional<std::string> word = compass_word(one, all)) return fmt::format("the {} {}", *word, noun);
  for (const Landmark& mark : landmarks_) {
    const double gap = gap_between(one, mark.at);
    const auto is_as_near = [&](const Box& other) { return gap_between(other, mark.at) <= 1.5 * gap; };
    if (gap < tuning::kBeside && std::ranges::count_if(all, is_as_near) == 1)
      return fmt::format("the {} by {}", noun, with_title(mark.title, mark.id));
  }
  if (const std::optional<std::string> name = place_in_row(noun, one, all)) return *name;
  const Vec2 at = within_storey(level_, middle_of(one));
  return fmt::format("the {} at ({:g}, {:g})", noun, std::round(2 * at.x) / 2 + 0.0, std::round(2 * at.y) / 2 + 0.0);
}

Gazetteer::Obstacle Gazetteer::obstacle_of(const Polygon& ring) const {
  std::map<ai::AreaId, int> corners;
  for (const Vec2 corner : ring) {
    if (const std::optional<ai::AreaId> room = room_at(corner)) ++corners[*room];
  }
  Obstacle obstacle{bounds_of(ring), "block", {}};
  const auto most = std::ranges::max_element(corners, {}, [](const auto& entry) { return entry.second; });
  if (most != corners.end() && locates(most->first, middle_of(obstacle.box))) obstacle.room = most->first;
  if (std::max(obstacle.box.size().x, obstacle.box.size().y) < tuning::kWidestPillar) obstacle.noun = "pillar";
  if (is_wall_like(obstacle.box) || corners.size() > 1) obstacle.noun = "partition";
  return obstacle;
}

std::string Gazetteer::name_of_obstacle(const Polygon& ring) const {
  const Obstacle obstacle = obstacle_of(ring);
  const Vec2 at = middle_of(obstacle.box);
  std::vector<Box> alike;
  bool are_others_elsewhere = false;
  for (const Obstacle& other : obstacles_) {
    if (other.noun != obstacle.noun) continue;
    const bool is_here = (!obstacle.room || other.room == obstacle.room) &&
                         storey_at(level_, middle_of(other.box)) == storey_at(level_, at);
    if (is_here) alike.push_back(other.box);
    are_others_elsewhere = are_others_elsewhere || !is_here;
  }
  const std::string name = single_out(obstacle.noun, obstacle.box, alike);
  if (!obstacle.room || (!are_others_elsewhere && is_most_of_floor(*obstacle.room)))
    return name + on_storey(level_, at);
  return fmt::format("{} in {}", name, rooms_[index(*obstacle.room)]);
}

bool Gazetteer::furnishes_a_room(const Polygon& ring) const {
  if (!plan_ || !is_furniture(world_, ring)) return false;
  const std::optional<ai::AreaId> room = room_at(ring.front());
  return room && share_of_floor(*room) <= tuning::kHallShare &&
         std::ranges::all_of(ring, [&](Vec2 corner) { return room_at(corner) == room; });
}

bool Gazetteer::locates(ai::AreaId room, Vec2 at) const {
  const ai::Area& area = plan_.value()[room];
  return index(room) < level_.rooms.size() ||
         (distance(at, area.centre) <= tuning::kFarAcrossRoom && area.size <= square(2 * tuning::kFarAcrossRoom));
}

double Gazetteer::share_of_floor(ai::AreaId room) const {
  const ai::Floorplan& plan = plan_.value();
  double floor = 0;
  for (const ai::Area& area : plan.areas()) floor += area.size;
  return plan[room].size / floor;
}

const ai::Doorway* Gazetteer::door_between(ai::AreaId a, ai::AreaId b, Vec2 near) const {
  const ai::Floorplan& plan = plan_.value();
  const ai::Doorway* nearest = nullptr;
  for (const ai::DoorwayId id : plan[a].doors) {
    const ai::Doorway& door = plan[id];
    if (std::ranges::count(door.joins, b) > 0 &&
        (nearest == nullptr || distance(door.at, near) < distance(nearest->at, near)))
      nearest = &door;
  }
  return nearest;
}

std::optional<std::string> Gazetteer::own_name_of(const ai::Doorway& door) const {
  const auto gap = [&](const Door& own) { return distance_squared(own.span, door.at); };
  const auto own = std::ranges::min_element(level_.doors, {}, gap);
  if (own == level_.doors.end() || gap(*own) > square(tuning::kInDoorway)) return std::nullopt;
  const bool says_what_it_is = own->id.find("door") != std::string::npos || own->id.find("gate") != std::string::npos;
  return with_the(own->id) + (says_what_it_is ? "" : " door");
}

std::optional<std::string> Gazetteer::tell_from_others(const ai::Doorway& door) const {
  const ai::Floorplan& plan = plan_.value();
  std::vector<Box> alike;
  for (const ai::DoorwayId id : plan[door.joins[0]].doors) {
    if (plan[id].joins == door.joins) alike.push_back({plan[id].at, plan[id].at});
  }
  return alike.size() > 1 ? std::optional(single_out("door", {door.at, door.at}, alike)) : std::nullopt;
}

std::string Gazetteer::name_of_entrance(const ai::Doorway* door, ai::AreaId room) const {
  const std::string& name = rooms_[index(room)];
  if (door == nullptr) return name;
  std::optional<std::string> which = own_name_of(*door);
  if (!which) which = tell_from_others(*door);
  return which ? fmt::format("{} into {}", *which, name) : name;
}

std::vector<Gazetteer::Entrance> Gazetteer::entrances_of(const Route& route) const {
  struct Crossing {
    double tick;
    const ai::Doorway* door;
    ai::AreaId into;
    Vec2 at;
    bool went_in = false;
  };
  std::vector<Crossing> crossings;
  std::optional<ai::AreaId> room = room_at(route.front().at);
  const auto pass = [&](Vec2 at, double tick) {
    if (!crossings.empty() && distance(at, crossings.back().at) > tuning::kDepthOfAVisit)
      crossings.back().went_in = true;
    const std::optional<ai::AreaId> next = room_at(at);
    if (!next || next == room) return;
    const ai::Doorway* door = room ? door_between(*room, *next, at) : nullptr;
    room = next;
    if (!crossings.empty() && !crossings.back().went_in && crossings.back().door == door) return crossings.pop_back();
    crossings.push_back({tick, door, *next, at});
  };
  for (std::size_t i = 1; i < route.size() && plan_; ++i) {
    const Keyframe& from = route[i - 1];
    const int parts = from.take.empty() ? static_cast<int>(4 * distance(from.at, route[i].at)) + 1 : 0;
    if (parts == 0) room = room_at(route[i].at);
    for (int part = 1; part <= parts; ++part)
      pass(lerp(from.at, route[i].at, 1.0 * part / parts), std::lerp(from.tick, route[i].tick, 1.0 * part / parts));
  }
  std::vector<Entrance> entrances;
  entrances.reserve(crossings.size());
  for (const Crossing& crossing : crossings) {
    const std::string name = name_of_entrance(crossing.door, crossing.into);
    entrances.push_back({crossing.tick, name, crossing.into, name != rooms_[index(crossing.into)]});
  }
  return entrances;
}

std::string Gazetteer::whereabouts_of(const Segment& gate) const {
  const std::optional<ai::AreaId> room = room_at(lerp(gate.from, gate.to, 0.5));
  if (!plan_ || !room) return "";
  for (const ai::DoorwayId id : (*plan_)[*room].doors) {
    const ai::Doorway& door = (*plan_)[id];
    if (distance_squared(gate, door.at) > square(tuning::kInDoorway)) continue;
    if (const std::optional<std::string> name = own_name_of(door)) return "in " + *name;
    return fmt::format("in {} between {} and {}", tell_from_others(door).value_or("the door"),
                       rooms_[index(door.joins[0])], rooms_[index(door.joins[1])]);
  }
  return is_most_of_floor(*room) || !locates(*room, gate.from) ? "" : "in " + rooms_[index(*room)];
}

}  // namespace skulk::analysis
