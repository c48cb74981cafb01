#include "support/random_level.hpp"

#include <nlohmann/json.hpp>

#include "skulk/geometry/overlay.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::test {
namespace {

using Json = nlohmann::json;

class Planter {
 public:
  Planter(std::uint64_t seed, const Planting& planting) : random_(seed), planting_(planting) {}

  Planted plant() {
    const Vec2 corner = random_.point_in({{-50, -50}, {50, 50}});
    if (planting_.cramped) {
      lay_cramped_room(corner);
      lay_cramped_route();
    } else {
      lay_room(corner);
      lay_route();
    }
    for (int wall = random_.below(planting_.cramped ? 4 : 14); wall > 0; --wall) add_wall();
    if (planting_.gadgets || planting_.cramped) add_gadgets();
    const World empty(level_, planting_.looking, planting_.margin);
    for (int tries = 0; tries < 20 * planting_.guards && std::ssize(level_.guards) < planting_.guards; ++tries)
      add_guard(empty);
    return {level_, route_};
  }

 private:
  /// A disc that only just holds a point.
  Disc disc_round(Vec2 point) {
    const double radius = planting_.miss + random_.between(0.05, 0.5);
    return {point + direction({random_.between(0, 360)}) * (radius - planting_.miss), radius};
  }

  void lay_room(Vec2 corner) {
    room_ = {corner, corner + random_.point_in({{8, 8}, {24, 20}})};
    level_.floor = {room_.corners()};
    level_.tick = Seconds{random_.one_of({0.02, 0.05, 0.1, 0.1, 0.25, 0.5})};
    level_.player = {random_.point_in(room_.padded(-1)), random_.between(1.5, 5),
                     random_.one_of({0.1, 0.25, 0.25, 0.4})};
  }

  void lay_cramped_room(Vec2 corner) {
    level_.tick = Seconds{random_.one_of({0.05, 0.1, 0.1, 0.25, 0.25, 0.5, 1})};
    level_.player.speed = random_.chance(0.2) ? random_.between(0.3, 1) : random_.between(1.5, 7);
    level_.player.radius = random_.one_of({0.1, 0.25, 0.25, 0.4});
    const Vec2 size{random_.between(2, 9), random_.chance(0.6) ? random_.between(0.9, 2) : random_.between(2, 5)};
    room_ = {corner, corner + (random_.chance(0.5) ? size : Vec2{size.y, size.x})};
    level_.floor = {room_.corners()};
    level_.player.start = place_by_walls();
  }

  /// Often as near to a side or an end of the room as the player fits.
  Vec2 place_by_walls() {
    const Box free = room_.padded(-level_.player.radius - planting_.miss);
    const Vec2 any = random_.point_in(free);
    return {random_.one_of({any.x, any.x, free.low.x, free.high.x}),
            random_.one_of({any.y, any.y, free.low.y, free.high.y})};
  }

  /// Goes toward a place at the full pace, for at most so many ticks.
  void head_for(Vec2 to, Tick most) {
    const Keyframe from = route_.back();
    const double strides = distance(from.at, to) / (planting_.pace * level_.stride());
    const Tick ticks = std::clamp(static_cast<Tick>(std::ceil(strides)), 1, most);
    route_.push_back({from.tick + ticks, strides <= ticks ? to : lerp(from.at, to, ticks / strides)});
  }

  void lay_cramped_route() {
    route_ = {{0, level_.player.start}};
    for (int leg = 1 + random_.below(3); leg >= 0; --leg) {
      if (random_.chance(0.4)) stay_for(1 + random_.below(10));
      if (random_.chance(0.25)) add_use();
      if (random_.chance(0.1)) use_many_times();
      if (random_.chance(0.15)) pace_over_alarm();
      head_for(place_by_walls(), 12);
    }
    level_.goal = disc_round(route_.back().at);
    level_.time_limit = level_.time_of(route_.back().tick);
  }

  void use_many_times() {
    const std::string id = "pile" + std::to_string(level_.distractions.size());
    const int uses = 5 + random_.below(5);
    level_.distractions.push_back({id, disc_round(route_.back().at), level_.time_of(random_.below(2)), uses});
    for (int use = 0; use < uses; ++use) {
      if (random_.chance(0.8)) route_.push_back({route_.back().tick + 1, route_.back().at});
      route_.back().use.push_back(id);
    }
  }

  /// Steps in and out of an alarm, about as often as it has uses.
  void pace_over_alarm() {
    const Vec2 outside = route_.back().at;
    head_for(place_by_walls(), 1);
    const Vec2 inside = route_.back().at;
    const int uses = 1 + random_.below(9);
    level_.distractions.push_back({"beam" + std::to_string(level_.distractions.size()),
                                   {inside, distance(inside, outside) * random_.between(0.1, 0.9)},
                                   level_.time_of(random_.below(2)),
                                   uses,
                                   {},
                                   true});
    for (int entry = uses - 1 + random_.below(3); entry > 0; --entry) {
      for (const Vec2 at : {outside, inside}) route_.push_back({route_.back().tick + 1, at});
    }
  }

