#include "planted_course.hpp"

#include "planted_moves.hpp"
#include "skulk/geometry/overlay.hpp"
#include "skulk/world/mobility.hpp"
#include "skulk/world/verify.hpp"

namespace skulk::test {
namespace {

/// Lays the route, and what it uses.
class RouteLayer {
 public:
  explicit RouteLayer(Site& site) : site_(site), random_(site.random), level_(site.level), route_(site.route) {}

  void lay() {
    lay_rooms();
    if (site_.has_moves) give_moves(site_);
    route_ = {{0, level_.player.start}};
    for (int legs = 2 + random_.below(4); legs > 0; --legs) {
      if (random_.chance(0.35)) stay_for(1 + random_.below(3));
      if (random_.chance(0.55)) use_something();
      if (random_.chance(0.25)) add_objective();
      if (random_.chance(0.15)) pace_over_alarm();
      if (random_.chance(0.25)) {
        take_link(place_in(random_.one_of(site_.rooms)), 1 + random_.below(3));
      } else if (site_.has_moves) {
        go_at_some_pace(place_in(site_.room_of(here())));
      } else {
        head_for(random_.chance(0.3) ? earlier_place() : place_in(site_.room_of(here())), 1 + random_.below(6));
      }
    }
    if (random_.chance(0.2)) add_objective();
    const Objective goal = site_.placed(Objective{}, here());
    level_.goal = goal.area;
    if (!goal.shape.empty()) level_.goal_shape = goal.shape;
    level_.time_limit = level_.time_of(site_.end());
  }

 private:
  [[nodiscard]] Vec2 here() const { return route_.back().at; }

  void lay_rooms() {
    level_.tick = Seconds{random_.one_of({0.1, 0.25, 0.5})};
    level_.player.speed = random_.between(0.25, 0.9) / level_.tick.count();
    level_.player.radius = random_.one_of({0.1, 0.25, 0.4});
    const bool has_storeys = random_.chance(0.5);
    for (int room = 0, count = 1 + random_.below(2); room < count; ++room) {
      const Vec2 offset{room * kRoomPitch, 0};
      const Vec2 corner = offset + random_.point_in({{1, 1}, {2, 2}});
      level_.floor.push_back(
          site_.rooms.emplace_back(Box{corner, corner + random_.point_in({{2, 0.9}, {6, 2.5}})}).corners());
      if (has_storeys) level_.storeys.push_back({site_.new_id(), offset, offset.x + kRoomPitch - 1});
    }
    level_.player.start = place_in(site_.rooms.front());
  }

  Vec2 place_in(const Box& room) {
    const Box free = room.padded(-level_.player.radius - kHair);
    const Vec2 any = random_.point_in(free);
    return {random_.one_of({any.x, any.x, free.low.x, free.high.x}), random_.one_of({any.y, any.y, any.y, free.low.y})};
  }

  Vec2 earlier_place() {
    const Vec2 place = random_.one_of(route_).at;
    return &site_.room_of(place) == &site_.room_of(here()) ? place : here();
  }

  void stay_for(Tick ticks) { route_.push_back({site_.end() + ticks, here()}); }

  void head_for(Vec2 to, Tick most) {
    const double strides = distance(here(), to) / level_.stride();
    const Tick ticks = std::clamp(static_cast<Tick>(std::ceil(strides)), 1, most);
    route_.push_back({site_.end() + ticks, strides <= ticks ? to : lerp(here(), to, ticks / strides)});
  }

  /// Each step is as long as its pace allows. The pace may change at every tick.
  void go_at_some_pace(Vec2 to) {
    const Player& player = level_.player;
    std::vector<double> speeds{player.speed, player.crouch_speed.value_or(0)};
    if (player.run) speeds.push_back(player.run->speed);
    const bool is_fitful = random_.chance(0.3);
    double speed = random_.chance(0.4) ? player.crouch_speed.value_or(player.speed) : random_.one_of(speeds);
    for (int ticks = 1 + random_.below(speed == player.crouch_speed ? 14 : 6); ticks > 0 && here() != to; --ticks) {
      const double share = speed * level_.tick.count() / distance(here(), to);
      route_.push_back({site_.end() + 1, share >= 1 ? to : lerp(here(), to, share)});
      if (is_fitful) speed = random_.one_of(speeds);
    }
  }

