#include "planted_moves.hpp"

#include "skulk/world/mobility.hpp"
#include "skulk/world/reach.hpp"

namespace skulk::test {
namespace {

/// In metres: further than any room is long.
constexpr double kAcrossARoom = 8;
/// A wave may need a sheet for each set of guards.
constexpr std::size_t kEnoughGuards = 4;

class MovePlanter {
 public:
  explicit MovePlanter(Site& site) : site_(site), random_(site.random), level_(site.level), route_(site.route) {}

  void plant() {
    using Change = void (MovePlanter::*)();
    const auto attempt = [&](Change change, int times) {
      for (; times > 0 && level_.guards.size() < kEnoughGuards; --times) site_.attempt([&] { (this->*change)(); });
    };
    if (level_.player.crouch_speed) {
      attempt(&MovePlanter::add_crawlway, random_.below(3));
      attempt(random_.chance(0.5) ? &MovePlanter::add_low_wall : &MovePlanter::add_low_cover, random_.below(2));
    }
    attempt(&MovePlanter::add_loud_floor, random_.below(3));
    std::vector<Change> changes{&MovePlanter::add_pace_watcher, &MovePlanter::add_noise};
    if (level_.player.takedown) changes.push_back(&MovePlanter::add_victim);
    random_.shuffle(changes);
    for (const Change change : changes)
      attempt(change, random_.below(change == &MovePlanter::add_pace_watcher ? 2 : 4));
    if (random_.chance(0.5)) site_.attempt([&] { add_pocket(); });
  }

 private:
  [[nodiscard]] World world() const { return World(level_); }

  [[nodiscard]] bool is_indoors(Vec2 at) const {
    return std::ranges::any_of(site_.rooms, [&](const Box& room) { return room.padded(-kHair).contains({at, at}); });
  }

  Keyframe& keyframe_at(Tick tick) {
    const auto next = std::ranges::lower_bound(route_, tick, {}, &Keyframe::tick);
    return next->tick == tick ? *next : *route_.insert(next, {tick, site_.at(tick)});
  }

  /// Ticks in a row, on foot, whose gait is no louder than that of some tick. It is a crouch if one can be found.
  TickRange quiet_stretch(bool wants_crouch) {
    const World paced = world();
    const auto gait = [&](Tick tick) { return gait_at(paced.mobility(), route_, tick); };
    Tick tick = site_.any_tick();
    for (int tries = 8; tries > 0 && wants_crouch && gait(tick) != Gait::kCrouching; --tries) tick = site_.any_tick();
    TickRange ticks{tick, tick};
    while (ticks.first > 0 && !is_leaving_by_link(route_, ticks.first - 1) && gait(ticks.first - 1) <= gait(tick))
      --ticks.first;
    while (ticks.last < site_.end() && !is_leaving_by_link(route_, ticks.last) && gait(ticks.last + 1) <= gait(tick))
      ++ticks.last;
    return ticks;
  }

  [[nodiscard]] Box box_round(TickRange ticks) const {
    Box box{site_.at(ticks.first), site_.at(ticks.first)};
    for (Tick tick = ticks.first; tick <= ticks.last; ++tick) box.add(site_.at(tick));
    return box;
  }

  Condition always_or_over(TickRange ticks) {
    return random_.chance(0.6) ? Condition{} : Condition{site_.add_timer(ticks.first, ticks.last), 0};
  }

  /// Right across a room, and as wide as the crouch that goes through it.
  void add_crawlway() {
    const TickRange ticks = quiet_stretch(true);
    const Vec2 middle = site_.at((ticks.first + ticks.last) / 2);
    level_.walls.push_back({{}, Blocks::kStanding, always_or_over(ticks)});
    const auto widen = [&](double half) {
      level_.walls.back().shape = Box{middle - Vec2{half + kHair, 3}, middle + Vec2{half + kHair, 3}}.corners();
    };
    widen(0);
    // Guards need some floor.
    site_.stretch(widen, 0.8, true);
  }

  /// The route brushes past it, and a camera looks over it.
  void add_low_wall() {
    const TickRange ticks = quiet_stretch(true);
    const Box way = box_round(ticks).padded(level_.player.radius + kHair);
    const Box wall{{way.low.x, way.high.y}, {way.high.x, way.high.y + 0.05}};
    // No link may end at a wall. It is the reader that sees to that, and not `verify`.
    const auto is_at_wall = [&](const Keyframe& one) {
      return wall.padded(level_.player.radius).contains({one.at, one.at});
    };
    if (std::ranges::any_of(route_, is_at_wall)) return;
    level_.walls.push_back({wall.corners(), Blocks::kLow, always_or_over(ticks)});
    const Vec2 beyond{(way.low.x + way.high.x) / 2, way.high.y + 0.1};
    if (is_indoors(beyond)) watch_over(ticks, beyond);
  }