  void lay_route() {
    route_ = {{0, level_.player.start}};
    for (int leg = 2 + random_.below(3); leg > 0; --leg) {
      const Keyframe from = route_.back();
      const Vec2 way = random_.point_in(room_.padded(-1)) - from.at;
      const double stride = planting_.pace * level_.stride();
      const auto ticks = static_cast<Tick>(length(way) / stride);
      if (ticks > 0) route_.push_back({from.tick + ticks, from.at + unit(way) * (ticks * stride)});
      if (leg > 1 && random_.chance(0.5)) add_use();
      if (leg > 1 && random_.chance(0.5))
        stay_for(1 + static_cast<Tick>(Seconds{random_.between(0, 2.5)} / level_.tick));
    }
    level_.goal = disc_round(route_.back().at);
    level_.time_limit = level_.time_of(route_.back().tick);
  }

  void add_use() {
    const std::string id = "lure" + std::to_string(level_.distractions.size());
    const Tick delay = random_.chance(0.5) ? 0 : random_.below(12);
    level_.distractions.push_back({id, disc_round(route_.back().at), level_.time_of(delay), 1});
    route_.back().use.push_back(id);
    if (!random_.chance(0.3)) return;
    if (const Tick later = random_.below(8); later > 0)
      route_.push_back({route_.back().tick + later, route_.back().at});
    route_.back().use.push_back(id);
    level_.distractions.back().uses = 2;
  }

  void stay_for(Tick ticks) {
    route_.push_back({route_.back().tick + ticks, route_.back().at});
    if (!random_.chance(0.5)) return;
    const std::string id = "safe" + std::to_string(level_.objectives.size());
    level_.objectives.push_back({id, disc_round(route_.back().at), level_.time_of(random_.chance(0.3) ? 0 : ticks)});
  }

  void add_gadgets() {
    const auto on_route = [&] { return position_at(route_, random_.below(route_.back().tick + 1)); };
    for (int count = random_.below(planting_.cramped ? 2 : 3); count > 0; --count) {
      const Disc area{random_.point_in(Disc{on_route(), 1}.bounds()), random_.between(0.2, 2)};
      level_.distractions.push_back({"alarm" + std::to_string(count),
                                     area,
                                     level_.time_of(random_.chance(0.7) ? 0 : 3),
                                     static_cast<int>(random_.one_of({1, 2, 1e9})),
                                     {},
                                     true});
    }
    for (Distraction& distraction : level_.distractions) {
      if (random_.chance(planting_.cramped ? 0.2 : 0.5))
        distraction.noise = {{on_route(), random_.between(2, 12)}, Seconds{random_.one_of({0, 1})}};
    }
    for (int count = random_.below(5); count > 0; --count) {
      // One edge passes just beyond a place where the player is.
      const Vec2 at = on_route();
      const Vec2 turn = direction({random_.chance(0.4) ? 0 : random_.between(0, 360)});
      Polygon shape =
          Box{{-planting_.miss, -random_.between(0.1, 4)}, {random_.between(0.1, 6), random_.between(0.1, 4)}}
              .corners();
      for (Vec2& corner : shape) corner = at + rotate(corner, turn);
      if (random_.chance(0.4)) {
        level_.cover.push_back(shape);
      } else {
        level_.shadows.push_back({shape, random_.one_of({0, 0.3, 0.6})});
      }
    }
  }

  [[nodiscard]] bool is_clear(const Polygon& shape) const {
    const Region wall(outline_of(shape));
    for (std::size_t i = 0; i < route_.size(); ++i) {
      const Segment leg{route_[i == 0 ? 0 : i - 1].at, route_[i].at};
      if (!wall.keeps_clear(leg, level_.player.radius + planting_.miss)) return false;
    }
    const auto covers = [&](const auto& item) { return wall.covers(item.area.centre); };
    return !wall.encloses(level_.player.start) && !wall.covers(level_.goal.centre) &&
           std::none_of(level_.objectives.begin(), level_.objectives.end(), covers) &&
           std::none_of(level_.distractions.begin(), level_.distractions.end(), covers);
  }

  /// The largest value up to `most` for which `fits` holds, given that it holds for 0.
  static double largest(double most, const std::function<bool(double)>& fits) {
    if (fits(most)) return most;
    double good = 0;
    for (int halving = 0; halving < 22; ++halving) {
      const double middle = (good + most) / 2;
      if (fits(middle)) {
        good = middle;
      } else {
        most = middle;
      }
    }
    return good;
  }