  void take_link(Vec2 to, Tick ticks) {
    Link link{site_.new_id(), here(), to, random_.between(0.05, 0.4), level_.tick * (ticks - random_.one_of({0, 0.6}))};
    link.is_one_way = random_.chance(0.5);
    if (link.is_one_way) link.from = here() + site_.any_direction() * (link.radius - kHair);
    link.takes_guards = !link.is_one_way && random_.chance(0.5);
    if (!link.is_one_way && random_.chance(0.5)) std::swap(link.from, link.to);
    route_.back().take = level_.links.emplace_back(link).id;
    route_.push_back({site_.end() + ticks, to});
  }

  Distraction new_thing_to_use() {
    Distraction thing = site_.placed(Distraction{.id = site_.new_id(), .area = {}, .uses = 0}, here());
    thing.kind = static_cast<Distraction::Kind>(random_.one_of({0, 1, 1, 2, 2, 2, 2}));
    if (thing.kind != Distraction::Kind::kKey && random_.chance(0.4)) thing.delay = level_.tick * random_.between(1, 3);
    if (thing.kind == Distraction::Kind::kPlain) return thing;
    thing.fact = site_.new_fact();
    if (random_.chance(0.6)) thing.hold = level_.time_of(site_.held(Area(thing.area, thing.shape), site_.end()));
    if (thing.kind == Distraction::Kind::kKey) return thing;
    if (random_.chance(0.5)) thing.lasts = level_.tick * random_.between(0.6, 7);
    thing.toggles = random_.chance(0.4);
    if (random_.chance(0.2)) thing.uses = 1000;
    return thing;
  }

  void use(Distraction& thing) {
    ++thing.uses;
    route_.back().use.push_back(thing.id);
  }

  void use_something() {
    for (Distraction& old : level_.distractions) {
      const Area area(old.area, old.shape);
      if (!old.is_alarm && old.kind != Distraction::Kind::kKey && area.contains(here()) &&
          site_.held(area, site_.end()) >= level_.ticks_to_last(old.hold))
        use(old);
    }
    Distraction& thing = level_.distractions.emplace_back(new_thing_to_use());
    use(thing);
    while (thing.kind != Distraction::Kind::kKey && random_.chance(0.3)) {
      if (random_.chance(0.6)) stay_for(1 + random_.below(2));
      use(thing);
    }
  }

  void add_objective() {
    Objective objective = site_.placed(Objective{.id = site_.new_id(), .area = {}}, here());
    if (random_.chance(0.6))
      objective.hold = level_.time_of(site_.held(Area(objective.area, objective.shape), site_.end()));
    objective.is_required = random_.chance(0.85);
    level_.objectives.push_back(objective);
  }

  /// Enters an alarm about as often as it has uses, on foot or by a link that ends in it.
  void pace_over_alarm() {
    const Vec2 outside = here();
    head_for(place_in(site_.room_of(here())), 1);
    const Vec2 inside = here();
    const int uses = 1 + random_.below(3);
    level_.distractions.push_back(site_.placed(Distraction{.id = site_.new_id(),
                                                           .area = {},
                                                           .delay = level_.time_of(random_.below(2)),
                                                           .uses = random_.chance(0.2) ? kWithoutEnd : uses,
                                                           .is_alarm = true},
                                               inside));
    const bool hops = random_.chance(0.3);
    for (int entries = uses - 1 + random_.below(2); entries > 0; --entries) {
      if (hops) take_link(inside, 1);
      if (hops) continue;
      for (const Vec2 place : {outside, inside}) route_.push_back({site_.end() + 1, place});
    }
  }

  Site& site_;
  Random& random_;
  Level& level_;
  Route& route_;
};

/// Makes changes to the level, and keeps those that leave the route legal.
class Tightener {
 public:
  explicit Tightener(Site& site) : site_(site), random_(site.random), level_(site.level), route_(site.route) {}

  void tighten() {
    using Change = void (Tightener::*)();
    const auto attempt = [&](Change change) { site_.attempt([&] { (this->*change)(); }); };
    const std::vector<Change> early{&Tightener::restrict_uses,  &Tightener::restrict_objective, &Tightener::arm_alarm,
                                    &Tightener::add_checkpoint, &Tightener::add_gate,           &Tightener::add_gate,
                                    &Tightener::add_near_miss,  &Tightener::add_shelter};
    for (int changes = 3 + random_.below(site_.has_moves ? 2 : 6); changes > 0; --changes)
      attempt(random_.one_of(early));
    for (int guards = random_.below(site_.has_moves ? 2 : 4); guards > 0; --guards) attempt(&Tightener::add_guard);
    if (random_.chance(0.7)) level_.goal_condition = all_facts_at(site_.end());
  }