  void add_low_cover() {
    const TickRange ticks = quiet_stretch(true);
    level_.low_cover.push_back({box_round(ticks).padded(site_.margin + 20 * kHair).corners(), always_or_over(ticks)});
    watch_over(ticks, random_.point_in(site_.room_of(site_.at(ticks.first))));
  }

  /// Under some of the route, or with its edge a hair from it.
  void add_loud_floor() {
    const TickRange ticks = quiet_stretch(random_.chance(0.5));
    const Box way = box_round(ticks).padded(kHair);
    const Box beside{{way.low.x - 1, way.high.y}, way.high + Vec2{1, 2}};
    level_.loud.push_back({(random_.chance(0.7) ? way.padded(random_.one_of({0, 0.4})) : beside).corners(), 0});
  }

  void add_pace_watcher() {
    const TickRange ticks = quiet_stretch(random_.chance(0.5));
    watch_over(ticks, random_.point_in(site_.room_of(site_.at(ticks.first))));
  }

  /// Adds a guard that is on duty for just those ticks, so that it can be keen enough to leave no other pace.
  void watch_over(TickRange ticks, Vec2 from) {
    Guard& guard = add_guard(from);
    guard.eyes.fov = {360};
    guard.is_camera = random_.chance(0.3);
    guard.is_immune = random_.chance(0.8);
    guard.condition = {site_.add_timer(ticks.first, ticks.last), 0};
  }

  Guard& add_guard(Vec2 at) {
    return level_.guards.emplace_back(Guard{site_.new_id(),
                                            at,
                                            {random_.between(0, 360)},
                                            level_.player.speed * random_.one_of({0.01, 0.5, 1}),
                                            400 / level_.tick.count(),
                                            {{random_.one_of({40, 120, 360})}, 0, 0}});
  }

  /// Adds a guard that is at a place at a tick. It may have walked there straight, from the side that `whence` points
  /// to.
  Guard& add_guard_passing(Vec2 place, Tick tick, Vec2 whence) {
    const Vec2 start = place + whence * random_.between(0, 3);
    if (tick == 0 || random_.chance(0.3) || !is_indoors(start)) return add_guard(place);
    Step step{Step::Move{place, true}};
    step.speed = distance(start, place) / level_.time_of(tick).count();
    level_.steps.push_back(step);
    Guard& guard = add_guard(start);
    guard.patrol = static_cast<StepId>(level_.steps.size() - 1);
    return guard;
  }

  /// A direction in which a room goes on for some way, if one can be found.
  std::optional<Vec2> way_with_room(Vec2 from, double metres) {
    for (int tries = 20; tries > 0; --tries) {
      const Vec2 way = site_.any_direction();
      if (is_indoors(from + way * metres)) return way;
    }
    return std::nullopt;
  }

  void add_victim() {
    Tick tick = random_.chance(0.2) ? site_.end() : site_.any_tick();
    const auto last =
        std::find_if(route_.rbegin(), route_.rend(), [](const Keyframe& one) { return !one.takedown.empty(); });
    if (last != route_.rend() && last->tick < site_.end() && last->take.empty() && random_.chance(0.5))
      tick = last->tick + 1;
    const double reach = level_.player.takedown->reach - kHair;
    const std::optional<Vec2> way = way_with_room(site_.at(tick), reach);
    if (!way || !keyframe_at(tick).takedown.empty()) return;
    keyframe_at(tick).takedown = add_guard_passing(site_.at(tick) + *way * reach, tick, site_.any_direction()).id;
  }

  std::size_t add_thing_to_aim(Tick tick) {
    Distraction thing{
        .id = site_.new_id(), .area = {}, .delay = level_.time_of(random_.below(2) * random_.below(4)), .uses = 0};
    thing.noise = Noise{.earshot = {{}, random_.between(0.2, 1.2)}, .look = level_.tick * 2, .is_placed_by_use = true};
    thing.is_carried = true;
    if (random_.chance(0.7)) thing.throw_range = random_.between(0.2, 1.5);
    if (thing.throw_range && random_.chance(0.2)) {
      thing.is_carried = false;
      thing = site_.placed(thing, site_.at(tick));
    }
    level_.distractions.push_back(thing);
    return level_.distractions.size() - 1;
  }