  void add_wall() {
    const Vec2 centre = random_.point_in(room_);
    const Vec2 turn = direction({random_.chance(0.4) ? 0 : random_.between(0, 180)});
    const Vec2 half{1, random_.one_of({0.02, 0.2, 1})};
    const auto shape = [&](double size) {
      Polygon corners = Box{-half * size, half * size}.corners();
      for (Vec2& corner : corners) corner = centre + rotate(corner, turn);
      return corners;
    };
    const auto blocks = static_cast<Blocks>(random_.one_of({0, 0, 0, 1, 2}));
    const double size = blocks == Blocks::kSight ? 1 : largest(4, [&](double s) { return is_clear(shape(s)); });
    if (size > 0.2) level_.walls.push_back({shape(size), blocks});
  }

  /// Adds a few steps near `home`, and returns the first. The last leads to `next`.
  StepId add_steps(Level& level, const Terrain& terrain, Vec2 home, std::optional<StepId> next) {
    const auto first = static_cast<StepId>(level.steps.size());
    for (int count = 1 + random_.below(3); count >= 0; --count) {
      Step step{Step::Wait{Seconds{random_.between(0.1, 1.5)}}};
      const Vec2 to = random_.point_in(Box{home, home}.padded(planting_.cramped ? 1.5 : 5));
      if (count > 0 && random_.chance(0.3)) {
        step.action = Step::Face{{random_.between(0, 360)}};
      } else if (count > 0 && terrain.walkable().encloses(to) && can_walk(terrain, home, to)) {
        step.action = Step::Move{to, random_.chance(0.2)};
        stops_.push_back(to);
      }
      step.next = count > 0 ? static_cast<StepId>(level.steps.size() + 1) : next;
      level.steps.push_back(step);
    }
    return first;
  }

  [[nodiscard]] bool can_walk(const Terrain& terrain, Vec2 home, Vec2 to) const {
    if (!planting_.straight_walks) return terrain.pathfinder().path(home, to).has_value();
    // A distraction can turn a guard from anywhere on its way, so no wall may be anywhere among its stops.
    Box all{to, to};
    for (const Vec2 stop : stops_) all.add(stop);
    bool is_open = true;
    terrain.walkable().edges_in(all.padded(1e-3), [&](const Segment&) { is_open = false; });
    return is_open;
  }

  void add_guard(const World& empty) {
    Level next = level_;
    Guard guard{"guard" + std::to_string(next.guards.size()),
                random_.point_in(room_),
                {random_.between(0, 360)},
                random_.between(0.5, 3),
                random_.between(40, 400)};
    if (!empty.terrain().walkable().encloses(guard.at)) return;
    stops_ = {guard.at};
    guard.eyes = {{random_.one_of({20, 66, 66, 110, 180, 250, 360})}, 0, random_.one_of({0, 0.5, 0.5, 1})};
    if (random_.chance(0.7))
      guard.patrol = add_steps(next, empty.terrain(), guard.at, static_cast<StepId>(next.steps.size()));
    for (std::size_t i = 0; i < next.distractions.size(); ++i) {
      if (!random_.chance(0.4)) continue;
      const std::optional<StepId> afterwards = random_.chance(0.5) ? guard.patrol : std::nullopt;
      guard.on.push_back({static_cast<DistractionId>(i), add_steps(next, empty.terrain(), guard.at, afterwards)});
    }

    const auto misses = [&](double range) {
      Level alone = next;
      alone.guards = {guard};
      // The same eyes, grown by the margin that they must miss by.
      const double miss = planting_.miss;
      alone.guards[0].eyes = {
          {std::min(guard.eyes.fov.value + 30 * miss, 360.0)}, range + miss, guard.eyes.touch + miss};
      return !verify(World(alone, empty), route_, CloseCalls::kAgainstRoute);
    };
    if (!misses(1)) return;
    guard.eyes.range = largest(25, misses);
    next.guards.push_back(guard);
    level_ = std::move(next);
  }

  Random random_;
  Planting planting_;
  Box room_;
  Level level_;
  Route route_;
  std::vector<Vec2> stops_;
};

Json json_of(Vec2 point) { return {point.x, point.y}; }

Json json_of(const Polygon& polygon) {
  Json corners = Json::array();
  for (const Vec2 corner : polygon) corners.push_back(json_of(corner));
  return {{"polygon", corners}};
}

std::string name_of(std::optional<StepId> step) { return step ? "all." + std::to_string(index(*step)) : "stop"; }

Json json_of(const Step& step, std::size_t number) {
  Json json{{"id", std::to_string(number)}, {"next", name_of(step.next)}};
  if (const auto* move = std::get_if<Step::Move>(&step.action))
    json.update({{"move", json_of(move->to)}, {"strafe", move->strafe}});
  if (const auto* face = std::get_if<Step::Face>(&step.action)) json["face"] = face->toward.value;
  if (const auto* wait = std::get_if<Step::Wait>(&step.action)) json["wait"] = wait->time.count();
  return json;
}

}  // namespace