 private:
  /// By tick, up to one past the end.
  [[nodiscard]] std::vector<FactSet> history() const {
    Level naming_all = level_;
    naming_all.goal_condition.all = ~FactSet{0};
    const Rules rules(naming_all);
    const FactHistory facts = rules.play(route_).facts;
    std::vector<FactSet> by_tick;
    for (Tick tick = 0; tick <= site_.end() + 1; ++tick) by_tick.push_back(facts.at(tick));
    return by_tick;
  }

  [[nodiscard]] Condition all_facts_at(Tick tick) const {
    const std::vector<FactSet> facts = history();
    FactSet ever = 0;
    for (const FactSet some : facts) ever |= some;
    return {facts[tick], ever & ~facts[tick]};
  }

  /// One fact that stays the same over some ticks. If it can be, it is one that changes just before or after them.
  Condition holding_over(Tick first, Tick last) {
    const std::vector<FactSet> facts = history();
    FactSet changes_within = 0;
    FactSet changes = 0;
    for (Tick tick = 0; tick < std::ssize(facts); ++tick)
      (first <= tick && tick <= last ? changes_within : changes) |= facts[tick] ^ facts[first];
    const FactSet beside = (facts[std::max(first - 1, 0)] ^ facts[first]) | (facts[last + 1] ^ facts[first]);
    const FactSet choice = ((beside & ~changes_within) != 0 ? beside : changes) & ~changes_within;
    if (choice == 0 || random_.chance(0.15)) return {site_.add_timer(first, last), 0};
    FactSet fact = 0;
    while ((fact & choice) == 0) fact = FactSet{1} << random_.below(64);
    return {fact & facts[first], fact & ~facts[first]};
  }
  Condition failing_over(Tick first, Tick last) {
    const Condition opposite = holding_over(first, last);
    return {opposite.none, opposite.all};
  }

  void restrict_uses() {
    for (const Keyframe& keyframe : route_) {
      for (Distraction& thing : level_.distractions) {
        if (std::ranges::count(keyframe.use, thing.id) == thing.uses && random_.chance(0.5))
          thing.condition = holding_over(keyframe.tick, keyframe.tick);
      }
      for (Link& link : level_.links) {
        if (keyframe.take == link.id && random_.chance(0.5))
          link.condition = holding_over(keyframe.tick, keyframe.tick);
      }
    }
  }

  void restrict_objective() {
    if (level_.objectives.empty()) return;
    const auto id = static_cast<ObjectiveId>(random_.below(static_cast<int>(level_.objectives.size())));
    if (const std::optional<Tick> first = find_hold(level_, route_, id, 0))
      level_.objectives[index(id)].condition = holding_over(*first, *first + level_.hold_ticks(id));
  }

  /// One that the route crosses while it is not armed.
  void arm_alarm() {
    const Tick tick = site_.any_tick();
    Distraction alarm =
        site_.placed(Distraction{.id = site_.new_id(), .area = {}, .uses = 2, .is_alarm = true}, site_.at(tick));
    if (random_.chance(0.5)) alarm = {.id = alarm.id, .area = {site_.at(tick), 1.5}, .is_alarm = true};
    const Tick entry = tick - site_.held(Area(alarm.area, alarm.shape), tick);
    alarm.condition = failing_over(entry, entry);
    level_.distractions.push_back(alarm);
  }

  /// An objective that only a player with the route's own facts can do.
  void add_checkpoint() {
    const Tick tick = site_.any_tick();
    level_.objectives.push_back({site_.new_id(), {site_.at(tick), 0.01}, {}, {}, all_facts_at(tick)});
  }

  /// Right across a room, and open just while the route is at it.
  void add_gate() {
    const Vec2 middle = site_.at(site_.any_tick());
    const Vec2 along = direction({random_.one_of({90, 90, 70, 120})}) * 3.0;
    const Vec2 across{random_.one_of({0.005, 0.1, 0.6}), 0};
    const Polygon slab{middle - along - across, middle - along + across, middle + along + across,
                       middle + along - across};
    const Segment span{middle - along, middle + along};
    const bool is_door = random_.chance(0.5);
    const Gate gate{is_door ? Region({span, {span.to, span.from}}) : Region(outline_of(slab)), {}, is_door};
    Tick first = site_.end();
    Tick last = 0;
    for (Tick tick = 0; tick <= site_.end(); ++tick) {
      const Tick before = tick == 0 || is_leaving_by_link(route_, tick - 1) ? tick : tick - 1;
      if (is_in_link(route_, tick) || !gate.is_in_way({site_.at(before), site_.at(tick)}, level_.player.radius))
        continue;
      first = std::min(first, before);
      last = tick;
    }
    if (is_door) return level_.doors.push_back({site_.new_id(), span, holding_over(first, last), random_.chance(0.5)});
    level_.walls.push_back({slab, static_cast<Blocks>(random_.below(2)), failing_over(first, last)});
  }

