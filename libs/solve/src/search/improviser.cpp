#include "search/improviser.hpp"

#include "posts.hpp"
#include "tuning.hpp"

namespace skulk::solver {
namespace {

/// Places that a route names are whole numbers of these, so that it reads well and is stored exactly.
constexpr double kPartsOfAMetre = 1000;

Vec2 rounded_off(Vec2 at) {
  return {std::rint(at.x * kPartsOfAMetre) / kPartsOfAMetre, std::rint(at.y * kPartsOfAMetre) / kPartsOfAMetre};
}

/// In metres: more than that rounding can move a place.
constexpr double kRoundingRoom = 2 / kPartsOfAMetre;

}  // namespace

Improviser::Improviser(const World& world, const SafeIntervalSearch::Setting& setting, Work& meter)
    : world_(world), setting_(setting), roadmap_(setting.roadmap), meter_(meter) {
  if (world.rules().has_moves()) sentries_ = sentries_of(world.level());
}

std::optional<Vec2> Improviser::draw_partner(Timeline& timeline, GuardId mark, Tick tick, double earshot) {
  if (sentries_.size() < 2 || !random_.chance(tuning::kShareOfPairedLures)) return std::nullopt;
  const std::size_t count = sentries_.size();
  const std::size_t drawn = random_.bits() % count;
  const GuardId partner = sentries_[sentries_[drawn] == mark ? (drawn + 1) % count : drawn];
  const Vec2 at = timeline.pose_of(partner, tick).at;
  const bool is_near =
      !world_.visibility().is_nowhere(at) && distance(at, timeline.pose_of(mark, tick).at) < 2 * earshot;
  return is_near ? std::optional(at) : std::nullopt;
}

GuardId Improviser::any_guard() {
  return static_cast<GuardId>(random_.below(static_cast<int>(world_.level().guards.size())));
}

template <class Score>
std::optional<Improviser::Moment> Improviser::best_moment(const Layer& layer, const std::vector<StateId>* states,
                                                          Score score) {
  std::optional<Moment> best;
  double least = kInfinity;
  // One keyframe has one aim and one victim, so nothing is improvised at the tick of the last errand.
  const Tick earliest = layer.parent ? layer.first_tick + 1 : 0;
  for (int left = 2 << random_.below(tuning::kMomentDoublings); left > 0; --left) {
    const StateId id =
        states != nullptr ? random_.one_of(*states) : static_cast<StateId>(random_.bits() % layer.search.size());
    const SafeIntervalSearch::State& state = layer.search.state(id);
    const Tick first = std::max(state.arrival, earliest);
    meter_ += cost::kLookUp;
    if (first > state.until) continue;
    const Tick tick = random_.chance(0.5) ? first : first + random_.below(state.until - first + 1);
    const double mark = score(state, tick, least);
    if (mark >= least) continue;
    least = mark;
    best = {id, tick};
  }
  return best;
}

std::optional<Vec2> Improviser::draw_aim(const Action& action, Vec2 player, Vec2 guard, std::optional<Vec2> other,
                                         FactSet facts) {
  const double earshot = world_.level().noise_of(action.stimulus().value())->earshot.radius;
  const Disc range{player, action.throw_range.value() - tolerance::kRouteMargin};
  const Disc heard{guard, world_.force() != nullptr ? earshot * world_.level().ai.hearing : earshot};
  const Disc heard_too{other.value_or(guard), heard.radius};
  const Box both =
      range.bounds().clipped(heard.bounds()).clipped(heard_too.bounds()).clipped(world_.mobility().floor().bounds());
  std::optional<Vec2> best;
  double furthest = -1;
  int wanted = 1 << random_.below(tuning::kAimDoublings);
  for (int left = tuning::kAimsDrawn; left > 0 && wanted > 0 && !both.empty(); --left) {
    const Vec2 aim = rounded_off(random_.point_in(both));
    meter_ += cost::kListItem;
    if (!range.contains(aim) || !heard.contains(aim) || !heard_too.contains(aim)) continue;
    meter_ += 8 * cost::kLink;
    if (!is_clear_throw(world_, facts, {player, aim}, -tolerance::kRouteMargin)) continue;
    --wanted;
    // The guard should go a long way, and to one side.
    const double gap = std::sqrt(distance_squared(Segment{player, guard}, aim)) + distance(guard, aim) / 2;
    if (gap <= furthest) continue;
    furthest = gap;
    best = aim;
  }
  return best;
}

std::optional<Improvisation> Improviser::lure(const Layer& layer, ActionId id, GuardId mark,
                                              const std::vector<StateId>* states) {
  const Action& action = world_.rules()[id];
  Timeline& timeline = *layer.timeline;
  const Noise* noise = world_.level().noise_of(action.stimulus().value());
  const bool needs_earshot =
      noise != nullptr && world_.force() == nullptr && !has_own_reaction(world_.level(), mark, action);
  const Tick front = layer.search.state(layer.front).arrival;
  const std::optional<Vec2> partner =
      needs_earshot ? draw_partner(timeline, mark, front, noise->earshot.radius) : std::nullopt;
  const double reach = needs_earshot ? action.throw_range.value_or(0) + noise->earshot.radius : kInfinity;
  const auto score = [&](const SafeIntervalSearch::State& state, Tick tick, double least) {
    const Vec2 at = roadmap_.place(state.node);
    const double ticks = layer.estimate.ticks[state.node] + tuning::kLatenessOfLure * std::max(tick - front, 0);
    const bool will_do = ticks < least && action.condition.holds(timeline.facts().at(tick)) &&
                         distance(at, partner.value_or(at)) <= reach &&
                         distance(at, timeline.pose_of(mark, tick + action.delay).at) <= reach;
    return will_do ? ticks : kInfinity;
  };
  const std::optional<Moment> moment = best_moment(layer, states, score);
  if (!moment) return std::nullopt;
  const SafeIntervalSearch::State& state = layer.search.state(moment->state);
  Keyframe use{moment->tick, roadmap_.place(state.node), {std::string(action.id)}};
  Firing firing = world_.rules().firing_of({use.tick, id});
  if (action.throw_range) {
    if (noise != nullptr)
      use.aim =
          draw_aim(action, use.at, timeline.pose_of(mark, firing.tick).at, partner, timeline.facts().at(use.tick));
    if (!use.aim && needs_earshot) return std::nullopt;
    if (!use.aim) use.aim = use.at;
  }
  if (action.is_aimed) firing.at = use.aim.value_or(use.at);
  Timeline future = timeline.fork(firing);
  if (future.shares(world_.guards().crew_of(mark), timeline)) return std::nullopt;
  return Improvisation{moment->state, {use}, state.node, state.meter_at(use.tick), std::move(future)};
}

std::optional<Pose> Improviser::find(Timeline& timeline, GuardId guard, Tick tick) const {
  if (const std::optional<Vec2> body = timeline.body_of(guard, tick)) return Pose{*body, {}};
  const Pose pose = timeline.pose_of(guard, tick);
  return world_.visibility().is_nowhere(pose.at) ? std::nullopt : std::optional(pose);
}

std::optional<Improviser::Moment> Improviser::moment_near(const Layer& layer, GuardId mark, double reach) {
  Timeline& timeline = *layer.timeline;
  const Mobility& mobility = world_.mobility();
  // In metres a tick. Mostly the guard's first pass is wanted, and not its nearest.
  const double haste = random_.one_of({0, tuning::kHaste / 4, tuning::kHaste}) * mobility.stride();
  return best_moment(layer, nullptr, [&](const SafeIntervalSearch::State& state, Tick tick, double least) {
    const double delay = haste * (tick - layer.first_tick);
    const std::optional<Pose> guard = delay < least ? find(timeline, mark, tick) : std::nullopt;
    if (!guard) return kInfinity;
    const Vec2 at = roadmap_.place(state.node);
    const double gap = distance(at, guard->at);
    if (delay + gap >= least || gap <= reach) return delay + gap;
    meter_ += 4 * cost::kLink;
    return delay + gap +
           (mobility.floor().keeps_clear(Segment{at, lerp(guard->at, at, reach / gap)}, mobility.radius())
                ? 0
                : tuning::kBehindWall);
  });
}

std::optional<Improviser::Approach> Improviser::approach(const Layer& layer, GuardId mark, double reach) {
  Timeline& timeline = *layer.timeline;
  const Mobility& mobility = world_.mobility();
  const std::optional<Moment> moment = moment_near(layer, mark, reach);
  if (!moment) return std::nullopt;
  const SafeIntervalSearch::State& state = layer.search.state(moment->state);
  const Keyframe departure{moment->tick, roadmap_.place(state.node)};
  // From straight ahead of the player, from behind the guard, or from any side.
  const int side = random_.below(4);
  const Vec2 any_way = direction({random_.between(0, 360)});
  const double gap = (random_.chance(0.7) ? reach : random_.between(0, reach)) - kRoundingRoom;
  const auto beside = [&](const Pose& guard) {
    const Vec2 way = departure.at - guard.at;
    if (side < 2 && length(way) <= gap) return departure.at;
    return rounded_off(guard.at + (side < 2 ? unit(way) : side == 2 ? -direction(guard.facing) : any_way) * gap);
  };
  std::vector<Pace> paces{mobility.paces().back()};
  paces.insert(paces.end(), setting_.slower_paces.begin(), setting_.slower_paces.end());
  for (const Pace& pace : paces) {
    // The guard moves meanwhile, so the time is lengthened until it is enough.
    Tick ticks = 0;
    for (int round = 0; round < tuning::kInterceptRounds && departure.tick + ticks <= world_.level().last_tick();
         ++round) {
      const std::optional<Pose> guard = find(timeline, mark, departure.tick + ticks);
      if (!guard) break;
      const Keyframe contact{departure.tick + ticks, beside(*guard)};
      if (const Tick needed = Mobility::ticks_for(distance(departure.at, contact.at), pace); needed > ticks) {
        ticks = needed + round;
        continue;
      }
      if (!mobility.can_walk(departure.at, contact.at)) break;
      const std::optional<Tick> meter = setting_.meter_after(timeline, departure.at, departure.tick, contact.at,
                                                             contact.tick, state.meter_at(departure.tick));
      if (meter) return Approach{moment->state, departure, contact, *meter};
      break;
    }
  }
  return std::nullopt;
}

std::optional<Improvisation> Improviser::back_to_roadmap(const Layer& layer, Improvisation so_far) const {
  const Keyframe last = so_far.keyframes.back();
  const auto gap = [&](NodeId node) { return std::pair(distance_squared(roadmap_.place(node), last.at), node); };
  NodeId nearest = layer.search.state(so_far.from).node;
  for (NodeId before = nearest + 1; std::exchange(before, nearest) != nearest;) {
    for (const Roadmap::Edge& edge : roadmap_.edges(before)) nearest = gap(edge.to) < gap(nearest) ? edge.to : nearest;
  }
  std::vector<NodeId> nodes{nearest};
  for (const Roadmap::Edge& edge : roadmap_.edges(nearest)) nodes.push_back(edge.to);
  std::ranges::sort(nodes, {}, gap);
  nodes.push_back(layer.search.state(so_far.from).node);
  for (const NodeId node : nodes) {
    const Vec2 to = roadmap_.place(node);
    const auto gets_there = [&](Tick ticks) {
      const Tick arrival = last.tick + std::max(ticks, 1);
      const std::optional<Tick> meter =
          setting_.meter_after(so_far.future, last.at, last.tick, to, arrival, so_far.meter);
      if (!meter) return false;
      so_far.keyframes.push_back({arrival, to});
      so_far.to = node;
      so_far.meter = *meter;
      return true;
    };
    meter_ += cost::kLink;
    if (world_.mobility().can_walk(last.at, to) && setting_.any_pace(last.at, to, gets_there)) return so_far;
  }
  return std::nullopt;
}

std::optional<Improvisation> Improviser::take_down(const Layer& layer, GuardId mark) {
  const Player::Takedown& takedown = *world_.rules().takedown();
  std::optional<Approach> way = approach(layer, mark, takedown.reach);
  if (!way) return std::nullopt;
  Timeline& timeline = *layer.timeline;
  Keyframe& contact = way->contact;
  const Segment arm{contact.at, timeline.pose_of(mark, contact.tick).at};
  // With no dash, how the player came here is not known.
  const Stance stance = contact.at == way->departure.at ? Stance::kStanding
                                                        : stance_of(world_.mobility().gait_of(way->departure, contact));
  if (!is_clear_grab(world_, timeline.facts().at(contact.tick), arm, stance, -tolerance::kRouteMargin))
    return std::nullopt;
  contact.takedown = world_.level().guards[index(mark)].id;
  Improvisation done{way->from, {way->departure, contact}, 0, 0, timeline.fork(Firing::takedown(contact.tick, mark))};
  if (mark == world_.level().quarry) return done;
  const Keyframe free{contact.tick + world_.level().nearest_ticks(takedown.time), contact.at};
  if (free.tick > world_.level().last_tick()) return std::nullopt;
  const std::optional<Tick> meter =
      setting_.meter_after(done.future, contact.at, contact.tick, free.at, free.tick, way->meter);
  if (!meter) return std::nullopt;
  done.keyframes.push_back(free);
  done.meter = *meter;
  return back_to_roadmap(layer, std::move(done));
}

std::optional<Improvisation> Improviser::pick_pocket(const Layer& layer, ActionId id) {
  const Action& action = world_.rules()[id];
  const Action::Pocket& pocket = action.pocket.value();
  const std::optional<Approach> way = approach(layer, pocket.guard, pocket.radius);
  if (!way || way->contact.tick + pocket.hold > world_.level().last_tick()) return std::nullopt;
  Timeline& timeline = *layer.timeline;
  Route keyframes{way->departure, way->contact};
  Tick meter = way->meter;
  // The player keeps step with the guard.
  Vec2 before = find(timeline, pocket.guard, way->contact.tick).value().at;
  for (Tick held = 0; held < pocket.hold; ++held) {
    const Keyframe last = keyframes.back();
    const std::optional<Pose> guard = find(timeline, pocket.guard, last.tick + 1);
    if (!guard) return std::nullopt;
    const Keyframe next{last.tick + 1, last.at + (guard->at - std::exchange(before, guard->at))};
    const std::optional<Tick> then = setting_.meter_after(timeline, last.at, last.tick, next.at, next.tick, meter);
    if (!then || !world_.mobility().is_in_time({last.at, next.at}, 1, 0) ||
        !world_.mobility().can_walk(last.at, next.at))
      return std::nullopt;
    meter = *then;
    const Keyframe& earlier = keyframes[keyframes.size() - 2];
    if (held > 0 && distance(position_between(earlier, next, last.tick), last.at) < tolerance::kAlreadyThere)
      keyframes.pop_back();
    keyframes.push_back(next);
  }
  Keyframe& theft = keyframes.back();
  if (!action.condition.holds(timeline.facts().at(theft.tick)) ||
      !is_at_pocket(world_.level(), pocket, theft.at, before, 0))
    return std::nullopt;
  theft.use.emplace_back(action.id);
  Timeline future = timeline.after({theft.tick, id});
  return back_to_roadmap(layer, {way->from, std::move(keyframes), 0, meter, std::move(future)});
}

}  // namespace skulk::solver