  /// A throw at full range or a whistle. A guard straight beyond it only just hears it, and so may one on the near
  /// side.
  void add_noise() {
    const Tick tick = site_.any_tick();
    const bool is_again = !level_.distractions.empty() && level_.distractions.back().is_carried && random_.chance(0.5);
    const std::size_t number = is_again ? level_.distractions.size() - 1 : add_thing_to_aim(tick);
    Distraction& thing = level_.distractions[number];
    const double range = thing.throw_range ? *thing.throw_range - kHair : 0;
    const double earshot = thing.noise->earshot.radius - kHair;
    const std::optional<Vec2> way = way_with_room(site_.at(tick), range + earshot);
    Keyframe& keyframe = keyframe_at(tick);
    if (!way || keyframe.aim) return;
    const Vec2 aim = keyframe.at + *way * range;
    ++thing.uses;
    keyframe.use.push_back(thing.id);
    if (thing.throw_range) keyframe.aim = aim;
    const Tick firing = tick + level_.delay_ticks(static_cast<DistractionId>(number));
    std::vector<Vec2> sides{*way};
    if (random_.chance(0.6)) sides.push_back(-*way);
    random_.shuffle(sides);
    for (const Vec2 side : sides) {
      if (is_indoors(aim + side * earshot)) add_guard_passing(aim + side * earshot, firing, side);
    }
    if (!random_.chance(0.25)) return;
    level_.steps.push_back({Step::Face{{random_.between(0, 360)}}});
    Guard& far_off = add_guard(random_.point_in(random_.one_of(site_.rooms)));
    far_off.is_camera = random_.chance(0.3);
    far_off.on.push_back({static_cast<DistractionId>(number), static_cast<StepId>(level_.steps.size() - 1)});
  }

  /// Its carrier may be up or down, and may have been drawn off.
  void add_pocket() {
    const Tick tick = site_.any_tick();
    if (level_.guards.empty()) add_guard(random_.point_in(site_.room_of(site_.at(tick))));
    const auto carrier = static_cast<GuardId>(random_.below(static_cast<int>(level_.guards.size())));
    const TickRange ticks{std::max(tick - random_.below(2) * random_.below(3), 0), tick};
    const World played = world();
    const std::vector<std::optional<Vec2>> places =
        places_of(played, played.rules().firings_of(route_), carrier, ticks);
    Distraction key{.id = site_.new_id(),
                    .area = {},
                    .kind = Distraction::Kind::kKey,
                    .fact = site_.new_fact(),
                    .hold = level_.time_of(ticks.last - ticks.first),
                    .carried_by = carrier};
    for (Tick then = ticks.first; then <= tick; ++then) {
      const double gap = distance(places[then - ticks.first].value_or(Vec2{}), site_.at(then));
      key.area.radius = std::max(key.area.radius, gap + kHair);
    }
    keyframe_at(tick).use.push_back(key.id);
    level_.distractions.push_back(key);
  }

  Site& site_;
  Random& random_;
  Level& level_;
  Route& route_;
};

void spare_no_use(Site& site) {
  Level& level = site.level;
  if (site.random.chance(0.5)) level.most_throws = Rules(level).throws_in(site.route);
  if (!level.player.takedown) return;
  if (site.random.chance(0.7)) level.player.takedown->uses = takedowns_in(site.route);
  const auto last = std::ranges::find(level.guards, site.route.back().takedown, &Guard::id);
  if (last != level.guards.end() && site.random.chance(0.6))
    level.quarry = static_cast<GuardId>(last - level.guards.begin());
}

}  // namespace

void give_moves(Site& site) {
  Random& random = site.random;
  Level& level = site.level;
  Player& player = level.player;
  if (random.chance(0.7)) player.crouch_speed = player.speed * random.one_of({0.5, random.between(0.1, 0.9)});
  if (random.chance(0.5)) player.run = {player.speed * random.one_of({2, random.between(1.1, 2)}), 0};
  if (random.chance(0.4)) level.grace = level.time_of(1 + random.below(4));
  if (random.chance(0.6))
    player.takedown = {random.between(0.2, 1.2), level.time_of(random.below(2) * random.below(3)), kWithoutEnd,
                       random.chance(0.6)};
}

void add_moves(Site& site) { MovePlanter(site).plant(); }

void sharpen_senses(Site& site) {
  Level& level = site.level;
  for (Guard& guard : level.guards) {
    const bool has_far_zone = level.player.crouch_speed && site.random.chance(0.7);
    if (has_far_zone) guard.crouch_range = 0;
    const double range = site.stretch([&](double metres) { guard.eyes.range = metres; }, kAcrossARoom);
    // Nothing says that it must be the shorter.
    if (has_far_zone && site.random.chance(0.7))
      site.stretch([&](double metres) { guard.crouch_range = metres; }, site.random.chance(0.7) ? range : kAcrossARoom);
    if (!guard.is_camera && site.random.chance(0.4)) site.stretch([&](double metres) { guard.eyes.touch = metres; }, 2);
  }
  if (level.player.run && site.random.chance(0.8))
    site.stretch([&](double metres) { level.player.run->heard = metres; }, 2 * kRoomPitch);
  for (LoudFloor& floor : level.loud) site.stretch([&](double metres) { floor.heard = metres; }, 2 * kRoomPitch, true);
  spare_no_use(site);
}

}  // namespace skulk::test