Planted plant(std::uint64_t seed, const Planting& planting) { return Planter(seed, planting).plant(); }

bool fits(const World& world, Vec2 point) {
  const Region& floor = world.terrain().walkable();
  return floor.encloses(point) && floor.keeps_clear(point, world.level().player.radius);
}

Pose random_pose(const World& world, Random& random) {
  const Region& floor = world.terrain().walkable();
  const Segment& edge = floor.outline()[random.below(static_cast<int>(floor.outline().size()))];
  Pose pose{lerp(edge.from, edge.to, random.one_of({0, 0.4})),
            {random.chance(0.3) ? 45.0 * random.below(8) : random.between(0, 360)}};
  for (bool is_placed = random.chance(0.3); !is_placed; is_placed = floor.encloses(pose.at))
    pose.at = random.point_in(floor.bounds());
  return pose;
}

Eyes random_eyes(Random& random) {
  return {{random.one_of({5, 66, 90, 180, 181, 270, 359.5, 360})}, random.between(1, 14), random.one_of({0, 0.5, 3})};
}

Level transformed(Level level, const std::function<Vec2(Vec2)>& move) {
  const auto turn = [&](Degrees angle) { return heading(move(direction(angle)) - move({})); };
  const auto move_all = [&](Polygon& shape) { std::transform(shape.begin(), shape.end(), shape.begin(), move); };
  for (Polygon& shape : level.floor) move_all(shape);
  for (Wall& wall : level.walls) move_all(wall.shape);
  level.player.start = move(level.player.start);
  level.goal.centre = move(level.goal.centre);
  for (Objective& objective : level.objectives) objective.area.centre = move(objective.area.centre);
  for (Distraction& distraction : level.distractions) distraction.area.centre = move(distraction.area.centre);
  for (Step& step : level.steps) {
    if (auto* walk = std::get_if<Step::Move>(&step.action)) walk->to = move(walk->to);
    if (auto* face = std::get_if<Step::Face>(&step.action)) face->toward = turn(face->toward);
  }
  for (Guard& guard : level.guards) {
    guard.at = move(guard.at);
    guard.facing = turn(guard.facing);
  }
  return level;
}

std::string to_json(const Level& level) {
  const auto disc = [](const Disc& area, Json json) {
    json.update({{"at", json_of(area.centre)}, {"radius", area.radius}});
    return json;
  };
  const Player& player = level.player;
  Json json{{"skulk", 1},
            {"tick", level.tick.count()},
            {"time_limit", level.time_limit.count()},
            {"player", {{"start", json_of(player.start)}, {"speed", player.speed}, {"radius", player.radius}}},
            {"goal", disc(level.goal, Json::object())}};
  for (const Polygon& shape : level.floor) json["floor"].push_back(json_of(shape));
  for (const Wall& wall : level.walls) {
    json["walls"].push_back(json_of(wall.shape));
    json["walls"].back()["blocks"] = std::array{"both", "movement", "sight"}[index(wall.blocks)];
  }
  for (const Objective& o : level.objectives)
    json["objectives"].push_back(disc(o.area, {{"id", o.id}, {"hold", o.hold.count()}}));
  for (const Distraction& d : level.distractions) {
    json["distractions"].push_back(disc(d.area, {{"id", d.id}, {"delay", d.delay.count()}, {"uses", d.uses}}));
  }
  for (std::size_t i = 0; i < level.steps.size(); ++i) json["routines"]["all"].push_back(json_of(level.steps[i], i));
  for (const Guard& guard : level.guards) {
    Json entry{{"id", guard.id},
               {"at", json_of(guard.at)},
               {"facing", guard.facing.value},
               {"speed", guard.speed},
               {"turn_rate", guard.turn_rate},
               {"fov", guard.eyes.fov.value},
               {"range", guard.eyes.range},
               {"touch", guard.eyes.touch}};
    if (guard.patrol) entry["patrol"] = name_of(guard.patrol);
    for (const Reaction& reaction : guard.on)
      entry["on"][level.distractions[index(reaction.to)].id] = name_of(reaction.step);
    json["guards"].push_back(entry);
  }
  return json.dump();
}

std::string to_json(const Route& route) {
  Json keyframes = Json::array();
  for (const Keyframe& k : route) keyframes.push_back({{"tick", k.tick}, {"at", json_of(k.at)}, {"use", k.use}});
  return Json{{"route", keyframes}}.dump();
}

}  // namespace skulk::test