  /// A wall or a door that is there just as the route brushes past.
  void add_near_miss() {
    const Tick tick = site_.any_tick();
    const Vec2 turn = site_.any_direction();
    const double gap = level_.player.radius + kHair;
    Polygon shape =
        Box{{gap, -random_.between(0, 1)}, {gap + random_.between(0.01, 1), random_.between(0.01, 1)}}.corners();
    for (Vec2& corner : shape) corner = site_.at(tick) + rotate(corner, turn);
    if (random_.chance(0.3))
      return level_.doors.push_back(
          {site_.new_id(), {shape[0], shape[3]}, failing_over(tick, tick), random_.chance(0.5)});
    level_.walls.push_back(
        {shape, static_cast<Blocks>(random_.below(site_.has_moves ? 5 : 3)), holding_over(tick, tick)});
  }

  /// Cover, a shadow or a curtain for a few ticks of the route, and a camera that looks on just then.
  void add_shelter() {
    const Tick first = site_.any_tick();
    Tick last = first;
    Box box{site_.at(first), site_.at(first)};
    for (; last < site_.end() && !is_leaving_by_link(route_, last) && random_.chance(0.6); ++last)
      box.add(site_.at(last + 1));
    if (site_.looking == Looking::kContinuously && !is_leaving_by_link(route_, last)) box.add(site_.at(last + 1));
    const Polygon shape = box.padded(site_.margin + 20 * kHair).corners();
    const Condition condition = holding_over(first, last);
    if (const int kind = random_.below(3); kind == 0) {
      level_.cover.push_back(shape);
      level_.cover_conditions.push_back(condition);
    } else if (kind == 1) {
      level_.shadows.push_back({shape, random_.one_of({0, 0.3, 0.6}), condition});
    } else {
      level_.walls.push_back({shape, Blocks::kSight, condition});
    }
    add_keenest({.id = site_.new_id(),
                 .at = random_.point_in(site_.room_of(box.low)),
                 .eyes = {{360}, 0, 0},
                 .is_camera = true,
                 .condition = {site_.add_timer(first, last), 0}});
  }

  StepId add_steps(Vec2 home, std::optional<StepId> next) {
    const auto first = static_cast<StepId>(level_.steps.size());
    for (int left = 1 + random_.below(2); left >= 0; --left) {
      Step step{Step::Wait{level_.tick * random_.between(1, 4)}};
      if (left > 0) step.action = Step::Face{{random_.between(0, 360)}};
      if (left > 0 && random_.chance(0.4))
        step.action =
            Step::Move{random_.point_in(random_.chance(0.7) ? site_.room_of(home) : random_.one_of(site_.rooms))};
      step.next = left > 0 ? static_cast<StepId>(level_.steps.size() + 1) : next;
      level_.steps.push_back(step);
    }
    return first;
  }

  void add_guard() {
    const Tick tick = site_.any_tick();
    Guard guard{site_.new_id(),
                random_.point_in(site_.room_of(site_.at(tick))),
                {random_.between(0, 360)},
                level_.player.speed,
                120 / level_.tick.count(),
                {{random_.one_of({40, 90, 180, 250, 360})}, 0, 0}};
    if (random_.chance(0.4)) guard.patrol = add_steps(guard.at, static_cast<StepId>(level_.steps.size()));
    if (random_.chance(0.4)) guard.condition = holding_over(tick, tick);
    for (std::size_t heard = 0; heard < level_.distractions.size() + level_.objectives.size(); ++heard) {
      if (random_.chance(0.3))
        guard.on.push_back({static_cast<DistractionId>(heard), add_steps(guard.at, guard.patrol)});
    }
    add_keenest(guard);
  }

  /// Gives a guard the longest range that misses the route.
  void add_keenest(const Guard& guard) {
    level_.guards.push_back(guard);
    if (site_.has_moves) return;  // Its senses are sharpened last, with all the others'.
    if (site_.stretch([&](double range) { level_.guards.back().eyes.range = range; }, 8) == 0) level_.guards.pop_back();
  }

  Site& site_;
  Random& random_;
  Level& level_;
  const Route& route_;
};

}  // namespace

Planted plant_course(std::uint64_t seed, Looking looking, double margin, bool has_moves) {
  Site site(seed, looking, margin);
  site.has_moves = has_moves;
  RouteLayer(site).lay();
  if (has_moves) add_moves(site);
  Tightener(site).tighten();
  if (has_moves) sharpen_senses(site);
  return {site.level, site.route};
}

}  // namespace skulk::test
